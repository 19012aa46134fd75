/** Loaded before the command line: --timings then counts each thread's CPU time, and the peak memory is printed. */
import { isMainThread } from "node:worker_threads";

performance.now = () => {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
};
if (isMainThread) process.on("exit", () => console.log(process.resourceUsage().maxRSS));
