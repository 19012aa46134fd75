import { outputOf } from "./cli.js";

const USAGE = `--import=${new URL("usage.js", import.meta.url)}`;

/** In words: the time and memory that a command takes from start to exit. */
export function costOf(args) {
  const start = performance.now();
  const printed = outputOf(args, { env: { ...process.env, NODE_OPTIONS: USAGE } });
  const seconds = (performance.now() - start) / 1000;
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.trim().split("\n").at(-1));
  const cpuSeconds = (userCPUTime + systemCPUTime) / 1e6;
  return `${seconds.toFixed(2)} s (${cpuSeconds.toFixed(2)} s of CPU, ${Math.round(maxRSS / 1024)} MB)`;
}
