/** @typedef {{path: string, blob: Blob}} Chosen */

/** @type {(entry: FileSystemEntry) => Promise<Chosen[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const blob = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  // A folder is listed in batches, until one is empty.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** @type {(item: DataTransferItem) => Promise<Chosen[]> | Chosen[]} */
function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  if (entry) return filesUnder(entry);
  const blob = item.getAsFile();
  return blob ? [{ path: blob.name, blob }] : [];
}

/**
 * Takes files and folders that are dropped anywhere on the page.
 * @param {(chosen: Promise<Chosen[]>) => void} receive
 */
export function acceptDrops(receive) {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    receive(Promise.all(Array.from(event.dataTransfer?.items ?? [], filesOf)).then((lists) => lists.flat()));
  });
}
