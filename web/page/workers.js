/** @import {Listener, Runner} from "../engine/types.js" */
/** @import {Files} from "./files.js" */
import { causeOf } from "../engine/errors.js";
import { RemoteRunner } from "../engine/remote.js";
import { Scheduler } from "../engine/scheduler.js";
import { Journal } from "./journal.js";

/** Safari does not tell its memory; tablets have about this much. */
const ASSUMED_MEMORY_GIB = 4;
/** Each has a network and a cache; these keep the tab under 1 GB through a large study. */
const MOST_POOL_WORKERS = 3;
const POOL_SET_UP = { cacheBytes: 64 << 20, models: ["hyperbolas"] };

/** @param {string} name */
async function fetchAsset(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be loaded`);
  return response.blob();
}

/**
 * A worker started from a blob inherits the page's content security policy; one started by its address would not.
 * The page fetches all that workers need, as browsers differ on whether a service worker sees their requests.
 */
async function loadWorkerCode() {
  const [script, wasm] = await Promise.all([fetchAsset("worker.js"), fetchAsset("engine.wasm")]);
  return {
    address: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    code: await WebAssembly.compile(await wasm.arrayBuffer()),
  };
}

/**
 * @param {ReturnType<typeof loadWorkerCode>} loading
 * @param {Files} files
 * @param {{cacheBytes: number, models: string[]}} setUp
 * @returns {Runner}
 */
function spawn(loading, files, setUp) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Map<string, Blob>} */
  const sent = new Map();
  const runner = new RemoteRunner(
    (message) => {
      const blobs = [...files.blobs].filter(([key, blob]) => sent.get(key) !== blob);
      for (const [key, blob] of blobs) sent.set(key, blob);
      worker?.postMessage({ message, blobs });
    },
    () => void started.then(() => worker?.terminate()),
  );
  const started = loading
    .then(({ address, code }) => {
      worker = new Worker(address, { type: "module" });
      worker.onerror = (event) => runner.hear({ fault: event.message ?? "the worker could not start" });
      worker.onmessage = async ({ data }) => {
        if (!data.asset) return runner.hear(data);
        data.port.postMessage(await fetchAsset(data.asset).catch(causeOf));
      };
      worker.postMessage({ code, ...setUp });
    })
    .catch((error) => runner.hear({ fault: causeOf(error) }));
  return runner;
}

/**
 * The number of workers and the size of their caches follow the device.
 * @param {Files} files
 * @param {Listener} listener
 */
export function startScheduler(files, listener) {
  const memoryGib = /** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? ASSUMED_MEMORY_GIB;
  const workers = Math.max(1, Math.min(navigator.hardwareConcurrency, Math.floor(memoryGib / 2), MOST_POOL_WORKERS));
  const cacheBytes = (memoryGib >= 8 ? 128 : 80) << 20;
  /** @type {ReturnType<typeof loadWorkerCode> | undefined} */
  let loading;
  const journal = new Journal();
  return new Scheduler({
    workers,
    listener,
    spawn(interactive) {
      loading ??= loadWorkerCode();
      loading.catch(() => (loading = undefined));
      return journal.around(spawn(loading, files, interactive ? { cacheBytes, models: [] } : POOL_SET_UP));
    },
  });
}
