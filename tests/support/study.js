/** Simulated studies: a folder for each tree, with rings at RINGS and no layout. */
import fs from "node:fs";
import path from "node:path";
import { outputOf, readCsv } from "./cli.js";
import { correlation, median, percent, sum } from "./statistics.js";

export const RINGS = ["--rings", "0.6,0.4"];

/** Trees have from 4 to 14 main roots. Gives each one's name and true crossings. */
export function simulateStudy(folder, trees, rings, { stones = 1, firstSeed = 1 } = {}) {
  return Array.from({ length: trees }, (_, index) => {
    const name = `tree-${index + 1}`;
    const own = path.join(folder, name);
    const scene = [
      "--seed",
      firstSeed + index,
      "--lines",
      rings,
      "--roots",
      4 + ((index * 7) % 11),
      "--stones",
      stones,
    ];
    outputOf(["simulate-tree", "-o", own, ...scene]);
    const crossings = readCsv(path.join(own, "truth.csv"));
    for (const table of ["layout.csv", "truth.csv"]) fs.rmSync(path.join(own, table));
    return { name, crossings };
  });
}

/** How the rows of trees.csv compare with the truth, as lines of text. */
export function scoreStudy(rows, truth) {
  const counts = truth.map((tree) => tree.crossings.length);
  const areas = truth.map((tree) => sum(tree.crossings.map((crossing) => Math.PI * (100 * crossing.radius_m) ** 2)));
  const agreement = (column, real) => {
    const found = rows.map((row) => row[column]);
    return found.includes(null) ? "unknown" : correlation(found, real).toFixed(3);
  };
  const score = (column, real) => {
    const total = sum(rows.map((row) => row[column])).toFixed(0);
    const held = rows.filter((row, tree) => row[`${column}_low`] <= real[tree] && real[tree] <= row[`${column}_high`]);
    const width = median(rows.map((row) => (row[`${column}_high`] - row[`${column}_low`]) / row[column]));
    const range = `${column}_low` in rows[0] ? `, range holds for ${held.length} and is ${percent(width)} wide` : "";
    return `  ${column}: ${total} for ${sum(real).toFixed(0)}, correlation ${agreement(column, real)}${range}`;
  };
  const indices = ["amplitude", "echo_interval_ns", "echo_area_cm2"];
  return [
    score("targets", counts),
    score("count", counts),
    score("cross_section_cm2", areas),
    `  against the cross-section: ${indices.map((index) => `${index} ${agreement(`${index}_per_m`, areas)}`).join(", ")}`,
  ].join("\n");
}

export const TABLES = [
  "trees.csv",
  "trees-long.csv",
  "indices.csv",
  "calibration.csv",
  "concerns.csv",
  "dictionary.csv",
];
