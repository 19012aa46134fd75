import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { chromiumOptions, downloadOf, openApp, serveSite } from "../support/browser.js";
import { ROOT, SHARED_DATA, SIMULATED, needsSharedData, outputOf, scratchFolder } from "../support/cli.js";
import { chooseFiles, tap, waitFor } from "../support/controls.js";

const SITE = path.join(ROOT, "dist/site");
const SMALL = { viewport: { width: 1000, height: 600 } };
const gzipped = (names) =>
  names.reduce((sum, name) => sum + gzipSync(fs.readFileSync(path.join(SITE, name))).length, 0);

async function downloadedTable(page) {
  await waitFor(page, "Saved");
  await tap(page, "Export");
  return String((await downloadOf(page, "Targets (CSV)")).bytes);
}

test("the first screen needs at most 1.5 MB, and the whole site 12 MB", async (t) => {
  const { page, close } = await openApp({ device: SMALL });
  t.after(close);
  await waitFor(page, "Open files");
  const early = await page.evaluate(() => {
    const [{ startTime }] = performance.getEntriesByName("first screen");
    return performance
      .getEntriesByType("resource")
      .filter((entry) => entry.startTime < startTime)
      .map(({ name }) => name.split("/app/")[1]);
  });
  const all = fs.readdirSync(SITE, { recursive: true }).filter((name) => fs.statSync(path.join(SITE, name)).isFile());
  const [first, whole] = [gzipped(["index.html", ...new Set(early)]), gzipped(all)];
  t.diagnostic(`gzipped: ${first} bytes before the first screen, ${whole} in all`);
  assert.ok(early.includes("ui.wasm") && first <= 1.5e6 && whole <= 12e6);
});

test("neither the page nor its workers can reach another origin", async (t) => {
  const [{ page, close }, elsewhere] = await Promise.all([openApp({ device: SMALL }), serveSite()]);
  t.after(() => Promise.all([close(), elsewhere.close()]));
  const worker = page.workers()[0] ?? (await page.waitForEvent("worker"));
  const reach = (url) =>
    fetch(url, { mode: "no-cors" }).then(
      () => "reached",
      () => "blocked",
    );
  assert.deepEqual(
    [await page.evaluate(reach, elsewhere.url), await worker.evaluate(reach, elsewhere.url)],
    ["blocked", "blocked"],
  );
  assert.deepEqual(elsewhere.requested, []);
});

test("offline, the HDF5 reader and the network load too", needsSharedData, async (t) => {
  const { page, errors, close } = await openApp({ device: SMALL, offline: true });
  t.after(close);
  await waitFor(page, "Ready offline");
  const folder = path.join(SHARED_DATA, "field/gprmax");
  const hdf5 = fs
    .readdirSync(folder, { recursive: true })
    .sort()
    .find((name) => name.endsWith(".out"));
  const alone = path.join(scratchFolder(), "model.out");
  fs.copyFileSync(path.join(folder, hdf5), alone);
  await chooseFiles(page, "Open files", [alone]);
  assert.equal(await downloadedTable(page), outputOf(["detect", "model.out"], { cwd: path.dirname(alone) }));
  assert.deepEqual(errors, []);
});

test("over plain http the main job works, and the page says that offline use does not", async (t) => {
  const site = await serveSite();
  const browser = await chromium.launch(
    chromiumOptions(["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"]),
  );
  t.after(() => Promise.all([browser.close(), site.close()]));
  const page = await browser.newPage(SMALL);
  page.setDefaultTimeout(120_000);
  await page.goto(site.url.replace("localhost", "classroom.test"));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await chooseFiles(page, "Open files", [path.join(SIMULATED, "sandbox.DZT")]);
  assert.equal(await downloadedTable(page), outputOf(["detect", "sandbox.DZT"], { cwd: SIMULATED }));
  await tap(page, "Saved");
  await waitFor(page, /Offline use needs https/);
});

test("an update is taken whole, and only after the tabs of the old version have closed", async (t) => {
  const folder = scratchFolder();
  fs.cpSync(SITE, folder, { recursive: true });
  const site = await serveSite(folder);
  const browser = await chromium.launch(chromiumOptions());
  t.after(() => Promise.all([browser.close(), site.close()]));
  const context = await browser.newContext(SMALL);
  const visit = async () => {
    const opened = await context.newPage();
    await opened.goto(site.url);
    await opened.evaluate(() => navigator.serviceWorker.ready);
    return opened;
  };
  const update = (page) =>
    page.evaluate(async () => {
      const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === "installing") await new Promise((resolve) => (installing.onstatechange = resolve));
      return (installing ?? waiting).state;
    });
  const notices = (page) => page.evaluate(async () => (await fetch("notices.txt")).text());
  await (await visit()).close();
  const page = await visit();
  const old = await notices(page);

  const hash = (text) => createHash("sha256").update(text).digest("base64");
  const workerFile = path.join(folder, "service-worker.js");
  fs.writeFileSync(
    workerFile,
    fs.readFileSync(workerFile, "utf8").replace(hash(old), hash("new")).replace('version:"', "$&next"),
  );
  assert.equal(await update(page), "redundant", "the host has only half of the new version");
  fs.writeFileSync(path.join(folder, "notices.txt"), "new");
  assert.equal(await update(page), "installed");
  assert.equal(await notices(page), old);

  const [newest] = context.serviceWorkers().slice(-1);
  await page.close();
  await newest.evaluate(async () => {
    while (self.registration.waiting) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  assert.equal(await notices(await visit()), "new");
});
