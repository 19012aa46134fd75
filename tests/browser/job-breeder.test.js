import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { writeArchive } from "../../web/engine/archives.js";
import { downloadOf, openApp, TABLET } from "../support/browser.js";
import { outputOf, parseCsv, readCsv, scratchFolder } from "../support/cli.js";
import { areaOf, chooseFiles, moveFingers, tap, waitFor } from "../support/controls.js";
import { mean } from "../support/statistics.js";

const MILLILITRES = 1000;

const fileOf = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });

const workbook = async () =>
  Buffer.from(await (await writeArchive([{ path: "xl/workbook.xml", blob: new Blob(["<workbook/>"]) }])).arrayBuffer());

/** As a German Excel saves a sheet: a title, semicolons, decimal commas, empty rows, and Windows' own encoding. */
function harvestSheet(plants) {
  const rows = plants.map(({ ID, RootVolume }) => `${ID};${(MILLILITRES * RootVolume).toFixed(1).replace(".", ",")};`);
  const lines = ["Ernte März;;", ";;", "ID;Root volume (ml);Größe", ...rows, "not scanned;950;", ";;", ""];
  return fileOf("Ernte.csv", Buffer.from(lines.join("\r\n"), "latin1"));
}

test("a breeder, offline, ranks genotypes from a folder of scans and recalibrates them on a spreadsheet", async (context) => {
  const trial = scratchFolder();
  outputOf(["cassava-sample", "-o", trial]);
  const { page, errors, close } = await openApp({ device: TABLET, offline: true });
  context.after(close);
  const download = async (label) => (await downloadOf(page, label)).bytes.toString();

  await tap(page, "Cassava");
  await chooseFiles(page, "Open a folder of scans", trial);
  await waitFor(page, "Plant 2");
  const plants = parseCsv(await download("Download plants"));
  const expected = parseCsv(outputOf(["cassava", trial, "--plants", path.join(trial, "plants.csv"), "--details"]));
  assert.equal(plants.length, 42);
  assert.deepEqual(
    plants.map(({ ID, volume }) => [ID, volume]),
    expected.map(({ ID, volume }) => [ID, volume]),
  );

  await tap(page, "Model");
  await tap(page, "Volume model");
  await tap(page, "CNN-LSTM, strips");
  const byNetwork = parseCsv(await download("Download plants"));
  assert.ok(byNetwork.every((row) => row.volume > 0));
  assert.notEqual(byNetwork[0].volume, plants[0].volume);
  await tap(page, "Undo");

  await tap(page, "Plant");
  await tap(page, "Plant 2");
  await waitFor(page, /^Root volume of plant 2/);
  await tap(page, "Position and slices");
  const located = Number(await waitFor(page, "Left column"));
  const { x, y, width, height } = await areaOf(page, "Left side");
  const [across, down] = [x + (located / 960) * width, y + height / 2];
  await moveFingers(page, [{ from: [across, down], to: [across + width / 20, down] }]);
  const moved = Number(await waitFor(page, "Left column")) - located;
  assert.ok(Math.abs(moved - 960 / 20) <= 3, `moved by ${moved} columns`);

  await tap(page, "Harvest");
  await chooseFiles(page, "Open harvest table", fileOf("Ernte.xlsx", await workbook()));
  await waitFor(page, /Ernte\.xlsx.*save its sheet as CSV/);
  const harvest = readCsv(path.join(trial, "plants.csv"));
  await chooseFiles(page, "Open harvest table", harvestSheet(harvest));
  await waitFor(page, /^Left out of the harvest.*: not scanned/);
  await tap(page, "Use the recalibration");
  const recalibrated = parseCsv(await download("Download plants"));
  const ratio = mean(recalibrated.map((row) => row.volume)) / mean(harvest.map((row) => row.RootVolume));
  assert.ok(Math.abs(ratio / MILLILITRES - 1) < 0.05, `the estimates are ${ratio} times the table's`);

  await tap(page, "Ranking");
  const ranking = parseCsv(await download("Download ranking"));
  assert.deepEqual(
    ranking.map((row) => row.genotype),
    ["Simulated A", "Simulated B", "Simulated C"],
  );
  assert.deepEqual(errors, []);
});
