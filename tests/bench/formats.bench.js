/** Every reader and writer in WASM, on a short and a long line. */
import { execFileSync } from "node:child_process";
import path from "node:path";
import { scratchFolder, timingsOf } from "../support/cli.js";
import { writeGprMax } from "../support/gprmax.js";

// Optimised code from the first call on, as a session has after its first file.
execFileSync(process.execPath, ["--no-liftoff", "build/wasm/bin/bench_formats_files.cjs"], { stdio: "inherit" });

// HDF5 goes through the host, so it is timed through the command line.
const times = [];
for (const traces of [500, 10_000]) {
  const file = await writeGprMax(path.join(scratchFolder(), "model"), traces, 512);
  times.push(`${timingsOf(["info", file]).total.toFixed(1).padStart(10)} ms`);
}
console.log("open gprMax HDF5 (info --timings)".padEnd(34), ...times);
