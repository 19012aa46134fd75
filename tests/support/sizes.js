/** How well the command line gives depth and size: on the simulated scenes, and on two real sites. */
import fs from "node:fs";
import path from "node:path";
import { SHARED_DATA, SIMULATED, outputOf, parseCsv, readCsv, scratchFolder } from "./cli.js";
import { mean, median } from "./statistics.js";

const detect = (args) => parseCsv(outputOf(["detect", ...args, "--threads", 1]));

/** Each true target of the matching scenes with the row that `evaluate` pairs it with, if any. */
function pairs(pattern) {
  const truthFile = path.join(SIMULATED, "truth.csv");
  const truth = readCsv(truthFile);
  const scenes = readCsv(path.join(SIMULATED, "scenes.csv")).filter(({ file }) => pattern.test(file));
  return scenes.flatMap((scene) => {
    const args = [path.join(SIMULATED, scene.file), "--antenna-separation", scene.antenna_separation_m];
    const rows = detect(args);
    const [{ outcomes }] = JSON.parse(outputOf(["evaluate", ...args, "--truth", truthFile, "--json"])).lines;
    const thinnestScored = 0.015 * { 400: 2, 900: 1, 2000: 0.5 }[scene.frequency_mhz];
    return truth
      .filter(({ file }) => file === scene.file)
      .map((real) => {
        const outcome = outcomes.find(
          (each) => each.true_position_m === real.position_m && each.true_depth_m === real.depth_m,
        );
        const row = rows.find(
          (each) => Math.abs(each.position_m - outcome.position_m) + Math.abs(each.depth_m - outcome.depth_m) < 0.001,
        );
        return { real, row, sized: real.material === "root" && real.radius_m >= thinnestScored };
      });
  });
}

/** A missed target or a missing value is an error of 1. Ranges are scored on the targets that were found. */
export function sizeScores(pattern) {
  const all = pairs(pattern);
  const found = all.filter(({ row }) => row);
  const scoresOf = (name, scored) => {
    const [value, low, high] = ["", "_low", "_high"].map((part) => `${name}${part}_m`);
    return {
      errors: scored.map(({ real, row }) => Math.abs((row?.[value] ?? 0) / real[value] - 1)),
      coverage: mean(found.map(({ real, row }) => Number(row[low] <= real[value] && real[value] <= row[high]))),
      width: median(
        found.map(({ real, row }) => (row[high] === null ? Infinity : (row[high] - row[low]) / real[value])),
      ),
    };
  };
  return {
    depth: scoresOf("depth", all),
    radius: scoresOf(
      "radius",
      all.filter(({ sized }) => sized),
    ),
    worstPositionM: Math.max(...found.map(({ real, row }) => Math.abs(row.position_m - real.position_m))),
  };
}

/** The steps in depth between the test site's three layers, at the first pipe of each. */
export function pipeLayerSteps() {
  const rows = detect([path.join(SHARED_DATA, "field/tu1208"), "--trace-spacing", 0.0171]);
  const depths = [1087, 972, 805].map((trace) => rows.find((row) => Math.abs(row.trace - trace) < 15)?.depth_m);
  return [depths[1] - depths[0], depths[2] - depths[1]];
}

/** The relative standard deviation of velocity over the bridge's lines, and its change with a false header. */
export function bridgeVelocities() {
  const rows = detect([path.join(SHARED_DATA, "field/fhwa-bridge")]);
  const byFile = new Map(rows.map((row) => [row.file, row.velocity_m_per_ns]));
  const velocities = [...byFile.values()];
  const squares = velocities.map((velocity) => (velocity / mean(velocities) - 1) ** 2);

  const bytes = fs.readFileSync(rows[0].file);
  const PERMITTIVITY_OFFSET = 54;
  bytes.writeFloatLE(11, PERMITTIVITY_OFFSET);
  const altered = path.join(scratchFolder(), "altered.DZT");
  fs.writeFileSync(altered, bytes);
  return {
    lines: velocities.length,
    deviation: Math.sqrt((mean(squares) * squares.length) / (squares.length - 1)),
    headerEffect: Math.abs(detect([altered]).at(-1).velocity_m_per_ns / byFile.get(rows[0].file) - 1),
  };
}
