import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Scheduler } from "../../web/engine/scheduler.js";

/** A scheduler whose engines answer, or die, when the test says so. */
function harness(workers) {
  const runners = [];
  const finished = [];
  const spawn = () => {
    const runner = { ready: Promise.resolve(), stop: () => (runner.stopped = true) };
    runner.answer = ({ name }) =>
      new Promise((resolve, reject) =>
        Object.assign(runner, { name, die: reject, reply: () => resolve({ outcome: { reply: name }, heapBytes: 0 }) }),
      );
    runners.push(runner);
    return runner;
  };
  const listener = { onFinished: (_, outcome) => finished.push(outcome.reply ?? outcome.error.cause), onProgress() {} };
  const scheduler = new Scheduler({ workers, spawn, listener });
  const send = (name, urgency = "normal") => scheduler.send(name, new Uint8Array(), urgency, "");
  return { scheduler, send, runners, finished };
}

test("interactive work never waits for the pool, and idle work goes last", async () => {
  const { send, runners } = harness(1);
  send("refine", "idle");
  send("detect");
  send("tile", "interactive");
  await settle();
  assert.deepEqual(
    runners.map((runner) => runner.name),
    ["tile", "detect"],
  );
  runners[1].reply();
  await settle();
  assert.equal(runners[1].name, "refine");
});

test("a worker that dies is replaced, and the queue goes on", async () => {
  const { send, runners, finished } = harness(1);
  send("first");
  send("second");
  await settle();
  runners[0].die(new Error("out of memory"));
  await settle();
  runners[1].reply();
  await settle();
  assert.match(finished[0], /out of memory/);
  assert.equal(finished[1], "second");
});

test("cancelling stops the worker, and its late reply is not heard", async () => {
  const { scheduler, send, runners, finished } = harness(1);
  const ticket = send("slow");
  send("next");
  await settle();
  scheduler.withdraw(ticket, true);
  runners[0].reply();
  await settle();
  assert.deepEqual([runners[0].stopped, runners[1].name, finished], [true, "next", []]);
});
