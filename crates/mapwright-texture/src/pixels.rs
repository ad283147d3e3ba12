//! Formats that store each pixel by itself.

use crate::{Format, Masks};

/// Decodes as many pixels as `out` holds.
pub(crate) fn decode(format: Format, data: &[u8], out: &mut [[u8; 4]]) {
    match format {
        Format::Bgra8 => each(data, out, |[blue, green, red, alpha]| [red, green, blue, alpha]),
        Format::Masked(masks) => masked(masks, data, out),
        Format::Rgba16 => {
            channels(data, out, |bytes| ((u32::from(u16::from_le_bytes(bytes)) + 128) / 257) as u8);
        }
        Format::Rgba16Float => channels(data, out, |bytes| of_float(of_half(u16::from_le_bytes(bytes)))),
        Format::Rgba32Float => channels(data, out, |bytes| of_float(f32::from_le_bytes(bytes))),
        _ => {}
    }
}

fn each<const N: usize, T>(data: &[u8], out: &mut [T], decode: impl Fn([u8; N]) -> T) {
    out.iter_mut().zip(data.as_chunks().0).for_each(|(out, &bytes)| *out = decode(bytes));
}

fn channels<const N: usize>(data: &[u8], out: &mut [[u8; 4]], decode: impl Fn([u8; N]) -> u8) {
    each(data, out.as_flattened_mut(), decode);
}

fn masked(masks: Masks, data: &[u8], out: &mut [[u8; 4]]) {
    for (out, bytes) in out.iter_mut().zip(data.chunks_exact(masks.bytes.into())) {
        let pixel = bytes.iter().rfold(0, |pixel, &byte| pixel << 8 | u32::from(byte));
        *out = std::array::from_fn(|channel| match masks.rgba[channel] {
            0 if channel == 3 => 255,
            0 => 0,
            mask => match [pixel & mask, mask].map(|bits| u64::from(bits >> mask.trailing_zeros())) {
                [value, 255] => value as u8,
                [value, most] => ((value * 255 + most / 2) / most) as u8,
            },
        });
    }
}

/// The cast clamps, and makes 0 of what is not a number.
fn of_float(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

/// Exact as far as 8 bits can tell: values below 2^-14 may be off, and infinity is merely large.
fn of_half(half: u16) -> f32 {
    const INFINITY: u16 = 0x7c00;
    // All that lie above infinity are negative or not numbers.
    if half > INFINITY { 0.0 } else { f32::from_bits((u32::from(half) << 13) + ((127 - 15) << 23)) }
}
