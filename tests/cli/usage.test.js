import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { writeArchive } from "../../web/engine/archives.js";
import { COMMAND, SIMULATED, outputOf, parseCsv, rootecho, scratchFolder } from "../support/cli.js";

const scene = (name) => path.join(SIMULATED, `${name}.DZT`);
const quick = ["--method", "rht", "--no-refine"];

async function zipOf(files) {
  const archive = await writeArchive(
    Object.entries(files).map(([name, bytes]) => ({ path: name, blob: new Blob([bytes]) })),
  );
  return Buffer.from(await archive.arrayBuffer());
}

test("wrong usage gives status 2 and nothing on standard output", () => {
  const file = scene("sandbox");
  for (const args of [[], ["detect"], ["detect", file, "--method", "x"], ["detect", file, "--permittivity", "0"]]) {
    const { status, stdout, stderr } = rootecho(args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /^rootecho: /);
  }
});

test("a bad file is named, and the others are still processed", () => {
  const broken = path.join(scratchFolder(), "broken.DZT");
  fs.writeFileSync(broken, "not radar");
  const { status, stdout, stderr } = rootecho(["detect", broken, "absent.DZT", scene("single-3"), ...quick]);
  assert.equal(status, 1);
  assert.match(stderr, /broken\.DZT: /);
  assert.match(stderr, /absent\.DZT: no such file/);
  assert.deepEqual([...new Set(parseCsv(stdout).map((row) => row.file))], [scene("single-3")]);
});

test("the table is the same with one worker and with three", () => {
  const files = ["sandbox", "crossing", "mixed-1"].map(scene);
  assert.equal(outputOf(["detect", ...files, "--threads", 3]), outputOf(["detect", ...files, "--threads", 1]));
});

test("--timings ends standard error with the stages and their total", () => {
  const { stderr } = rootecho(["detect", scene("single-3"), "--timings", ...quick]);
  const { total, ...stages } = JSON.parse(stderr.trim().split("\n").at(-1));
  assert.ok(Object.keys(stages).length > 0 && Object.values(stages).every((ms) => ms <= total));
});

test("an input is never overwritten", () => {
  const copy = path.join(scratchFolder(), "line.DZT");
  fs.copyFileSync(scene("single-3"), copy);
  assert.match(rootecho(["detect", copy, "-o", copy, ...quick]).stderr, /input of the command/);
  assert.deepEqual(fs.readFileSync(copy), fs.readFileSync(scene("single-3")));
});

test("a zip gives its lines, and a damaged member is refused rather than misread", async () => {
  const line = fs.readFileSync(scene("single-3"));
  const zip = await zipOf({ "a/1.dzt": line, "__MACOSX/a/._1.dzt": "litter", "b/1.dzt": line });
  zip[zip.length - 2000] ^= 0xff;
  const file = path.join(scratchFolder(), "job.zip");
  fs.writeFileSync(file, zip);
  const { status, stdout, stderr } = rootecho(["detect", file, ...quick]);
  assert.equal(status, 1);
  assert.match(stderr, /job\.zip\/b\/1\.dzt: the zip cannot be read/);
  assert.deepEqual([...new Set(parseCsv(stdout).map((row) => row.file))], [`${file}/a/1.dzt`]);
});

test("a zip that would expand past the limit is refused before it is unpacked", async () => {
  const zip = await zipOf({ "1.dzt": "small" });
  const sizeInDirectory = zip.lastIndexOf("PK\x01\x02") + 24;
  zip.writeUInt32LE(2 ** 31, sizeInDirectory);
  const file = path.join(scratchFolder(), "large.zip");
  fs.writeFileSync(file, zip);
  assert.match(rootecho(["detect", file]).stderr, /large\.zip: the zip holds 1 files of 2048 MiB/);
});

test("serve serves the site", async (t) => {
  const server = spawn(process.execPath, [COMMAND, "serve", "--port", "0"]);
  t.after(() => server.kill());
  const address = String(await once(server.stdout, "data")).match(/http\S+/)[0];
  assert.match(await (await fetch(address)).text(), /RootEcho/);
  assert.equal((await fetch(`${address}engine.wasm`)).headers.get("content-type"), "application/wasm");
});
