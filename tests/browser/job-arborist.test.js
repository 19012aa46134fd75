import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { TABLET, downloadOf, openApp } from "../support/browser.js";
import { ROOT } from "../support/cli.js";
import { areaOf, chooseFiles, moveFingers, tap, type, waitFor, waitUntilGone } from "../support/controls.js";
import { carelessRings } from "../support/rings.js";

const PICTURE = path.join(ROOT, "assets/icon-512.png");
const MAP_IS_FINISHED = /^Not seen is not absent: the signal reaches \d/;
const COUNTS = /^\d+ paths and \d+ lone targets?$/;
const CLIENT = "Ash & <b>Oak</b>";

async function drag(page, label, [right, down]) {
  const { x, y, width, height } = await areaOf(page, label);
  const from = [x + width / 2, y + height / 2];
  await moveFingers(page, [{ from, to: [from[0] + right, from[1] + down] }]);
}

async function placeAndMend(page) {
  await tap(page, "Map");
  await tap(page, "Place 5 lines");
  await waitFor(page, MAP_IS_FINISHED);
  await tap(page, "End it where the wheel stopped");
  await waitUntilGone(page, /^line-05\.dzt: /);
  await waitFor(page, /^line-03\.dzt: /);
  await tap(page, "Reverse it");
  await waitUntilGone(page, "Reverse it");
  await waitFor(page, "line-03.dzt");
}

async function dragSplitAndUndo(page) {
  await tap(page, "Exact place");
  await drag(page, "Plan handle", [0, -30]);
  assert.ok(Number(await waitFor(page, "Radius")) > 1.5);
  await tap(page, "Undo");
  assert.equal(await waitFor(page, "Radius"), "1.4");
  await tap(page, "Split");
  await tap(page, "Plan", 0.5, 0.8);
  await waitFor(page, "line-03.dzt, part 1 of 2");
  await tap(page, "Undo");
  await waitFor(page, "line-03.dzt");
}

async function review(page) {
  await tap(page, "Lines");
  await waitFor(page, /^\d+ targets$/);
  await tap(page, /^Review \d+ doubtful$/);
  await tap(page, "Reject");
  await waitFor(page, "Restore");
  await tap(page, "Close the target");
  await tap(page, "Map");
  await tap(page, "Roots");
  await waitFor(page, MAP_IS_FINISHED);
  await tap(page, "Path 1");
  await tap(page, "Class");
  await tap(page, "Service");
  await waitFor(page, "Why: set by hand.");
  await tap(page, /^Cut the link/);
  await waitFor(page, "Drop all edits of links and classes");
  await tap(page, "Undo");
  await tap(page, "Undo");
  await waitFor(page, /^Why: (?!set by hand)/);
}

async function describeSite(page) {
  await tap(page, "Site");
  await type(page, "Stem diameter", "22");
  await waitFor(page, "Protection radius: 2.64 m");
  await tap(page, "Add a note");
  await tap(page, "Plan", 0.7, 0.2);
  await type(page, "Note 1", "Soft ground");
  await chooseFiles(page, "Add a picture", PICTURE);
  await type(page, "Distance between", "2.5");
  await drag(page, "Turn handle", [30, -40]);
  assert.equal(await waitFor(page, "Distance between"), "2.5");
  await type(page, "Latitude", "51.507351");
  await type(page, "Longitude", "-0.127758");
  assert.equal(await waitFor(page, "Latitude"), "51.507351");
}

test("offline and by touch, careless rings are mended and become a client's report", async (context) => {
  const folder = carelessRings();
  const { page, errors, close } = await openApp({ device: TABLET, offline: true });
  context.after(close);
  await chooseFiles(page, "Open folder", folder);
  await waitFor(page, "Radargram");
  await placeAndMend(page);
  await dragSplitAndUndo(page);
  await review(page);
  await describeSite(page);

  await tap(page, "Trench");
  await tap(page, "Draw a trench");
  await tap(page, "Plan", 0.38, 0.15);
  await tap(page, "Plan", 0.38, 0.85);
  await waitFor(page, /^Crossing /);
  await tap(page, "Roots");
  const paths = parseInt(await waitFor(page, COUNTS));

  await tap(page, "Report");
  await type(page, "Client", CLIENT);
  await chooseFiles(page, "Add a logo", PICTURE);
  await waitFor(page, /^Remove the logo/);
  const { name, bytes } = await downloadOf(page, "Download the report");
  assert.equal(name, "report.html");
  assert.deepEqual(errors, []);

  const report = await page.context().newPage();
  await report.setContent(bytes.toString());
  assert.equal(await report.locator("header dd").textContent(), CLIENT);
  for (const [part, count] of Object.entries({ "header img": 1, svg: 3, "svg image": 1 })) {
    assert.equal(await report.locator(part).count(), count, part);
  }
  const words = await report.locator("body").textContent();
  assert.match(words, /would cut [1-9]\d* roots/);
  assert.match(words, /Soft ground/);
  assert.doesNotMatch(words, /To check/);
  const targetsOfPaths = await report.locator("h3:text-is('Paths') + table td:nth-child(3)").allTextContents();
  assert.equal(targetsOfPaths.length, paths);
  // Only with both slips mended can a root be followed over all five rings.
  assert.ok(targetsOfPaths.filter((targets) => targets === "5").length >= 3, targetsOfPaths.join());
});
