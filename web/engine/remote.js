/** Both ends of the conversation with an engine in another thread. */
/** @import {Answer, Message, Runner} from "./types.js" */
import { causeOf } from "./errors.js";

/** @typedef {{progress: number} | {answer: Answer} | {fault: string} | {started: true}} Report */

/** @implements {Runner} */
export class RemoteRunner {
  /** @type {{resolve: (answer: any) => void, reject: (error: Error) => void, onProgress?: (fraction: number) => void}} */
  #waiter = { resolve() {}, reject() {} };
  #post;

  /**
   * @param {(message: Message) => void} post
   * @param {() => void} stop
   */
  constructor(post, stop) {
    this.#post = post;
    this.stop = stop;
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => (this.#waiter = { resolve, reject }));
  }

  /** @type {Runner["answer"]} */
  answer(message, onProgress) {
    return new Promise((resolve, reject) => {
      this.#waiter = { resolve, reject, onProgress };
      this.#post(message);
    });
  }

  /** @param {Report} report */
  hear(report) {
    if ("progress" in report) this.#waiter.onProgress?.(report.progress);
    else if ("fault" in report) this.#waiter.reject(new Error(report.fault));
    else this.#waiter.resolve("answer" in report ? report.answer : undefined);
  }
}

/**
 * The worker's end. Gives the function that takes each message.
 * @param {Promise<Runner["answer"]>} starting
 * @param {(report: Report, transfer?: ArrayBuffer[]) => void} post
 * @returns {(message: Message) => void}
 */
export function serveRequests(starting, post) {
  const fail = (/** @type {unknown} */ error) => post({ fault: causeOf(error) });
  starting.then(() => post({ started: true }), fail);
  return (message) =>
    void starting
      .then((answer) => answer(message, (progress) => post({ progress })))
      .then((answer) => {
        const transfer = "reply" in answer.outcome ? [answer.outcome.reply.buffer] : [];
        post({ answer }, /** @type {ArrayBuffer[]} */ (transfer));
      }, fail);
}
