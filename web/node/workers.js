/** @import {Answer, Listener, Runner} from "../engine/types.js" */
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { startEngine } from "../engine/engine.js";
import { RemoteRunner } from "../engine/remote.js";
import { Scheduler } from "../engine/scheduler.js";
import { CACHE_BYTES, platform } from "./platform.js";

/** Each worker may hold a cache and a network, so more than this is the user's choice. */
const DEFAULT_MAX_WORKERS = 4;

/** @type {(code: WebAssembly.Module) => Runner} */
function inThisThread(code) {
  const starting = startEngine(code, platform, CACHE_BYTES);
  return {
    ready: starting.then(() => {}),
    answer: async (message, onProgress) => (await starting)(message, onProgress),
    stop() {},
  };
}

/** @type {(code: WebAssembly.Module) => Runner} */
function inNewThread(code) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { workerData: code });
  const runner = new RemoteRunner(
    (message) => worker.postMessage(message),
    () => void worker.terminate(),
  );
  worker.on("message", (report) => runner.hear(report));
  worker.on("error", (error) => runner.hear({ fault: error.message }));
  return runner;
}

/**
 * Work that has nothing to run beside stays in this thread, which saves starting one.
 * @param {WebAssembly.Module} code
 * @param {Listener} listener
 * @param {(answer: Answer, startMs: number) => void} onAnswer
 */
export function startScheduler(code, listener, onAnswer) {
  return new Scheduler({
    workers: Math.min(availableParallelism(), DEFAULT_MAX_WORKERS),
    spawn: (interactive) => (interactive ? inThisThread(code) : inNewThread(code)),
    lendInteractive: true,
    listener,
    onAnswer,
  });
}
