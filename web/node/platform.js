/** The engine's view of a Node process. A file's key is its path on disk. */
/** @import {Platform} from "../engine/types.js" */
import { closeSync, openSync, readSync } from "node:fs";
import { readFile } from "node:fs/promises";

export const SITE = new URL("../site/", import.meta.url);
export const CACHE_BYTES = 128 << 20;

/** @type {{key: string, descriptor: number} | undefined} */
let open;

function close() {
  if (open) closeSync(open.descriptor);
  open = undefined;
}

/**
 * A line is read in many blocks, so its file stays open until the engine returns.
 * @param {string} key
 */
function descriptorOf(key) {
  if (open?.key !== key) {
    close();
    open = { key, descriptor: openSync(key, "r") };
    queueMicrotask(close);
  }
  return open.descriptor;
}

/** @type {Platform} */
export const platform = {
  read(key, offset, bytes) {
    const count = readSync(descriptorOf(key), bytes, 0, bytes.length, offset);
    if (count < bytes.length) throw new Error("the file ends too soon.");
  },
  asset: (name) => readFile(new URL(name, SITE)),
  async mountHdf5(key) {
    /** @type {typeof import("h5wasm")} */
    const h5wasm = await import(new URL("hdf5.js", import.meta.url).href);
    await h5wasm.ready;
    return { h5wasm, path: key };
  },
};
