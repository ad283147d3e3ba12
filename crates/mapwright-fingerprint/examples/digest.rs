//! Prints the digest of a folder: `cargo run -p mapwright-fingerprint --example digest -- FOLDER`.

use std::io::Write;

use mapwright_fingerprint::{Digest, Limits};
use mapwright_source::Folder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Folder::new(std::env::args_os().nth(1).ok_or("usage: digest FOLDER")?)?;
    writeln!(std::io::stdout(), "{}", Digest::of(&folder, &Limits::default())?)?;
    Ok(())
}
