import fs from "node:fs";
import h5wasm from "h5wasm/node";

/** The amplitude that a made gprMax file holds. */
export const madeValue = (trace, sample) => ((7 * trace + 13 * sample) % 201) - 100;

/** Writes `<stem>_merged.out` and `<stem>.in` as gprMax would: 10 ps a sample, 4 mm a trace. Gives the first's path. */
export async function writeGprMax(stem, traces, samples) {
  await h5wasm.ready;
  const file = new h5wasm.File(`${stem}_merged.out`, "w");
  file.create_attribute("dt", 1e-11, [], "<d");
  const data = new Float32Array(samples * traces).map((_, at) => madeValue(at % traces, Math.floor(at / traces)));
  const receiver = file.create_group("rxs").create_group("rx1");
  receiver.create_dataset({ name: "Ez", data, shape: [samples, traces] });
  file.close();
  fs.writeFileSync(`${stem}.in`, "#src_steps: 0.004 0 0\n#rx_steps: 0.004 0 0\n");
  return `${stem}_merged.out`;
}
