/** The engine in one of Node's threads; web/node/workers.js is the other end. */
import { parentPort, workerData } from "node:worker_threads";
import { startEngine } from "../engine/engine.js";
import { serveRequests } from "../engine/remote.js";
import { CACHE_BYTES, platform } from "./platform.js";

const starting = startEngine(workerData, platform, CACHE_BYTES);
parentPort?.on(
  "message",
  serveRequests(starting, (report, transfer) => parentPort?.postMessage(report, transfer)),
);
