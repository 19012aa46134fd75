import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { outputOf, readCsv, ROOT, rootecho, scratchFolder, SIMULATED } from "../support/cli.js";

const folder = scratchFolder();
const inFolder = (name) => path.join(folder, name);

function sceneFile(name, scene) {
  fs.writeFileSync(inFolder(name), JSON.stringify(scene));
  return inFolder(name);
}

test("every sample scene gives a line that opens, with its truth beside it", () => {
  const samples = path.join(ROOT, "assets/scenes");
  const columns = Object.keys(readCsv(path.join(SIMULATED, "truth.csv"))[0]);
  assert.ok(fs.readdirSync(samples).length >= 3);
  for (const name of fs.readdirSync(samples)) {
    const scene = JSON.parse(fs.readFileSync(path.join(samples, name), "utf8"));
    outputOf(["simulate", path.join(samples, name), "-o", inFolder("sample.dzt")]);

    const [channel] = JSON.parse(outputOf(["info", inFolder("sample.dzt"), "--json"])).channels;
    assert.equal(channel.traces, Math.round(scene.line.length_m / scene.line.trace_spacing_m) + 1);
    assert.ok(Math.abs(channel.time_window_ns - scene.line.time_window_ns) < 1e-4);
    assert.ok(Math.abs(channel.trace_spacing_m - scene.line.trace_spacing_m) < 1e-6);

    const truth = readCsv(inFolder("sample.truth.csv"));
    const place = (target) => [target.material, target.position_m, target.depth_m, target.radius_m];
    assert.deepEqual(Object.keys(truth[0]), columns);
    assert.deepEqual(truth.map(place), scene.targets.map(place));
    assert.equal(truth[0].file, "sample.dzt");
  }
});

test("FDTD gives the same file with any number of workers", () => {
  const scene = sceneFile("small.json", {
    soil: { variation: 0.05 },
    targets: [{ position_m: 0.2, depth_m: 0.12 }],
    line: { length_m: 0.4, time_window_ns: 6, samples: 64 },
    instrument: { noise: 0.001, jitter_ns: 0.01 },
  });
  const written = (...options) => {
    outputOf(["simulate", scene, "-o", inFolder("small.dzt"), ...options]);
    return fs.readFileSync(inFolder("small.dzt"));
  };
  const alone = written("--solver", "fdtd", "--threads", 1);
  assert.ok(alone.equals(written("--solver", "fdtd", "--threads", 2)));
  assert.ok(!alone.equals(written()));
});

test("a bad scene is refused by file and field, and nothing is written", () => {
  const scene = sceneFile("bad.json", { targets: [{ depth_m: -1 }] });
  const { status, stderr } = rootecho(["simulate", scene, "-o", inFolder("bad.dzt")]);
  assert.equal(status, 1);
  assert.match(stderr, /bad\.json: targets\[0\]\.depth_m is -1/);
  assert.ok(!fs.existsSync(inFolder("bad.dzt")));
});

test("wrong usage is told apart from a bad scene", () => {
  const scene = sceneFile("empty.json", {});
  assert.equal(rootecho(["simulate", scene, "-o", inFolder("line.png")]).status, 2);
  assert.equal(rootecho(["simulate", scene, "-o", inFolder("line.dzt"), "--cell", 0.01]).status, 2);
  assert.equal(rootecho(["simulate", scene, "-o", inFolder("line.dzt"), "--solver", "fdtd", "--cell", 1]).status, 2);
});
