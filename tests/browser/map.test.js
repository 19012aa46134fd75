import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { TABLET, downloadOf, openApp } from "../support/browser.js";
import { outputOf, scratchFolder } from "../support/cli.js";
import { chooseFiles, tap, type, waitFor } from "../support/controls.js";

test("offline and by touch, a folder of rings becomes a report", async (context) => {
  const folder = scratchFolder();
  outputOf(["simulate-tree", "-o", folder, "--lines", 4]);
  for (const name of ["layout.csv", "truth.csv"]) fs.rmSync(path.join(folder, name));
  const { page, errors, close } = await openApp({ device: TABLET, offline: true });
  context.after(close);

  await chooseFiles(page, "Open folder", folder);
  await waitFor(page, "Radargram");
  await tap(page, "Map");
  await tap(page, "Place 4 lines");
  await waitFor(page, /^Not seen is not absent: records reach \d/);

  await tap(page, "Roots");
  await tap(page, "Path 1");
  const before = await waitFor(page, /^\d+ paths and \d+ lone targets?$/i);
  await tap(page, "Class");
  await tap(page, "Service");
  await waitFor(page, "Why: set by hand.");
  await tap(page, "Undo");
  await waitFor(page, /^Why: it /);

  await tap(page, "Trench");
  await tap(page, "Draw a trench");
  await tap(page, "Plan", 0.65, 0.1);
  await tap(page, "Plan", 0.65, 0.8);
  await waitFor(page, /^Crossing /);

  await tap(page, "Report");
  await type(page, "Client", "Ash & <b>Oak</b>");
  const { name, bytes } = await downloadOf(page, () => tap(page, "Download the report"));
  assert.equal(name, "report.html");
  assert.deepEqual(errors, []);

  const report = await page.context().newPage();
  await report.setContent(bytes.toString());
  assert.equal(await report.locator("dd").textContent(), "Ash & <b>Oak</b>");
  assert.equal(await report.locator("svg").count(), 3);
  assert.match(await report.locator("body").textContent(), /Roots found in its way: [1-9]/);
  assert.equal(await report.locator("h3:text-is('Paths') + table tbody tr").count(), parseInt(before));
});
