/** Processor time of one pass of each network in ONNX Runtime Web, on one thread, over 21 m of a 400 MHz line. */
import fs from "node:fs";
import { InferenceSession, Tensor, env } from "onnxruntime-web";
import { median } from "../support/statistics.js";

const [COLUMNS, ROWS] = [488, 112];
const PASSES = 9;
const planes = (channels) =>
  new Tensor(
    new Float32Array(channels * COLUMNS * ROWS).map((_, index) => Math.sin(index)),
    [1, channels, COLUMNS, ROWS],
  );
const inputs = {
  hyperbolas: { planes: planes(4), picture: new Tensor(new Float32Array(1), [1]) },
  window: { planes: planes(1) },
};

env.wasm.numThreads = 1;
for (const [model, feeds] of Object.entries(inputs)) {
  const session = await InferenceSession.create(fs.readFileSync(`models/${model}.onnx`));
  const times = [];
  for (let pass = 0; pass < PASSES; ++pass) {
    const start = process.cpuUsage();
    await session.run(feeds);
    const { user, system } = process.cpuUsage(start);
    times.push((user + system) / 1000);
  }
  console.log(`${model}.onnx: ${median(times).toFixed(0)} ms a pass of ${COLUMNS} x ${ROWS} points`);
}
