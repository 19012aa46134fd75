import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { needsSharedData, outputOf, parseCsv, readCsv, rootecho, scratchFolder, SHARED_DATA } from "../support/cli.js";

const scratch = scratchFolder();
const trial = path.join(scratch, "trial");
const trialTable = path.join(trial, "plants.csv");
before(() => outputOf(["cassava-sample", "-o", trial]));

function tableOf(content) {
  const file = path.join(scratch, "table.csv");
  fs.writeFileSync(file, content);
  return file;
}

const rootMeanSquare = (values) => Math.hypot(...values) / Math.sqrt(values.length);

test("each row gets its plant's volume, whatever volume the table holds, and a missing scan an empty row", () => {
  const table = tableOf(`ID,FolderName,PlantNumber,Side,RootVolume,Genotype
=left,simulated-1,2,L,1,never seen
lost,nowhere,1,L,,
right,simulated-1,6,R,900,never seen
`);
  const { status, stdout, stderr } = rootecho(["cassava", trial, "--plants", table]);
  const [left, lost, right] = parseCsv(stdout);
  assert.equal(stdout.split("\n")[0], "ID,volume,volume_low,volume_high");
  assert.deepEqual([left.ID, lost.ID, right.ID, lost.volume], ["'=left", "lost", "right", null]);
  assert.ok(left.volume_low < left.volume && left.volume < left.volume_high);
  assert.equal(left.volume, right.volume);
  assert.equal(status, 1);
  assert.match(stderr, /nowhere: .* has no scan of this name/);
  assert.match(stderr, /simulated-1: warning: its echoes are unlike/);

  const unlisted = parseCsv(outputOf(["cassava", path.join(trial, "simulated-1")]));
  assert.equal(unlisted.length, 7);
  assert.equal(unlisted[1].volume, left.volume);
});

test("a harvest recalibrates the estimates, and the ranking follows the simulated genotypes", () => {
  const ranking = path.join(scratch, "ranking.csv");
  const { status, stderr } = rootecho([
    "cassava",
    trial,
    "--plants",
    trialTable,
    "--harvest",
    trialTable,
    "--ranking",
    ranking,
  ]);
  assert.equal(status, 0, stderr);
  const [, errorBefore, errorAfter] = stderr
    .match(/42 harvested plants: (\S+) before recalibrating, (\S+) after/)
    .map(Number);
  assert.ok(errorAfter < errorBefore, stderr);
  assert.deepEqual(
    readCsv(ranking).map((row) => row.genotype),
    ["Simulated A", "Simulated B", "Simulated C"],
  );
});

test("the CNN-LSTM runs on strips and on crops", () => {
  for (const model of ["paper", "crops"]) {
    const volumes = parseCsv(outputOf(["cassava", path.join(trial, "simulated-2"), "--model", model])).map(
      (row) => row.volume,
    );
    assert.ok(
      volumes.every((volume) => volume > 0 && volume < 11),
      `${model}: ${volumes}`,
    );
    assert.ok(new Set(volumes).size > 1, `${model} sizes plant by plant`);
  }
});

test("a folder without slices is refused", () => {
  const { status, stderr } = rootecho(["cassava", fs.mkdtempSync(path.join(scratch, "empty-"))]);
  assert.equal(status, 1);
  assert.match(stderr, /holds no slices/);
});

// These are the training plants: this shows that the engine computes what was trained, and not how well it generalises.
test("the shipped model fits the plants that it was trained on", needsSharedData, () => {
  const table = path.join(SHARED_DATA, "cassava/plants.csv");
  const truth = readCsv(table);
  const found = parseCsv(outputOf(["cassava", path.join(SHARED_DATA, "cassava/scans"), "--plants", table]));
  assert.deepEqual(
    found.map((row) => row.ID),
    truth.map((row) => row.ID),
  );
  assert.ok(rootMeanSquare(found.map((row, index) => row.volume - truth[index].RootVolume)) < 1.25);
});
