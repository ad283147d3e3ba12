//! Compiles a text: `cargo run -p mapwright-bintext --example compile -- arena.materials.py arena.materials.bin`
#![allow(clippy::print_stderr)]

use std::error::Error;

use mapwright_bintext::{Limits, compile};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (text, bin) = arguments.next().zip(arguments.next()).ok_or("name a text, and the bin to write")?;
    let compiled = compile(&text, &std::fs::read(&text)?, &Limits::default())?;
    for finding in &compiled.findings {
        eprintln!("{finding}\n  help: {}", finding.help);
    }
    Ok(std::fs::write(bin, compiled.value.ok_or("the text has errors")?)?)
}
