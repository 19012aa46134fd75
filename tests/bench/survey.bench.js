/** How long a first map takes. Arguments: the numbers of lines, such as 50 500. */
import fs from "node:fs";
import path from "node:path";
import { outputOf, rootecho, scratchFolder } from "../support/cli.js";

const LINE_M = 19.98;
const USAGE = `--import=${new URL("usage.js", import.meta.url)}`;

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

const lastObjectOf = (printed) => JSON.parse(printed.trim().split("\n").at(-1));

for (const count of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [50]) {
  const cwd = gridOf(count);
  const start = performance.now();
  const { status, stdout, stderr } = rootecho(
    ["survey", "layout.csv", "-o", "out", "--threads", 2, "--no-refine", "--timings"],
    { cwd, env: { ...process.env, NODE_OPTIONS: USAGE } },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(stderr);
  const { userCPUTime, systemCPUTime, maxRSS } = lastObjectOf(stdout);
  console.log(
    `${count} lines of 1,000 traces on two workers: ${seconds.toFixed(1)} s from start to exit, ` +
      `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s of CPU, ${Math.round(maxRSS / 1024)} MB at the peak`,
  );
  console.log(`  stages in ms: ${JSON.stringify(lastObjectOf(stderr))}`);
}
