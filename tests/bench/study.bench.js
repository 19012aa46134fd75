/** A simulated study: its time, its memory and its counts against the truth. Arguments: trees, and rings for each. */
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { readCsv, rootecho, scratchFolder } from "../support/cli.js";
import { correlation, sum } from "../support/statistics.js";
import { RINGS, simulateStudy } from "../support/study.js";

const [trees = 35, rings = 12] = process.argv.slice(2).map(Number);

const folder = scratchFolder();
const truth = simulateStudy(`${folder}/study`, trees, rings);
fs.writeFileSync(
  `${folder}/meter.mjs`,
  `import { isMainThread } from "node:worker_threads";
   if (isMainThread) process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));`,
);
const env = { ...process.env, NODE_OPTIONS: `--import ${pathToFileURL(`${folder}/meter.mjs`)}` };

console.log(`${trees} trees, ${trees * rings} files`);
for (const run of ["first run", "run again"]) {
  const { status, stderr } = rootecho(["survey", `${folder}/study`, ...RINGS, "-o", `${folder}/out`, "--threads", 1], {
    env,
  });
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr.trim().split("\n").at(-1));
  console.log(`${run}: ${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU, ${(maxRSS / 1024).toFixed(0)} MB`);
}

const rows = readCsv(`${folder}/out/trees.csv`);
const [found, real] = [rows.map((row) => row.count), truth.map((tree) => tree.crossings.length)];
const held = rows.filter((row, index) => row.count_low <= real[index] && real[index] <= row.count_high);
console.log(`counts: ${sum(found)} found of ${sum(real)}, correlation by tree ${correlation(found, real).toFixed(3)}`);
const linked = rows.map((row) => row.count_linked);
console.log(`linked counts: ${sum(linked)}, correlation by tree ${correlation(linked, real).toFixed(3)}`);
console.log(`the range of the count holds the truth for ${held.length} of ${trees} trees`);
const areas = truth.map((tree) => sum(tree.crossings.map((crossing) => crossing.radius_m ** 2)) / rows[0].scanned_m);
for (const index of ["amplitude", "echo_interval_ns", "echo_area_cm2", "cross_section_cm2"]) {
  const values = rows.map((row) => row[`${index}_per_m`]);
  const figure = values.includes(null) ? "unknown" : correlation(values, areas).toFixed(3);
  console.log(`${index} against the true cross-section: correlation ${figure}`);
}
