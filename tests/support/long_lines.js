import fs from "node:fs";
import path from "node:path";
import { SIMULATED, scratchFolder } from "./cli.js";

const HEADER_BYTES = 1024;
const TRACE_BYTES = 1024;

/** A simulated line of 512 samples, repeated to this length. */
export function lineOf(traces) {
  const line = fs.readFileSync(path.join(SIMULATED, "mixed-4.DZT"));
  const file = path.join(scratchFolder(), `${traces}.DZT`);
  fs.writeFileSync(file, line.subarray(0, HEADER_BYTES));
  fs.appendFileSync(file, Buffer.alloc(traces * TRACE_BYTES, line.subarray(HEADER_BYTES)));
  return file;
}
