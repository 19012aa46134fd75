/** The engine in a browser's worker; web/page/workers.js is the other end. */
/** @import {Message, Platform} from "../engine/types.js" */
import { startEngine } from "../engine/engine.js";
import { serveRequests } from "../engine/remote.js";

/** @type {Map<string, Blob>} */
const blobs = new Map();
/** @type {typeof import("h5wasm") | undefined} */
let h5wasm;

/** @param {string} key */
function blobOf(key) {
  const blob = blobs.get(key);
  if (!blob) throw new Error("the file is no longer in this browser; open it again.");
  return blob;
}

/** @type {(name: string) => Promise<Blob>} */
function askPageFor(name) {
  const { port1, port2 } = new MessageChannel();
  postMessage({ asset: name, port: port2 }, { transfer: [port2] });
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data instanceof Blob ? resolve(data) : reject(new Error(data)));
  });
}

/** @type {Platform} */
const platform = {
  read(key, offset, bytes) {
    const part = new FileReaderSync().readAsArrayBuffer(blobOf(key).slice(offset, offset + bytes.length));
    if (part.byteLength < bytes.length) throw new Error("the file ends too soon.");
    bytes.set(new Uint8Array(part));
  },
  asset: async (name) => new Uint8Array(await (await askPageFor(name)).arrayBuffer()),
  async mountHdf5(key) {
    const library = (h5wasm ??= /** @type {typeof import("h5wasm")} */ (
      await import(URL.createObjectURL(new Blob([await askPageFor("hdf5.js")], { type: "text/javascript" })))
    ));
    const FS = /** @type {any} */ ((await library.ready).FS);
    if (!FS.analyzePath(`/${key}`).exists) {
      FS.mkdir(`/${key}`);
      FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: "file", data: blobOf(key) }] }, `/${key}`);
    }
    return { h5wasm: library, path: `/${key}/file` };
  },
};

/** @type {(message: Message) => void} */
let take;
onmessage = ({ data }) => {
  if (data.code) {
    const starting = startEngine(data.code, platform, data.cacheBytes, data.models);
    take = serveRequests(starting, (report, transfer) => postMessage(report, { transfer }));
    return;
  }
  for (const [key, blob] of data.blobs) blobs.set(key, blob);
  take(data.message);
};
