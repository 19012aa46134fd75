#!/usr/bin/env node
/** Starts cli.wasm with the services that src/cli/wasm_main.cpp calls. */
import { readFileSync } from "node:fs";
import createCli from "#wasm/cli.js";
import { attempt } from "../engine/errors.js";
import { instantiate } from "../engine/instantiate.js";
import { Disk, plainCause } from "./disk.js";
import { SITE } from "./platform.js";
import { Timings } from "./timings.js";
import { startScheduler } from "./workers.js";

const compile = (/** @type {URL} */ file) => new WebAssembly.Module(readFileSync(file));
const onDisk = (/** @type {() => unknown} */ work) => attempt(work, plainCause);

const disk = new Disk();
const timings = new Timings();
let wantsTimings = false;

const scheduler = startScheduler(
  compile(new URL("engine.wasm", SITE)),
  { onFinished: (ticket, outcome) => cli.finished(ticket, outcome), onProgress() {} },
  timings.add,
);

const services = {
  scheduler,
  engineHash: ENGINE_HASH, // eslint-disable-line no-undef
  print: (/** @type {Uint8Array} */ bytes) => process.stdout.write(bytes),
  tell: (/** @type {string} */ line) => process.stderr.write(`${line}\n`),
  /** @type {(call: number, path: string) => void} */
  filesAt(call, path) {
    disk
      .filesAt(path, (problem) => cli.refuse(problem))
      .then(
        (value) => cli.answered(call, { value }),
        (error) => cli.answered(call, { error: plainCause(error) }),
      );
  },
  fileAt: (/** @type {string} */ path) => onDisk(() => disk.fileAt(path)),
  filesIn: (/** @type {string} */ folder) => onDisk(() => disk.filesIn(folder)).value ?? [],
  read: (/** @type {string} */ key) => onDisk(() => readFileSync(key)),
  /** @type {(path: string, bytes: Uint8Array, append: boolean) => object} */
  write: (path, bytes, append) => onDisk(() => disk.write(path, bytes, append)),
  /** @type {(host: string, port: number) => void} */
  serve: (host, port) => void import("./serve.js").then(({ serve }) => serve(host, port)),
  reportTimings: () => (wantsTimings = true),
  /** @param {number} status */
  exit(status) {
    scheduler.stop();
    if (wantsTimings) services.tell(JSON.stringify(timings));
    process.exitCode = status;
  },
};

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());

const { module } = await instantiate(createCli, compile(new URL("cli.wasm", import.meta.url)));
const cli = new module.CommandLine(services);
cli.run(process.argv.slice(2));
