/** Zip files, read and written in pieces. */
import { causeOf } from "./errors.js";

const MAX_ENTRIES = 60_000;
const MAX_EXPANDED_BYTES = 16 * 2 ** 30;
/** Radar files shrink about twofold, blank ones far more; small archives may expand as they like. */
const MAX_EXPANSION = 200;
const ALWAYS_ALLOWED_BYTES = 256 * 2 ** 20;

async function zipLibrary() {
  const zip = await import("@zip.js/zip.js/lib/zip-core-native.js");
  zip.configure({ useWebWorkers: false });
  return zip;
}

/**
 * A saved project is a zip too, but among other files it is not what the user asked for.
 * @type {(path: string, alone: boolean) => boolean}
 */
export const isArchive = (path, alone) => /\.(zip|gpz)$/i.test(path) || (alone && /\.rootecho$/i.test(path));

/**
 * What operating systems leave beside people's files.
 * @param {string} path
 */
export const isLitter = (path) => /(^|\/)(\.[^./][^/]*|__MACOSX|Thumbs\.db|desktop\.ini)(\/|$)/i.test(path);

/**
 * The files of a zip. The limits are checked before anything is unpacked, and each file's checksum as it is.
 * @param {Blob} archive
 * @returns {Promise<{path: string, size: number, unpack: () => Promise<Blob>}[]>}
 */
export async function readArchive(archive) {
  const { BlobReader, BlobWriter, ZipReader } = await zipLibrary();
  const damaged = (/** @type {unknown} */ error) => {
    throw new Error(`the zip cannot be read (${causeOf(error)}); copy it again, or unpack it yourself.`);
  };
  const entries = await new ZipReader(new BlobReader(archive), { checkSignature: true }).getEntries().catch(damaged);
  const expanded = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  const allowed = Math.min(MAX_EXPANDED_BYTES, Math.max(ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * archive.size));
  if (entries.length > MAX_ENTRIES || expanded > allowed) {
    const mebibytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 2 ** 20)} MiB`;
    throw new Error(
      `the zip holds ${entries.length} files of ${mebibytes(expanded)}, and the limit is ${MAX_ENTRIES} files of ` +
        `${mebibytes(allowed)}; unpack it and open the files that you need.`,
    );
  }
  return entries
    .filter((entry) => !entry.directory)
    .map((entry) => ({
      path: entry.filename.replaceAll("\\", "/"),
      size: entry.uncompressedSize,
      unpack: () => entry.getData(new BlobWriter()).catch(damaged),
    }));
}

/**
 * Stored, not deflated: radar samples shrink little, and a tablet would take long over it.
 * @param {{path: string, blob: Blob}[]} files
 */
export async function writeArchive(files) {
  const { BlobReader, BlobWriter, ZipWriter } = await zipLibrary();
  const writer = new ZipWriter(new BlobWriter("application/octet-stream"), { level: 0 });
  for (const { path, blob } of files) await writer.add(path, new BlobReader(blob));
  return writer.close();
}

/**
 * A zip's files under its own path, as if it were a folder. A file that cannot be unpacked never stops the others.
 * @param {string} path
 * @param {Blob} archive
 * @param {(problem: string) => void} onProblem
 * @returns {AsyncGenerator<{path: string, blob: Blob}>}
 */
export async function* unpackAll(path, archive, onProblem) {
  const report = (/** @type {string} */ name) => (/** @type {unknown} */ error) =>
    onProblem(`${name}: ${causeOf(error)}`);
  for (const entry of (await readArchive(archive).catch(report(path))) ?? []) {
    const inner = `${path}/${entry.path}`;
    if (isLitter(entry.path)) continue;
    if (isArchive(entry.path, false)) {
      onProblem(`${inner}: a zip inside a zip is not opened; unpack the outer one first.`);
      continue;
    }
    const blob = await entry.unpack().catch(report(inner));
    if (blob) yield { path: inner, blob };
  }
}
