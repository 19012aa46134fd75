/** @import {Answer, Listener, Message, Outcome, Runner, Urgency} from "./types.js" */
import { causeOf } from "./errors.js";

/** @typedef {Message & {ticket: number, urgency: Urgency, affinity: string, withdrawn?: boolean}} Job */
/** @typedef {{runner?: Runner, job?: Job, affinities: Set<string>}} Slot */

/** A WASM heap never shrinks, so a worker that has grown past this is replaced. */
const HEAP_LIMIT_BYTES = 768 << 20;

/** Hands requests to engines: one for interactive requests, and a pool for the rest. Each starts when first needed. */
export class Scheduler {
  /** @type {Job[]} */
  #queue = [];
  /** @type {Slot} */
  #interactive = { affinities: new Set() };
  /** @type {Slot[]} */
  #pool = [];
  #lastTicket = 0;
  #options;

  /**
   * @param {object} options
   * @param {number} options.workers
   * @param {(interactive: boolean) => Runner} options.spawn
   * @param {Listener} options.listener
   * @param {boolean} [options.lendInteractive] Lets the interactive engine take work that nothing runs beside.
   * @param {(answer: Answer, startMs: number) => void} [options.onAnswer]
   */
  constructor(options) {
    this.#options = options;
    this.workers = options.workers;
  }

  /** @type {(name: string, request: Uint8Array, urgency: Urgency, affinity: string) => number} */
  send(name, request, urgency, affinity) {
    this.#queue.push({ ticket: ++this.#lastTicket, name, request, urgency, affinity });
    // Never at once: the caller is C++ that does not expect its reply yet.
    queueMicrotask(() => this.#dispatch());
    return this.#lastTicket;
  }

  /** @type {(ticket: number, interrupt: boolean) => void} */
  withdraw(ticket, interrupt) {
    this.#queue = this.#queue.filter((job) => job.ticket !== ticket);
    const slot = [this.#interactive, ...this.#pool].find((candidate) => candidate.job?.ticket === ticket);
    if (!slot?.job) return;
    slot.job.withdrawn = true;
    if (!interrupt) return;
    slot.job = undefined;
    this.#retire(slot);
    queueMicrotask(() => this.#dispatch());
  }

  /** Starts the engines that the first file will need. */
  warmUp() {
    this.#pool[0] ??= { affinities: new Set() };
    for (const slot of [this.#interactive, this.#pool[0]]) this.#runnerOf(slot).ready.catch(() => this.#retire(slot));
  }

  stop() {
    this.#queue = [];
    for (const slot of [this.#interactive, ...this.#pool]) this.#retire(slot);
  }

  #dispatch() {
    while (this.#pool.length < this.workers) this.#pool.push({ affinities: new Set() });
    for (const urgency of ["interactive", "normal", "idle"]) {
      for (;;) {
        const index = this.#queue.findIndex((job) => job.urgency === urgency);
        const slot = index >= 0 && this.#freeSlotFor(this.#queue[index]);
        if (!slot) break;
        void this.#run(slot, this.#queue.splice(index, 1)[0]);
      }
    }
  }

  /** @param {Job} job */
  #freeSlotFor(job) {
    const alone = this.workers === 1 || (this.#queue.length === 1 && this.#pool.every((slot) => !slot.runner));
    const slots =
      job.urgency === "interactive" || (this.#options.lendInteractive && alone) ? [this.#interactive] : this.#pool;
    const free = slots.filter((slot) => !slot.job);
    return free.find((slot) => slot.affinities.has(job.affinity)) ?? free.find((slot) => slot.runner) ?? free[0];
  }

  /** @type {(slot: Slot, job: Job) => Promise<void>} */
  async #run(slot, job) {
    const { listener, onAnswer } = this.#options;
    slot.job = job;
    if (job.affinity) slot.affinities.add(job.affinity);
    /** @type {Outcome} */
    let outcome;
    let worn = true;
    try {
      const runner = this.#runnerOf(slot);
      await runner.ready;
      const startMs = performance.now();
      const answer = await runner.answer({ name: job.name, request: job.request }, (fraction) =>
        listener.onProgress(job.ticket, fraction),
      );
      onAnswer?.(answer, startMs);
      outcome = answer.outcome;
      worn = answer.heapBytes > HEAP_LIMIT_BYTES;
    } catch (error) {
      const cause = `the work stopped (${causeOf(error)}). Nothing is lost; try again.`;
      outcome = { error: { kind: "internal", cause, file: "" } };
    }
    if (slot.job !== job) return;
    slot.job = undefined;
    if (worn) this.#retire(slot);
    queueMicrotask(() => this.#dispatch());
    if (!job.withdrawn) listener.onFinished(job.ticket, outcome);
  }

  /** @param {Slot} slot */
  #runnerOf(slot) {
    return (slot.runner ??= this.#options.spawn(slot === this.#interactive));
  }

  /** @param {Slot} slot */
  #retire(slot) {
    slot.runner?.stop();
    slot.runner = undefined;
    slot.affinities.clear();
  }
}
