/** @import {Answer, Message, Platform, Tensor} from "./types.js" */
import createEngine from "#wasm/engine.js";
import { attempt, causeOf } from "./errors.js";
import { readHdf5 } from "./hdf5.js";
import { instantiate } from "./instantiate.js";
import { Networks } from "./networks.js";
import { parseTable } from "./tables.js";

const PROGRESS_INTERVAL_MS = 100;

/**
 * Starts engine.wasm with the services that src/engine/wasm_main.cpp calls.
 * @param {WebAssembly.Module} code
 * @param {Platform} platform
 * @param {number} cacheBytes
 * @param {string[]} [models] To load at once, ahead of the first request that needs them.
 * @returns {Promise<(message: Message, onProgress: (fraction: number) => void) => Promise<Answer>>}
 */
export async function startEngine(code, platform, cacheBytes, models = []) {
  const networks = new Networks(platform);
  // A failure is reported by the request that needs the model.
  for (const model of models) networks.load(model).catch(() => {});
  const newJob = (/** @type {(fraction: number) => void} */ onProgress) => ({
    onProgress,
    /** @type {Map<string, object>} */ awaited: new Map(),
    waiting: Promise.resolve(),
    networkMs: 0,
    loadingMs: 0,
    reportedAt: performance.now(),
  });
  let job = newJob(() => {});

  /**
   * C++ cannot wait. It gets nothing the first time and unwinds; the request is sent again once the answer is here.
   * @param {string} key
   * @param {() => Promise<unknown>} work
   */
  function awaited(key, work) {
    if (!job.awaited.has(key)) {
      job.waiting = work().then(
        (value) => void job.awaited.set(key, { value }),
        (error) => void job.awaited.set(key, { error: causeOf(error) }),
      );
    }
    return job.awaited.get(key);
  }

  /**
   * @template Value
   * @param {"networkMs" | "loadingMs"} account
   * @param {() => Promise<Value>} work
   */
  async function timed(account, work) {
    const start = performance.now();
    return work().finally(() => (job[account] += performance.now() - start));
  }

  const services = {
    /** @type {(key: string, offset: number, bytes: Uint8Array) => object} */
    read: (key, offset, bytes) => attempt(() => platform.read(key, offset, bytes)),
    /** @param {Uint8Array} bytes */
    parseTable: (bytes) => attempt(() => parseTable(bytes)),
    /** @type {(key: string, datasets: string[], maxValues: number) => object | undefined} */
    readHdf5: (key, datasets, maxValues) =>
      awaited(`${key} ${datasets}`, async () =>
        readHdf5(await timed("loadingMs", () => platform.mountHdf5(key)), datasets, maxValues),
      ),
    /** @type {(key: string, model: string, passes: Tensor[][]) => object | undefined} */
    runNetwork: (key, model, passes) =>
      awaited(key, async () => {
        // The arrays are views of C++ memory that is about to be freed.
        const copies = passes.map((pass) =>
          pass.map(({ name, shape, values }) => ({ name, shape: Array.from(shape), values: values.slice() })),
        );
        await timed("loadingMs", () => networks.load(model));
        const outputs = [];
        for (const inputs of copies) outputs.push(await timed("networkMs", () => networks.run(model, inputs)));
        return outputs;
      }),
    /** @param {number} fraction */
    reportProgress(fraction) {
      if (performance.now() - job.reportedAt < PROGRESS_INTERVAL_MS) return;
      job.reportedAt = performance.now();
      job.onProgress(fraction);
    },
  };

  const { module, memory } = await instantiate(createEngine, code);
  const engine = new module.Engine(services, cacheBytes);

  return async ({ name, request }, onProgress) => {
    job = newJob(onProgress);
    let outcome;
    while (!(outcome = engine.answer(name, request))) await job.waiting;
    job.awaited.clear();
    const timings = { ...engine.takeTimings(), ...(job.networkMs && { network: job.networkMs }) };
    return { outcome, timings, loadingMs: job.loadingMs, heapBytes: memory.buffer.byteLength };
  };
}
