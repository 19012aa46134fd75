import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { SIMULATED, outputOf, rootecho, scratchFolder, timingsOf } from "../support/cli.js";

const LINE = path.join(SIMULATED, "crossing.DZT");
const DZT_HEADER_BYTES = 1024;
const folder = scratchFolder();

function readNpy(file) {
  const bytes = fs.readFileSync(file);
  const start = 10 + bytes.readUInt16LE(8);
  const shape = /\((\d+), (\d+)\)/
    .exec(bytes.toString("latin1", 0, start))
    .slice(1)
    .map(Number);
  return { shape, values: new Float32Array(Uint8Array.from(bytes.subarray(start)).buffer) };
}

function processed(file, recipe) {
  const output = path.join(folder, "out.npy");
  outputOf(["process", file, "--recipe", recipe, "-o", output]);
  return readNpy(output);
}

test("no recipe gives the file's samples, and a radar file that is written reads back", () => {
  const raw = processed(LINE, "none");
  assert.deepEqual(raw.shape, [121, 512]);
  assert.equal(raw.values[512 + 60], fs.readFileSync(LINE).readUInt16LE(DZT_HEADER_BYTES + 2 * (512 + 60)) - 32768);
  const copy = path.join(folder, "copy.sgy");
  outputOf(["process", LINE, "--recipe", "none", "-o", copy]);
  assert.deepEqual(processed(copy, "none"), raw);
});

test("a recipe file does what its steps do", () => {
  const file = path.join(folder, "recipe.txt");
  fs.writeFileSync(file, "# for roots\r\ndewow\r\nbackground\r\noff:envelope\r\nbandpass:300-1800\r\nagc\r\nstolt\r\n");
  const fromFile = processed(LINE, file);
  assert.deepEqual(fromFile, processed(LINE, "dewow,background,bandpass:300-1800,agc,stolt"));
  assert.ok(fromFile.values.every(Number.isFinite));
});

test("a line that is written in parts is whole, and writing is left out of the total", () => {
  const bytes = fs.readFileSync(LINE);
  const [long, output] = [path.join(folder, "long.DZT"), path.join(folder, "long.npy")];
  fs.writeFileSync(long, Buffer.concat([bytes, ...Array(39).fill(bytes.subarray(DZT_HEADER_BYTES))]));
  const timings = timingsOf(["process", long, "--recipe", "dewow,agc", "-o", output]);
  const { shape, values } = readNpy(output);
  assert.deepEqual(shape, [40 * 121, 512]);
  assert.deepEqual(values.subarray(-121 * 512), values.subarray(0, 121 * 512));
  assert.ok(timings.write > 0 && timings.total >= timings.process);
});

test("a wrong step or kind of output is wrong usage, and nothing is written", () => {
  const output = path.join(folder, "never.npy");
  const wrongStep = rootecho(["process", LINE, "--recipe", "dewow,bandpass:800-200", "-o", output]);
  assert.equal(wrongStep.status, 2);
  assert.match(wrongStep.stderr, /lower end first/);
  assert.equal(rootecho(["process", LINE, "-o", path.join(folder, "never.gif")]).status, 2);
  assert.match(
    rootecho(["process", LINE, "--recipe", "crop:90-99", "-o", output]).stderr,
    /crossing\.DZT: crop: the traces run/,
  );
  assert.ok(!fs.existsSync(output));
});
