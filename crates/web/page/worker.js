// One thread of the game. The first has the canvas, and runs `main`.

import { useMemory } from "./suspend.js";

/** @type {Map<number, (reply: Reply) => void>} */
const waiting = new Map();
let lastId = 0;

/**
 * @param {string} name
 * @param {string} json
 * @param {Uint8Array} shared A view of the module's memory.
 * @returns {Promise<Reply>}
 */
function request(name, json, shared = new Uint8Array()) {
  const [id, bytes] = [++lastId, shared.slice()];
  postMessage({ id, name, json, bytes }, { transfer: [bytes.buffer] });
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** @param {Start} start */
async function run({ bindings, module, memory, canvas }) {
  Object.assign(globalThis, { tetravox: { request, canvas: () => canvas } });
  const { default: instantiate } = /** @type {Bindings} */ (await import(bindings));
  const exports = await instantiate({ module_or_path: module, memory });
  useMemory(exports.memory);
  if (canvas === undefined) {
    return WebAssembly.promising(exports.tetravox_run_tasks)();
  }
  if (crossOriginIsolated) {
    postMessage(exports.memory);
  }
  await request("ended", JSON.stringify(await WebAssembly.promising(exports.main)(0, 0)));
}

addEventListener("message", (/** @type {MessageEvent<Start | Reply>} */ { data }) => {
  if ("id" in data) {
    waiting.get(data.id)?.(data);
    waiting.delete(data.id);
  } else {
    run(data).catch((/** @type {unknown} */ error) => {
      console.error(error);
      return request("crashed", JSON.stringify(String(error)));
    });
  }
});
