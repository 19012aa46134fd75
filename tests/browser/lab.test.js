import assert from "node:assert/strict";
import path from "node:path";
import { afterEach, test } from "node:test";
import { PHONE, TABLET, downloadOf, openApp } from "../support/browser.js";
import { SIMULATED } from "../support/cli.js";
import { areaOf, chooseFiles, moveFingers, tap, tapAt, waitFor } from "../support/controls.js";

const SCENE = {
  soil: { permittivity: 9 },
  targets: [
    { position_m: 0.5, depth_m: 0.2 },
    { position_m: 1.5, depth_m: 0.35 },
  ],
  line: { length_m: 2, time_window_ns: 14 },
};
const METRES_PER_NS = 0.1;
/** At 900 MHz. */
const TIME_ZERO_NS = 1.57;

const linkTo = (kind, scene) => `#${kind}=${btoa(JSON.stringify(scene))}`;
const sceneOf = (link) => JSON.parse(atob(link.slice(link.indexOf("=") + 1)));

let app, page;
afterEach(async () => {
  await app.close();
  assert.deepEqual(app.errors, []);
});

const follow = (hash) => page.evaluate((fragment) => (location.hash = fragment), hash);

/** From and to are fractions of the widget. */
async function drag(label, from, to) {
  const { x, y, width, height } = await areaOf(page, label);
  const place = ([across, down]) => [x + across * width, y + down * height];
  await moveFingers(page, [{ from: place(from), to: place(to) }]);
}

function pick({ position_m, depth_m }) {
  const time_ns = TIME_ZERO_NS + (2 * depth_m) / METRES_PER_NS;
  return tap(page, "Radargram", position_m / SCENE.line.length_m, time_ns / SCENE.line.time_window_ns);
}

async function sharedLink() {
  await tap(page, "Share");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await tapAt(page, 2, 2);
  return link;
}

test("offline and by touch, a lesson is finished and a shared quiz is scored", async () => {
  ({ page } = app = await openApp({ device: TABLET, offline: true, hash: "#lesson=1" }));
  await waitFor(page, "Radargram");
  await waitFor(page, "Skip");
  await drag("Antenna's track", [0.05, 0.1], [0.95, 0.1]);
  await tap(page, "Next");
  await tap(page, "Antenna's track", 0.5, 0.1);
  await waitFor(page, /^That is the apex/);
  await tap(page, "Next");
  await drag("Buried object 1", [0.5, 0.5], [0.5, 3.5]);
  await tap(page, "Next");
  await tap(page, "Along the whole curve");
  await waitFor(page, /^The arms are the same object/);
  await tap(page, "At its apex");
  await waitFor(page, "1 of 6 lessons finished");

  await follow(linkTo("quiz", SCENE));
  await waitFor(page, "0 picks");
  const [withdrawn, mistaken] = [0.1, 0.5].map((depth_m) => ({ position_m: 1, depth_m }));
  for (const place of [withdrawn, ...SCENE.targets, mistaken, withdrawn]) await pick(place);
  await waitFor(page, "3 picks");
  await tap(page, "Dig and score");
  assert.match(await waitFor(page, /points of 100/), /^67 /);
  assert.match(await waitFor(page, /^Found:/), /2 of 2/);
  assert.match(await waitFor(page, /^False alarms:/), /: 1 /);
  assert.match(await sharedLink(), /#quiz=/);
});

test("a scene comes from a link, is changed, shared, filmed and scored, and a bad link says why", async () => {
  ({ page } = app = await openApp({ device: TABLET, hash: linkTo("scene", SCENE) }));
  await waitFor(page, "Radargram");
  await drag("Buried object 1", [0.5, 0.5], [2, 0.5]);
  const shared = sceneOf(await sharedLink());
  assert.ok(shared.targets[0].position_m > 0.6 && Math.abs(shared.targets[0].depth_m - 0.2) < 0.01);
  await tap(page, "Files");
  assert.deepEqual(JSON.parse((await downloadOf(page, () => tap(page, "Save the scene (JSON)"))).bytes), shared);

  const file = {
    name: "mine.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify({ ...SCENE, name: "Mine" })),
  };
  await tap(page, "Files");
  await chooseFiles(page, "Open a scene (JSON)", file);
  await page.locator('[aria-label="Scene"][data-value="Mine"]').waitFor({ state: "attached" });

  await tap(page, "Detect");
  assert.match(await waitFor(page, /^Found:/), /2 of 2/);
  await tap(page, "Stages");
  const first = await waitFor(page, "Stage");
  await tap(page, "Next stage");
  assert.notEqual(await waitFor(page, "Stage"), first);
  await tap(page, "Waves");
  await tap(page, "Time", 0.5, 0.75);
  assert.ok(Math.abs(parseFloat(await waitFor(page, "Time")) - (7 - TIME_ZERO_NS)) < 0.3);

  await follow(linkTo("scene", { soil: { permittivity: -3 } }));
  await waitFor(page, /link cannot be opened.*soil\.permittivity/);
  await follow("#lesson=7");
  await waitFor(page, /numbered from 1 to 6/);
});

test("on a phone, a method is scored on the user's own line", async () => {
  ({ page } = app = await openApp({ device: PHONE }));
  await chooseFiles(page, "Open files", path.join(SIMULATED, "three-depths.DZT"));
  await waitFor(page, /^\d+ targets$/);
  await follow(linkTo("scene", SCENE));
  await tap(page, "Build");
  await tap(page, "Detect");
  await tap(page, "My lines");
  await chooseFiles(page, "Choose a truth table (CSV)", path.join(SIMULATED, "truth.csv"));
  assert.match(await waitFor(page, /^Found:/), /3 of 3/);
  await waitFor(page, "ROC curve");
});
