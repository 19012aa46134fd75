import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { TABLET, downloadOf, openApp } from "../support/browser.js";
import { outputOf, scratchFolder } from "../support/cli.js";
import { chooseFiles, tap, waitFor } from "../support/controls.js";
import { RINGS, simulateStudy } from "../support/study.js";

test("folders of trees become the tables that the command line writes, and a plot", async (context) => {
  const folder = scratchFolder();
  simulateStudy(path.join(folder, "study"), 2, 2);
  fs.writeFileSync(path.join(folder, "own.csv"), "tree,species\ntree-1,oak\ntree-2,<ash>\n");
  outputOf(["survey", "study", ...RINGS, "--columns", "own.csv", "-o", "out"], { cwd: folder });
  const { page, errors, close } = await openApp({ device: TABLET });
  context.after(close);

  await tap(page, "Study");
  await chooseFiles(page, "Open a folder", path.join(folder, "study"));
  await tap(page, "Place 4 lines");
  await chooseFiles(page, "Load a table of trees", [path.join(folder, "own.csv")]);
  await waitFor(page, "Remove species");
  await tap(page, "Files");
  await waitFor(page, /^Ground-penetrating radar was recorded along 4 lines/);
  await tap(page, "Other files");
  for (const name of ["trees.csv", "trees-long.csv", "indices.csv"]) {
    const { bytes } = await downloadOf(page, () => tap(page, name));
    assert.equal(bytes.toString(), fs.readFileSync(path.join(folder, "out", name), "utf8"), name);
  }

  await tap(page, "Distance");
  await tap(page, "Compare by");
  await tap(page, "species");
  await waitFor(page, "Root density against distance, by species");
  await tap(page, "Save this plot");
  const { bytes } = await downloadOf(page, () => tap(page, "SVG"));
  assert.match(bytes.toString(), /&lt;ash&gt;/);

  await waitFor(page, "Saved");
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    window.asked = [];
    Worker.prototype.postMessage = function (data) {
      window.asked.push(data.message?.name);
      post.call(this, data);
    };
  });
  await page.reload();
  await tap(page, "Files");
  await waitFor(page, /^Ground-penetrating radar was recorded along 4 lines/);
  const asked = await page.evaluate(() => window.asked);
  assert.ok(asked.includes("summarise_study"));
  assert.ok(asked.filter((name) => name === "find_targets").length < 4, "targets outlast a reload");
  assert.deepEqual(errors, []);
});
