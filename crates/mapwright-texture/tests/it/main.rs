//! Textures that are built in code, and what they must decode to.

mod damage;
mod formats;
mod levels;

use mapwright_texture::{Error, Image, Limits, Texture};

fn parse(file: &[u8]) -> Result<Texture<'_>, Error> {
    Texture::parse(file, &Limits::default())
}

fn decode(header: Vec<u8>, data: &[u8]) -> Image {
    parse(&[&header, data].concat()).unwrap().decode(0).unwrap()
}
