//! The author's own picture and heightmap.

use mapwright_coilbox::{Image, Limits, PixelSize};
use mapwright_source::Memory;

use super::Error;

/// An image file that a map can hold.
pub(super) struct Artwork {
    pub(super) bytes: Vec<u8>,
    pub(super) extension: &'static str,
    /// Pixels across and down, as the game shows it.
    pub(super) size: [u32; 2],
}

impl Artwork {
    /// `role` is `picture` or `heightmap`. The bytes stay, unless Coilbox's import would leave the file out.
    pub(super) fn read(
        role: &'static str,
        file: &[u8],
        limits: &Limits,
        notes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let failed = |error| unreadable(role, error);
        let source = Memory::new().with(role, file);
        let PixelSize { width, height } = PixelSize::read(&source, role, limits).map_err(failed)?;
        let (bytes, extension) = match file {
            [0x89, b'P', ..] => (file.to_vec(), "png"),
            [0xff, 0xd8, ..] => (file.to_vec(), "jpg"),
            [b'R', b'I', b'F', b'F', ..] => (file.to_vec(), "webp"),
            _ => {
                notes.push(format!("saved the {role} as a PNG, since Coilbox imports no BMP or GIF"));
                (Image::read_plain_file(&source, role, limits).map_err(failed)?, "png")
            }
        };
        Ok(Self { bytes, extension, size: [width, height] })
    }
}

/// Names the image by its role, since the name that it was read under means nothing to its author.
pub(super) fn unreadable(role: &'static str, error: mapwright_coilbox::Error) -> Error {
    match error {
        mapwright_coilbox::Error::UnreadableImage { reason, .. } => Error::Artwork { role, reason },
        error => error.into(),
    }
}

/// Whether one size is the other, enlarged alike both ways but for rounding.
pub(crate) fn is_enlarged(large: [u32; 2], small: [u32; 2]) -> bool {
    let ([width, height], [across, down]) = (small.map(u64::from), large.map(u64::from));
    across >= width && down >= height && (across * height).abs_diff(down * width) <= across.max(down)
}
