// The files that were dropped or chosen, by their paths. None of them is read here.

/** @typedef {[path: string, file: File][]} Dropped */
/** @typedef {{name: string, open(): Promise<File | DroppedThing[]>}} DroppedThing */

/** More than any map has. Listing a whole disk would take the browser an hour. */
const MOST_FILES = 100_000;

/** @param {FileList} files @returns {Dropped} */
function chosenFiles(files) {
  return Array.from(files, (file) => [file.webkitRelativePath || file.name, file]);
}

/** The browser empties `transfer` once the event is over, so call this at once.
 * @param {DataTransfer} transfer @param {AbortSignal} signal @returns {Promise<Dropped>} */
async function droppedFiles(transfer, signal) {
  /** @type {Dropped} */
  const files = [];
  let seen = 0;
  /** @param {DroppedThing} thing @param {string} folder */
  const walk = async ({ name, open }, folder) => {
    signal.throwIfAborted();
    if (++seen > MOST_FILES) throw new Error(`there are more than ${MOST_FILES} files; drop only the map's own folder`);
    const content = await open().catch(({ message }) => Promise.reject(new Error(`cannot read ${folder}${name}: ${message}`)));
    if (content instanceof File) files.push([folder + name, content]);
    else await Promise.all(content.map((child) => walk(child, `${folder}${name}/`)));
  };
  await Promise.all(Array.from(transfer.items).flatMap(ofItem).map((thing) => walk(thing, "")));
  return files;
}

/** @param {DataTransferItem & {getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>}} item @returns {DroppedThing[]} */
function ofItem(item) {
  const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
  if (!entry?.isDirectory) return file ? [{ name: file.name, open: async () => file }] : [];
  // Chromium opens no entry for a page that lies on a disk. Handles work there, but other browsers lack them.
  const handle = location.protocol === "file:" && item.getAsFileSystemHandle?.();
  return [handle ? { name: entry.name, open: async () => ofHandle(await handle).open() } : ofEntry(entry)];
}

/** @param {FileSystemDirectoryHandle | FileSystemFileHandle} handle @returns {DroppedThing} */
function ofHandle(handle) {
  const open = async () => {
    if (handle.kind === "file") return handle.getFile();
    const children = [];
    for await (const child of handle.values()) children.push(ofHandle(child));
    return children;
  };
  return { name: handle.name, open };
}

/** @param {FileSystemEntry} entry @returns {DroppedThing} */
function ofEntry(entry) {
  /** @returns {Promise<File | DroppedThing[]>} */
  const open = async () => {
    if (entry.isFile) return new Promise((done, failed) => /** @type {FileSystemFileEntry} */ (entry).file(done, failed));
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const children = [];
    // They come a hundred at a time.
    for (let more; (more = await new Promise((done, failed) => reader.readEntries(done, failed))).length > 0; ) children.push(...more.map(ofEntry));
    return children;
  };
  return { name: entry.name, open };
}
