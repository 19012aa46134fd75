import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { downloadOf, openApp } from "../support/browser.js";
import { SIMULATED, outputOf, scratchFolder } from "../support/cli.js";
import { chooseFiles, control, tap, type, waitFor } from "../support/controls.js";

test("a recipe that is edited in the page applies to all lines, and gives what the command line gives", async (t) => {
  const { page, errors, close } = await openApp();
  t.after(close);
  const files = ["single-1.DZT", "single-2.DZT"].map((name) => path.join(SIMULATED, name));
  await chooseFiles(page, "Open files", files);
  await tap(page, "Recipe");
  await control(page, "Band-pass").and(page.locator("[data-value*='MHz']")).waitFor();

  await tap(page, "Switch off Gain: fitted decay");
  await tap(page, "Band-pass");
  await type(page, "High", "1500");
  await tap(page, "Earlier");
  await tap(page, "Time zero");
  await tap(page, "Remove");
  await tap(page, "Add step");
  await tap(page, "Gain: AGC");
  await tap(page, "Adjust window", 0.6, 0.8);
  await tap(page, "Before and after");
  await waitFor(page, "Radargram before");
  await waitFor(page, "Spectrum chart");
  await tap(page, "Gain: AGC");
  await tap(page, "Spectrum");
  await tap(page, "As text");
  const recipe = await waitFor(page, "Recipe text");
  assert.match(recipe, /^dewow,bandpass:auto-1500,background:median,off:gain,agc:[\d.]+$/);

  await type(page, "Recipe text", `${recipe},stolz`);
  await waitFor(page, /no step "stolz"/);
  await type(page, "Recipe text", `${recipe},stolt`);
  await tap(page, "Apply to all lines");
  await tap(page, "single-2.DZT");
  await tap(page, "Export");
  const download = await downloadOf(page, "NPY");

  const expected = path.join(scratchFolder(), download.name);
  outputOf(["process", files[1], "--recipe", `${recipe},stolt`, "-o", expected]);
  assert.equal(download.name, "single-2-processed.npy");
  assert.ok(download.bytes.equals(fs.readFileSync(expected)));
  assert.deepEqual(errors, []);
});
