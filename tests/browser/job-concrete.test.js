import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import DxfParser from "dxf-parser";
import { downloadOf, openApp } from "../support/browser.js";
import { SHARED_DATA, needsSharedData, parseCsv, readCsv } from "../support/cli.js";
import { chooseFiles, labels, tap, waitFor } from "../support/controls.js";

const METRES_AN_INCH = 0.0254;
const DXF_INCHES = 1;
const FIELD = path.join(SHARED_DATA, "field");

/** From the first to the last of the bars that were picked on a line's picture. */
function pickedSpacingInches(file) {
  const picks = readCsv(path.join(FIELD, "picks.csv")).filter((pick) => pick.file === file);
  return (picks.at(-1).position_m - picks[0].position_m) / (picks.length - 1) / METRES_AN_INCH;
}

const shownInches = async (page, name) => Number((await waitFor(page, RegExp(`^${name}: [\\d.]+ in `))).split(" ")[1]);
const downloaded = async (page, label) => (await downloadOf(page, label)).bytes.toString();

async function openInInches(context) {
  const app = await openApp();
  context.after(app.close);
  await tap(app.page, "Menu");
  await tap(app.page, "Inches");
  await app.page.keyboard.press("Escape");
  return app;
}

test("one line over a slab gives its spacing, cover and a drawing in inches", needsSharedData, async (context) => {
  const { page, errors } = await openInInches(context);
  await chooseFiles(page, "Open files", path.join(FIELD, "fhwa-slab/Lab_specimen_data.DZT"));
  await tap(page, "Looking for");
  await tap(page, "Rebar");
  await waitFor(page, /^\d+ targets$/);
  await waitFor(page, "Layer 1: 14 bars");
  const picked = pickedSpacingInches("fhwa-slab/Lab_specimen_data.DZT");
  assert.ok(Math.abs((await shownInches(page, "Spacing")) - picked) < 0.3);
  assert.match(await waitFor(page, "Target 1"), /Position [\d.]+ in; Cover [\d.]+ in/);

  await tap(page, "Map");
  await tap(page, "Place 1 line");
  await tap(page, "Export");
  const drawing = new DxfParser().parseSync(await downloaded(page, "Drawing in inches (DXF)"));
  const bars = drawing.entities.filter((entity) => entity.layer === "TARGETS");
  assert.ok(bars.length >= 14);
  assert.ok(Math.abs(bars.at(-1).center.x - bars[0].center.x - 13 * picked) < 1);
  assert.deepEqual(errors, []);
});

test("a grid over a bridge deck gives a table, a drawing and a report that agree", needsSharedData, async (context) => {
  const { page, errors } = await openInInches(context);
  await chooseFiles(page, "Open folder", path.join(FIELD, "fhwa-bridge"));
  await tap(page, "Looking for");
  await tap(page, "Rebar");
  await tap(page, "Bars");
  await waitFor(page, /^Not seen is not absent/);
  await waitFor(page, /^Layer 1, along y: [67] bars$/);
  const picked = pickedSpacingInches("fhwa-bridge/AMB_____003.DZT");
  assert.ok(Math.abs((await shownInches(page, "Spacing")) - picked) < 0.4);
  assert.doesNotMatch((await labels(page)).join("\n"), /\b(roots?|trees?|trunks?|trench)\b|\d (m|cm|ft)\b/i);

  await tap(page, "Report");
  const [layer, ...ofLines] = parseCsv(await downloaded(page, "Spacing and cover (CSV)"));
  assert.ok(Math.abs(layer.spacing_in - picked) < 0.4);
  assert.equal(new Set(ofLines.map((row) => row.file).filter(Boolean)).size, 13);

  const drawing = new DxfParser().parseSync(await downloaded(page, "Drawing in inches (DXF)"));
  assert.equal(drawing.header.$INSUNITS, DXF_INCHES);
  assert.ok(drawing.entities.some((entity) => entity.text?.startsWith("One drawing unit is an inch")));
  const points = drawing.entities.filter((entity) => entity.layer === "REINFORCEMENT").flatMap((bar) => bar.vertices);
  const across = points.map((point) => point.y);
  assert.deepEqual([Math.min(...across), Math.max(...across)], [0, 48]);
  assert.ok(points.some((point) => Math.abs(point.z + layer.cover_least_in) < 0.01));

  const report = await page.context().newPage();
  await report.setContent(await downloaded(page, "Download the report"));
  const words = (await report.locator("section").allInnerTexts()).join("\n");
  assert.match(words, RegExp(`Layer 1, along y: ${layer.bars} bars, [\\d.]+ in apart`));
  assert.doesNotMatch(words, /\b(roots?|trees?|trunks?|soil)\b|\d (m|cm|mm|ft)\b(?!\/ns)/i);
  assert.deepEqual(errors, []);
});
