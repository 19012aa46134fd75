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

// These guard what is reached now; a crossed grid is well short of rings.
for (const [pattern, leastRight] of Object.entries({ rings: 0.85, grid: 0.65 })) {
  test(`the roots of a simulated tree are linked from its radargrams: ${pattern}`, () => {
    const score = scoreTrees(pattern, [1]);
    assert.ok(score.right > leastRight && score.recovered > 0.75, JSON.stringify(score));
  });
}
