//! Checks the League maps in a folder: `cargo run -p mapwright-league --example check_pairs -- docs/samples/league`.

use std::error::Error;
use std::io::{Write, stdout};

use mapwright_league::{Limits, Package};
use mapwright_source::Folder;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Folder::new(std::env::args_os().nth(1).ok_or("usage: check FOLDER")?)?;
    let mut out = stdout().lock();
    for entry in Package::new(&folder, &Limits::default())?.entries() {
        let report = entry.read()?.report;
        writeln!(out, "{:?}: {}", entry.name(), if report.is_ok() { "ok" } else { "has errors" })?;
        for finding in &report.findings {
            writeln!(out, "  {}", finding.to_string().escape_debug())?;
        }
    }
    Ok(())
}
