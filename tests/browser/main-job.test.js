import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { writeArchive } from "../../web/engine/archives.js";
import { downloadOf, openApp } from "../support/browser.js";
import { SHARED_DATA, SIMULATED, needsSharedData, outputOf, parseCsv, scratchFolder } from "../support/cli.js";
import { chooseFiles, control, labels, tap, type, waitFor, waitUntilGone } from "../support/controls.js";

let app, page;
beforeEach(async () => ({ page } = app = await openApp()));
afterEach(async () => {
  await app.close();
  assert.deepEqual(app.errors, []);
});

async function exported(item) {
  await tap(page, "Export");
  return (await downloadOf(page, item)).bytes;
}
const downloadedTable = async () => (await exported("Targets (CSV)")).toString();
const simulated = (name) => fs.readFileSync(path.join(SIMULATED, name));
const inMemory = (name, bytes) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });

test("a real DZT shows its targets, and gives the command line's table", needsSharedData, async () => {
  const folder = path.join(SHARED_DATA, "field/fhwa-slab");
  const expected = outputOf(["detect", "Lab_specimen_data.DZT"], { cwd: folder });
  await chooseFiles(page, "Open files", path.join(folder, "Lab_specimen_data.DZT"));
  await waitFor(page, "Radargram");
  await waitFor(page, `${parseCsv(expected).length} targets`);
  assert.match(await waitFor(page, "Target 1"), /Position \d+\.\d+ m; Depth \d+\.\d cm/);
  assert.equal(await downloadedTable(), expected);
});

test("overrides give the command line's table, are checked, and are undone", async () => {
  const detect = (...options) => outputOf(["detect", "single-1.DZT", ...options], { cwd: SIMULATED });
  await chooseFiles(page, "Open files", path.join(SIMULATED, "single-1.DZT"));
  await tap(page, "Settings");
  await tap(page, "Method");
  await tap(page, "Symmetry");
  await type(page, "Permittivity", "900");
  await waitFor(page, /permittivity is 900; give a value from 1 to 100/);
  await type(page, "Permittivity", "7,5");
  assert.equal(await downloadedTable(), detect("--method", "symmetry", "--permittivity", 7.5));

  await page.keyboard.press("Control+z");
  assert.equal(await downloadedTable(), detect("--method", "symmetry"));
  const picture = await exported("Annotated picture (PNG)");
  assert.equal(picture.toString("latin1", 1, 4), "PNG");
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [2400, 1400]);
});

test("a zip, a folder and a repeated name all open, and a bad file stops none of them", async () => {
  const zipped = Object.entries({ "day/line10.DZT": "single-1.DZT", "day/line2.DZT": "single-2.DZT" });
  const archive = await writeArchive(
    zipped.map(([name, source]) => ({ path: name, blob: new Blob([simulated(source)]) })),
  );
  const zip = await archive.arrayBuffer();
  const files = [inMemory("broken.DZT", "no radar here"), inMemory("day.zip", zip)];
  await chooseFiles(page, "Open files", [...files, inMemory("FILE1.DZT", simulated("single-3.DZT"))]);
  await waitFor(page, /^broken\.DZT: /);
  await waitFor(page, "3 lines");
  const names = (await labels(page)).filter((label) => /^line\d+\.DZT$/.test(label));
  assert.deepEqual(names, ["line2.DZT", "line10.DZT"]);
  await tap(page, "Dismiss");

  await chooseFiles(page, "Add files", inMemory("FILE1.DZT", simulated("single-4.DZT")));
  await waitFor(page, "4 lines");
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, "extra.DZT"), simulated("single-5.DZT"));
  await tap(page, "Open");
  await chooseFiles(page, "Open folder", folder);
  await waitFor(page, "5 lines");
  assert.equal(new Set(parseCsv(await downloadedTable()).map((row) => row.file)).size, 5);
});

test("a file opens once the header that it lacks is added", async () => {
  const samples = simulated("single-1.DZT").subarray(1024);
  const header = "SAMPLES:512\r\nFREQUENCY:25600\r\nDISTANCE FLAG:1\r\nDISTANCE INTERVAL:0.01\r\n";
  await chooseFiles(page, "Open files", inMemory("walk.rd3", samples));
  await waitFor(page, /^walk\.rd3: .*rad/i);
  await tap(page, "Dismiss");
  await chooseFiles(page, "Open files", inMemory("WALK.RAD", header));
  await tap(page, "Settings");
  await waitFor(page, "Sidecar: WALK.RAD");
  await waitFor(page, "Traces: 121 of 512 samples");
});

test("the table sorts, and the keyboard reaches it", async () => {
  await tap(page, "Three roots");
  await waitFor(page, /^\d+ targets$/);
  const depths = async () => {
    const rows = await page
      .getByLabel(/^Target \d+$/)
      .evaluateAll((all) => all.map((row) => [row.offsetTop, Number(row.dataset.value.match(/Depth ([\d.]+)/)[1])]));
    return rows.sort(([first], [second]) => first - second).map(([, depth]) => depth);
  };
  const rising = (await depths()).sort((first, second) => first - second);
  await tap(page, "Sort by Depth");
  assert.deepEqual(await depths(), rising);
  await tap(page, "Sort by Depth");
  assert.deepEqual(await depths(), rising.reverse());

  await control(page, "Target 2").press("Enter");
  await waitFor(page, "Apex handle");
  await control(page, "Close the target").press("Enter");
  await waitUntilGone(page, "Apex handle");
});
