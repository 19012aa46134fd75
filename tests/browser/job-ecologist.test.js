import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { readArchive } from "../../web/engine/archives.js";
import { downloadOf, openApp } from "../support/browser.js";
import { outputOf, parseCsv, scratchFolder } from "../support/cli.js";
import { chooseFiles, tap, waitFor } from "../support/controls.js";
import { sum } from "../support/statistics.js";
import { RINGS, TABLES, simulateStudy } from "../support/study.js";

const TREES = 5;
const LINES = 2 * TREES;
const KG_PER_M2_OF_SECTION = 200;

/** Writes the radar files, own.csv and weights.csv, and gives the truth. */
function fieldwork(folder) {
  const truth = simulateStudy(path.join(folder, "study"), TREES, 2);
  const write = (name, header, cellOf) =>
    fs.writeFileSync(
      path.join(folder, name),
      [header, ...truth.map((tree, at) => `${tree.name},${cellOf(tree, at)}`)].join("\n"),
    );
  write("own.csv", "tree,species", (_, at) => (at % 2 ? "<ash>" : "oak"));
  const sectionM2 = ({ crossings }) => sum(crossings.map((crossing) => Math.PI * crossing.radius_m ** 2));
  write("weights.csv", "tree,dry_kg", (tree) => (KG_PER_M2_OF_SECTION * sectionM2(tree)).toFixed(2));
  return truth;
}

/** Runs in the page. It counts the searches for targets, and once told to, stalls a run that is part done. */
function watchSearches() {
  const post = Worker.prototype.postMessage;
  const partDone = () => /\b[2-9] of \d+ lines done/.test(document.getElementById("controls").innerHTML);
  window.searches = 0;
  Worker.prototype.postMessage = function (data) {
    if (data.message?.name === "find_targets") {
      window.searches += 1;
      if (window.stalls && partDone()) return;
    }
    post.call(this, data);
  };
}

/** Runs in the page. A tab in the background is given no animation frames. */
function hideTab(hidden) {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) {
    window.shown = { request: window.requestAnimationFrame, waiting: [] };
    window.requestAnimationFrame = (draw) => window.shown.waiting.push(draw);
  } else {
    window.requestAnimationFrame = window.shown.request;
    for (const draw of window.shown.waiting) draw();
  }
}

async function unzipped(bytes) {
  const members = await readArchive(new Blob([bytes]));
  return new Map(
    await Promise.all(members.map(async ({ path: name, unpack }) => [name, await (await unpack()).text()])),
  );
}

test("an ecologist takes folders of trees to one table, and a script repeats it to the byte", async (context) => {
  const folder = scratchFolder();
  const at = (name) => path.join(folder, name);
  const truth = fieldwork(folder);
  const { page, errors, close } = await openApp();
  context.after(close);
  await page.addInitScript(watchSearches);
  await page.goto(page.url());

  await tap(page, "Study");
  await chooseFiles(page, "Open a folder", at("study"));
  await tap(page, `Place ${LINES} lines`);
  await page.evaluate(() => (window.stalls = true));
  await chooseFiles(page, "Load a table of trees", [at("own.csv")]);
  await waitFor(page, "Remove species");
  await waitFor(page, new RegExp(`^[2-9] of ${LINES} lines done`));
  await waitFor(page, "Saved");

  await page.reload();
  await tap(page, "Files");
  await page.evaluate(hideTab, true);
  await waitFor(page, new RegExp(`^Ground-penetrating radar was recorded along ${LINES} lines`));
  await page.evaluate(hideTab, false);
  // Each line is searched twice, quickly and then with the waveform fit.
  assert.ok((await page.evaluate(() => window.searches)) < 2 * LINES, "targets outlast a reload");

  await tap(page, "Biomass");
  await chooseFiles(page, "Load weights", [at("weights.csv")]);
  await waitFor(page, /^Calibrated on 5 weighings/);
  await tap(page, "Files");
  const files = await unzipped((await downloadOf(page, "Download the study")).bytes);
  const single = await downloadOf(page, "trees.csv");
  assert.equal(single.bytes.toString(), files.get("trees.csv"));
  const { id } = JSON.parse(files.get("provenance.json"));
  parseCsv(files.get("trees.csv")).forEach((row, tree) => {
    const real = truth[tree].crossings.length;
    assert.ok(Math.abs(row.count - real) <= 0.25 * real, `${row.tree} has ${row.count} of ${real}`);
    assert.ok(row.biomass_kg > 0);
    assert.equal(row.provenance, id);
  });

  await tap(page, "Distance");
  await tap(page, "Compare by");
  await tap(page, "species");
  await waitFor(page, "Root density against distance, by species");
  await tap(page, "Save this plot");
  const plot = (await downloadOf(page, "SVG")).bytes.toString();
  assert.match(plot, /&lt;ash&gt;/);
  assert.ok(plot.includes(`<metadata>{"id":"${id}"`));

  await tap(page, "Trees");
  fs.writeFileSync(at("study.rootecho"), (await downloadOf(page, "Download the project")).bytes);
  assert.deepEqual(errors, []);
  await close();

  for (const [out, ...args] of [
    ["one", "study.rootecho", "--threads", 1],
    ["two", "study.rootecho", "--threads", 2],
    ["two", "study", ...RINGS, "--columns", "own.csv", "--weights", "weights.csv"],
  ]) {
    outputOf(["survey", ...args, "-o", out], { cwd: folder });
    for (const name of ["provenance.json", "methods.txt", ...TABLES]) {
      assert.equal(fs.readFileSync(at(`${out}/${name}`), "utf8"), files.get(name), `${name} from ${args.join(" ")}`);
    }
  }
});
