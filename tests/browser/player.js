// Someone who plays the sandbox on a page.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { Desk, eventually, shown } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** Software drawing is slow, so the game's 1280 × 720 points get half as many pixels each way. */
const SMALL = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 };
export const AROUND_ORIGIN = "-16 0 -16 15 15 15";

export class Player {
  /** The world that is being played, in the browser's storage. */
  world = "/worlds/wilds.tvx";

  /**
   * @param {Desk} desk
   * @param {Page} page
   * @param {string} address
   */
  constructor(desk, page, address) {
    this.desk = desk;
    this.page = page;
    this.address = address;
  }

  /**
   * One who has a browser, and has not opened the page yet.
   * @param {TestContext} test
   * @param {{ threads?: boolean } & BrowserContextOptions} options
   */
  static async create(test, { threads = true, ...options } = {}) {
    const desk = new Desk(test);
    return new Player(
      desk,
      await desk.browser({ ...SMALL, ...options }),
      await desk.host("tetravox", { threads }),
    );
  }

  /** Gives the seconds from the download to the first picture. */
  async open(fragment = "") {
    await this.page.goto(this.address + fragment);
    return shown(this.page);
  }

  /** Goes on in a flat world that the desktop's program has made, by dropping its file on the page. */
  async moveToLawn(script = "") {
    this.desk.tetravox(["new", "lawn.tvx", "--preset", "flat"]);
    this.desk.tetravox(["edit", "lawn.tvx"], script);
    await this.drop(join(this.desk.folder, "lawn.tvx"));
    await eventually("the lawn", async () => (await this.page.title()) === "Tetravox - lawn");
    this.world = "/worlds/lawn.tvx";
  }

  /** @param {string[]} paths */
  async drop(...paths) {
    const files = paths.map((path) => ({ name: basename(path), bytes: [...readFileSync(path)] }));
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of files) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  /** Clicks until the game has the mouse. */
  takeMouse() {
    return eventually("the pointer lock", async () => {
      const isLocked = await this.isLocked();
      await (isLocked || this.page.mouse.click(640, 360));
      return isLocked || this.page.waitForTimeout(1500).then(() => this.isLocked());
    });
  }

  isLocked() {
    return this.page.evaluate(() => document.pointerLockElement !== null);
  }

  /** @param {string[]} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** @param {string[]} lines */
  async console(...lines) {
    await this.press("Slash");
    for (const line of lines) {
      await this.page.keyboard.type(line);
      await this.press("Enter");
    }
    await this.press("Escape");
  }

  /** Opens the menu, and gives it its frames to appear in. The game takes a frame for each key. */
  async openMenu() {
    await this.press("Escape", "F9", "F9", "F9");
    await eventually("a free mouse", async () => !(await this.isLocked()));
  }

  /**
   * Waits until what the browser has stored passes a test.
   * @template T
   * @param {string} what
   * @param {string} query A line for the console.
   * @param {(lines: Record<string, unknown>[]) => T} test
   */
  saved(what, query, test) {
    return eventually(what, async () => test(await this.desk.stored(this.page, this.world, query)));
  }

  /**
   * The same for the saved player.
   * @param {string} what
   * @param {(player: { position: [number, number, number], yaw: number, pitch: number, walks: boolean, overview?: unknown }) => boolean} test
   */
  savedPlayer(what, test) {
    return this.saved(what, "data tetravox.player", ([line]) => {
      const player = JSON.parse(String(line?.value ?? null));
      return player?.position && test(player) && player;
    });
  }

  /** The same for build mode. A player whom a script has placed has no overview at all. */
  inBuildMode() {
    return this.savedPlayer("build mode", ({ overview }) => Boolean(overview));
  }

  /**
   * The same for the number of blocks on the lawn.
   * @param {string} what
   * @param {number} count
   */
  built(what, count) {
    return this.saved(what, `count ${AROUND_ORIGIN}`, ([line]) => line?.blocks === count);
  }

  /**
   * Gives the path of the download that some action starts.
   * @param {() => Promise<unknown>} action
   */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = join(this.desk.folder, `downloaded-${download.suggestedFilename()}`);
    await download.saveAs(path);
    return path;
  }

  /**
   * The same for a button of the menu. One that has just opened may not be in its place yet, so this clicks again.
   * @param {number} x
   * @param {number} y
   */
  downloadByClick(x, y) {
    let hasStarted = false;
    this.page.once("download", () => (hasStarted = true));
    return this.download(() =>
      eventually("the download", async () => {
        await this.page.mouse.click(x, y);
        await this.page.waitForTimeout(2000);
        return hasStarted;
      }),
    );
  }
}
