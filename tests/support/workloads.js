/** Inputs of any size, for the benchmarks. */
import fs from "node:fs";
import path from "node:path";
import { ROOT, SIMULATED, outputOf, scratchFolder } from "./cli.js";

const HEADER_BYTES = 1024;
const TRACE_BYTES = 1024;

/** A simulated line of 512 samples, repeated to this length. */
export function lineOf(traces) {
  const line = fs.readFileSync(path.join(SIMULATED, "mixed-4.DZT"));
  const file = path.join(scratchFolder(), `${traces}.DZT`);
  fs.writeFileSync(file, line.subarray(0, HEADER_BYTES));
  fs.appendFileSync(file, Buffer.alloc(traces * TRACE_BYTES, line.subarray(HEADER_BYTES)));
  return file;
}

/** The bundled scene with five roots in 3 m, laid end to end. */
export function sceneOf(times) {
  const scene = JSON.parse(fs.readFileSync(path.join(ROOT, "assets/scenes/under-a-tree.json"), "utf8"));
  const { length_m } = scene.line;
  const shifted = (copy) => scene.targets.map((one) => ({ ...one, position_m: one.position_m + copy * length_m }));
  const targets = Array.from({ length: times }, (_, copy) => shifted(copy)).flat();
  const line = { ...scene.line, length_m: times * length_m };
  const file = path.join(scratchFolder(), "scene.json");
  fs.writeFileSync(file, JSON.stringify({ ...scene, name: "A row of roots", targets, line }));
  return file;
}

/** A folder for each tree, with four rings and their layout. */
export function treesOf(times) {
  const folder = scratchFolder();
  for (let tree = 1; tree <= times; tree += 1) {
    outputOf(["simulate-tree", "--seed", 100 + tree, "--lines", 4, "-o", path.join(folder, `tree ${tree}`)]);
  }
  return folder;
}

/** Copies of the six scans of the cassava sample. */
export function trialsOf(times) {
  const [sample, folder] = [scratchFolder(), scratchFolder()];
  outputOf(["cassava-sample", "-o", sample]);
  for (const name of fs.readdirSync(sample, { recursive: true }).filter((file) => file.endsWith(".png"))) {
    const scan = path.basename(path.dirname(name));
    for (let copy = 0; copy < times; copy += 1) {
      const renamed = `${scan}x${copy}`;
      fs.cpSync(path.join(sample, name), path.join(folder, renamed, path.basename(name).replace(scan, renamed)));
    }
  }
  return folder;
}
