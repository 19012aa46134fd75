/** What the page does for the C++ app; src/ui/platform/page.hpp is the other side. */
import { writeArchive } from "../engine/archives.js";
import { recall, remember } from "./memory.js";

/** Safari reads a download's address some time after the click. */
const DOWNLOAD_LIFE_MS = 60_000;

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFE_MS);
}

/** @typedef {{path: string, bytes: Uint8Array<ArrayBuffer>}[]} MadeFiles */

/** @param {MadeFiles} files */
const asBlobs = (files) => files.map(({ path, bytes }) => ({ path, blob: new Blob([bytes]) }));

/** @type {(name: string, files: MadeFiles) => Promise<void>} */
const downloadArchive = async (name, files) => download(name, await writeArchive(asBlobs(files)));

/** @type {(name: string, pixels: Uint8Array, width: number, height: number) => Promise<void>} */
async function downloadPixels(name, pixels, width, height) {
  const image = new ImageData(width, height);
  const rowBytes = width * 4;
  for (let row = 0; row < height; row += 1) {
    image.data.set(pixels.subarray(row * rowBytes, (row + 1) * rowBytes), (height - 1 - row) * rowBytes);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  download(name, await canvas.convertToBlob());
}

/** @param {string} path */
async function fetchAsset(path) {
  const response = await fetch(`assets/${path}`).catch(() => undefined);
  if (!response?.ok) throw new Error(`${path} could not be loaded. Connect to the network and try again.`);
  return { path: path.slice(path.lastIndexOf("/") + 1), blob: await response.blob() };
}

/** @param {HTMLCanvasElement} canvas */
function fitCanvas(canvas) {
  // The window's size, as the canvas's own would make the browser lay the page out in every frame.
  const sizes = [innerWidth, innerHeight].map((size) => Math.max(1, size));
  const [width, height] = sizes.map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return [...sizes, width, height];
}

/**
 * Each has red in its lowest byte.
 * @type {(accent: number, field: number, text: number) => void}
 */
function useColours(accent, field, text) {
  for (const [name, packed] of Object.entries({ accent, field, text })) {
    const channels = [0, 8, 16].map((shift) => (packed >> shift) & 0xff);
    document.documentElement.style.setProperty(`--${name}`, `rgb(${channels.join(" ")})`);
  }
}

/** The mark is on the tab's history, so it outlasts a reload, and following the link again takes it again. */
function takeLink() {
  if (!location.hash || history.state?.taken === location.hash) return "";
  history.replaceState({ taken: location.hash }, "");
  return location.hash.slice(1);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(ticket: number, chosen: Promise<{path: string, blob: Blob}[]>) => void} store
 */
export function pageServices(canvas, store) {
  return {
    download,
    downloadArchive,
    downloadPixels,
    /** @param {BlobPart[]} parts */
    blobOf: (parts) => new Blob(parts),
    takeLink,
    /** @param {string} fragment */
    addressWith: (fragment) => new URL(`#${fragment}`, location.href).href,
    canCopy: "clipboard" in navigator,
    /** @param {string} words */
    copy: (words) => void navigator.clipboard.writeText(words).catch(() => {}),
    recall,
    remember,
    useColours,
    fitCanvas: () => fitCanvas(canvas),
    /** @param {Uint8Array<ArrayBuffer>} bytes */
    useFont: (bytes) => document.fonts.add(new FontFace("Inter", bytes)),
    /** @type {(ticket: number, paths: string[]) => void} */
    fetchAssets: (ticket, paths) => store(ticket, Promise.all(paths.map(fetchAsset))),
    /** @type {(ticket: number, files: MadeFiles) => void} */
    store: (ticket, files) => store(ticket, Promise.resolve(asBlobs(files))),
  };
}
