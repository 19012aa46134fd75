import assert from "node:assert/strict";
import path from "node:path";
import { afterEach, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { PHONE, TABLET, downloadOf, openApp } from "../support/browser.js";
import { SIMULATED } from "../support/cli.js";
import { chooseFiles, dragAcross, tap, waitFor } from "../support/controls.js";
import { SCENE, TIME_ZERO_NS } from "../support/scene.js";

const linkTo = (scene) => `#scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`;
const sceneOf = (link) => JSON.parse(inflateSync(Buffer.from(link.slice(link.indexOf("=") + 1), "base64url")));

let app, page;
afterEach(async () => {
  await app.close();
  assert.deepEqual(app.errors, []);
});

const follow = (hash) => page.evaluate((fragment) => (location.hash = fragment), hash);

async function savedScene() {
  await tap(page, "Files");
  return JSON.parse((await downloadOf(page, "Save the scene (JSON)")).bytes);
}

test("a scene comes from a link, is changed, shared, kept, filmed and scored, and a bad link says why", async () => {
  ({ page } = app = await openApp({ device: TABLET, hash: linkTo(SCENE) }));
  await waitFor(page, "Radargram");
  await dragAcross(page, "Buried object 1", [0.5, 0.5], [2, 0.5]);
  await tap(page, "Share");
  const shared = sceneOf(await waitFor(page, "QR code"));
  await waitFor(page, /^Only this computer can open this address/);
  assert.ok(shared.targets[0].position_m > 0.6 && Math.abs(shared.targets[0].depth_m - 0.2) < 0.01);

  // The link is still in the address, and must not undo the work.
  await page.reload();
  assert.equal((await savedScene()).targets[0].position_m, shared.targets[0].position_m);

  const file = {
    name: "mine.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify({ ...SCENE, name: "Mine" })),
  };
  await tap(page, "Files");
  await chooseFiles(page, "Open a scene (JSON)", file);
  await tap(page, "Scene: Mine");
  await tap(page, "Back to my last scene");
  assert.equal((await savedScene()).targets[0].position_m, shared.targets[0].position_m);

  await tap(page, "Detect");
  assert.match(await waitFor(page, /^Found:/), /2 of 2/);
  await tap(page, "Stages");
  const first = await waitFor(page, "Stage");
  await tap(page, "Next stage");
  assert.notEqual(await waitFor(page, "Stage"), first);
  await tap(page, "Waves");
  await tap(page, "Time", 0.5, 0.75);
  assert.ok(Math.abs(parseFloat(await waitFor(page, "Time")) - (7 - TIME_ZERO_NS)) < 0.3);

  await follow(linkTo({ soil: { permittivity: -3 } }));
  await waitFor(page, /link cannot be opened.*soil\.permittivity/);
});

test("on a phone, a method is scored on the user's own line", async () => {
  ({ page } = app = await openApp({ device: PHONE }));
  await chooseFiles(page, "Open files", path.join(SIMULATED, "three-depths.DZT"));
  await waitFor(page, /^\d+ targets$/);
  await follow(linkTo(SCENE));
  await tap(page, "Build");
  await tap(page, "Detect");
  await tap(page, "My lines");
  await chooseFiles(page, "Choose a truth table (CSV)", path.join(SIMULATED, "truth.csv"));
  assert.match(await waitFor(page, /^Found:/), /3 of 3/);
  await waitFor(page, "ROC curve");
});
