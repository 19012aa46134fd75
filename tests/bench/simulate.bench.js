/** Both solvers natively and in WASM, and their agreement with gprMax over whole lines. */
import { execFileSync } from "node:child_process";

console.log("Native");
execFileSync("build/native/bin/bench_simulate_solvers", ["1"], { stdio: "inherit" });
console.log("\nWASM");
execFileSync(process.execPath, ["build/wasm/bin/bench_simulate_solvers.cjs"], { stdio: "inherit" });
