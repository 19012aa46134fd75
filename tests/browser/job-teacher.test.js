import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { PHONE, chromiumOptions, openApp, serveSite } from "../support/browser.js";
import { chooseFiles, dragAcross, labels, tap, waitFor } from "../support/controls.js";
import { SCENE, TIME_ZERO_NS } from "../support/scene.js";

const PROJECTOR = { viewport: { width: 1024, height: 768 }, hasTouch: true };
const METRES_PER_NS = 0.1;

function pick(page, { position_m, depth_m }) {
  const time_ns = TIME_ZERO_NS + (2 * depth_m) / METRES_PER_NS;
  return tap(page, "Radargram", position_m / SCENE.line.length_m, time_ns / SCENE.line.time_window_ns);
}

/** On a narrow bar the activities are a menu, named after the one that is showing. */
async function goTo(page, from, to) {
  await tap(page, from);
  await tap(page, to);
}

async function giveLesson(page) {
  await tap(page, "Projector type");
  await waitFor(page, "Radargram");
  await waitFor(page, "Skip");
  await dragAcross(page, "Antenna's track", [0.05, 0.1], [0.95, 0.1]);
  await tap(page, "Next");
  await tap(page, "Antenna's track", 0.5, 0.1);
  await waitFor(page, /^That is the apex/);
  await tap(page, "Next");

  await page.reload();
  await waitFor(page, /^Drag the root down/);
  await dragAcross(page, "Buried object 1", [0.5, 0.5], [0.5, 3.5]);
  await tap(page, "Next");
  await tap(page, "Along the whole curve");
  await waitFor(page, /^The arms are the same object/);
  await tap(page, "At its apex");
  await waitFor(page, "1 of 6 lessons finished");
}

/** Returns the fragment that the QR code holds. */
async function setQuiz(page) {
  await goTo(page, "Lessons", "Build");
  await tap(page, "Files");
  const buffer = Buffer.from(JSON.stringify({ ...SCENE, name: "Mine" }));
  await chooseFiles(page, "Open a scene (JSON)", { name: "mine.json", mimeType: "application/json", buffer });
  await waitFor(page, "Scene: Mine");
  await goTo(page, "Build", "Quiz");
  await tap(page, "Hide the scene that I built");
  await tap(page, "Share");
  return new URL(await waitFor(page, "QR code")).hash;
}

/** A phone that reaches the teacher's computer by name, which is not a secure context. */
async function joinClassroom(context) {
  const site = await serveSite();
  const browser = await chromium.launch(
    chromiumOptions(["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"]),
  );
  context.after(() => Promise.all([browser.close(), site.close()]));
  const phone = await browser.newContext(PHONE);
  phone.setDefaultTimeout(120_000);
  const errors = [];
  phone.on("weberror", (error) => errors.push(error.error()));
  const open = async (fragment) => {
    const page = await phone.newPage();
    await page.goto(site.url.replace("localhost", "classroom.test") + fragment);
    return page;
  };
  return { open, errors };
}

test("a teacher gives a lesson offline on a projector, and a phone takes the quiz over plain http", async (context) => {
  const teacher = await openApp({ device: PROJECTOR, offline: true, hash: "#lesson=1" });
  context.after(teacher.close);
  await giveLesson(teacher.page);
  const quiz = await setQuiz(teacher.page);
  assert.deepEqual(teacher.errors, []);
  await teacher.page.close();

  const { open, errors } = await joinClassroom(context);
  let page = await open(quiz);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await waitFor(page, "0 picks");
  assert.ok(!(await labels(page)).includes("New quiz"));
  const [withdrawn, mistaken] = [0.1, 0.5].map((depth_m) => ({ position_m: 1, depth_m }));
  for (const place of [withdrawn, ...SCENE.targets, mistaken, withdrawn]) await pick(page, place);
  await waitFor(page, "3 picks");

  await page.close();
  page = await open(quiz);
  await waitFor(page, "3 picks");
  await tap(page, "Dig and score");
  assert.match(await waitFor(page, /points of 100/), /^67 /);
  assert.match(await waitFor(page, /^Found:/), /2 of 2/);
  assert.match(await waitFor(page, /^False alarms:/), /: 1 /);

  await tap(page, "New quiz");
  await tap(page, "Share");
  assert.match(await waitFor(page, "Link to copy"), /^http:\/\/classroom\.test:\d+\/app\/#quiz=easy\.\d+$/);
  assert.deepEqual(errors, []);
});
