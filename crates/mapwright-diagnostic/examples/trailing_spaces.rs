//! A whole checker in a few lines: warns about each line of a file that ends in a space.

#![allow(clippy::print_stdout, reason = "this is a program")]

use mapwright_diagnostic::{Code, Finding, Text};

const TRAILING_SPACE: Code = Code::warning("trailing-space");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: trailing_spaces FILE")?;
    let text = Text::new(&path, std::fs::read_to_string(&path)?);
    for (at, _) in text.as_str().match_indices(" \n") {
        println!("{}", Finding::new(&TRAILING_SPACE, text.place(at..at + 1), "the line ends in a space"));
    }
    Ok(())
}
