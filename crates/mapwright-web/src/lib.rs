#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod binding;
mod failure;
mod files;
mod maps;
mod options;
mod request;
mod trace;

pub use failure::{Code, Failure};
pub use files::{Files, Store};
use options::Options;

/// Runs the package's function of that name, with its `options` as a JSON object. What comes back is JSON too, or
/// the file of a preview.
pub fn run(function: &str, files: Files, options: &str) -> Result<Vec<u8>, Failure> {
    let options = Options::parse(options)?;
    match function {
        "check" => maps::check(files, options),
        "inspect" => maps::inspect(files, options),
        "preview" => maps::preview(files, options),
        "trace" => trace::trace(&files, options),
        "view" => maps::view(files, options),
        _ => Err(Failure::invalid(format_args!("there is no function {function}"))),
    }
}

fn json(value: &impl serde::Serialize) -> Result<Vec<u8>, Failure> {
    serde_json::to_vec(value).map_err(|cause| Failure::new(Code::Crashed, cause))
}
