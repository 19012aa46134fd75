/** Keeps projects and their files in the browser. A save is one transaction, so it is whole or absent. */
/** @import {Files} from "./files.js" */
import { openDB } from "idb";

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {string} stamp New with every save, so that a tab can tell that another has written since.
 * @property {number} savedAt
 * @property {string} name
 * @property {string} document
 * @property {string[]} keys The files it refers to.
 * @property {boolean} downloaded Whether this very state also exists as a project file.
 */

const newStamp = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

export class Storage {
  #id = newStamp();
  /** @type {string | undefined} */
  #stamp;
  #files;
  /** @type {ReturnType<typeof openDB> | undefined} */
  #opening;

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
  }

  get id() {
    return this.#id;
  }

  /** Later saves leave what is stored alone, and make a new project. */
  startNew() {
    this.#id = newStamp();
    this.#stamp = undefined;
  }

  /**
   * Newest first.
   * @returns {Promise<Saved[]>}
   */
  async list() {
    return (await (await this.#database()).getAll("projects")).sort((first, second) => second.savedAt - first.savedAt);
  }

  /**
   * Makes a stored project the one that is saved to, and its files available.
   * @param {string} id
   * @returns {Promise<Saved | undefined>}
   */
  async open(id) {
    const transaction = (await this.#database()).transaction(["projects", "files"]);
    /** @type {Saved | undefined} */
    const saved = await transaction.objectStore("projects").get(id);
    if (!saved) return undefined;
    await this.#useStoredBlobs(transaction.objectStore("files"), saved.keys);
    [this.#id, this.#stamp] = [id, saved.stamp];
    return saved;
  }

  /**
   * @param {Pick<Saved, "name" | "document" | "keys" | "downloaded">} content
   * @returns {Promise<{copied: boolean}>} If another tab has changed the project, this one goes on in a copy.
   */
  async save(content) {
    const database = await this.#database();
    const transaction = database.transaction(["projects", "files"], "readwrite", { durability: "strict" });
    const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
    const write = async () => {
      const [stored, storedKeys] = await Promise.all([projects.get(this.#id), files.getAllKeys()]);
      const copied = Boolean(stored) && stored.stamp !== this.#stamp;
      const record = { ...content, id: copied ? newStamp() : this.#id, stamp: newStamp(), savedAt: Date.now() };
      const present = new Set(storedKeys);
      const added = content.keys.filter((key) => !present.has(key));
      await Promise.all([...added.map((key) => files.put(this.#files.blob(key), key)), projects.put(record)]);
      return { record, copied, added };
    };
    const [{ record, copied, added }] = await Promise.all([write(), transaction.done]);
    [this.#id, this.#stamp] = [record.id, record.stamp];
    // A picked file cannot be read once its card is pulled; the stored copy can.
    if (added.length) await this.#useStoredBlobs(database.transaction("files").store, added);
    return { copied };
  }

  /** @param {string} id */
  async remove(id) {
    await (await this.#database()).delete("projects", id);
    await this.dropUnusedFiles();
  }

  async dropUnusedFiles() {
    const transaction = (await this.#database()).transaction(["projects", "files"], "readwrite");
    const files = transaction.objectStore("files");
    /** @type {Saved[]} */
    const projects = await transaction.objectStore("projects").getAll();
    // What this tab holds may come back with an undo.
    const used = new Set([...projects.flatMap((project) => project.keys), ...this.#files.blobs.keys()]);
    const unused = (await files.getAllKeys()).filter((key) => !used.has(String(key)));
    await Promise.all([...unused.map((key) => files.delete(key)), transaction.done]);
  }

  /** @type {(store: {get(key: string): Promise<Blob | undefined>}, keys: string[]) => Promise<void>} */
  async #useStoredBlobs(store, keys) {
    const blobs = await Promise.all(keys.map((key) => store.get(key)));
    blobs.forEach((blob, index) => blob && this.#files.blobs.set(keys[index], blob));
  }

  #database() {
    // Safari drops the connection while the app is in the background.
    const forget = () => (this.#opening = undefined);
    this.#opening ??= openDB("rootecho", 1, {
      upgrade(database) {
        database.createObjectStore("projects", { keyPath: "id" });
        database.createObjectStore("files");
      },
      terminated: forget,
    });
    this.#opening.catch(forget);
    return this.#opening;
  }
}
