//! Checks one map folder: `cargo run -p mapwright-coilbox --example check_map -- FOLDER`.

use std::io::Write;

use mapwright_coilbox::source::Folder;
use mapwright_coilbox::{Limits, read};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Folder::new(std::env::args_os().nth(1).ok_or("usage: check FOLDER")?)?;
    let reading = read(&folder, &Limits::default())?;

    let mut out = std::io::stdout();
    for finding in &reading.report.findings {
        writeln!(out, "{finding}\n  help: {}", finding.help)?;
    }
    let map = reading.map.ok_or("Coilbox refuses this map")?;
    writeln!(out, "{} is accepted, with the fingerprint {}", map.manifest().title, map.fingerprint())?;
    Ok(())
}
