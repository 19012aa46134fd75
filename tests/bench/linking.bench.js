/** How well the roots of simulated trees are linked from their radargrams. An argument picks surveys by name. */
import { scoreTrees } from "../support/roots.js";
import { percent } from "../support/statistics.js";

/** The weights were chosen on seeds 101 to 122. */
const seeds = (count) => Array.from({ length: count }, (_, index) => 201 + index);

const SURVEYS = {
  rings: ["rings", seeds(4)],
  grid: ["grid", seeds(10)],
  parallel: ["parallel", seeds(3)],
  "other: rings 0.8 m apart": ["rings", seeds(2), ["--lines", 4, "--spacing", 0.8]],
  "other: lines 0.25 m apart, crossed": ["grid", seeds(2), ["--lines", 20, "--spacing", 0.25]],
  "other: 400 MHz, crossed": ["grid", seeds(2), ["--antenna", 400]],
  "other: 1,600 MHz in dry sand, crossed": ["grid", seeds(2), ["--antenna", 1600, "--soil", 4]],
  "other: wet soil, crossed": ["grid", seeds(2), ["--soil", 12]],
};

for (const [name, survey] of Object.entries(SURVEYS)) {
  if (!name.startsWith(process.argv[2] ?? "")) continue;
  const { found, links, right, recovered } = scoreTrees(...survey);
  console.log(
    `${name}: ${percent(found)} of crossings found, ${percent(right)} of ${links} links right, ` +
      `${percent(recovered)} of the length recovered`,
  );
}
