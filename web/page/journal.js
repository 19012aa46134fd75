/** @import {Answer, Message, Runner} from "../engine/types.js" */
import { openDB } from "idb";

/** Quicker replies, such as those to an edit, are not worth their room. */
const LEAST_WORK_MS = 100;
const MOST_REPLIES = 2000;
const KEPT_MS = 7 * 24 * 3600 * 1000;

/**
 * Keeps each line's targets in the browser, so that a study carries on after the page was closed or killed.
 * A request holds all that its reply depends on, and a file's key never names other content.
 * It only saves time: where the store fails, the engine answers as usual.
 */
export class Journal {
  /** @type {import("idb").IDBPDatabase | undefined} */
  #database;

  constructor() {
    this.#open().catch(() => {});
  }

  /** @type {(runner: Runner) => Runner} */
  around(runner) {
    return {
      ready: runner.ready,
      stop: () => runner.stop(),
      answer: (message, onProgress) => {
        const ask = () => runner.answer(message, onProgress);
        return message.name === "find_targets" ? this.#recallOr(message, ask) : ask();
      },
    };
  }

  /** @type {(message: Message, ask: () => Promise<Answer>) => Promise<Answer>} */
  async #recallOr({ request }, ask) {
    const key = [ENGINE_HASH, request.slice().buffer]; // eslint-disable-line no-undef
    const kept = await this.#database?.get("replies", key).catch(() => undefined);
    if (kept) return { outcome: kept.outcome, timings: {}, loadingMs: 0, heapBytes: 0 };
    const startMs = performance.now();
    const answer = await ask();
    if ("reply" in answer.outcome && performance.now() - startMs >= LEAST_WORK_MS) {
      this.#database?.put("replies", { outcome: answer.outcome, keptAt: Date.now() }, key).catch(() => {});
    }
    return answer;
  }

  async #open() {
    const database = await openDB("rootecho-journal", 1, {
      upgrade: (created) => void created.createObjectStore("replies").createIndex("keptAt", "keptAt"),
    });
    this.#database = database;
    const oldestFirst = await database.getAllKeysFromIndex("replies", "keptAt");
    const expired = await database.countFromIndex("replies", "keptAt", IDBKeyRange.upperBound(Date.now() - KEPT_MS));
    for (const key of oldestFirst.slice(0, Math.max(expired, oldestFirst.length - MOST_REPLIES))) {
      await database.delete("replies", key);
    }
  }
}
