/** How well roots are linked from radargrams, and how long a survey takes. */
import fs from "node:fs";
import path from "node:path";
import { outputOf, scratchFolder, timingsOf } from "../support/cli.js";
import { scoreTrees } from "../support/roots.js";
import { percent } from "../support/statistics.js";

const SEEDS = [11, 12, 13];
const LINE_M = 19.98;

for (const pattern of ["rings", "grid", "parallel"]) {
  const { found, links, right, recovered } = scoreTrees(pattern, SEEDS);
  console.log(
    `${pattern}: ${percent(found)} of crossings found, ${percent(right)} of ${links} links right, ` +
      `${percent(recovered)} of the length recovered`,
  );
}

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

for (const count of [50, 500]) {
  const timings = timingsOf(["survey", "layout.csv", "-o", "out", "--threads", 2, "--no-refine"], {
    cwd: gridOf(count),
  });
  console.log(`${count} lines of 1,000 traces on two workers, in ms: ${JSON.stringify(timings)}`);
}
