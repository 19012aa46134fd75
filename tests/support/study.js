/** Simulated studies: a folder for each tree, with rings at RINGS and no layout. */
import fs from "node:fs";
import path from "node:path";
import { outputOf, readCsv } from "./cli.js";

export const RINGS = ["--rings", "0.6,0.4"];

/** Trees have from 4 to 14 main roots. Gives each one's name and true crossings. */
export function simulateStudy(folder, trees, rings) {
  return Array.from({ length: trees }, (_, index) => {
    const name = `tree-${index + 1}`;
    const own = path.join(folder, name);
    outputOf(["simulate-tree", "-o", own, "--seed", index + 1, "--lines", rings, "--roots", 4 + ((index * 7) % 11)]);
    const crossings = readCsv(path.join(own, "truth.csv"));
    for (const table of ["layout.csv", "truth.csv"]) fs.rmSync(path.join(own, table));
    return { name, crossings };
  });
}

export const TABLES = [
  "trees.csv",
  "trees-long.csv",
  "indices.csv",
  "calibration.csv",
  "concerns.csv",
  "dictionary.csv",
];
