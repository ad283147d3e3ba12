// Answers one call. Only the parts of a file that are asked for are read, so a huge archive needs no room.

/** @param {MessageEvent<{module: WebAssembly.Module, name: string, files: [string, File][], options: object}>} event */
onmessage = async ({ data: { module, name, files, options } }) => {
  const reader = new FileReaderSync();
  /** @type {InputFile[]} */
  const inputs = files.map(([path, file]) => ({
    path,
    size: file.size,
    read: (start, end) => new Uint8Array(reader.readAsArrayBuffer(file.slice(start, end))),
  }));
  try {
    postMessage({ value: parseJson(await call(module, name, inputs, options)) });
  } catch (failure) {
    const { message, result } = /** @type {MapwrightError} */ (failure);
    postMessage({ failure: { message, result } });
  }
};
