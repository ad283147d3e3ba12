//! Files that are cut short. Decoders fill in what is missing, but the game's web view refuses them.

use image::ImageFormat;

use super::jpeg;

/// Tells from the file's structure, so that an image of any size can be asked. PNG is left to its decoder.
pub(super) fn is_cut_short(file: &[u8], format: ImageFormat) -> bool {
    let needs = |len: Option<u64>| len.is_none_or(|len| len > file.len() as u64);
    match format {
        ImageFormat::Jpeg => !jpeg::is_whole(file),
        ImageFormat::WebP => needs(number::<4>(file, 4).map(|len| len + 8)),
        ImageFormat::Gif => needs(first_frame_end(file).map(|end| end as u64)),
        ImageFormat::Bmp => needs(bitmap_end(file)),
        _ => false,
    }
}

/// A GIF's later frames are never decoded.
fn first_frame_end(file: &[u8]) -> Option<usize> {
    let palette_len = |flags: &u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let after_blocks = |mut at: usize| loop {
        match *file.get(at)? {
            0 => return Some(at + 1),
            len => at += 1 + usize::from(len),
        }
    };
    let mut at = 13 + palette_len(file.get(10)?);
    loop {
        match file.get(at)? {
            b'!' => at = after_blocks(at + 2)?,
            b',' => return after_blocks(at + 11 + palette_len(file.get(at + 9)?)),
            // Damage of another kind, which the decoder names.
            _ => return Some(at),
        }
    }
}

fn bitmap_end(file: &[u8]) -> Option<u64> {
    let (start, header) = (number::<4>(file, 10)?, number::<4>(file, 14)?);
    let side = |at| Some(u64::from((number::<4>(file, at)? as i32).unsigned_abs()));
    let (width, height, bits) = match header {
        12 => (number::<2>(file, 18)?, number::<2>(file, 20)?, number::<2>(file, 24)?),
        _ => (side(18)?, side(22)?, number::<2>(file, 28)?),
    };
    let is_compressed = header >= 40 && !matches!(number::<4>(file, 30)?, 0 | 3 | 6);
    let len = match is_compressed {
        // Some editors overstate the length, so the mark at the end of the runs counts for more.
        true if file.ends_with(&[0, 1]) => 0,
        // The game does without that mark, too.
        true => number::<4>(file, 34)?.saturating_sub(2),
        false => ((width * bits).div_ceil(32) * 4).saturating_mul(height),
    };
    Some(start.saturating_add(len))
}

/// The little-endian number of `N` bytes there.
fn number<const N: usize>(file: &[u8], at: usize) -> Option<u64> {
    Some(file.get(at..at + N)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
}
