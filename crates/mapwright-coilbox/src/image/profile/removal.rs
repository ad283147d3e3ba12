//! Edits that rid a file of its colour profile and leave its pixels alone.

use std::ops::Range;

use image::ImageFormat;
use mapwright_diagnostic::{Edit, apply_edits};

use super::{BMP_SPACE, WEBP_FLAGS, WEBP_HAS_PROFILE};
use crate::image::jpeg;

/// `mDCV` and `cLLI` mean nothing without the others.
const COLOR_CHUNKS: [&[u8; 4]; 7] = [b"cICP", b"iCCP", b"sRGB", b"gAMA", b"cHRM", b"mDCV", b"cLLI"];

/// An image file without its colour profile, gamma and chromaticities. Its pixels keep their bytes.
///
/// The game then sees the colours that are stored. A file with none of these comes back as it is.
pub fn without_color_profile(file: &[u8]) -> Vec<u8> {
    apply_edits(file, &removal("", file)).unwrap_or_else(|| file.to_vec())
}

pub(crate) fn removal(name: &str, file: &[u8]) -> Vec<Edit> {
    let delete = |bytes| Edit::delete(name, bytes);
    match image::guess_format(file) {
        Ok(ImageFormat::Png) => color_chunks(file).into_iter().map(delete).collect(),
        Ok(ImageFormat::Jpeg) => {
            let parts = jpeg::segments(file).filter(|segment| segment.is_profile());
            parts.map(|segment| delete(segment.place)).collect()
        }
        // Both headers hold lengths that an edit's text cannot spell, so the profile stays as dead bytes.
        Ok(ImageFormat::WebP) if file.get(30..34) == Some(b"ICCP") => {
            let flags = char::from(file[WEBP_FLAGS] & (WEBP_HAS_PROFILE - 1));
            vec![Edit::replace(name, WEBP_FLAGS..WEBP_FLAGS + 1, flags), Edit::replace(name, 30..34, "JUNK")]
        }
        Ok(ImageFormat::Bmp) if super::bmp_profile(file).is_some() => {
            vec![Edit::replace(name, BMP_SPACE, "BGRs")]
        }
        _ => Vec::new(),
    }
}

/// Neighbours are joined into one range.
fn color_chunks(png: &[u8]) -> Vec<Range<usize>> {
    let (mut ranges, mut start) = (Vec::<Range<usize>>::new(), 8);
    while let Some(([len, kind, ..], _)) = png.get(start..).map(<[u8]>::as_chunks) {
        let end = (start + 12).saturating_add(u32::from_be_bytes(*len) as usize);
        if end > png.len() || kind == b"IEND" {
            break;
        }
        match ranges.last_mut() {
            _ if !COLOR_CHUNKS.contains(&kind) => {}
            Some(last) if last.end == start => last.end = end,
            _ => ranges.push(start..end),
        }
        start = end;
    }
    ranges
}
