/** @import {FileRef} from "../engine/types.js" */
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { getSystemErrorMap } from "node:util";
import { isArchive, isLitter, unpackAll } from "../engine/archives.js";
import { causeOf } from "../engine/errors.js";

/** @param {unknown} error */
export function plainCause(error) {
  const { errno } = /** @type {NodeJS.ErrnoException} */ (error);
  const known = getSystemErrorMap().get(errno ?? 0);
  return known ? `${known[1]}.` : causeOf(error);
}

/** The command line's files. What comes out of a zip lies in a temporary folder until the process ends. */
export class Disk {
  /** @type {Set<string>} */
  #inputs = new Set();
  /** @type {string | undefined} */
  #scratch;
  #unpacked = 0;

  /** @param {string} given */
  fileAt(given) {
    if (!fs.statSync(given).isFile()) throw new Error("this is not an ordinary file.");
    const file = this.#describe(given);
    this.#inputs.add(file.key);
    return file;
  }

  /**
   * @param {string} given A file, folder or zip.
   * @param {(problem: string) => void} onProblem
   * @returns {Promise<FileRef[]>}
   */
  async filesAt(given, onProblem) {
    const found = fs.statSync(given).isDirectory() ? this.filesIn(given, true) : [this.fileAt(given)];
    const files = [];
    for (const file of found) {
      if (!isArchive(file.path, found.length === 1)) {
        files.push(file);
        continue;
      }
      for await (const inner of unpackAll(file.path, await fs.openAsBlob(file.key), onProblem)) {
        files.push(await this.keep(inner.path, inner.blob));
      }
    }
    return files;
  }

  /** @type {(folder: string, recursive?: boolean) => FileRef[]} */
  filesIn(folder, recursive = false) {
    const prefix = folder && !folder.endsWith("/") ? `${folder}/` : folder;
    return fs
      .readdirSync(folder || ".", { recursive, encoding: "utf8" })
      .map((name) => name.replaceAll(path.sep, "/"))
      .filter((name) => !isLitter(name) && fs.statSync(prefix + name, { throwIfNoEntry: false })?.isFile())
      .sort()
      .map((name) => this.#describe(prefix + name));
  }

  /** @type {(name: string, blob: Blob) => Promise<FileRef>} */
  async keep(name, blob) {
    if (!this.#scratch) {
      const scratch = (this.#scratch = fs.mkdtempSync(path.join(tmpdir(), "rootecho-")));
      process.once("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
    }
    const key = path.join(this.#scratch, String(this.#unpacked++));
    await fs.promises.writeFile(key, /** @type {any} */ (blob.stream()));
    return { path: name, key, size: blob.size };
  }

  /** @type {(target: string, bytes: Uint8Array, append: boolean) => void} */
  write(target, bytes, append) {
    if (fs.existsSync(target) && this.#inputs.has(fs.realpathSync(target))) {
      throw new Error("this is an input of the command; choose another name for the output.");
    }
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(target, bytes, { flag: append ? "a" : "w" });
  }

  /** @type {(given: string) => FileRef} */
  #describe(given) {
    return { path: given.replaceAll(path.sep, "/"), key: fs.realpathSync(given), size: fs.statSync(given).size };
  }
}
