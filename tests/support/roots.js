/** Scores a survey of a tree from `simulate-tree` against its truth. */
import path from "node:path";
import { outputOf, readCsv, scratchFolder } from "./cli.js";

/** A target is a true crossing if it lies this near to it, along the line and in depth. */
const ALONG_M = 0.1;
const DEPTH_M = 0.15;

const keyOf = (target) => `${path.basename(target.file)} ${target.id}`;

/** The shorter way between two positions on a line, which may be round a ring's seam. */
function apartOn(line, first, second) {
  const apart = Math.abs(first - second);
  return line.radius_m ? Math.min(apart, Math.abs(2 * Math.PI * line.radius_m - apart)) : apart;
}

/** The true crossing of each target, paired nearest first and one to one. */
function crossingsOfTargets(targets, truth, layout) {
  const lineOf = (crossing) => layout.find((line) => line.file === crossing.file);
  const pairs = targets.flatMap((target) =>
    truth
      .filter((crossing) => crossing.file === path.basename(target.file))
      .map((crossing) => ({
        target,
        crossing,
        along: apartOn(lineOf(crossing), crossing.position_m, target.position_m),
        down: Math.abs(crossing.depth_m - target.depth_m),
      }))
      .filter(({ along, down }) => along <= ALONG_M && down <= DEPTH_M),
  );
  pairs.sort((a, b) => Math.hypot(a.along, a.down) - Math.hypot(b.along, b.down));
  const found = new Map();
  const taken = new Set();
  for (const { target, crossing } of pairs) {
    if (found.has(keyOf(target)) || taken.has(crossing)) continue;
    found.set(keyOf(target), crossing.crossing);
    taken.add(crossing);
  }
  return found;
}

/** The crossings on the way back from the later of two to the earlier; none if no root runs from one to the other. */
function stretchBetween(truth, first, second) {
  if (first === undefined || second === undefined) return [];
  const inner = Math.min(first, second);
  const passed = [];
  let at = Math.max(first, second);
  for (; at !== null && at > inner; at = truth[at].previous) passed.push(at);
  return at === inner ? passed : [];
}

/** Simulates and surveys a tree for each seed: the shares of crossings found, of links right and of length recovered. */
export function scoreTrees(pattern, seeds, options = []) {
  const lines = options.includes("--lines") ? [] : ["--lines", pattern === "rings" ? 8 : 16];
  const sums = { found: 0, crossings: 0, targets: 0, right: 0, links: 0, recovered: 0, length: 0 };
  const lengthOf = (crossings) => crossings.reduce((sum, crossing) => sum + crossing.length_m, 0);
  for (const seed of seeds) {
    const folder = scratchFolder();
    outputOf(["simulate-tree", "-o", folder, "--seed", seed, "--pattern", pattern, ...lines, ...options]);
    outputOf(["survey", `${folder}/layout.csv`, "-o", `${folder}/out`]);
    const [layout, truth, targets, points] = ["layout", "truth", "out/targets", "out/roots"].map((name) =>
      readCsv(`${folder}/${name}.csv`),
    );
    const crossingOf = crossingsOfTargets(targets, truth, layout);
    const stretches = points
      .slice(1)
      .map((point, index) => [points[index], point])
      .filter(([from, to]) => from.root === to.root)
      .map((ends) => stretchBetween(truth, ...ends.map((end) => crossingOf.get(keyOf(end)))));
    sums.found += crossingOf.size;
    sums.crossings += truth.length;
    sums.targets += targets.length;
    sums.links += stretches.length;
    sums.right += stretches.filter((stretch) => stretch.length > 0).length;
    sums.recovered += lengthOf([...new Set(stretches.flat())].map((index) => truth[index]));
    sums.length += lengthOf(truth);
  }
  return {
    found: sums.found / sums.crossings,
    real: sums.found / sums.targets,
    links: sums.links,
    right: sums.right / sums.links,
    recovered: sums.recovered / sums.length,
  };
}
