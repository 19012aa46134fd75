/** Runs every benchmark, or those whose names contain one of the arguments. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { cpus } from "node:os";

const wanted = process.argv.slice(2);
const names = fs
  .readdirSync("tests/bench")
  .filter((name) => name.endsWith(".bench.js") && (!wanted.length || wanted.some((part) => name.includes(part))));
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of names) {
  console.log(`\n## ${name.replace(".bench.js", "")}`);
  if (spawnSync(process.execPath, [`tests/bench/${name}`], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
