import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, eventually, screenshot } from "./harness.js";
import { AROUND_ORIGIN, Player } from "./player.js";

/** @type {Record<"download" | "upload", Pair>} Buttons on the menu's page of worlds. */
const BUTTONS = { download: [462, 485], upload: [615, 485] };

/**
 * Downloads the world through the menu, and gives what the desktop's program counts in it.
 * @param {Player} you
 * @param {string} name That of the screenshot.
 */
async function countInDownload(you, name, region = AROUND_ORIGIN) {
  await you.openMenu();
  // A warning above the game moves its middle down.
  const [[x, y], place] = [BUTTONS.download, await you.page.locator("#canvas").boundingBox()];
  const path = await you.downloadByClick(x, y + (place?.y ?? 0) / 2);
  await screenshot(you.page, name);
  you.desk.tetravox(["check", path]);
  return you.desk.tetravox(["edit", path], `count ${region}`)[0]?.blocks;
}

test("worlds go to and from the desktop, and builds in and out", async (t) => {
  const you = await Player.create(t);
  const { desk, page } = you;
  await you.open();
  await you.moveToLawn("fill 0 0 0 3 3 3 gold\ntp 0.5 12 20.5");
  desk.tetravox(["export", "lawn.tvx", "gold.vox", "--from", "0,0,0", "--to", "3,3,3"]);
  await you.drop(join(desk.folder, "gold.vox"));
  await you.inBuildMode();
  await you.console("paste 8 0 0");
  await you.built("the import", 128);
  const exported = await you.download(() => you.console("export /downloads/cube.glb 0 0 0 3 3 3"));
  assert.equal(readFileSync(exported).subarray(0, 4).toString(), "glTF");
  await you.press("Tab");
  await eventually("the end of build mode", () => you.isLocked());
  assert.equal(await countInDownload(you, "worlds"), 128);

  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.mouse.click(...BUTTONS.upload),
  ]);
  await chooser.setFiles(join(ROOT, "tests/saves/format-1.tvx"));
  await eventually("release 1's world", async () => (await page.title()) === "Tetravox - format-1");
});

test("a mesh that is dropped with its library and its texture has their colours", async (t) => {
  const you = await Player.create(t);
  await you.open();
  await you.moveToLawn("fill 0 0 0 15 0 0 gold\ntp 0.5 12 20.5");
  you.desk.tetravox(["export", "lawn.tvx", "bar.obj", "--from", "0,0,0", "--to", "15,0,0"]);
  await you.drop(...["bar.mtl", "bar.obj", "bar_texture1.png"].map((name) => join(you.desk.folder, name)));
  await you.inBuildMode();
  await you.console("paste 0 5 0");
  await you.saved("a golden colour", "get 9 6 0", ([line]) =>
    /^#[a-f].[7-d].[0-7].$/.test(String(line?.material)),
  );
});

test("a second tab on a world is told so, and the first goes on", async (t) => {
  const you = await Player.create(t);
  await you.open();
  await you.moveToLawn();
  // Build mode holds no pointer lock, whose loss would open the menu.
  await you.press("Tab");
  await you.inBuildMode();
  const second = await you.page.context().newPage();
  await second.goto(you.address);
  await second.getByText("open in another tab").waitFor();
  await screenshot(second, "second-tab");
  await second.close();
  await you.console("set 1 1 1 gold");
  await you.built("the first tab's block", 1);
});

test("with the storage full nothing is lost, and saving resumes", async (t) => {
  const you = await Player.create(t);
  await you.open();
  await you.moveToLawn("set 0 0 0 gold");
  await you.savedPlayer("the first save", () => true);
  const [protocol, origin] = [await you.page.context().newCDPSession(you.page), new URL(you.address).origin];
  await protocol.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // Chromium goes by the room that it last saw for up to 30 s.
  await you.page.waitForTimeout(31_000);
  await you.console("set 1 1 1 gold");
  await you.page.waitForTimeout(4000);
  assert.equal(await countInDownload(you, "storage-full"), 2);
  await you.built("the last whole save", 1);
  await protocol.send("Storage.overrideQuotaForOrigin", { origin });
  await you.built("the save that was held back", 2);
});

test("with the storage refused the player is told, and can download", async (t) => {
  const you = await Player.create(t);
  await you.page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("The user denied permission to access the database.", "SecurityError");
    };
  });
  await you.open();
  await you.page.getByText("does not let the page keep anything").waitFor();
  await you.moveToLawn();
  await you.console("fill 0 0 0 1 1 1 gold");
  assert.equal(await countInDownload(you, "storage-refused"), 8);
});
