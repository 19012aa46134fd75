/** A day's rings about a tree, with the slips that happen in the field. */
import fs from "node:fs";
import path from "node:path";
import { outputOf, scratchFolder } from "./cli.js";

const DZT_HEADER_BYTES = 1024;

function changeTraces(file, change) {
  const bytes = fs.readFileSync(file);
  const traceBytes = (bytes.readUInt16LE(4) * bytes.readUInt16LE(6)) / 8;
  const traces = [];
  for (let at = DZT_HEADER_BYTES; at < bytes.length; at += traceBytes) traces.push(bytes.subarray(at, at + traceBytes));
  fs.writeFileSync(file, Buffer.concat([bytes.subarray(0, DZT_HEADER_BYTES), ...change(traces)]));
}

/** A folder of five rings without their layout: the third was walked backwards, and the fifth stops at 65%. */
export function carelessRings(folder = scratchFolder()) {
  outputOf(["simulate-tree", "-o", folder, "--lines", 5]);
  for (const name of ["layout.csv", "truth.csv"]) fs.rmSync(path.join(folder, name));
  changeTraces(path.join(folder, "line-03.dzt"), (traces) => traces.toReversed());
  changeTraces(path.join(folder, "line-05.dzt"), (traces) => traces.slice(0, Math.round(0.65 * traces.length)));
  return folder;
}
