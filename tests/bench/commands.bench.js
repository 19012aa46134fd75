/** Every command from start to exit, on an input of the usual size and on one ten times as large. */
import path from "node:path";
import { scratchFolder } from "../support/cli.js";
import { costOf } from "../support/cost.js";
import { lineOf, sceneOf, treesOf, trialsOf } from "../support/workloads.js";

const inScratch = (name) => path.join(scratchFolder(), name);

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

for (const [name, argumentsOf] of Object.entries(COMMANDS)) {
  if (name.includes(process.argv[2] ?? "")) console.log(`${name}: ${[1, 10].map(argumentsOf).map(costOf).join("; ")}`);
}
