import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { readArchive, writeArchive } from "../../web/engine/archives.js";
import { downloadOf, openApp } from "../support/browser.js";
import { ROOT, SIMULATED, outputOf, parseCsv, rootecho, scratchFolder } from "../support/cli.js";
import { chooseFiles, control, settle, tap, type, waitFor } from "../support/controls.js";

const LINE = path.join(SIMULATED, "three-depths.DZT");
const SMALL = { viewport: { width: 800, height: 500 } };
/** Also while the open menu makes it unreachable. */
const SAVED = '#controls > [aria-label="Saved"]';

async function openLine(t) {
  const app = await openApp({ device: SMALL });
  t.after(app.close);
  await chooseFiles(app.page, "Open files", [LINE]);
  await waitFor(app.page, "Saved");
  return app;
}

async function rename(page, name) {
  await tap(page, "Saved");
  await type(page, "Project name", name);
}

async function nameAfterOpening(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await tap(page, "Saved");
  return { page, name: await control(page, "Project name").inputValue() };
}

test("killing the page 50 times while editing loses no edit that was shown as saved", async (t) => {
  const { page: first, context, site } = await openLine(t);
  await first.close();
  let seed = 7;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  let [typed, shownSaved] = [0, 0];

  for (let kills = 0; kills <= 50; kills += 1) {
    const { page, name } = await nameAfterOpening(context, site.url);
    assert.ok(Number(name) >= shownSaved && Number(name) <= typed, `found ${name}, but ${shownSaved} was shown saved`);
    const session = await context.newCDPSession(page);
    for (let edits = 1 + Math.floor(random() * 3); edits > 0; edits -= 1) {
      await control(page, "Project name").fill(String((typed += 1)));
      if (random() < 0.5) continue;
      await settle(page);
      if (await page.locator(SAVED).count()) shownSaved = typed;
    }
    await page.waitForTimeout(random() * 60);
    // The process dies without any event reaching the page, as on a tablet.
    await Promise.all([page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);
    await page.close();
  }
  assert.ok(shownSaved > 0);
});

test("two tabs that change one project each keep their own", async (t) => {
  const { page, context, site } = await openLine(t);
  const { page: second } = await nameAfterOpening(context, site.url);
  await type(second, "Project name", "second tab");
  await second.locator(SAVED).waitFor({ state: "attached" });
  await page.bringToFront();
  await rename(page, "first tab");
  await page.getByText(/now works on a copy/).waitFor({ state: "attached" });

  const { page: third, name } = await nameAfterOpening(context, site.url);
  assert.equal(name, "first tab");
  await waitFor(third, "second tab");
});

test("with the store full, the work stays and can be downloaded", async (t) => {
  const { page, context, site, close } = await openApp({ device: SMALL });
  t.after(close);
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 20_000 });
  await page.reload();
  await chooseFiles(page, "Open files", [LINE]);
  await waitFor(page, /storage is full/);
  await tap(page, "Not saved");
  const { bytes } = await downloadOf(page, "Download project");
  const member = (await readArchive(new Blob([bytes]))).find((entry) => entry.path.endsWith(".DZT"));
  assert.deepEqual(Buffer.from(await (await member.unpack()).arrayBuffer()), fs.readFileSync(LINE));
});

test("a project file opens on another device and on the command line; a newer one is refused", async (t) => {
  const { page } = await openLine(t);
  await rename(page, "Oak");
  const { name, bytes } = await downloadOf(page, "Download project");
  const file = path.join(scratchFolder(), name);
  fs.writeFileSync(file, bytes);
  assert.equal(name, "Oak.rootecho");
  assert.equal(outputOf(["detect", file]), outputOf(["detect", path.basename(LINE)], { cwd: SIMULATED }));

  const newer = path.join(path.dirname(file), "newer.rootecho");
  const document = new Blob(['{"rootecho_project_version": 9999}']);
  fs.writeFileSync(
    newer,
    Buffer.from(await (await writeArchive([{ path: "rootecho-project.json", blob: document }])).arrayBuffer()),
  );
  assert.match(rootecho(["detect", newer]).stderr, /newer\.rootecho: a newer RootEcho/);

  const other = await openApp({ device: SMALL });
  t.after(other.close);
  await chooseFiles(other.page, "Open files", [newer]);
  await waitFor(other.page, /a newer RootEcho/);
  await chooseFiles(other.page, "Open files", [file]);
  await tap(other.page, "Saved");
  assert.equal(await waitFor(other.page, "Project name"), "Oak");
});

test("the file of each released version opens with its edits", () => {
  const folder = path.join(ROOT, "tests/data/projects");
  for (const name of fs.readdirSync(folder)) {
    const rows = parseCsv(outputOf(["detect", path.join(folder, name), "--no-refine"]));
    assert.ok(
      rows.some((row) => row.note === "by the fence" && row.review === "accepted"),
      name,
    );
  }
});
