import assert from "node:assert/strict";
import { test } from "node:test";
import path from "node:path";
import { SHARED_DATA, needsSharedData, outputOf, parseCsv } from "../support/cli.js";
import { bridgeVelocities, pipeLayerSteps, sizeScores } from "../support/sizes.js";
import { mean, median } from "../support/statistics.js";

const atMost = (value, limit) => assert.ok(value <= limit, `${value} is above ${limit}`);

for (const [scenes, depthError, radiusError] of [
  ["single", 0.015, 0.05],
  ["three-depths", 0.02, 0.12],
  ["sandbox", 0.03, 0.15],
]) {
  test(`${scenes}: mean errors of depth and radius`, () => {
    const { depth, radius, worstPositionM } = sizeScores(RegExp(`^${scenes}`));
    atMost(mean(depth.errors), depthError);
    atMost(mean(radius.errors), radiusError);
    if (scenes === "single") atMost(worstPositionM, 0.003);
  });
}

test("mixed scenes: median errors, and ranges that are honest and narrow", () => {
  const { depth, radius } = sizeScores(/^mixed-\d/);
  atMost(median(depth.errors), 0.03);
  atMost(median(radius.errors), 0.2);
  atMost(0.85, Math.min(depth.coverage, radius.coverage));
  atMost(depth.width, 0.16);
  atMost(radius.width, 1);
});

test("the test site's pipe layers come out 0.50 m and 0.70 m apart, within 10%", needsSharedData, () => {
  const [upper, lower] = pipeLayerSteps();
  atMost(Math.abs(upper / 0.5 - 1), 0.1);
  atMost(Math.abs(lower / 0.7 - 1), 0.1);
});

test("gprMax's own cylinder, on a line too short to show its background, is 8 cm deep", needsSharedData, () => {
  const file = path.join(SHARED_DATA, "field/gprmax/cylinder_Bscan_2D_merged.out");
  const [target] = parseCsv(outputOf(["detect", file]));
  atMost(Math.abs(target.depth_m / 0.08 - 1), 0.03);
});

test("one bridge deck has one velocity, whatever its header says", needsSharedData, () => {
  const { lines, deviation, headerEffect } = bridgeVelocities();
  assert.equal(lines, 13);
  atMost(deviation, 0.05);
  atMost(headerEffect, 0.03);
});
