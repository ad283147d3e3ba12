//! Says what each fix of each map in a zip would do, without unpacking or writing anything.

#![allow(clippy::print_stdout, reason = "this is a program")]

use mapwright_open::source::Memory;
use mapwright_open::{Error, Opened, Options, find_in};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: fix_in_memory ZIP")?;
    let upload = Memory::new().with("upload.zip", std::fs::read(path)?);
    let options = Options::default();
    for package in find_in(upload, "").packages {
        for lines in package.read(&options, |map| try_each_fix(&map, &options)) {
            lines??.iter().for_each(|line| println!("{line}"));
        }
    }
    Ok(())
}

fn try_each_fix(map: &Opened, options: &Options) -> Result<Vec<String>, Error> {
    let findings = &map.report().findings;
    let lines = findings.iter().flat_map(|finding| &finding.fixes).map(|fix| {
        let after = map.with_files(map.apply([fix])?.files, options)?;
        Ok(format!("{}: {} findings become {}", fix.title, findings.len(), after.report().findings.len()))
    });
    lines.collect()
}
