// What `cargo xtask web` puts before call.js, and what call.js takes.

/** wasm-bindgen's glue, for a new instance. */
declare function newBinding(): {
  (init: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  run(name: string, input: object, options: string): Uint8Array;
};

interface InputFile {
  path: string;
  size: number;
  read(start: number, end: number): Uint8Array;
}
