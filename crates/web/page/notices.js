// What the page itself shows: the cover while the game does not run, and short texts over the game.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`The page has no ${kind.name} with the ID ${id}`);
  }
  return found;
}

const cover = element("cover", HTMLElement);
const progress = element("progress", HTMLProgressElement);
let isFinal = false;

/**
 * Shows a text, or hides its element.
 * @param {"status" | "advice" | "again" | "hint" | "warning"} id
 * @param {string} [text]
 */
export function say(id, text = "") {
  Object.assign(element(id, HTMLElement), { textContent: text, hidden: text === "" });
}

/**
 * @param {string} text
 * @param {number} [share] How much is done, if that is known.
 */
export function showProgress(text, share) {
  say("status", text);
  if (share === undefined) {
    progress.removeAttribute("value");
  } else {
    progress.value = share;
  }
}

export function showGame() {
  performance.mark("shown");
  cover.hidden = !isFinal;
}

/**
 * Covers the game for good. The first reason stays, since any others follow from it.
 * @param {string} reason
 * @param {{ advice?: string, button?: string }} rest The button loads the page again.
 */
export function showEnd(reason, { advice, button }) {
  if (isFinal) {
    return;
  }
  [isFinal, cover.hidden, progress.hidden] = [true, false, true];
  say("status", reason);
  say("advice", advice);
  say("again", button);
  const again = element("again", HTMLButtonElement);
  again.onclick = () => location.reload();
  again.focus();
}
