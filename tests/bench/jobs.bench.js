/** Jobs in the page, from a first visit to the result, on an input of the usual size and on one ten times as large. */
import { downloadOf, openApp } from "../support/browser.js";
import { chooseFiles, tap, waitFor } from "../support/controls.js";
import { lineOf, sceneOf, treesOf, trialsOf } from "../support/workloads.js";

const usualLines = (times) => lineOf(1000 * times);

const exporting = (item) => async (page, line) => {
  await chooseFiles(page, "Open files", line);
  await waitFor(page, "Radargram");
  await tap(page, "Export");
  await downloadOf(page, item);
};

const JOBS = [
  [
    "a line to its first targets",
    usualLines,
    async (page, line) => {
      await chooseFiles(page, "Open files", line);
      await waitFor(page, "Target 1");
    },
  ],
  ["a line to the table of fitted targets", usualLines, exporting("Targets (CSV)")],
  ["a line to a processed file", usualLines, exporting("NPY")],
  [
    "a scene to its radar file",
    sceneOf,
    async (page, scene) => {
      await tap(page, "Lab");
      await tap(page, "Build");
      await tap(page, "Files");
      await chooseFiles(page, "Open a scene (JSON)", scene);
      await waitFor(page, "Scene: A row of roots");
      await tap(page, "Files");
      await downloadOf(page, "Save the line (DZT)");
    },
  ],
  [
    "trees to their tables and maps",
    treesOf,
    async (page, folder) => {
      await chooseFiles(page, "Open folder", folder);
      await waitFor(page, "Plan");
      await tap(page, "Study");
      await tap(page, "Files");
      await waitFor(page, /^Ground-penetrating radar was recorded along/);
      await downloadOf(page, "Download the study");
    },
  ],
  [
    "cassava scans to their plants",
    trialsOf,
    async (page, folder) => {
      await tap(page, "Cassava");
      await chooseFiles(page, "Open a folder of scans", folder);
      await waitFor(page, "Plant 1");
      await downloadOf(page, "Download plants");
    },
  ],
];

for (const [name, inputOf, work] of JOBS.filter(([title]) => title.includes(process.argv[2] ?? ""))) {
  const times = [];
  for (const input of [1, 10].map(inputOf)) {
    const { page, close } = await openApp();
    await work(page, input);
    // The page's clock starts with its navigation.
    times.push(`${((await page.evaluate(() => performance.now())) / 1000).toFixed(1)} s`);
    await close();
  }
  console.log(`${name}: ${times.join("; ")}`);
}
