//! Draws a Coilbox map: `cargo run --example preview -- FOLDER OUT.png`.

use mapwright_coilbox::Limits;
use mapwright_render::{Options, Preview};
use mapwright_source::Folder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, output] = &arguments[..] else { return Err("usage: preview FOLDER OUT.png".into()) };
    let (source, limits) = (Folder::new(folder)?, Limits::default());
    let reading = mapwright_coilbox::read(&source, &limits)?;
    let preview = Preview::coilbox(&reading, &source, &Options::default(), &limits)?;
    Ok(std::fs::write(output, preview.to_png())?)
}
