/** Saves as the user works, and switches between stored projects; src/ui/saving/store.hpp is the other side. */
/** @import {FileRef} from "../engine/types.js" */
/** @import {Files} from "./files.js" */
/** @import {Saved} from "./storage.js" */
import { writeArchive } from "../engine/archives.js";
import { causeOf } from "../engine/errors.js";
import { download } from "./host.js";
import { recall, remember } from "./memory.js";
import { askToKeepStorage, keepOffline } from "./offline.js";
import { Storage } from "./storage.js";

export class Saving {
  /** @type {"nothing" | "saving" | "saved" | "failed"} */
  state = "nothing";
  /** @type {import("./offline.js").OfflineState} */
  offline = "loading";
  persistent = false;
  installed = matchMedia("(display-mode: standalone)").matches;
  downloaded = false;
  /** @type {{id: string, name: string, when: string, downloaded: boolean}[]} */
  others = [];
  /** @type {string[]} */
  problems = [];
  /**
   * What the app should show next. With `members`, it is a project file and not yet in the store.
   * @type {{document: string, place: string, members?: FileRef[]}[]}
   */
  opened = [];

  #files;
  #storage;
  #changed;
  /** @type {Pick<Saved, "name" | "document" | "keys"> | undefined} */
  #latest;
  #queue = Promise.resolve();

  /**
   * @param {Files} files
   * @param {() => void} onChange
   */
  constructor(files, onChange) {
    this.#files = files;
    this.#storage = new Storage(files);
    this.#changed = onChange;
    addEventListener("beforeunload", (event) => this.atRisk && event.preventDefault());
  }

  /** Whether the latest edits exist only on the screen. */
  get atRisk() {
    return (this.state === "saving" || this.state === "failed") && !this.downloaded;
  }

  /** Returns to the project that was saved last. */
  restore() {
    return this.#inTurn("The saved projects could not be read", async () => {
      const [last] = await this.#storage.list();
      if (last) await this.#load(last.id);
      else this.opened.push({ document: "", place: recall("place") });
    });
  }

  /** What can wait until the first screen is there. */
  afterFirstPaint() {
    void keepOffline((state) => {
      this.offline = state;
      this.#changed();
    });
    void this.#inTurn("Unused files could not be cleared", () => this.#storage.dropUnusedFiles());
    this.#watchOtherTabs();
  }

  /** @type {(name: string, document: string, keys: string[]) => void} */
  save(name, document, keys) {
    this.downloaded = false;
    this.#store({ name, document, keys });
  }

  /** @param {string} place */
  savePlace(place) {
    remember("place", place);
  }

  startNew() {
    this.#switchTo(async () => {
      this.#detach();
      this.opened.push({ document: "", place: "" });
    });
  }

  /** @param {string} id */
  open(id) {
    this.#switchTo(async () => {
      await this.#load(id);
      // Saved again, it is the newest, and the next start returns to it.
      if (this.#latest) this.#store(this.#latest);
    });
  }

  /** @type {(documentKey: string, members: FileRef[]) => void} */
  openFile(documentKey, members) {
    this.#switchTo(async () => {
      this.opened.push({ document: (await this.#files.blob(documentKey)?.text()) ?? "", place: "", members });
    });
  }

  /** Leaves the stored project as it is: later saves make a new one. */
  detach() {
    void this.#inTurn("A new project could not be started", async () => this.#detach());
  }

  /** @param {string} id */
  remove(id) {
    void this.#inTurn("The project could not be deleted", async () => {
      await this.#storage.remove(id);
      if (this.state === "failed" && this.#latest) this.#store(this.#latest);
    });
  }

  /** @type {(fileName: string, documentName: string, document: string, members: FileRef[]) => void} */
  download(fileName, documentName, document, members) {
    const content = this.#latest;
    void this.#inTurn("The project file could not be written", async () => {
      const blobs = members.map(({ path, key }) => ({ path, blob: /** @type {Blob} */ (this.#files.blob(key)) }));
      download(fileName, await writeArchive([{ path: documentName, blob: new Blob([document]) }, ...blobs]));
      if (!content || content !== this.#latest) return;
      this.downloaded = true;
      this.#store(content);
    });
  }

  /** @param {Pick<Saved, "name" | "document" | "keys">} content */
  #store(content) {
    const failedBefore = this.state === "failed";
    this.#latest = content;
    if (!failedBefore) this.state = "saving";
    void this.#inTurn("", async () => {
      if (content !== this.#latest) return;
      try {
        const { copied } = await this.#storage.save({ ...content, downloaded: this.downloaded });
        if (copied)
          this.problems.push("Another tab has changed this project. This tab now works on a copy; both are kept.");
        if (content === this.#latest) this.state = "saved";
        if (!this.persistent) void this.#askToKeep();
      } catch (error) {
        if (this.state !== "failed") this.problems.push(saveProblem(error));
        this.state = "failed";
      }
    });
  }

  /** @type {Promise<void> | undefined} */
  #asked;
  #askToKeep() {
    return (this.#asked ??= askToKeepStorage().then((granted) => void (this.persistent = granted)));
  }

  /** @param {() => Promise<void>} change */
  #switchTo(change) {
    void this.#inTurn("The project could not be opened", async () => {
      if (!this.atRisk) return change();
      this.problems.push("This project is not saved yet. Download it before you leave it.");
    });
  }

  #detach() {
    this.#storage.startNew();
    if (this.state !== "saving") [this.state, this.#latest, this.downloaded] = ["nothing", undefined, false];
  }

  /** @param {string} id */
  async #load(id) {
    const saved = await this.#storage.open(id);
    if (!saved) throw new Error("it has been deleted");
    [this.state, this.#latest, this.downloaded] = ["saved", saved, saved.downloaded];
    this.opened.push({ document: saved.document, place: recall("place") });
  }

  /**
   * One thing at a time, so that a save never lands in the project that was opened after it.
   * @type {(failure: string, work: () => Promise<void>) => Promise<void>}
   */
  #inTurn(failure, work) {
    this.#queue = this.#queue
      .then(work)
      .catch((error) => void this.problems.push(`${failure} (${causeOf(error)}).`))
      .finally(this.#changed);
    return this.#queue;
  }

  /** Refreshes `others`. */
  listOthers() {
    void this.#inTurn("The saved projects could not be listed", async () => {
      const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
      this.others = (await this.#storage.list())
        .filter(({ id }) => id !== this.#storage.id)
        .map(({ id, name, savedAt, downloaded }) => ({ id, name, when: when.format(savedAt), downloaded }));
    });
  }

  #watchOtherTabs() {
    const channel = new BroadcastChannel("rootecho tabs");
    channel.onmessage = ({ data }) => {
      if (data.id !== this.#storage.id) return;
      if (data.asks) return channel.postMessage({ id: data.id });
      this.problems.push("This project is open in another tab too. If both change it, each is kept as its own copy.");
      this.#changed();
    };
    channel.postMessage({ id: this.#storage.id, asks: true });
  }
}

/** @param {unknown} error */
function saveProblem(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = full ? "This browser's storage is full" : `This browser cannot store the project (${causeOf(error)})`;
  return `${cause}. Your work is still on the screen: download the project, or delete an old one to make room.`;
}
