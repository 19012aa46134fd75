/**
 * Works the page as a user does, finding each widget by its label. A label is a whole string or a regular expression.
 * Where several match, the last drawn is taken.
 */

const REACHABLE = "#controls > :not([inert]):not([disabled])";

/** The unseen element over a widget, or over some text. */
export function control(page, label) {
  const exact = { exact: true };
  return page.getByLabel(label, exact).or(page.getByText(label, exact)).and(page.locator(REACHABLE)).last();
}

/** Waits until the page has drawn all that the last action caused, or for some frames if it is animating. */
export const settle = (page) =>
  page.evaluate(async () => {
    const MOST_FRAMES = 12;
    for (let frame = 0; frame < MOST_FRAMES; frame += 1) {
      await new Promise(requestAnimationFrame);
      if (!("drawing" in document.documentElement.dataset)) return;
    }
  });

export const framesDrawn = (page) => page.evaluate(() => Number(document.documentElement.dataset.frames));

/** Waits for a widget or text, and returns what it holds: a field's value, a row's cells or the text itself. */
export async function waitFor(page, label) {
  return control(page, label).evaluate((element) => element.dataset.value || element.textContent);
}

export const waitUntilGone = (page, label) => control(page, label).waitFor({ state: "detached" });

/** Every label and text on the page, for finding one's way. */
export const labels = (page) =>
  page.locator("#controls > *").evaluateAll((all) => all.map((element) => element.ariaLabel ?? element.textContent));

/** The widget's rectangle, {x, y, width, height}, once it is scrolled into sight. */
export async function areaOf(page, label) {
  await settle(page);
  const widget = page.getByLabel(label, { exact: true }).and(page.locator(REACHABLE)).last();
  const hidden = await widget.evaluate((element) => {
    if (element.style.clipPath) element.dispatchEvent(new Event("focus"));
    return Boolean(element.style.clipPath);
  });
  if (hidden) await settle(page);
  return widget.boundingBox();
}

/** A touch where the page has a touch screen, and a click otherwise. */
export async function tapAt(page, x, y) {
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  await settle(page);
}

/** `across` and `down` are fractions of the widget: where on a slider or picture. */
export async function tap(page, label, across = 0.5, down = 0.5) {
  const { x, y, width, height } = await areaOf(page, label);
  await tapAt(page, x + width * across, y + height * down);
}

/** Replaces a field's content. */
export async function type(page, label, words) {
  await tap(page, label);
  const field = page.locator("#controls > :focus");
  await field.fill(words);
  await field.press("Escape");
  await settle(page);
}

/** Taps a file or folder button and picks `files`: paths, one folder, or {name, mimeType, buffer}. */
export async function chooseFiles(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), tap(page, label)]);
  await chooser.setFiles(files);
  await settle(page);
}

/** Moves fingers together, each along {from: [x, y], to: [x, y]}: one drags, two pinch. Chromium only. */
export async function moveFingers(page, paths, { steps = 2, holdMs = 0 } = {}) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, fraction) => {
    const touchPoints = paths.map(({ from, to = from }, id) => {
      const [x, y] = from.map((start, axis) => start + (to[axis] - start) * fraction);
      return { x, y, id };
    });
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  // One finger moves on at once: on a slow machine, waiting for a frame would make it a long press.
  let sent = touch("touchStart", 0);
  for (let step = 1; step <= steps; step += 1) {
    if (step > 1 || paths.length > 1) await sent.then(() => settle(page));
    sent = touch("touchMove", step / steps);
  }
  await sent;
  await settle(page);
  await page.waitForTimeout(holdMs);
  await settle(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
  await settle(page);
}

/** One finger's drag. `from` and `to` are [across, down], as fractions of the widget. */
export async function dragAcross(page, label, from, to) {
  const { x, y, width, height } = await areaOf(page, label);
  const place = ([across, down]) => [x + across * width, y + down * height];
  await moveFingers(page, [{ from: place(from), to: place(to) }]);
}
