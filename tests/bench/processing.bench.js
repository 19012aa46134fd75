/** The command line against the NumPy baseline on the same file, a line ten times as long, and every step. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { ROOT, SHARED, rootecho, scratchFolder } from "../support/cli.js";

const BASELINE = path.join(SHARED, "bench/numpy_chain.py");
const HEADER_BYTES = 1024;
// The baseline's windows, of 27 and 51 samples, and its velocity.
const FILTERS = "dewow:2.53,background,bandpass:200-800,agc:4.78";
const RECIPES = { filters: FILTERS, migrated: `${FILTERS},stolt:0.1224` };
const CPU_CLOCK = `--import=${new URL("processing_clock.js", import.meta.url)}`;

function runBaseline(...files) {
  const args = [path.join(ROOT, "tests/bench/processing_baseline.py"), BASELINE, ...files];
  return JSON.parse(execFileSync("python", args, { encoding: "utf8", env: { ...process.env, OMP_NUM_THREADS: "1" } }));
}

/** The quickest of some runs, each in a new process, and the most memory that any took. */
function measure(file, recipe, output, runs) {
  const results = Array.from({ length: runs }, () => {
    const args = ["process", file, "--recipe", recipe, "-o", output, "--threads", 1, "--timings"];
    const { status, stdout, stderr } = rootecho(args, { env: { ...process.env, NODE_OPTIONS: CPU_CLOCK } });
    if (status !== 0) throw new Error(stderr);
    return { ms: JSON.parse(stderr.trim().split("\n").at(-1)).total, kilobytes: parseInt(stdout) };
  });
  return {
    ms: Math.min(...results.map(({ ms }) => ms)),
    megabytes: Math.round(Math.max(...results.map(({ kilobytes }) => kilobytes)) / 1024),
  };
}

function compareWithBaseline() {
  const folder = scratchFolder();
  const [line, longLine] = [path.join(folder, "line.DZT"), path.join(folder, "long.DZT")];
  const baseline = runBaseline(line);
  const bytes = fs.readFileSync(line);
  fs.writeFileSync(longLine, bytes);
  for (let copy = 1; copy < 10; copy++) fs.appendFileSync(longLine, bytes.subarray(HEADER_BYTES));

  const outputOf = (name) => path.join(folder, `${name}.npy`);
  const names = Object.keys(RECIPES);
  const short = names.map((name) => measure(line, RECIPES[name], outputOf(name), 5));
  const agreement = runBaseline(line, ...names.map(outputOf));
  names.forEach((name, index) => {
    const { ms } = short[index];
    const long = measure(longLine, RECIPES[name], outputOf("long"), 1);
    console.log(
      `${name}, 20,000 traces: ${ms} ms, NumPy ${baseline[name]} ms, ${(baseline[name] / ms).toFixed(1)} times as fast;`,
      `correlation ${agreement[name].toFixed(4)}`,
    );
    console.log(
      `${name}, 200,000 traces: ${long.ms} ms, ${(long.ms / ms).toFixed(1)} times as long; ${long.megabytes} MB`,
    );
  });
}

if (fs.existsSync(BASELINE)) compareWithBaseline();
else console.log("The NumPy baseline is not at ../shared/bench, so only the steps are timed.");
execFileSync(process.execPath, [path.join(ROOT, "build/wasm/bin/bench_process_steps.cjs")], { stdio: "inherit" });
