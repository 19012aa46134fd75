/** What SDL hears on the canvas; each needs a frame to be acted on. */
const INPUT_EVENTS = ["mousemove", "mousedown", "mouseup", "mouseleave", "wheel", "keydown", "keyup"];
const TOUCH_EVENTS = ["touchstart", "touchmove", "touchend", "touchcancel"];

const SOON_MS = 200;

/** Draws frames only when something has happened, so that an idle page costs no battery. */
export class Frames {
  #count = 0;
  #requested = false;
  #requestedSoon = false;
  #contextLost = false;
  #draw;

  /** @param {() => boolean} draw Returns whether another frame should follow. */
  constructor(draw) {
    this.#draw = draw;
  }

  request(afterMs = 0) {
    if (afterMs > 0) setTimeout(() => this.request(), afterMs);
    if (afterMs > 0 || this.#requested) return;
    this.#requested = true;
    document.documentElement.dataset.drawing = "";
    requestAnimationFrame(() => {
      this.#requested = false;
      if (!this.#contextLost && this.#draw()) this.request();
      // For tests and benchmarks.
      document.documentElement.dataset.frames = String(++this.#count);
      if (!this.#requested) delete document.documentElement.dataset.drawing;
    });
  }

  /** For news that lets more work start. A tab in the background is given no frames, and a long run must go on. */
  requestEvenIfHidden() {
    if (document.hidden && !this.#contextLost) this.#draw();
    this.request();
  }

  /** For news that can wait, and may come in a flood. */
  requestSoon() {
    if (this.#requestedSoon) return;
    this.#requestedSoon = true;
    setTimeout(() => {
      this.#requestedSoon = false;
      this.request();
    }, SOON_MS);
  }

  /** @type {(canvas: HTMLCanvasElement, restoreContext: () => void) => void} */
  follow(canvas, restoreContext) {
    for (const name of [...INPUT_EVENTS, ...TOUCH_EVENTS]) {
      addEventListener(name, () => this.request(), { capture: true, passive: true });
    }
    new ResizeObserver(() => this.request()).observe(canvas);
    addEventListener("resize", () => this.request());
    addEventListener("hashchange", () => this.request());
    this.#followPixelRatio();
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never gives it back.
      event.preventDefault();
      this.#contextLost = true;
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#contextLost = false;
      restoreContext();
      this.request();
    });
  }

  #followPixelRatio() {
    this.request();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => this.#followPixelRatio(), {
      once: true,
    });
  }
}
