//! The project's own tasks. `cargo xtask` lists them.

#![allow(clippy::print_stderr, clippy::print_stdout, reason = "this is a program")]

mod ci;
mod fuzz;
mod generate;
mod generated;
mod layers;
mod package;
mod pictures;
mod reference;
mod samples;
mod shell;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: cargo xtask TASK

  ci        the whole gate: format, layers, generated files, tests, clippy, docs, each crate alone
  package   package the crates, install the program and use crates alone, away from the checkout
  docs      write the reference of codes and the pictures in docs
  samples   draw the maps in docs/samples
  fuzz      run each fuzz target for five minutes, or: fuzz SECONDS [TARGET...]
  generate  make province images for benchmarks";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.first().map(String::as_str) {
        Some("ci") => ci::gate(),
        Some("package") => package::prove(),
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
