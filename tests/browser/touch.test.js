import assert from "node:assert/strict";
import path from "node:path";
import { afterEach, test } from "node:test";
import { PHONE, TABLET, downloadOf, openApp } from "../support/browser.js";
import { SIMULATED, parseCsv } from "../support/cli.js";
import { areaOf, chooseFiles, framesDrawn, moveFingers, settle } from "../support/controls.js";
import { tap, tapAt, type, waitFor, waitUntilGone } from "../support/controls.js";

const UPRIGHT = { width: TABLET.viewport.height, height: TABLET.viewport.width };
const LONG_PRESS_MS = 700;

let app, page;
afterEach(async () => {
  await app.close();
  assert.deepEqual(app.errors, []);
});

async function openLine(options) {
  ({ page } = app = await openApp(options));
  await chooseFiles(page, "Open files", path.join(SIMULATED, "three-depths.DZT"));
  await waitFor(page, /^\d+ targets$/);
  await waitFor(page, "Radargram");
}

async function downloadedRows() {
  await tap(page, "Export");
  return parseCsv((await downloadOf(page, "Targets (CSV)")).bytes.toString());
}

async function centreOf(label) {
  const { x, y, width, height } = await areaOf(page, label);
  return [x + width / 2, y + height / 2];
}

for (const [orientation, viewport] of Object.entries({ sideways: TABLET.viewport, upright: UPRIGHT })) {
  test(`offline, by touch and ${orientation}, a target is moved and noted, and the table says so`, async () => {
    await openLine({ device: { ...TABLET, viewport }, offline: true });
    const [before] = await downloadedRows();

    await tap(page, "Target 1");
    const [x, y] = await centreOf("Apex handle");
    await moveFingers(page, [{ from: [x, y], to: [x - 30, y + 20] }]);
    await waitFor(page, "Placed by: you");
    await type(page, "Note", "Beside the path, 3 cm");

    const [after] = await downloadedRows();
    assert.equal(after.review, "moved");
    assert.equal(after.note, "Beside the path, 3 cm");
    assert.ok(after.position_m < before.position_m - 0.05 && after.depth_m > before.depth_m);
  });
}

test("a target is found in the picture, rejected and restored, and one is added by a long press", async () => {
  await openLine({ device: TABLET });
  const rows = await downloadedRows();
  await tap(page, "Target 1");
  const apex = await centreOf("Apex handle");
  await tap(page, "Close the target");
  await tapAt(page, ...apex);
  await tap(page, "Reject");
  await waitFor(page, `${rows.length - 1} targets`);
  await tap(page, "Undo");
  await waitFor(page, `${rows.length} targets`);

  const picture = await areaOf(page, "Radargram");
  await moveFingers(page, [{ from: [apex[0], picture.y + 0.2 * picture.height] }], { steps: 0, holdMs: LONG_PRESS_MS });
  await waitFor(page, `${rows.length + 1} targets`);
  assert.equal((await downloadedRows()).filter((row) => row.review === "added").length, 1);
  await tap(page, "Remove");
  await waitFor(page, `${rows.length} targets`);
});

test("a known depth sets the velocity", async () => {
  await openLine({ device: TABLET });
  await tap(page, "Target 1");
  await type(page, "Known depth", "50");
  const [dug] = await downloadedRows();
  assert.equal(dug.velocity_source, "digs");
  assert.ok(Math.abs(dug.depth_m - 0.5) < 0.01);
});

test("the picture pinches and pans, follows rotation, outlives its context, and rests", async () => {
  await openLine({ device: TABLET });
  await tap(page, "Target 2");
  const [apexX] = await centreOf("Apex handle");
  const { x, y } = await areaOf(page, "Radargram");
  const [middle, level] = [apexX - 100, y + 40];
  await moveFingers(
    page,
    [-1, 1].map((side) => ({ from: [middle + 50 * side, level], to: [middle + 100 * side, level] })),
  );
  assert.ok(Math.abs((await centreOf("Apex handle"))[0] - (middle + 200)) < 3, "twice as far from the pinch");
  await moveFingers(page, [{ from: [x + 200, level], to: [x + 120, level] }]);
  assert.ok(Math.abs((await centreOf("Apex handle"))[0] - (middle + 120)) < 3, "moved with the finger");

  await page.setViewportSize(UPRIGHT);
  assert.ok((await areaOf(page, "Target 2")).y > (await centreOf("Radargram"))[1], "the panel goes underneath");

  const clip = await areaOf(page, "Radargram");
  const picture = await page.screenshot({ clip });
  await page.locator("canvas").evaluate(async (canvas) => {
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    await Promise.all([event("webglcontextlost"), control.loseContext()]);
    await Promise.all([event("webglcontextrestored"), control.restoreContext()]);
  });
  await settle(page);
  assert.ok(picture.equals(await page.screenshot({ clip })), "the same picture after a lost context");

  const frames = await framesDrawn(page);
  await page.waitForTimeout(1000);
  assert.equal(await framesDrawn(page), frames);
});

test("on a phone every control is large enough to touch, and panels scroll by a finger", async () => {
  await openLine({ device: PHONE });
  await tap(page, "Settings");
  await waitUntilGone(page, "Target 1");
  const small = await page
    .locator("#controls > :is(button, input, [role=slider])")
    .evaluateAll((all) =>
      all.filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44).map((one) => one.ariaLabel),
    );
  assert.deepEqual(small, []);

  const { y } = await areaOf(page, "Method");
  await moveFingers(page, [{ from: [30, y + 150], to: [30, y + 30] }]);
  assert.ok((await page.getByLabel("Method").boundingBox()).y <= y - 100);
  assert.equal(await page.getByLabel("Fit waveforms for size").getAttribute("aria-checked"), "true");
});
