//! The project's own tasks. `cargo xtask` lists them.

mod generate;
mod samples;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.first().map(String::as_str) {
        Some("generate") => generate::run(&arguments[1..]),
        Some("samples") => samples::write(),
        _ => Err("usage: cargo xtask samples | generate".into()),
    }
}
