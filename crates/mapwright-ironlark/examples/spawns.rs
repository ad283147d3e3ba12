//! Checks the map in a folder, and places four bodies on it.
#![expect(clippy::print_stdout)]

use mapwright_ironlark::{Limits, open};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: spawns workshop/AUTHOR/MOD")?;
    let reading = open(folder, &Limits::default())?;
    for finding in &reading.report.findings {
        println!("{:?}\n  {:?}", finding.to_string(), finding.help);
    }
    let spawns = reading.map.ok_or("the map has errors")?.spawns(None);
    for body in 0..4 {
        let spawn = spawns.pick(2024, body);
        println!("body {body} appears at {:?}, facing {:.2?}", spawn.position, spawn.facing());
    }
    Ok(())
}
