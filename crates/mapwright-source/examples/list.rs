//! Lists the files of a folder, or of an archive whose feature is on: `cargo run --example list -- PATH`.

use std::io::{self, Write};

use mapwright_source::{Folder, Source};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of a folder or an archive")?;
    let package: Box<dyn Source> = match path.rsplit('.').next() {
        #[cfg(feature = "zip")]
        Some("zip" | "sdz") => Box::new(mapwright_source::Zip::new(&path)?),
        #[cfg(feature = "sevenz")]
        Some("7z" | "sd7") => Box::new(mapwright_source::SevenZ::new(&path)?),
        _ => Box::new(Folder::new(&path)?),
    };
    for name in package.names() {
        writeln!(io::stdout(), "{:>12} {name:?}", package.len_of(name)?)?;
    }
    Ok(())
}
