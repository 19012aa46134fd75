/** A simulated study through `survey`: its time, its memory and its counts. Arguments: trees, and rings for each. */
import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { readCsv, rootecho, scratchFolder } from "../support/cli.js";
import { RINGS, scoreStudy, simulateStudy } from "../support/study.js";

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
console.log(scoreStudy(readCsv(`${folder}/out/trees.csv`), truth));
