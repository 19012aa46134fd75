import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import {
  SHARED_DATA,
  SIMULATED,
  needsSharedData,
  outputOf,
  parseCsv,
  readCsv,
  rootecho,
  scratchFolder,
} from "../support/cli.js";
import { madeValue, writeGprMax } from "../support/gprmax.js";

const LINE = path.join(SIMULATED, "single-1.DZT");
const FIELD = path.join(SHARED_DATA, "field");

const infoOf = (...args) => JSON.parse(outputOf(["info", ...args, "--json"]));
const near = (actual, expected) => Math.abs(actual - expected) <= 1e-5 * expected;

test("info describes a file as JSON and in words", () => {
  const { format, channels, warnings } = infoOf(LINE);
  const [{ samples, time_window_ns, trace_spacing_m, antenna, marks }] = channels;
  assert.deepEqual([format, channels.length, warnings], ["GSSI DZT", 1, []]);
  assert.deepEqual([samples, time_window_ns, trace_spacing_m, antenna, marks], [512, 14, 0.01, "900MHz", []]);
  assert.match(outputOf(["info", LINE]), /traces of 512 samples\n +time window +14 ns/);
});

test("time mode has no spacing until one is given", () => {
  const bytes = fs.readFileSync(LINE);
  bytes.writeFloatLE(0, 14);
  const file = path.join(scratchFolder(), "测线 1.Dzt");
  fs.writeFileSync(file, bytes);
  assert.equal(infoOf(file).channels[0].trace_spacing_m, null);
  assert.ok(near(infoOf(file, "--line-length", 3).channels[0].length_m, 3));
});

test("a bad file is named and the rest of its folder is described", () => {
  const folder = scratchFolder();
  fs.copyFileSync(LINE, path.join(folder, "good.dzt"));
  fs.writeFileSync(path.join(folder, "alone.rd3"), Buffer.alloc(2048));
  const { status, stdout, stderr } = rootecho(["info", folder, "--json"]);
  assert.equal(status, 1);
  assert.match(stderr, /alone\.rd3: its header file alone\.rad is missing/);
  assert.deepEqual(
    JSON.parse(stdout).map(({ file }) => path.basename(file)),
    ["good.dzt"],
  );
});

test("gprMax output opens with the spacing of its input file, a trace a row", async () => {
  const folder = scratchFolder();
  const file = await writeGprMax(path.join(folder, "model"), 5, 40);
  const [{ traces, samples, time_window_ns, trace_spacing_m }] = infoOf(file).channels;
  assert.deepEqual([traces, samples, trace_spacing_m], [5, 40, 0.004]);
  assert.ok(near(time_window_ns, 0.4));
  outputOf(["process", file, "--recipe", "none", "-o", path.join(folder, "raw.csv")]);
  assert.equal(readCsv(path.join(folder, "raw.csv"))[3]["t_0.07_ns"], madeValue(3, 7));
});

test("a gather gives no targets", () => {
  const folder = scratchFolder();
  const samples = fs.readFileSync(LINE).subarray(1024);
  const traces = [];
  for (let start = 0; start < samples.length; start += 1024) {
    const signed = Int16Array.from({ length: 512 }, (_, row) => samples.readUInt16LE(start + 2 * row) - 32768);
    traces.push(Buffer.alloc(128), Buffer.from(signed.buffer));
  }
  const targetsAs = (mode) => {
    const header = `NUMBER OF PTS/TRC = 512\nTOTAL TIME WINDOW = 14\nSTEP SIZE USED = 0.01\nSURVEY MODE = ${mode}\n`;
    fs.writeFileSync(path.join(folder, `${mode}.HD`), header);
    fs.writeFileSync(path.join(folder, `${mode}.DT1`), Buffer.concat(traces));
    const { stdout, stderr } = rootecho(["detect", path.join(folder, `${mode}.DT1`), "--no-refine"]);
    return { count: parseCsv(stdout).length, stderr };
  };
  assert.ok(targetsAs("Reflection").count > 0);
  const gather = targetsAs("CMP");
  assert.equal(gather.count, 0);
  assert.match(gather.stderr, /gather/);
});

test("every real file opens as its index says", needsSharedData, () => {
  const index = readCsv(path.join(FIELD, "INDEX.tsv"));
  const described = infoOf(...index.map((row) => path.join(FIELD, row.path)));
  assert.equal(described.length, index.length);
  index.forEach((row, at) => {
    const [{ samples, traces, time_window_ns, trace_spacing_m }] = described[at].channels;
    assert.deepEqual([described[at].format, samples, traces], [row.format, row.samples_per_trace, row.trace_count]);
    assert.ok(near(time_window_ns, row.time_window_ns), row.path);
    assert.ok(
      row.traces_per_metre ? near(1 / trace_spacing_m, row.traces_per_metre) : trace_spacing_m === null,
      row.path,
    );
  });
});

test("a GPZ gives every line in it", needsSharedData, () => {
  const lines = infoOf(path.join(FIELD, "sensoft/Conquest - Conduits under mesh.gpz"));
  assert.equal(lines.length, 26);
  assert.ok(lines.every(({ channels: [{ traces, samples }] }) => traces === 121 && samples === 220));
});

test("real JPEG and PNG pictures open without a time axis", needsSharedData, () => {
  const pictures = ["utilities/images/018.jpg", "p-gpr/train/images/AIR_0934.png"];
  for (const { channels, warnings } of infoOf(...pictures.map((name) => path.join(SHARED_DATA, "labelled", name)))) {
    assert.deepEqual([channels[0].acquisition, channels[0].time_window_ns, warnings], ["picture", null, []]);
  }
});
