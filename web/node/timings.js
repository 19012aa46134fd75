/** @import {Answer} from "../engine/types.js" */

/** Milliseconds by stage, summed over workers, and the time for which any engine was at work. */
export class Timings {
  /** @type {Record<string, number>} */
  #stages = {};
  /** @type {[number, number][]} */
  #spans = [];

  /** @type {(answer: Answer, startMs: number) => void} */
  add = ({ timings: { export: exportMs, ...timings }, loadingMs }, startMs) => {
    // An export processes as it writes. Writing is a stage of its own, and is left out of the total.
    const processMs = timings.process ?? 0;
    if (exportMs !== undefined) timings.write = exportMs - processMs;
    for (const [stage, milliseconds] of Object.entries(timings)) {
      this.#stages[stage] = (this.#stages[stage] ?? 0) + milliseconds;
    }
    this.#spans.push([startMs + loadingMs, exportMs === undefined ? performance.now() : startMs + processMs]);
  };

  toJSON() {
    let total = 0;
    let countedTo = 0;
    for (const [start, end] of this.#spans.toSorted(([first], [second]) => first - second)) {
      total += Math.max(0, end - Math.max(start, countedTo));
      countedTo = Math.max(countedTo, end);
    }
    const entries = Object.entries({ ...this.#stages, total });
    return Object.fromEntries(entries.map(([stage, milliseconds]) => [stage, Number(milliseconds.toFixed(1))]));
  }
}
