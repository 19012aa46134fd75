/** @import {FileRef} from "../engine/types.js" */
import { isArchive, isLitter, unpackAll } from "../engine/archives.js";

/** The content of the user's files, by the keys that a project refers to. */
export class Files {
  /** @type {Map<string, Blob>} */
  blobs = new Map();

  /**
   * Takes files in; a zip gives the files inside it.
   * @param {{path: string, blob: Blob}[]} chosen
   * @returns {Promise<{files: FileRef[], problems: string[]}>}
   */
  async add(chosen) {
    /** @type {FileRef[]} */
    const files = [];
    /** @type {string[]} */
    const problems = [];
    for (const item of chosen.filter(({ path }) => !isLitter(path))) {
      const contents = isArchive(item.path, chosen.length === 1)
        ? unpackAll(item.path, item.blob, (text) => problems.push(text))
        : [item];
      for await (const { path, blob } of contents) files.push(this.addNow(path, blob));
    }
    return { files, problems };
  }

  /** @type {(path: string, blob: Blob) => FileRef} */
  addNow(path, blob) {
    // randomUUID does not exist over plain http.
    const key = Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
    this.blobs.set(key, blob);
    // Apple's systems store an accent apart from its letter, and a table that names the file does not.
    return { path: path.normalize(), key, size: blob.size };
  }

  /** @param {string} key */
  blob(key) {
    return this.blobs.get(key);
  }
}
