//! `.tex` and `.dds` files.

use mapwright::texture::{Limits, Texture};

/// A texture: each level, and a picture that may have to be scaled down.
pub fn texture(input: &[u8]) {
    let texture = match Texture::parse(input, &Limits::default()) {
        Ok(texture) => texture,
        Err(error) => return drop(error.to_string()),
    };
    let header = texture.header();
    for level in 0..header.levels {
        match texture.decode(level) {
            Ok(image) => assert_eq!(image.pixels.len(), image.width as usize * image.height as usize),
            Err(error) => assert!(!error.is_damage(), "{error}"),
        }
    }
    if let Ok(image) = texture.decode_within(5) {
        assert_eq!([image.width, image.height], header.size_within(5));
        image.to_png();
    }
}
