//! The project's own tasks. `cargo xtask` lists them.

#![allow(clippy::print_stderr, clippy::print_stdout, reason = "this is a program")]

mod ci;
mod dist;
mod fuzz;
mod generate;
mod generated;
mod layers;
mod notices;
mod package;
mod pictures;
mod published;
mod reference;
mod samples;
mod shell;
mod web;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const VERSION: &str = env!("CARGO_PKG_VERSION");

const USAGE: &str = "usage: cargo xtask TASK

  ci        run the tests, then lint
  lint      check format, layers, metadata, generated files, clippy, each crate alone and the API docs
  package   package the crates, then build the program and README examples from the packages
  targets   run clippy for Windows and macOS
  web       write the npm package to target/web, and the page to target/web/page
  dist      write this platform's download to target/downloads, or: dist TAG, to check the tag too
  licenses  copy the licence files into each published crate
  docs      write the reference of codes and the pictures in docs
  samples   draw the maps in docs/samples
  fuzz      run each fuzz target for five minutes, or: fuzz SECONDS [TARGET...]
  generate  make province images for benchmarks";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.first().map(String::as_str) {
        Some("ci") => ci::all(),
        Some("lint") => ci::lint(),
        Some("licenses") => published::copy_licenses(),
        Some("package") => package::prove(),
        Some("targets") => ci::targets(),
        Some("web") => web::build(),
        Some("dist") => dist::build(arguments.get(1).map(String::as_str)),
        Some("docs") => generated::docs().and_then(|files| generated::write(&files)),
        Some("samples") => samples::files().and_then(|files| generated::write(&files)),
        Some("fuzz") => fuzz::run(&arguments[1..]),
        Some("generate") => generate::run(&arguments[1..]),
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}
