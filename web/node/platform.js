/** The engine's view of a Node process. A file's key is its path on disk. */
/** @import {Platform} from "../engine/types.js" */
import { closeSync, openSync, readSync } from "node:fs";
import { readFile } from "node:fs/promises";

export const SITE = new URL("../site/", import.meta.url);
export const CACHE_BYTES = 128 << 20;

/** @type {Platform} */
export const platform = {
  read(key, offset, bytes) {
    const file = openSync(key, "r");
    try {
      if (readSync(file, bytes, 0, bytes.length, offset) < bytes.length) throw new Error("the file ends too soon.");
    } finally {
      closeSync(file);
    }
  },
  asset: (name) => readFile(new URL(name, SITE)),
  async mountHdf5(key) {
    /** @type {typeof import("h5wasm")} */
    const h5wasm = await import(new URL("hdf5.js", import.meta.url).href);
    await h5wasm.ready;
    return { h5wasm, path: key };
  },
};
