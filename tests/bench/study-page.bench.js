/**
 * A simulated study in the page, with the browser killed half way: its time, its memory and its counts. It reads
 * Linux's /proc. Arguments: trees, and rings for each.
 */
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { DESKTOP, chromiumOptions, downloadOf, serveSite } from "../support/browser.js";
import { parseCsv, scratchFolder } from "../support/cli.js";
import { chooseFiles, labels, tap, waitFor } from "../support/controls.js";
import { sum } from "../support/statistics.js";
import { scoreStudy, simulateStudy } from "../support/study.js";

const LOOK_EVERY_MS = 3000;
const PATIENCE_MS = 900_000;

const [trees = 35, rings = 12] = process.argv.slice(2).map(Number);
const lines = trees * rings;
const folder = scratchFolder();
const truth = simulateStudy(`${folder}/study`, trees, rings);
const site = await serveSite();

function megabytesOf(processId, file, field) {
  const entry = fs.readFileSync(`/proc/${processId}/${file}`, "utf8").match(`${field}:\\s*(\\d+) kB`);
  return Number(entry[1]) / 1024;
}

/** Starts the browser on a profile that outlasts it. */
async function visit() {
  const context = await chromium.launchPersistentContext(`${folder}/profile`, { ...chromiumOptions(), ...DESKTOP });
  context.setDefaultTimeout(PATIENCE_MS);
  const [page] = context.pages();
  // As a large computer, which starts the most workers.
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 16 }));
  await page.goto(site.url);
  const session = await context.browser().newBrowserCDPSession();
  const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  return { page, processes };
}

async function linesDone(page) {
  const progress = (await labels(page)).join("\n").match(/(\d+) of \d+ lines done/);
  return progress ? Number(progress[1]) : lines;
}

async function waitForLines(page, count) {
  while ((await linesDone(page)) < count) await setTimeout(LOOK_EVERY_MS);
}

/** The tab is one process, with all of its workers. Without a graphics card, the GPU process draws in software. */
async function reportAndKill(stage, { processes }) {
  const all = await processes();
  const tab = all.filter(({ type }) => type === "renderer").sort((a, b) => b.cpuTime - a.cpuTime)[0];
  const others = all.filter((each) => each !== tab);
  const peakMb = megabytesOf(tab.id, "status", "VmHWM");
  const othersMb = sum(others.map(({ id }) => megabytesOf(id, "smaps_rollup", "Pss")));
  console.log(`${stage}: the tab took ${tab.cpuTime.toFixed(0)} s of CPU and at most ${peakMb.toFixed(0)} MB resident`);
  const othersS = sum(others.map(({ cpuTime }) => cpuTime));
  console.log(`  the rest of the browser took ${othersS.toFixed(0)} s, and ends with ${othersMb.toFixed(0)} MB`);
  for (const { id } of all) process.kill(id, "SIGKILL");
}

console.log(`${trees} trees, ${lines} files`);
const first = await visit();
await tap(first.page, "Study");
await chooseFiles(first.page, "Open a folder", `${folder}/study`);
await tap(first.page, `Place ${lines} lines`);
await waitFor(first.page, "Saved");
await waitForLines(first.page, lines / 2);
await reportAndKill(`until ${await linesDone(first.page)} lines were done`, first);

await setTimeout(LOOK_EVERY_MS);
const second = await visit();
await tap(second.page, "Files");
await waitForLines(second.page, lines);
await waitFor(second.page, /^Ground-penetrating radar was recorded/);
await downloadOf(second.page, "Download the study");
const { bytes } = await downloadOf(second.page, "trees.csv");
await reportAndKill("from there to the files", second);
console.log(scoreStudy(parseCsv(bytes.toString()), truth));
site.close();
