// Chromium with a software adapter, a host for the built pages, and the desktop's program to check their work with.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const ROOT = resolve(import.meta.dirname, "../..");
export const PROGRAMS = join(ROOT, "target/debug");
const SCREENSHOTS = join(ROOT, "target/web/screenshots");
/** Only a failing test waits this long. */
const TIMEOUT_MILLISECONDS = 120_000;

const SOFTWARE_ADAPTER = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-angle=swiftshader",
  "--use-vulkan=swiftshader",
];
const ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];

/**
 * Asks until there is an answer.
 * @template T
 * @param {string} what
 * @param {() => T | Promise<T>} answer
 * @returns {Promise<NonNullable<T>>}
 */
export async function eventually(what, answer) {
  for (const deadline = Date.now() + TIMEOUT_MILLISECONDS; Date.now() < deadline; await sleep(300)) {
    const found = await answer();
    if (found) {
      return found;
    }
  }
  assert.fail(`waited in vain for ${what}`);
}

/** One test's folder, processes and browser. */
export class Desk {
  folder = mkdtempSync(join(tmpdir(), "tetravox-browser-"));
  #environment = { ...process.env, XDG_DATA_HOME: this.folder, XDG_CONFIG_HOME: this.folder };
  /** @type {(() => unknown)[]} */
  #cleanups = [() => rmSync(this.folder, { recursive: true })];
  /**
   * What the pages have written to the console as errors or warnings.
   * @type {string[]}
   */
  complaints = [];

  /** @param {TestContext} test It fails if any complaints are left at its end. */
  constructor(test) {
    test.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) {
        await cleanup();
      }
      assert.deepEqual(this.complaints, []);
    });
  }

  /**
   * Runs the desktop's program, and gives each line of its output as JSON.
   * @param {string[]} words
   * @returns {Record<string, unknown>[]}
   */
  tetravox(words, input = "") {
    const output = execFileSync(join(PROGRAMS, "tetravox"), words, {
      input,
      cwd: this.folder,
      env: this.#environment,
    });
    const lines = output.toString().split("\n");
    return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  }

  /**
   * Starts a server, and gives its first line.
   * @param {string} program
   * @param {string[]} words
   */
  async start(program, words) {
    const options = { cwd: this.folder, env: this.#environment };
    const server = spawn(join(PROGRAMS, program), words, { ...options, stdio: ["ignore", "pipe", "ignore"] });
    const ended = once(server, "exit");
    this.#cleanups.push(() => server.kill() && ended);
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    assert.equal(typeof line, "string", `${program} has not started`);
    return String(line);
  }

  /**
   * Gives the address of a page that has been built.
   * @param {string} name
   * @param {{ threads: boolean }} options
   */
  host(name, { threads }) {
    return this.start("tetravox-web", [
      "host",
      join(ROOT, "target/web", name),
      "--port=0",
      ...(threads ? [] : ["--plain"]),
    ]);
  }

  /** @param {BrowserContextOptions & { args?: string[] }} options */
  async browser({ args = SOFTWARE_ADAPTER, ...options } = {}) {
    const context = await chromium.launchPersistentContext(mkdtempSync(join(this.folder, "profile-")), {
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
      args: [...args, ...ONLY_LOOPBACK],
      viewport: { width: 960, height: 540 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    this.#cleanups.push(() => context.close());
    context.setDefaultTimeout(TIMEOUT_MILLISECONDS);
    context.on(
      "console",
      (message) => ["error", "warning"].includes(message.type()) && this.complaints.push(message.text()),
    );
    context.on("weberror", (error) => this.complaints.push(String(error.error())));
    context.on("dialog", (dialog) => void dialog.accept());
    return context.newPage();
  }

  /**
   * Runs a script on a copy of a world that the browser has stored, if it has.
   * @param {Page} page
   * @param {string} path
   * @param {string} script
   */
  async stored(page, path, script, program = "tetravox") {
    const text = await page.evaluate(readStored, { database: `tetravox:${program}`, path });
    writeFileSync(join(this.folder, "stored.tvx"), Buffer.from(text, "base64"));
    return text === "" ? [] : this.tetravox(["edit", "stored.tvx"], script);
  }
}

/**
 * In the page: a file in base64, by the format that the manual gives.
 * @param {{ database: string, path: string }} where
 */
async function readStored({ database, path }) {
  const resultOf = (/** @type {IDBRequest} */ request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  /** @type {IDBDatabase} */
  const connection = await resultOf(indexedDB.open(database));
  const transaction = connection.transaction(["files", "blocks"]);
  const [record, blocks] = await Promise.all([
    resultOf(transaction.objectStore("files").get(path)),
    resultOf(transaction.objectStore("blocks").getAll(IDBKeyRange.bound([path, 0], [path, Infinity]))),
  ]);
  connection.close();
  const bytes = new Uint8Array(await new Blob(blocks).slice(0, record?.length ?? 0).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Waits for the game's first picture, and gives the seconds from the end of the download to it.
 * @param {Page} page
 */
export async function shown(page) {
  await page.locator("#cover:not([hidden]) #progress:not([hidden])").waitFor({ state: "hidden" });
  assert.ok(await page.locator("#cover").isHidden(), (await page.locator("#cover").innerText()) ?? "");
  return page.evaluate(() => performance.measure("start", "downloaded", "shown").duration / 1000);
}

/**
 * Saves a screenshot to look at. It gives how many colours that has, and what share of it is green, as land is.
 * @param {Page} page
 * @param {string} name
 */
export async function screenshot(page, name) {
  mkdirSync(SCREENSHOTS, { recursive: true });
  const { data } = PNG.sync.read(await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) }));
  const pixels = Array.from({ length: data.length / 4 }, (_, pixel) => data.readUInt32BE(4 * pixel));
  const isGreen = (/** @type {number} */ rgba) =>
    ((rgba >>> 16) & 255) > Math.max(rgba >>> 24, (rgba >>> 8) & 255);
  return { colours: new Set(pixels).size, green: pixels.filter(isGreen).length / pixels.length };
}
