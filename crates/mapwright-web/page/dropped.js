// The files that were dropped or chosen, by their paths. None of them is read here.

/** @typedef {[path: string, file: File][]} Dropped */

/** More than any map has. Listing a whole disk would take the browser an hour. */
const MOST_FILES = 100_000;

/**
 * Chromium lists no dropped folder for a page that lies on a disk, except through a folder input. It would list one as
 * a handle, but leaves out names such as `height?.png` in silence.
 */
const LISTS_FOLDERS = location.protocol !== "file:" || !navigator.userAgent.includes("Chrome");

/** @param {FileList} files @returns {Dropped} */
function chosenFiles(files) {
  return Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
}

/** @param {DataTransfer} transfer */
function entriesOf(transfer) {
  return Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
}

/** Whether the drop is best left to the folder input under the pointer. @param {DataTransfer} transfer */
function isForInput(transfer) {
  const entries = entriesOf(transfer);
  return !LISTS_FOLDERS && entries.length === 1 && entries[0].isDirectory;
}

/** The browser empties `transfer` once the event is over, so call this at once.
 * @param {DataTransfer} transfer @param {AbortSignal} signal @returns {Promise<Dropped>} */
async function droppedFiles(transfer, signal) {
  const entries = entriesOf(transfer);
  if (entries.every((entry) => entry.isFile)) return chosenFiles(transfer.files);
  if (!LISTS_FOLDERS) throw new Error("drop one folder by itself, such as the one that holds all of these");
  /** @type {Dropped} */
  const files = [];
  let seen = 0;
  /** @param {FileSystemEntry} entry */
  const walk = async (entry) => {
    signal.throwIfAborted();
    if (++seen > MOST_FILES) throw new Error(`there are more than ${MOST_FILES} files; drop only the map's own folder`);
    const path = entry.fullPath.slice(1);
    const content = await contentOf(entry).catch(({ message }) => Promise.reject(new Error(`cannot read ${path}: ${message}`)));
    if (content instanceof File) files.push([path, content]);
    else await Promise.all(content.map(walk));
  };
  await Promise.all(entries.map(walk));
  return files;
}

/** @param {FileSystemEntry} entry @returns {Promise<File | FileSystemEntry[]>} */
async function contentOf(entry) {
  if (entry.isFile) return new Promise((done, failed) => /** @type {FileSystemFileEntry} */ (entry).file(done, failed));
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const children = [];
  // They come a hundred at a time.
  for (let more; (more = await new Promise((done, failed) => reader.readEntries(done, failed))).length > 0; ) children.push(...more);
  return children;
}
