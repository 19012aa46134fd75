import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";
import DxfParser from "dxf-parser";
import { SHARED_DATA, needsSharedData, outputOf, readCsv, rootecho, scratchFolder } from "../support/cli.js";
import { scoreTrees } from "../support/roots.js";

const HOSTILE = '=1+<script>alert("é")</script> %%d';
const METRES_A_DEGREE = { north: 111_131.7, east: 78_846.8 };

const folder = scratchFolder();
const written = (name) => fs.readFileSync(path.join(folder, "out", name), "utf8");
const rowsOf = (name) => readCsv(path.join(folder, "out", name));
const byRoot = (points) =>
  [...new Set(points.map((point) => point.root))].map((root) => points.filter((point) => point.root === root));
let run;

before(() => {
  outputOf(["simulate-tree", "-o", folder, "--lines", 3]);
  fs.writeFileSync(path.join(folder, "broken.dzt"), "not a radar file");
  const tree = `"${HOSTILE.replaceAll('"', '""')}"`;
  const rows = [
    "\uFEFFFile;Tree;Radius_m;Start_deg;End_deg;Direction;stem_diameter_m",
    ...["0,6", "1", "1,4"].map((radius, ring) => `LINE-0${ring + 1}.DZT;${tree};${radius};0;360;ccw;0,25`),
    `broken.dzt;${tree};1,8;0;360;ccw;`,
    `absent.dzt;${tree};2,2;0;360;ccw;`,
    `line-01.dzt;${tree};wide;0;360;ccw;`,
  ];
  fs.writeFileSync(path.join(folder, "sheet.csv"), rows.join("\r\n"));
  const options = ["--origin", "45,7,90", "--trench", "1,-2,1,2,0.8", "--title", HOSTILE, "--no-refine"];
  run = rootecho(["survey", path.join(folder, "sheet.csv"), "-o", path.join(folder, "out"), ...options]);
});

test("a bad row or file is named, and the other lines are mapped", () => {
  assert.equal(run.status, 1);
  for (const words of [/broken\.dzt: /, /row 6: there is no radar file/, /row 7: radius_m is 'wide'/]) {
    assert.match(run.stderr, words);
  }
  const [tree] = rowsOf("trees.csv");
  assert.deepEqual([tree.lines, tree.protection_radius_m], [3, 3]);
  assert.match(written("report.html"), /broken\.dzt/);
});

test("an independent reader finds every path of roots.csv in the DXF, at its depth", () => {
  const drawing = new DxfParser().parseSync(written("map.dxf"));
  const paths = drawing.entities.filter((entity) => ["ROOTS", "SERVICES"].includes(entity.layer));
  const points = rowsOf("roots.csv");
  assert.ok(paths.length >= 4);
  assert.deepEqual(
    paths.flatMap((entity) => entity.vertices.map(({ x, y, z }) => [x, y, -z])),
    points.map((point) => [point.x_m, point.y_m, point.depth_m]),
  );
  for (const entity of drawing.entities) assert.ok(entity.layer in drawing.tables.layer.layers);
});

test("the GeoJSON lies where the known point and the bearing put it", () => {
  const targets = JSON.parse(written("map.geojson")).features.filter((each) => each.properties.layer === "target");
  const rows = rowsOf("targets.csv");
  assert.equal(targets.length, rows.length);
  rows.forEach((row, index) => {
    const [longitude, latitude] = targets[index].geometry.coordinates;
    assert.ok(Math.abs((longitude - 7) * METRES_A_DEGREE.east - row.y_m) < 0.002);
    assert.ok(Math.abs((latitude - 45) * METRES_A_DEGREE.north + row.x_m) < 0.002);
  });
});

test("the maps are to scale and state their limits, and users' text stays text", () => {
  const svg = written("map.svg");
  const scale = Number(svg.match(/Scale 1:([\d.]+)/)[1]);
  const trunkRadiusMm = Number(svg.match(/r="([\d.]+)" fill="#7a5430"/)[1]);
  assert.ok(Math.abs(trunkRadiusMm * scale - 125) < 1);
  for (const name of ["map.svg", "density.svg", "trench.svg", "report.html"]) {
    assert.match(written(name), /Not seen is not absent/);
    assert.match(written(name), /&lt;script&gt;/);
    assert.doesNotMatch(written(name), /<script/);
  }
  assert.equal(rowsOf("trees.csv")[0].tree, `'${HOSTILE}`);
});

test("the bridge deck shows its six bars, and no path hops between them", needsSharedData, () => {
  const out = scratchFolder();
  outputOf(["survey", path.join(SHARED_DATA, "field/fhwa-bridge/layout.csv"), "-o", out]);
  const paths = byRoot(readCsv(path.join(out, "roots.csv")));
  const barOf = (point) => Math.round((point.x_m - 0.06) / 0.3);
  for (const points of paths) assert.equal(new Set(points.map(barOf)).size, 1);
  // The longer lines may reach the next bar.
  const bars = new Set(paths.map(([first]) => barOf(first)));
  assert.deepEqual([...bars].filter((bar) => bar !== 6).sort(), [0, 1, 2, 3, 4, 5]);
  const long = paths.filter((points) => new Set(points.map((point) => point.file)).size >= 11);
  assert.ok(long.length >= 5, `${long.length} bars are linked over 11 lines`);
  for (const [first] of long) assert.equal(first.class, "reinforcement");
});

for (const [pattern, seeds] of Object.entries({ rings: [1], grid: [1, 2] })) {
  test(`the roots of simulated trees are linked from their radargrams: ${pattern}`, () => {
    const score = scoreTrees(pattern, seeds);
    assert.ok(score.right >= 0.9 && score.recovered >= 0.85, JSON.stringify(score));
  });
}

/** The tables of a survey of one closed ring, 1 m in radius. */
function surveyOfRing(scene) {
  const cwd = scratchFolder();
  fs.writeFileSync(path.join(cwd, "scene.json"), JSON.stringify(scene));
  fs.writeFileSync(path.join(cwd, "layout.csv"), "file,radius_m,start_deg,end_deg,direction\nring.dzt,1,0,360,cw");
  outputOf(["simulate", "scene.json", "-o", "ring.dzt"], { cwd });
  outputOf(["survey", "layout.csv", "-o", "out"], { cwd });
  const [targets, [tree]] = ["targets", "trees"].map((name) => readCsv(path.join(cwd, "out", `${name}.csv`)));
  return { targets, tree };
}

const RING_M = 6.28;

test("a root at a ring's seam is found once, and as well as any other", () => {
  for (const seamM of [0, -0.06]) {
    const roots = [seamM, 3, RING_M + seamM].map((position_m) => ({ position_m, depth_m: 0.3, radius_m: 0.03 }));
    const { targets } = surveyOfRing({ targets: roots, line: { length_m: RING_M }, instrument: { noise: 0.001 } });
    assert.equal(targets.length, 2);
    const [atSeam, other] = targets.toSorted((a, b) => b.y_m - a.y_m);
    assert.ok(Math.hypot(atSeam.x_m - seamM, atSeam.y_m - 1) < 0.01, JSON.stringify(atSeam));
    assert.ok(atSeam.position_m >= 0 && atSeam.position_m <= RING_M, JSON.stringify(atSeam));
    assert.ok(Math.abs(atSeam.depth_m - 0.3) < 0.01 && Math.abs(atSeam.radius_m - 0.03) < 0.005);
    assert.ok(Math.abs(atSeam.confidence - other.confidence) < 0.05);
  }
});

// Against the same scene without noise, the clay's echoes are as strong as the noise at 0.57 m.
test("the depth reached is where the signal fades, whatever the gain", () => {
  const depthReached = (conductivity_s_per_m, gain_db) =>
    surveyOfRing({
      soil: { conductivity_s_per_m, variation: 0.1 },
      targets: [{ position_m: 3, depth_m: 0.2 }],
      line: { length_m: RING_M, time_window_ns: 25 },
      instrument: { noise: 0.0005, gain_db },
    }).tree.depth_reached_m;
  const [sand, clay, gainedClay] = [depthReached(0.001, 0), depthReached(0.04, 0), depthReached(0.04, 30)];
  assert.ok(
    sand > 1.3 && Math.abs(clay - 0.57) < 0.15 && Math.abs(gainedClay - clay) < 0.1,
    `${sand}, ${clay}, ${gainedClay}`,
  );
});
