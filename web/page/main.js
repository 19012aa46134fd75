/** Starts the page: the C++ app on its canvas, and the workers behind it. */
import createUi from "#wasm/ui.js";
import { causeOf } from "../engine/errors.js";
import { mirrorControls } from "./controls.js";
import { acceptDrops } from "./dropping.js";
import { Files } from "./files.js";
import { Frames } from "./frames.js";
import { pageServices } from "./host.js";
import { shareKeyboard } from "./keys.js";
import { Saving } from "./saving.js";
import { startScheduler } from "./workers.js";

const NO_CONTROL = 0;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} words */
function showFailure(words) {
  element("status").textContent = words;
  element("status").hidden = false;
}

async function start() {
  const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
  const ui = await createUi({ canvas });
  const files = new Files();
  const frames = new Frames(() => {
    try {
      return app.frame();
    } catch (error) {
      showFailure(`RootEcho has stopped (${causeOf(error)}). Reload the page to carry on.`);
      throw error;
    }
  });

  /** @type {<Values extends unknown[]>(act: (...values: Values) => unknown) => (...values: Values) => Promise<void>} */
  const thenDraw =
    (act) =>
    async (...values) => {
      frames.request();
      await act(...values);
      frames.request();
    };

  const choose = thenDraw(async (/** @type {number} */ control, /** @type {any} */ chosen) => {
    try {
      const added = await files.add(await chosen);
      for (const problem of added.problems) app.tellProblem(problem);
      if (added.files.length > 0) app.filesChosen(control, added.files);
    } catch (error) {
      app.tellProblem(`The files could not be read (${causeOf(error)}). Choose them again.`);
    }
  });

  const store = thenDraw(async (/** @type {number} */ ticket, /** @type {any} */ chosen) => {
    const added = await chosen
      .then(files.add.bind(files))
      .catch((/** @type {unknown} */ error) => ({ files: [], problems: [causeOf(error)] }));
    ui.filesStored(ticket, added.files, added.problems.join(" "));
  });

  // Before the app exists, nothing is waiting for a frame.
  let redraw = () => {};
  const saving = new Saving(files, () => redraw());
  await saving.restore();

  const host = {
    saving,
    ...pageServices(canvas, store),
    requestFrame: frames.request.bind(frames),
    placeControls: mirrorControls(element("controls"), {
      press: thenDraw(ui.press),
      step: thenDraw(ui.step),
      type: thenDraw(ui.type),
      focus: thenDraw(ui.focus),
      scroll: thenDraw(ui.scroll),
      choose,
    }),
  };
  if (!ui.openWindow(host)) {
    showFailure("RootEcho needs WebGL 2. Turn on graphics acceleration in this browser's settings, or use another.");
    return;
  }

  const scheduler = startScheduler(files, {
    onFinished(ticket, outcome) {
      app.finished(ticket, outcome);
      frames.requestEvenIfHidden();
    },
    onProgress(ticket, fraction) {
      app.progressed(ticket, fraction);
      frames.requestSoon();
    },
  });
  const app = new ui.App(scheduler);
  redraw = () => frames.request();

  acceptDrops((chosen) => choose(NO_CONTROL, chosen));
  // SDL cancels the touch's default action, which would have taken the focus from a field.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  shareKeyboard();
  frames.follow(canvas, ui.restoreContext);
  requestAnimationFrame(() => {
    element("status").hidden = true;
    performance.mark("first screen");
    setTimeout(() => {
      scheduler.warmUp();
      saving.afterFirstPaint();
    });
  });
}

start().catch((error) => {
  showFailure(`RootEcho could not start (${causeOf(error)}). Reload the page, in an up-to-date browser.`);
  throw error;
});
