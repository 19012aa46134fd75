/** Scores of the command line on the simulated scenes and the field files. */
import path from "node:path";
import Papa from "papaparse";
import fs from "node:fs";
import { SHARED_DATA, SIMULATED, outputOf, parseCsv, readCsv } from "./cli.js";

export const FIELD = path.join(SHARED_DATA, "field");
export const CLEAN_SCENES = /^(single-|three-depths|crossing|sandbox)/;
export const HARD_SCENES = /^(mixed-|trench-|stacked)/;

/** These went into training as clutter. */
const TRAINED_ON = ["gssi/FILE____032.DZT", "gssi/FILE____238.DZT"];

const evaluate = (files, truth, options) =>
  JSON.parse(outputOf(["evaluate", ...files, "--truth", truth, "--json", "--threads", 1, ...options])).lines;

/** The scores of the scenes whose names match, each with its own antenna separation. */
export function sceneScores(pattern, options = []) {
  const scenes = readCsv(path.join(SIMULATED, "scenes.csv")).filter((scene) => pattern.test(scene.file));
  return [...new Set(scenes.map((scene) => scene.antenna_separation_m))].flatMap((separation) =>
    evaluate(
      scenes
        .filter((scene) => scene.antenna_separation_m === separation)
        .map((scene) => path.join(SIMULATED, scene.file)),
      path.join(SIMULATED, "truth.csv"),
      ["--antenna-separation", separation, ...options],
    ),
  );
}

/** The scores of the real files whose bars were picked, within 2 cm. */
export function barScores(options = []) {
  const picks = path.join(FIELD, "picks.csv");
  const files = new Set(readCsv(picks).map((pick) => path.join(FIELD, pick.file)));
  return evaluate([...files], picks, ["--tolerance", 0.02, ...options]);
}

/** The scores of the real files that show no hyperbola. */
export function emptyGroundScores(options = []) {
  const index = Papa.parse(fs.readFileSync(path.join(FIELD, "INDEX.tsv"), "utf8"), {
    header: true,
    delimiter: "\t",
  }).data;
  const files = index.filter((file) => file.hyperbolas === "none" && !TRAINED_ON.includes(file.path));
  return evaluate(
    files.map((file) => path.join(FIELD, file.path)),
    path.join(FIELD, "picks.csv"),
    options,
  );
}

/** How many of the test site's three layers of pipes have a target on their first pipes. */
export function pipeLayersFound(options = []) {
  const targets = parseCsv(outputOf(["detect", path.join(FIELD, "tu1208/400MHz-Limestone_2_rev.dzt"), ...options]));
  const samplesPerNs = 512 / 85;
  const layers = [
    [1087, 26],
    [972, 34],
    [805, 46],
  ];
  return layers.filter(([trace, ns]) =>
    targets.some((target) => Math.abs(target.trace - trace) < 15 && Math.abs(target.sample / samplesPerNs - ns) < 3),
  ).length;
}

/** The sums over some lines' scores, and their mean depth error, in which a missed target counts as 1. */
export function totalOf(scores) {
  const sum = (key) => scores.reduce((total, score) => total + score.tally[key], 0);
  const errors = scores
    .flatMap((score) => score.outcomes)
    .filter((outcome) => outcome.true_depth_m)
    .map((outcome) => Math.abs((outcome.depth_m ?? 0) / outcome.true_depth_m - 1));
  return {
    targets: sum("targets"),
    found: sum("found"),
    falseAlarms: sum("false_alarms"),
    lengthM: sum("length_m"),
    falseAlarmsPerM: sum("false_alarms") / sum("length_m"),
    depthError: errors.reduce((total, error) => total + error, 0) / errors.length,
  };
}
