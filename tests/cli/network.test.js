import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { ROOT, SIMULATED, needsSharedData, outputOf, parseCsv, readCsv } from "../support/cli.js";
import { VALIDATION_PICTURES, pictureScores } from "../support/pictures.js";

const truth = readCsv(path.join(SIMULATED, "truth.csv"));
const detect = (file, method) =>
  parseCsv(outputOf(["detect", path.join(SIMULATED, file), "--method", method, "--no-refine"]));

/** How many of a file's true targets have a reported one within 0.1 m along the line and 0.15 m in depth. */
const found = (file, targets) =>
  truth.filter(
    (row) =>
      row.file === file &&
      targets.some(
        (target) =>
          Math.abs(target.position_m - row.position_m) <= 0.1 && Math.abs(target.depth_m - row.depth_m) <= 0.15,
      ),
  ).length;

test("the network is small enough for a tablet", () => {
  assert.ok(fs.statSync(path.join(ROOT, "models/hyperbolas.onnx")).size <= 4e6);
});

test("segment reports each root once, whatever its far side echoes, and nothing in empty ground", () => {
  for (const [file, count] of Object.entries({ "sandbox.DZT": 3, "stacked.DZT": 2, "mixed-empty.DZT": 0 })) {
    const targets = detect(file, "segment");
    assert.equal(targets.length, count, file);
    assert.equal(found(file, targets), count, file);
  }
});

test("window finds plain hyperbolas", () => {
  assert.equal(found("three-depths.DZT", detect("three-depths.DZT", "window")), 3);
});

test("bars and pipes in pictures get their boxes and kinds", needsSharedData, () => {
  const names = fs.readdirSync(VALIDATION_PICTURES).filter((_, index) => index % 5 === 0);
  const { mean } = pictureScores(names.map((name) => path.join(VALIDATION_PICTURES, name)));
  assert.ok(mean > 0.7, `mAP50 is ${mean}`);
});
