//! Checks a Coilbox `map.json` by itself, and prints it tidied if it has no error.
//!
//! `cargo run -p mapwright-manifest --example check_manifest -- path/to/map.json`

use std::error::Error;
use std::io::{Write, stderr, stdout};
use std::{env, fs};

use mapwright_manifest::coilbox::{Document, Limits};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("give the path of a map.json")?;
    let checked = Document::parse(&path, &fs::read(&path)?, &Limits::default())?;
    for finding in &checked.findings {
        // A message holds the file's own text, which must not reach a terminal as control codes.
        let text = format!("{finding}; {}", finding.help).replace(char::is_control, " ");
        writeln!(stderr(), "{text}")?;
    }
    let document = checked.value.as_ref().filter(|_| checked.is_ok()).ok_or("the manifest has errors")?;
    Ok(stdout().write_all(document.manifest().to_json().as_bytes())?)
}
