/** The page in headless Chromium: from a chosen file to its targets, and the cost of a frame while panning. */
import { TABLET, openApp } from "../support/browser.js";
import { areaOf, chooseFiles, framesDrawn, settle, tap, waitFor } from "../support/controls.js";
import { lineOf } from "../support/workloads.js";

const CPU_SLOWING = 4;
const PAN_MOVES = 30;

async function metricMs(session, name) {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * metrics.find((metric) => metric.name === name).value;
}

async function fileToTargets(page, session, traces) {
  await page.evaluate(() => {
    window.elapsedMs = new Promise((resolve) => {
      let start;
      addEventListener("change", () => (start = performance.now()), { capture: true, once: true });
      const check = () => document.querySelector("[aria-label='Target 1']") && resolve(performance.now() - start);
      new MutationObserver(check).observe(document.getElementById("controls"), { childList: true });
    });
  });
  const file = lineOf(traces);
  const before = await metricMs(session, "ProcessTime");
  await chooseFiles(page, "Open files", file);
  const elapsed = await page.evaluate(() => window.elapsedMs);
  const cpu = (await metricMs(session, "ProcessTime")) - before;
  return `${elapsed.toFixed(0)} ms (${cpu.toFixed(0)} ms of CPU in the page and its workers)`;
}

/** All of the main thread's CPU time, input and layout included, over the frames drawn. */
async function frameCost(page, session) {
  const { x, y, width, height } = await areaOf(page, "Radargram");
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await session.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWING });
  const [frames, before] = [await framesDrawn(page), await metricMs(session, "TaskDuration")];
  for (let move = 0; move <= PAN_MOVES; move += 1) {
    const finger = { x: x + width * (0.95 - (0.9 * move) / PAN_MOVES), y: y + height / 2 };
    await touch(move === 0 ? "touchStart" : "touchMove", [finger]);
  }
  await touch("touchEnd", []);
  const cost = ((await metricMs(session, "TaskDuration")) - before) / ((await framesDrawn(page)) - frames);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  return `${cost.toFixed(1)} ms of CPU a frame, slowed ${CPU_SLOWING} times`;
}

const { page, context, close } = await openApp({ device: TABLET });
const session = await context.newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
const finishAndRemove = async () => {
  await tap(page, "Remove this line");
  await tap(page, "Dismiss");
  await settle(page);
};

await waitFor(page, "Open files");
// As long as a person takes to choose a file.
await page.waitForTimeout(3000);
console.log(`1,000 traces, file to targets, the first file: ${await fileToTargets(page, session, 1000)}`);
await waitFor(page, /^\d+ targets$/);
await tap(page, "Show lines");
await finishAndRemove();
console.log(`1,000 traces, file to targets, a later file: ${await fileToTargets(page, session, 1000)}`);
await waitFor(page, /^\d+ targets$/);
await tap(page, "Zoom in");
console.log(`1,000 traces, panning: ${await frameCost(page, session)}`);
await finishAndRemove();

await chooseFiles(page, "Open files", lineOf(200_000));
await waitFor(page, "Overview");
await tap(page, "Cancel");
await waitFor(page, "Resume the search");
console.log(`200,000 traces, panning, with the search cancelled: ${await frameCost(page, session)}`);
await close();
