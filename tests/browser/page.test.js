import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Desk, PROGRAMS, ROOT, eventually, screenshot, shown } from "./harness.js";

test("the sandbox is at most 6 MB", (t) => {
  const folder = join(ROOT, "target/web/tetravox");
  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= 6e6);
});

test("loading shows how far it is", async (t) => {
  const desk = new Desk(t);
  const page = await desk.browser();
  const slow = { offline: false, latency: 0, downloadThroughput: 1e6, uploadThroughput: -1 };
  await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", slow);
  await page.goto(await desk.host("tetravox", { threads: false }), { waitUntil: "commit" });
  await page.getByText(/Loading: [1-3]\.\d of \d\.\d MB/).waitFor();
  await screenshot(page, "loading");
  // The host stops first, and a page that was still downloading would complain of that.
  await page.close();
});

test("a browser without WebGPU is told so, with a picture and what to do", async (t) => {
  const desk = new Desk(t);
  const page = await desk.browser({ args: ["--disable-gpu"] });
  await page.goto(await desk.host("tetravox", { threads: false }));
  await page.getByText("This game needs WebGPU").waitFor();
  await page.getByText("Open this page in a current Chrome").waitFor();
  assert.ok((await screenshot(page, "no-webgpu")).colours > 10_000);
  assert.deepEqual(desk.complaints.splice(0), ["No available adapters."]);
});

test("an invite that is cut short is told plainly", async (t) => {
  const desk = new Desk(t);
  const page = await desk.browser();
  await page.goto(`${await desk.host("tetravox", { threads: false })}#tetravox://127.0.0.1:1/abc%`);
  await page.getByText("That is not a whole invite").waitFor();
  await screenshot(page, "bad-invite");
});

test("wander plays unchanged", async (t) => {
  const desk = new Desk(t);
  const page = await desk.browser();
  await page.goto(await desk.host("wander", { threads: true }));
  await shown(page);
  await eventually("the island", async () => (await screenshot(page, "wander-title")).green > 0.08);
  await page.keyboard.press("Enter");
  await page.keyboard.down("w");
  await eventually("the fox's meadow", async () => (await screenshot(page, "wander")).green > 0.6);
  await eventually("a save", async () => (await desk.stored(page, "/wander.tvx", "materials", "wander"))[0]);
});

test("the generators and a folder of materials give what they give on a desktop", async (t) => {
  const desk = new Desk(t);
  const expected = execFileSync(join(PROGRAMS, "examples/fingerprints"), { cwd: ROOT }).toString().trim();
  const page = await desk.browser();
  await page.goto(await desk.host("fingerprints", { threads: false }));
  await shown(page);
  assert.equal(await page.title(), expected);
});
