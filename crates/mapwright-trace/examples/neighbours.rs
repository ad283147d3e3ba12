//! Lists which colours of a province image touch: `cargo run --example neighbours -- provinces.png`.

use std::fs::File;
use std::io::{BufReader, Write};

use mapwright_trace::{Limits, Options, Trace};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: neighbours IMAGE")?;
    let trace = Trace::read(BufReader::new(File::open(path)?), &Options::default(), &Limits::default())?;
    let mut out = std::io::stdout().lock();
    for border in trace.borders() {
        let [a, b] = border.provinces.map(|id| trace.colors()[id.index()]);
        writeln!(out, "{a} and {b} share {} pixel sides", border.length)?;
    }
    Ok(())
}
