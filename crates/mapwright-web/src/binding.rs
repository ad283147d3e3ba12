//! What JavaScript sees of the module: one function, for `js/call.js`.

use std::io;

use wasm_bindgen::prelude::*;

use crate::{Failure, Files, Store};

#[wasm_bindgen]
extern "C" {
    /// The caller's files, by their numbers.
    pub type Input;

    #[wasm_bindgen(method, getter)]
    fn paths(this: &Input) -> Vec<String>;

    #[wasm_bindgen(method, getter)]
    fn sizes(this: &Input) -> Vec<f64>;

    /// Gives the reason if it could not fill the buffer.
    #[wasm_bindgen(method)]
    fn fill(this: &Input, file: usize, offset: f64, buffer: &mut [u8]) -> Option<String>;
}

impl Store for Input {
    fn read(&self, file: usize, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.fill(file, offset as f64, buffer).map_or(Ok(()), |reason| Err(io::Error::other(reason)))
    }
}

/// [`run`](crate::run). A failure is thrown as its JSON.
#[wasm_bindgen]
pub fn run(function: &str, input: Input, options: &str) -> Result<Vec<u8>, String> {
    // A bare trap would not say what went wrong. No instance serves a second call.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let entries = input.paths().into_iter().zip(input.sizes()).map(|(path, size)| (path, size as u64));
    let outcome = Files::new(entries, input).and_then(|files| crate::run(function, files, options));
    outcome.map_err(|failure: Failure| serde_json::to_string(&failure).unwrap_or_default())
}
