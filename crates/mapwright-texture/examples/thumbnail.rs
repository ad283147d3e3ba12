//! Writes a texture as a PNG of at most 256 pixels a side.

use mapwright_texture::{Limits, Texture};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [input, output] = &paths[..] else { return Err("usage: thumbnail FILE.tex FILE.png".into()) };
    let file = std::fs::read(input)?;
    let image = Texture::parse(&file, &Limits::default())?.decode_within(256)?;
    Ok(std::fs::write(output, image.to_png())?)
}
