// One call of the WebAssembly module. The package and the page's worker both begin with this.

/** Why a call gave no result. What is wrong with a map is a finding instead. */
class MapwrightError extends Error {
  name = "MapwrightError";

  /** @param {{code: import("./mapwright.js").ErrorCode, message: string, result?: unknown}} failure
   * @param {ErrorOptions} [options] */
  constructor({ code, message, result }, options) {
    super(message, options);
    this.code = code;
    this.result = result;
  }
}

/**
 * Each call gets an instance of its own. So a crash spoils no later call, and the memory of a large map, which an
 * instance never gives back, is freed.
 * @param {WebAssembly.Module} module @param {string} name @param {InputFile[]} files @param {unknown} options
 */
async function call(module, name, files, options) {
  // JSON would turn NaN into null, which means that the option is not given.
  const json = JSON.stringify(options ?? {}, (_, value) => (typeof value === "number" && !isFinite(value)) || typeof value === "bigint" ? String(value) : value);
  const input = {
    paths: files.map((file) => file.path),
    sizes: files.map((file) => file.size),
    /** @param {number} file @param {number} offset @param {Uint8Array} buffer */
    fill(file, offset, buffer) {
      try {
        buffer.set(files[file].read(offset, offset + buffer.length));
      } catch (cause) {
        return cause instanceof Error ? cause.message : String(cause);
      }
    },
  };
  try {
    const binding = newBinding();
    await binding({ module_or_path: module });
    return binding.run(name, input, json ?? "");
  } catch (cause) {
    if (typeof cause === "string") throw new MapwrightError(JSON.parse(cause));
    throw new MapwrightError({ code: "crashed", message: `mapwright ran out of memory, or met a bug of its own (${cause})` }, { cause });
  }
}

/** @param {Uint8Array} bytes */
function parseJson(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}
