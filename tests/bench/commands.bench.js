/** Every command from start to exit, on an input of the usual size and on one ten times as large. */
import fs from "node:fs";
import path from "node:path";
import { ROOT, outputOf, scratchFolder } from "../support/cli.js";
import { lineOf } from "../support/long_lines.js";

const USAGE = `--import=${new URL("usage.js", import.meta.url)}`;
const inScratch = (name) => path.join(scratchFolder(), name);

/** The bundled scene with five roots in 3 m, laid end to end. */
function sceneOf(times) {
  const scene = JSON.parse(fs.readFileSync(path.join(ROOT, "assets/scenes/under-a-tree.json"), "utf8"));
  const { length_m } = scene.line;
  const shifted = (copy) => scene.targets.map((one) => ({ ...one, position_m: one.position_m + copy * length_m }));
  const targets = Array.from({ length: times }, (_, copy) => shifted(copy)).flat();
  const file = inScratch("scene.json");
  fs.writeFileSync(file, JSON.stringify({ ...scene, targets, line: { ...scene.line, length_m: times * length_m } }));
  return file;
}

function treesOf(times) {
  const folder = scratchFolder();
  for (let tree = 1; tree <= times; tree += 1) {
    outputOf(["simulate-tree", "--seed", 100 + tree, "--lines", 4, "-o", path.join(folder, `tree ${tree}`)]);
  }
  return folder;
}

function trialsOf(times) {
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

const onLine =
  (command, ...options) =>
  (times) => [command, lineOf(1000 * times), ...options];

const COMMANDS = {
  info: onLine("info"),
  "process to PNG": onLine("process", "-o", inScratch("line.png")),
  "process to DZT": onLine("process", "-o", inScratch("line.dzt")),
  "process to CSV": onLine("process", "-o", inScratch("line.csv")),
  detect: onLine("detect"),
  "detect --no-refine": onLine("detect", "--no-refine"),
  "detect --no-refine --method symmetry": onLine("detect", "--no-refine", "--method", "symmetry"),
  "detect --no-refine --method rht": onLine("detect", "--no-refine", "--method", "rht"),
  simulate: (times) => ["simulate", sceneOf(times), "-o", inScratch("scene.dzt")],
  survey: (times) => ["survey", treesOf(times), "-o", scratchFolder()],
  cassava: (times) => ["cassava", trialsOf(times)],
};

function measure(args) {
  const start = performance.now();
  const printed = outputOf(args, { env: { ...process.env, NODE_OPTIONS: USAGE } });
  const seconds = (performance.now() - start) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.trim().split("\n").at(-1));
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU, ${Math.round(maxRSS / 1024)} MB)`;
}

for (const [name, argumentsOf] of Object.entries(COMMANDS)) {
  if (name.includes(process.argv[2] ?? "")) console.log(`${name}: ${[1, 10].map(argumentsOf).map(measure).join("; ")}`);
}
