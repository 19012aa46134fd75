import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { COMMAND, ROOT, readCsv, rootecho, scratchFolder } from "../support/cli.js";
import { sum } from "../support/statistics.js";
import { RINGS, TABLES, simulateStudy } from "../support/study.js";

const folder = scratchFolder();
const at = (...names) => path.join(folder, ...names);
const OPTIONS = [...RINGS, "--columns", at("own.csv"), "--origin", "50,10,0"];
const command = (out, ...more) => ["survey", at("study"), ...OPTIONS, "-o", at(out), ...more];
const sha256 = (file) => createHash("sha256").update(fs.readFileSync(file)).digest("hex");
const entries = (out) => (fs.existsSync(at(out, ".progress")) ? fs.readdirSync(at(out, ".progress")) : []);
let truth;
let first;

before(() => {
  truth = simulateStudy(at("study"), 2, 2);
  fs.mkdirSync(at("study/tree-3"));
  fs.writeFileSync(at("study/tree-3/line-01.dzt"), "not a radar file");
  fs.writeFileSync(at("own.csv"), "Tree;species;count\nTREE-1;=oak;7\ntree-2;;\ntree-9;ash;1\n");
  first = rootecho(command("out", "--threads", 1));
});

test("each folder is a row, with the user's columns, and a bad file stops nothing", () => {
  assert.equal(first.status, 1);
  assert.match(first.stderr, /tree-3\/line-01\.dzt: /);
  assert.match(first.stderr, /no tree is called 'tree-9'/);
  const rows = readCsv(at("out/trees.csv"));
  assert.deepEqual(
    rows.map((row) => [row.tree, row.species, row.own_count, row.lines, row.biomass_kg]),
    [
      ["tree-1", "'=oak", 7, 2, null],
      ["tree-2", null, null, 2, null],
      ["tree-3", null, null, 0, null],
    ],
  );
  truth.forEach(({ crossings }, index) => {
    assert.ok(rows[index].count_low <= crossings.length && crossings.length <= rows[index].count_high);
    assert.ok(rows[index].count <= rows[index].targets);
    assert.equal(rows[index].scanned_m, Number((2 * Math.PI * 1.6).toFixed(2)));
  });
  assert.deepEqual([rows[2].count, rows[2].roots_per_m, rows[2].concerns], [null, null, 1]);
});

test("rings, sectors and depth bands each add up to the tree, and the dictionary names every column", () => {
  const [tree] = readCsv(at("out/trees.csv"));
  const counts = readCsv(at("out/trees-long.csv")).filter((row) => row.tree === tree.tree && row.statistic === "count");
  for (const by of ["ring", "sector", "depth"]) {
    const parts = counts.filter((row) => row.by === by);
    assert.equal(sum(parts.map((row) => row.targets)), tree.targets, by);
    const rounding = 0.05 * (parts.length + 1);
    assert.ok(Math.abs(sum(parts.map((row) => row.value)) - tree.count) <= rounding, by);
  }
  const dictionary = readCsv(at("out/dictionary.csv"));
  for (const table of TABLES.filter((name) => name !== "dictionary.csv")) {
    const named = dictionary.filter((row) => row.table === table && row.meaning).map((row) => row.column);
    assert.equal(named.join(), fs.readFileSync(at("out", table), "utf8").split("\n")[0]);
  }
});

test("the provenance holds the true hashes, and the methods the true numbers", () => {
  const { lines, models } = JSON.parse(fs.readFileSync(at("out/provenance.json"), "utf8"));
  assert.equal(lines.length, 5);
  for (const { files } of lines) assert.equal(files[0].sha256, sha256(at("study", files[0].path)));
  assert.ok(models.length > 0);
  for (const model of models) assert.equal(model.sha256, sha256(path.join(ROOT, "models", model.path)));
  assert.match(fs.readFileSync(at("out/methods.txt"), "utf8"), /4 lines \(20 m\) at 2 trees.*0\.60 to 1\.00 m/);
});

test("each export holds the provenance, and a map that of its own tree", () => {
  const read = (name) => fs.readFileSync(at("out", name), "latin1");
  const whole = JSON.parse(read("provenance.json"));
  for (const name of [...TABLES, "targets.csv", "roots.csv"]) {
    const rows = readCsv(at("out", name));
    for (const row of rows) assert.equal(row.provenance, whole.id, name);
    if (rows.length) assert.match(rows[0].made_with, /^RootEcho .* 5 lines .* recipe 'auto'.* 0 edits$/, name);
  }
  const between = (name, pattern) => JSON.parse(read(name).match(pattern)[1]);
  assert.deepEqual(between("density-by-depth.svg", /<metadata>(.*)<\/metadata>/), whole);
  assert.deepEqual(between("report.html", /<pre[^>]*>([^<]*)<\/pre><\/details>\s*<\/body>/), whole);
  assert.ok(read("methods.txt").includes(whole.id));

  const own = between("maps/tree-2/map.svg", /<metadata>(.*)<\/metadata>/);
  const hashes = (lines) => lines.map(({ files }) => files[0].sha256);
  assert.deepEqual(hashes(own.lines), hashes(whole.lines.filter((line) => line.tree === "tree-2")));
  assert.deepEqual(between("maps/tree-2/map.geojson", /^(.*)$/s).provenance, own);
  const comments = [...read("maps/tree-2/map.dxf").matchAll(/^999\n(.*)$/gm)].map((match) => match[1]);
  assert.deepEqual(JSON.parse(comments.join("")), own);
  const png = fs.readFileSync(at("out/maps/tree-2/map.png"));
  const type = png.indexOf("tEXtProvenance\0");
  const end = type + "tEXt".length + png.readUInt32BE(type - 4);
  assert.deepEqual(JSON.parse(png.toString("latin1", type + "tEXtProvenance\0".length, end)), own);
  assert.equal(png.readUInt32BE(end), crc32(png.subarray(type, end)));
});

test("killed, and carried on with two workers, it writes the same bytes", async () => {
  const doomed = spawn(process.execPath, [COMMAND, ...command("again", "--threads", "1")], { stdio: "ignore" });
  const ended = once(doomed, "exit");
  while (entries("again").length < 2 && doomed.exitCode === null) await setTimeout(20);
  doomed.kill("SIGKILL");
  await ended;
  const kept = entries("again");
  fs.truncateSync(at("again/.progress", kept[0]), 100);
  const { stderr } = rootecho(command("again", "--threads", 2));
  assert.match(stderr, /[1-3] of 5 lines were taken from an earlier run/);
  for (const name of [...TABLES, "targets.csv", "roots.csv", "provenance.json", "methods.txt"]) {
    assert.equal(fs.readFileSync(at("again", name), "utf8"), fs.readFileSync(at("out", name), "utf8"), name);
  }
});

test("only a file that has changed is done again, and too few weighings give no kilograms", () => {
  fs.copyFileSync(at("study/tree-1/line-01.dzt"), at("study/tree-2/line-02.dzt"));
  fs.writeFileSync(at("weights.csv"), "tree,dry_kg\ntree-1,2\ntree-2,3\n");
  const { stderr } = rootecho(command("again", "--weights", at("weights.csv")));
  assert.match(stderr, /3 of 5 lines were taken/);
  assert.match(stderr, /no kilograms: a calibration needs at least 5/);
  assert.match(fs.readFileSync(at("again/concerns.csv"), "utf8"), /tree-2,.?line-02\.dzt: .*wheel/);
});
