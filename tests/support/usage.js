/** Loaded before the command line: prints what the process used, as its last line. */
import { isMainThread } from "node:worker_threads";

if (isMainThread) process.on("exit", () => console.log(`\n${JSON.stringify(process.resourceUsage())}`));
