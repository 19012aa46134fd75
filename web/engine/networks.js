/** @import {Platform, Tensor} from "./types.js" */

/** Runs the ONNX models, loading the runtime and each model when first needed. */
export class Networks {
  /** @type {Map<string, Promise<import("onnxruntime-web").InferenceSession>>} */
  #sessions = new Map();
  #platform;

  /** @param {Platform} platform */
  constructor(platform) {
    this.#platform = platform;
  }

  /** @param {string} model */
  load(model) {
    const session = this.#sessions.get(model) ?? this.#createSession(model);
    this.#sessions.set(model, session);
    session.catch(() => this.#sessions.delete(model));
    return session;
  }

  /**
   * @param {string} model
   * @param {Tensor[]} inputs
   * @returns {Promise<Tensor[]>}
   */
  async run(model, inputs) {
    const { Tensor } = await import("onnxruntime-web/wasm");
    const session = await this.load(model);
    const feeds = inputs.map(({ name, shape, values }) => [name, new Tensor(values, Array.from(shape))]);
    const outputs = await session.run(Object.fromEntries(feeds));
    return session.outputNames.map((name) => ({
      name,
      shape: outputs[name].dims,
      values: /** @type {Float32Array} */ (outputs[name].data),
    }));
  }

  /** @param {string} model */
  async #createSession(model) {
    const weights = await this.#platform.asset(`models/${model}.onnx`);
    const { env, InferenceSession } = await import("onnxruntime-web/wasm");
    // Parallelism is the pool of workers; threads would need shared memory.
    env.wasm.numThreads = 1;
    env.logLevel = "error";
    env.wasm.wasmBinary ??= await this.#platform.asset("onnxruntime.wasm");
    return InferenceSession.create(weights);
  }
}
