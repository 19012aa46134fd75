/** A simulated study through `survey`: its time, its memory and its counts. Arguments: trees, and rings for each. */
import { readCsv, scratchFolder } from "../support/cli.js";
import { costOf } from "../support/cost.js";
import { RINGS, scoreStudy, simulateStudy } from "../support/study.js";

const [trees = 35, rings = 12] = process.argv.slice(2).map(Number);

const folder = scratchFolder();
const truth = simulateStudy(`${folder}/study`, trees, rings);

console.log(`${trees} trees, ${trees * rings} files`);
for (const run of ["first run", "run again"]) {
  console.log(`${run}: ${costOf(["survey", `${folder}/study`, ...RINGS, "-o", `${folder}/out`, "--threads", 1])}`);
}
console.log(scoreStudy(readCsv(`${folder}/out/trees.csv`), truth));
