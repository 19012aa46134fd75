/** Errors of depth and radius, how often their ranges hold, and the time of the waveform fit. */
import { execFileSync } from "node:child_process";
import { needsSharedData } from "../support/cli.js";
import { bridgeVelocities, pipeLayerSteps, sizeScores } from "../support/sizes.js";
import { mean, median, percent } from "../support/statistics.js";

for (const scenes of ["single", "three-depths", "sandbox", "mixed-\\d"]) {
  const { worstPositionM, ...quantities } = sizeScores(RegExp(`^${scenes}`));
  console.log(`${scenes}: positions within ${(1000 * worstPositionM).toFixed(1)} mm`);
  for (const [name, { errors, coverage, width }] of Object.entries(quantities)) {
    const error = `mean error ${percent(mean(errors))}, median ${percent(median(errors))}`;
    console.log(`  ${name}: ${error}; ${percent(coverage)} of ranges hold, median width ${percent(width)}`);
  }
}
if (!needsSharedData.skip) console.log({ pipeLayerStepsM: pipeLayerSteps(), bridge: bridgeVelocities() });
console.log("Random FDTD scenes, in WASM:");
execFileSync(process.execPath, ["build/wasm/bin/bench_fit_ranges.cjs", "11", "6"], { stdio: "inherit" });
