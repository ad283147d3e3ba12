// The package's functions. mapwright.d.ts describes them.

/** @import * as Package from "./mapwright.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @type {typeof Package.load} */
export async function load(wasm) {
  await start(wasm);
}

/** @type {typeof Package.check} */
export async function check(files, options) {
  return parseJson(await run("check", files, options));
}

/** @type {typeof Package.inspect} */
export async function inspect(files, options) {
  return parseJson(await run("inspect", files, options));
}

/** @param {Package.Files | Package.Bytes} files @param {Package.TraceOptions} [options] */
export async function trace(files, options) {
  return parseJson(await run("trace", isBytes(files) ? { image: files } : files, options));
}

/** @param {Package.Files} files @param {Package.PreviewOptions} [options] */
export async function preview(files, options) {
  const bytes = await run("preview", files, options);
  return (options?.format ?? "png") === "png" ? bytes : new TextDecoder().decode(bytes);
}

const Failure = MapwrightError;
export { Failure as MapwrightError };

/** @param {string} name @param {Package.Files} files @param {unknown} options */
async function run(name, files, options) {
  if (!["Object", "Map"].includes(kindOf(files))) throw invalid("the files must be an object or a Map from each path to its bytes");
  const entries = kindOf(files) === "Map" ? [.../** @type {Map<string, Package.Bytes>} */ (files)] : Object.entries(files);
  const inputs = await Promise.all(entries.map(([path, content]) => inputOf(path, content)));
  return call(await (compiled ?? start()), name, inputs, options);
}

/** @param {string} path @param {Package.Bytes | string} content @returns {Promise<InputFile>} */
async function inputOf(path, content) {
  if (typeof path !== "string") throw invalid("each path must be a string");
  if (typeof content === "string") content = new TextEncoder().encode(content);
  if (!isBytes(content)) throw invalid(`the content of ${JSON.stringify(path)} must be a Uint8Array, an ArrayBuffer, a Blob or a string`);
  if ("arrayBuffer" in content) {
    content = await content.arrayBuffer().catch((cause) => {
      throw new MapwrightError({ code: "unreadable", message: `cannot read ${JSON.stringify(path)}: ${cause.message}` }, { cause });
    });
  }
  const bytes = ArrayBuffer.isView(content) ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength) : new Uint8Array(content);
  return { path, size: bytes.length, read: (start, end) => bytes.subarray(start, end) };
}

/** Unlike `instanceof`, this knows the values of another frame or of a test runner's sandbox. @param {unknown} value */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** @param {unknown} value @returns {value is Package.Bytes} */
function isBytes(value) {
  return ArrayBuffer.isView(value) || ["ArrayBuffer", "SharedArrayBuffer", "Blob", "File"].includes(kindOf(value));
}

/** @param {string} message */
function invalid(message) {
  return new MapwrightError({ code: "invalid-argument", message });
}

/** After a failure, the next call tries again. @param {Parameters<typeof Package.load>[0]} [wasm] */
function start(wasm = new URL("mapwright.wasm", import.meta.url)) {
  return (compiled = compile(wasm).catch((cause) => {
    compiled = undefined;
    const message = `cannot load mapwright.wasm (${cause.message}); keep a bundler from moving the package, or pass the file to load()`;
    throw new MapwrightError({ code: "not-loaded", message }, { cause });
  }));
}

/** @param {NonNullable<Parameters<typeof Package.load>[0]>} wasm */
async function compile(wasm) {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  // Node cannot fetch a file. A bundler would trip over an import of its module.
  const fs = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
  if (fs && !/^(https?|data|blob):/.test(String(wasm))) return WebAssembly.compile(await fs.readFile(String(wasm).startsWith("file:") ? new URL(wasm) : wasm));
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`${wasm} answers ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}
