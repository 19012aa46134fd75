/** The table of docs/accuracy.md: every method on the same files. Name methods to run only those. */
import {
  CLEAN_SCENES,
  HARD_SCENES,
  barScores,
  emptyGroundScores,
  pipeLayersFound,
  sceneScores,
  totalOf,
} from "../support/accuracy.js";
import { needsSharedData } from "../support/cli.js";

const METHODS = ["auto", "segment", "symmetry", "rht", "window"];
const asked = METHODS.filter((method) => process.argv.includes(method));

const counts = (total) => `${total.found}/${total.targets}, ${total.falseAlarmsPerM.toFixed(2)}`;
const row = (cells) => console.log(`| ${cells.join(" | ")} |`);

function fieldCells(options) {
  if (needsSharedData.skip) return ["-", "-", "-"];
  return [
    counts(totalOf(barScores(options))),
    `${pipeLayersFound(options)}/3`,
    totalOf(emptyGroundScores(options)).falseAlarmsPerM.toFixed(3),
  ];
}

const heads = [
  "Method",
  "Clean scenes",
  "Their depth error",
  "Crowded scenes",
  "Real bars",
  "Pipe layers",
  "Empty ground",
];
row(heads);
row(heads.map(() => "---"));
for (const method of asked.length ? asked : METHODS) {
  const options = ["--method", method, "--no-refine"];
  const clean = totalOf(sceneScores(CLEAN_SCENES, options));
  const hard = totalOf(sceneScores(HARD_SCENES, options));
  row([
    `\`${method}\``,
    counts(clean),
    `${(100 * clean.depthError).toFixed(1)}%`,
    counts(hard),
    ...fieldCells(options),
  ]);
}
