//! Prints what Coilbox's import would do with a zip: `cargo run --example check_zip -- isle.zip`.

use std::io::{self, Write};

use mapwright_zip::source::Source;
use mapwright_zip::{Limits, MapZip};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a zip")?;
    let checked = MapZip::open(path, &Limits::default())?;
    let mut out = io::stdout().lock();
    for finding in &checked.findings {
        writeln!(out, "{}: {:?}\n  {}", finding.code, finding.message, finding.help)?;
    }
    if let Some(map) = checked.value {
        writeln!(out, "keeps {:?}", map.names())?;
        for file in map.left_out() {
            writeln!(out, "leaves out {:?}: {}", file.name, file.reason)?;
        }
    }
    Ok(())
}
