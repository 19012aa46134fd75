/** Counts against the truth where linking is of little help: few rings, in clean to very stony soil. */
import { outputOf, readCsv, scratchFolder } from "../support/cli.js";
import { RINGS, scoreStudy, simulateStudy } from "../support/study.js";

const TREES = 8;
const STUDIES = [
  { rings: 1, stones: 1, firstSeed: 201 },
  { rings: 1, stones: 3, firstSeed: 211 },
  { rings: 2, stones: 0, firstSeed: 221 },
  { rings: 2, stones: 1, firstSeed: 231 },
  { rings: 3, stones: 3, firstSeed: 241 },
];

for (const { rings, ...soil } of STUDIES) {
  const folder = scratchFolder();
  const truth = simulateStudy(`${folder}/study`, TREES, rings, soil);
  outputOf(["survey", `${folder}/study`, ...RINGS, "-o", `${folder}/out`, "--threads", 1]);
  console.log(`${TREES} trees with ${rings} rings, stones times ${soil.stones}`);
  console.log(scoreStudy(readCsv(`${folder}/out/trees.csv`), truth));
}
