//! Formats that store 4 by 4 pixels together.

use crate::Format;

type Block = [[u8; 4]; 16];

/// Decodes a row of blocks into as many of its four rows of pixels as `out` holds.
pub(crate) fn decode(format: Format, data: &[u8], width: usize, out: &mut [[u8; 4]]) {
    match format {
        Format::Bc1 => each::<8>(data, width, out, |data| rgba(data, bcdec_rs::bc1)),
        Format::Bc2 => each::<16>(data, width, out, |data| rgba(data, bcdec_rs::bc2)),
        Format::Bc3 => each::<16>(data, width, out, |data| rgba(data, bcdec_rs::bc3)),
        Format::Bc7 => each::<16>(data, width, out, |data| rgba(data, bcdec_rs::bc7)),
        Format::Bc4 | Format::Bc4Signed => each::<8>(data, width, out, |data| {
            channel(data, format == Format::Bc4Signed).map(|grey| [grey, grey, grey, 255])
        }),
        Format::Bc5 | Format::Bc5Signed => each::<16>(data, width, out, |data| {
            let [red, green] =
                [&data[..8], &data[8..]].map(|half| channel(half, format == Format::Bc5Signed));
            std::array::from_fn(|at| [red[at], green[at], 0, 255])
        }),
        Format::Etc1 => each::<8>(data, width, out, |data| bgra(data, texture2ddecoder::decode_etc1_block)),
        Format::Etc2 => each::<16>(data, width, out, etc2),
        _ => {}
    }
}

fn each<const N: usize>(data: &[u8], width: usize, out: &mut [[u8; 4]], decode: impl Fn(&[u8; N]) -> Block) {
    for (data, left) in data.as_chunks().0.iter().zip((0..width).step_by(4)) {
        let block = decode(data);
        for (from, top) in block.as_chunks::<4>().0.iter().zip((0..4).map(|row| row * width)) {
            let Some(row) = out.get_mut(top + left..top + width) else { break };
            match row.first_chunk_mut() {
                Some(whole) => *whole = *from,
                None => row.copy_from_slice(&from[..width - left]),
            }
        }
    }
}

fn rgba(data: &[u8], decode: impl Fn(&[u8], &mut [u8], usize)) -> Block {
    let mut block = [[0; 4]; 16];
    decode(data, block.as_flattened_mut(), 16);
    block
}

fn channel(data: &[u8], is_signed: bool) -> [u8; 16] {
    let mut values = [0; 16];
    bcdec_rs::bc4(data, &mut values, 4, is_signed);
    let unsigned = |value: u8| (((i32::from(value.cast_signed()) + 127) * 255 + 127) / 254) as u8;
    if is_signed { values.map(unsigned) } else { values }
}

fn bgra(data: &[u8], decode: impl Fn(&[u8], &mut [u32])) -> Block {
    let mut block = [0; 16];
    decode(data, &mut block);
    block.map(|pixel| {
        let [blue, green, red, alpha] = pixel.to_le_bytes();
        [red, green, blue, alpha]
    })
}

fn etc2(data: &[u8; 16]) -> Block {
    let mut block = bgra(data, texture2ddecoder::decode_etc2_rgba8_block);
    // The decoder holds alpha's 48 bits of indexes in a `usize`, which loses the left columns on a 32-bit
    // platform. So they are decoded again in the place of the right ones.
    let moved = [data[0], data[1], 0, 0, 0, data[2], data[3], data[4]];
    let left = bgra(&moved, texture2ddecoder::decode_etc2_a8_block);
    for at in (0..16).filter(|at| at % 4 < 2) {
        block[at][3] = left[at + 2][3];
    }
    block
}
