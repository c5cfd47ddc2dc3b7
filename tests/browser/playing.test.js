import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PNG } from "pngjs";

import { eventually, screenshot, shown } from "./harness.js";
import { AROUND_ORIGIN, Player } from "./player.js";

/** In the order of the toolbar. */
const TOOLS =
  "Place Sculpt Paint Replace Select Room Wall Box Line Beam Roof Dormer Arch Stairs Spiral " +
  "Ramp Cylinder Cone Dome Sphere Ground Spray Plant Water Fence Road Stream Tunnel";
const SOLID_TOOLS = ["Room", "Box", "Roof", "Stairs", "Spiral", "Ramp", "Cylinder", "Cone", "Dome", "Sphere"];

/**
 * In the page: stores a file of one block as the settings.
 * @param {string} text
 */
async function storeSettings(text) {
  const opening = indexedDB.open("tetravox:tetravox");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(["files", "blocks"], "readwrite");
  transaction.objectStore("files").put({ length: text.length, modified: Date.now() }, "/settings.toml");
  transaction.objectStore("blocks").put(new TextEncoder().encode(text), ["/settings.toml", 0]);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}

for (const threads of [true, false]) {
  const host = threads ? "with-threads" : "plain";

  test(`a player flies, places a block, reloads and finds it (${host})`, async (t) => {
    const you = await Player.create(t, { threads });
    const { page } = you;
    t.diagnostic(`the first picture came ${(await you.open()).toFixed(1)} s after the download`);
    assert.equal(page.workers().length > 1, threads);
    await eventually("the hamlet", async () => (await screenshot(page, `hamlet-${host}`)).green > 0.1);

    await you.moveToLawn();
    await you.takeMouse();
    const [, y, z] = (await you.savedPlayer("the player", () => true)).position;
    await Promise.all([page.keyboard.down("w"), page.keyboard.down("Space")]);
    await you.savedPlayer(
      "flying north and up",
      ({ position }) => position[2] < z - 1 && position[1] > y + 1,
    );
    await Promise.all([page.keyboard.up("w"), page.keyboard.up("Space")]);
    await page.mouse.move(640, 1400, { steps: 4 });
    await you.savedPlayer("looking down", ({ pitch }) => pitch < -1.5);
    await you.console("tp 2.5 6 -3.5");
    await you.savedPlayer("the teleport", ({ position }) => position[0] === 2.5);
    await you.press("6", "e");
    const block = await you.saved("the block", `blocks ${AROUND_ORIGIN}`, ([first]) => first);
    assert.deepEqual([block.at, block.material], [[2, 0, -4], "brick"]);

    await page.reload();
    await shown(page);
    await eventually(
      "the block on screen",
      async () => (await screenshot(page, `reloaded-${host}`)).colours > 5000,
    );
    await you.takeMouse();
    await you.built("the block after the reload", 1);
    await page.mouse.down();
    await page.mouse.up();
    await you.built("its removal", 0);
  });

  test(`a link joins a native server (${host})`, async (t) => {
    const you = await Player.create(t, { threads });
    const { desk, page } = you;
    desk.tetravox(["new", "shared.tvx", "--preset", "flat"]);
    desk.tetravox(["edit", "shared.tvx"], "fill -2 0 -8 2 3 -8 gold\ntp 0.5 2 0.5");
    const { invite } = JSON.parse(
      await desk.start("tetravox", ["serve", "shared.tvx", "--listen", "127.0.0.1:0"]),
    );
    const onServer = (/** @type {string} */ script) => desk.tetravox(["edit", invite], script)[0];

    await you.open(`#${invite}`);
    assert.match(await page.title(), /127\.0\.0\.1/);
    // Only someone who has been sent the wall can copy it.
    await you.console("copy -2 0 -8 2 3 -8", "paste 4 0 -8");
    await eventually("the copy", () => onServer(`count ${AROUND_ORIGIN}`)?.blocks === 40);
    onServer("fill -8 0 -8 -4 3 -8 brick");
    await page.waitForTimeout(3000);
    await screenshot(page, `joined-${host}`);
    await you.console("replace -8 0 -8 -4 3 -8 brick slate");
    await eventually("the change of a friend's blocks", () => onServer("get -6 1 -8")?.material === "slate");
  });

  test(`one walks, water flows, and build mode builds (${host})`, async (t) => {
    const you = await Player.create(t, { threads });
    const { page } = you;
    await you.open();
    await you.moveToLawn("tp 0.5 9 8.5");
    await you.takeMouse();
    await you.press("n");
    await you.savedPlayer("falling", ({ walks, position }) => walks && position[1] < 2);
    await you.console("set 8 3 0 water", "tick 40");
    await you.saved("the flow", "liquid 0 0 -8 15 0 8", ([line]) => Number(line?.volume) > 0.5);
    await you.press("Tab");
    await eventually("build mode's free mouse", async () => !(await you.isLocked()));
    await you.console("sphere -6 5 0 3 slate", "roof -3 0 -9 3 0 -5 roof_tiles gabled");
    await you.saved("the tools' work", "count -16 0 -16 -1 15 15", ([line]) => Number(line?.shaped) > 100);
    await screenshot(page, `build-mode-${host}`);
  });
}

test("each tool of build mode takes a drag, and one that makes a solid builds it", async (t) => {
  const you = await Player.create(t);
  const { mouse } = you.page;
  await you.open();
  await you.moveToLawn("tp 0.5 9 8.5");
  await you.press("Tab");
  await you.inBuildMode();
  const count = async () =>
    (await you.desk.stored(you.page, you.world, "count -99 0 -99 99 99 99"))[0]?.blocks;
  for (const [place, tool] of TOOLS.split(" ").entries()) {
    // Once this is stored, so is all that came before.
    await you.console(`data tool ${tool}`);
    await you.saved(tool, "data tool", ([line]) => line?.value === tool);
    const before = await count();
    await mouse.click(1030 + 50 * (place % 5), 49 + 48 * Math.floor(place / 5));
    await mouse.move(480, 330);
    await mouse.down();
    await mouse.move(720, 470, { steps: 2 });
    await mouse.up();
    await you.press("Enter");
    if (SOLID_TOOLS.includes(tool)) {
      await eventually(tool, async () => Number(await count()) > Number(before));
    }
    await you.press("z");
  }
  await screenshot(you.page, "tools");
  assert.ok(await you.page.locator("#cover").isHidden());
});

test("the far view is drawn at the highest quality, as the settings ask", async (t) => {
  const you = await Player.create(t);
  await you.open();
  await you.console("tp 3 150 120", "time dusk");
  await you.savedPlayer("the teleport", ({ position }) => position[1] === 150);
  await you.page.evaluate(storeSettings, 'view_distance = 2000\nquality = "high"\n');
  await you.page.reload();
  await shown(you.page);
  // Without the far view there is only sky at this height.
  const picture = PNG.sync.read(readFileSync(await you.download(() => you.press("F2"))));
  const row = Array.from(
    { length: picture.width },
    (_, x) => picture.data[4 * (200 * picture.width + x) + 1] ?? 0,
  );
  await screenshot(you.page, "far-view");
  assert.ok(row.filter((green, x) => Math.abs(green - (row[x - 1] ?? green)) > 8).length > 30);
});

test("the picture follows the window's size on a high-density screen, and Esc frees the mouse", async (t) => {
  const you = await Player.create(t, { viewport: { width: 400, height: 300 }, deviceScaleFactor: 2 });
  await you.open();
  await you.moveToLawn();
  await you.page.setViewportSize({ width: 500, height: 330 });
  await you.page.waitForTimeout(1000);
  const { width, height } = PNG.sync.read(readFileSync(await you.download(() => you.press("F2"))));
  assert.deepEqual([width, height], [1000, 660]);

  await eventually("the lock", () => you.page.mouse.click(250, 100).then(() => you.isLocked()));
  // What a browser does at Esc.
  await you.page.evaluate(() => document.exitPointerLock());
  await you.page.waitForTimeout(2000);
  await screenshot(you.page, "high-density-menu");
  assert.ok(!(await you.isLocked()) && (await you.page.locator("#hint").isHidden()));
});

test("text is pasted, typed with an input method, and copied", async (t) => {
  const you = await Player.create(t);
  const { page } = you;
  await you.open();
  await you.moveToLawn();
  await page.evaluate(() => navigator.clipboard.writeText("data greeting "));
  await you.press("Slash");
  await page.locator("#typing:focus").waitFor({ state: "attached" });
  await you.press("Control+v");
  await page.keyboard.insertText("grüß dich");
  await you.press("Control+a", "Control+c");
  await eventually("the copy", () =>
    page.evaluate(async () => (await navigator.clipboard.readText()).endsWith("dich")),
  );
  await you.press("Enter");
  await you.saved("the line", "data greeting", ([line]) => line?.value === "grüß dich");
});

test("fingers look around, fly, place and remove", async (t) => {
  const you = await Player.create(t, {
    viewport: { width: 844, height: 390 },
    deviceScaleFactor: 1,
    hasTouch: true,
  });
  const { page } = you;
  const protocol = await page.context().newCDPSession(page);
  /** @type {(type: "touchStart" | "touchMove" | "touchEnd", x?: number, y?: number) => Promise<unknown>} */
  const touch = (type, x, y = 0) =>
    protocol.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y }] : [] });
  await you.open();
  await page.touchscreen.tap(420, 150);
  await page.locator("#stick").waitFor();
  await page.getByText("Drag to look around").waitFor();
  await touch("touchStart", 420, 150);
  await touch("touchMove", 420, 130);
  await touch("touchMove", 420, 150);
  await touch("touchEnd");
  await page.getByText("Drag to look around").waitFor({ state: "hidden" });
  await page.waitForTimeout(8000);
  await screenshot(page, "touch");
  await you.moveToLawn("tp 0.5 4 0.5");

  await touch("touchStart", 84, 200);
  await you.savedPlayer("flying north", ({ position }) => position[2] < 0);
  await touch("touchEnd");
  await touch("touchStart", 420, 40);
  await touch("touchMove", 420, 280);
  await touch("touchEnd");
  await you.savedPlayer("looking down", ({ pitch }) => pitch < -0.7);
  await you.console("tp 0.5 4 0.5");
  await you.savedPlayer("the teleport", ({ position }) => position[2] === 0.5);
  await page.touchscreen.tap(420, 150);
  await you.built("a tap's block", 1);
  await touch("touchStart", 420, 150);
  await you.built("a long press's removal", 0);
});
