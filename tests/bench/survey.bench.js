/** How long a first map takes. Arguments: the numbers of lines, such as 50 500. */
import fs from "node:fs";
import path from "node:path";
import { outputOf, scratchFolder } from "../support/cli.js";
import { costOf } from "../support/cost.js";

const LINE_M = 19.98;

/** Copies of one line of 1,000 traces with a root every metre; each is read and searched on its own. */
function gridOf(count) {
  const folder = scratchFolder();
  const targets = Array.from({ length: 19 }, (_, root) => ({ position_m: root + 1, depth_m: 0.2 + 0.1 * (root % 4) }));
  const scene = { targets, line: { length_m: LINE_M, time_window_ns: 20 }, instrument: { noise: 0.001 } };
  fs.writeFileSync(path.join(folder, "scene.json"), JSON.stringify(scene));
  outputOf(["simulate", "scene.json", "-o", "0.dzt"], { cwd: folder });
  const rows = ["file,x0_m,y0_m,x1_m,y1_m"];
  for (let line = 1; line <= count; line += 1) {
    fs.copyFileSync(path.join(folder, "0.dzt"), path.join(folder, `${line}.dzt`));
    rows.push([`${line}.dzt`, 0, line / 4, LINE_M, line / 4].join());
  }
  fs.writeFileSync(path.join(folder, "layout.csv"), rows.join("\n"));
  return folder;
}

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [50]) {
  const folder = gridOf(count);
  const cost = costOf(["survey", `${folder}/layout.csv`, "-o", `${folder}/out`, "--threads", 2, "--no-refine"]);
  console.log(`${count} lines of 1,000 traces on two workers: ${cost}`);
}
