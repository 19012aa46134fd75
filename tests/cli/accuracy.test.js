import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import {
  CLEAN_SCENES,
  FIELD,
  HARD_SCENES,
  barScores,
  emptyGroundScores,
  pipeLayersFound,
  sceneScores,
  totalOf,
} from "../support/accuracy.js";
import { SIMULATED, needsSharedData, outputOf, parseCsv, rootecho } from "../support/cli.js";

const QUICK = ["--no-refine"];

test("in the clean scenes every root is found once, at its top", () => {
  const scores = sceneScores(CLEAN_SCENES, QUICK);
  for (const { file, tally, outcomes } of scores) {
    assert.equal(tally.found, tally.targets, file);
    assert.ok(tally.false_alarms <= 1, file);
    const roots = outcomes.filter((outcome) => outcome.true_position_m !== undefined);
    for (const alarm of outcomes.filter((outcome) => !roots.includes(outcome))) {
      assert.ok(
        roots.every((root) => Math.abs(root.true_position_m - alarm.position_m) > 0.05),
        `an echo in ${file}`,
      );
    }
  }
  const total = totalOf(scores);
  assert.equal(total.targets, 17);
  assert.ok(total.depthError < 0.08, `depth error ${total.depthError}`);
});

test("in the crowded scenes 95% are found, at one false alarm in ten metres", () => {
  const scores = sceneScores(HARD_SCENES);
  const total = totalOf(scores);
  assert.ok(total.found >= 0.95 * total.targets && total.falseAlarmsPerM <= 0.1, JSON.stringify(total));
  const stacked = scores.find((score) => score.file.endsWith("stacked.DZT")).tally;
  assert.deepEqual([stacked.found, stacked.false_alarms], [2, 0]);
});

test("real bars are found within 2 cm", needsSharedData, () => {
  const scores = barScores(QUICK);
  const all = totalOf(scores);
  assert.ok(all.found >= 33 && all.falseAlarmsPerM <= 1.5, JSON.stringify(all));
  const gssi = totalOf(scores.filter((score) => score.file.endsWith(".DZT")));
  assert.ok(gssi.found >= 0.9 * gssi.targets, JSON.stringify(gssi));
});

test("real ground without hyperbolas gives at most one target in ten metres", needsSharedData, () => {
  const total = totalOf(emptyGroundScores(QUICK));
  assert.ok(total.lengthM > 100 && total.falseAlarmsPerM <= 0.1, JSON.stringify(total));
});

test("the test site's three layers of pipes are found in time mode", needsSharedData, () => {
  assert.equal(pipeLayersFound(QUICK), 3);
});

test("a gather gives no targets, though its operator left the mode at Reflection", needsSharedData, () => {
  const { stdout, stderr } = rootecho(["detect", path.join(FIELD, "sensoft/XLINE00.DT1")]);
  assert.deepEqual(parseCsv(stdout), []);
  assert.match(stderr, /gather.*no targets/);
});

test("real bars are each reported once, and none is wider than the gaps between them", needsSharedData, () => {
  for (const options of [QUICK, []]) {
    for (const file of ["sensoft/LINEX14.DT1", "fhwa-bridge/AMB_____001.DZT"]) {
      const bars = parseCsv(outputOf(["detect", path.join(FIELD, file), "--threads", 1, ...options])).filter(
        (target) => target.depth_m < 0.2,
      );
      assert.ok(bars.length >= 6, file);
      for (const [index, bar] of bars.entries()) {
        assert.ok(bar.radius_m < 0.05, `${file}: ${JSON.stringify(bar)}`);
        assert.ok(index === 0 || bar.position_m - bars[index - 1].position_m > 0.02, `${file}: ${JSON.stringify(bar)}`);
      }
    }
  }
});

test("evaluate reports in words, and names a table that it cannot use", () => {
  const line = path.join(SIMULATED, "three-depths.DZT");
  const report = outputOf([
    "evaluate",
    line,
    "--truth",
    path.join(SIMULATED, "truth.csv"),
    "--method",
    "rht",
    ...QUICK,
  ]);
  assert.match(report, /Recognition: 100\.0% \(3 of 3\)[^]*False alarms: [^]*Depth error[^]*ROC/);
  const { status, stderr } = rootecho(["evaluate", line, "--truth", path.join(SIMULATED, "scenes.csv"), ...QUICK]);
  assert.equal(status, 1);
  assert.match(stderr, /scenes\.csv.*position_m/);
});
