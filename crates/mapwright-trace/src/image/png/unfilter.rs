//! Undoing the filter of a PNG row, by visiting only the pixels that differ from their prediction.
//!
//! In flat paint nearly every difference is zero. A general decoder still predicts each pixel from the one
//! before it, and spends three quarters of its time on that.

use std::array::from_fn;

use crate::Error;

/// Bytes that are tested at once.
const BLOCK: usize = 16;

/// Turns the pixels of the row above, `N` bytes each, into those of the next.
pub(super) fn unfilter<const N: usize>(filter: u8, differences: &[u8], row: &mut [u8]) -> Result<(), Error> {
    match filter {
        0 => row.copy_from_slice(differences),
        1 => sub::<N>(differences.as_chunks().0, row.as_chunks_mut().0),
        2 => row.iter_mut().zip(differences).for_each(|(byte, &add)| *byte = byte.wrapping_add(add)),
        3 => average::<N>(differences.as_chunks().0, row.as_chunks_mut().0),
        4 => paeth::<N>(differences.as_chunks().0, row.as_chunks_mut().0),
        _ => return Err(Error::undecodable(format!("a row has the unknown filter {filter}"))),
    }
    Ok(())
}

fn sub<const N: usize>(differences: &[[u8; N]], row: &mut [[u8; N]]) {
    let (mut x, mut left) = (0, [0u8; N]);
    while let Some(difference) = differences.get(x) {
        left = from_fn(|channel| left[channel].wrapping_add(difference[channel]));
        let end = x + 1 + zeros(&differences[x + 1..]);
        row[x..end].fill(left);
        x = end;
    }
}

fn average<const N: usize>(differences: &[[u8; N]], row: &mut [[u8; N]]) {
    let mut left = [0u8; N];
    for (pixel, difference) in row.iter_mut().zip(differences) {
        left = from_fn(|channel| left[channel].midpoint(pixel[channel]).wrapping_add(difference[channel]));
        *pixel = left;
    }
}

fn paeth<const N: usize>(differences: &[[u8; N]], row: &mut [[u8; N]]) {
    let mut x = 0;
    loop {
        // After a pixel that equals the one above it, the prediction is the pixel above, which is in place.
        x += zeros(&differences[x..]);
        let mut left = x.checked_sub(1).map_or([0; N], |before| row[before]);
        let mut corner = left;
        loop {
            let (Some(pixel), Some(difference)) = (row.get_mut(x), differences.get(x)) else { return };
            let above = *pixel;
            left = from_fn(|at| predict(left[at], above[at], corner[at]).wrapping_add(difference[at]));
            (*pixel, corner, x) = (left, above, x + 1);
            if left == corner {
                break;
            }
        }
    }
}

/// Whichever of the three is nearest to `left + above - corner`, the earlier among equals.
#[inline(always)]
fn predict(left: u8, above: u8, corner: u8) -> u8 {
    let [across, down] = [above, left].map(|side| i32::from(side) - i32::from(corner));
    let (to_left, to_above, to_corner) = (across.abs(), down.abs(), (across + down).abs());
    let other = std::hint::select_unpredictable(to_above <= to_corner, above, corner);
    std::hint::select_unpredictable(to_left <= to_above.min(to_corner), left, other)
}

/// The number of pixels at the start that are all zero.
#[inline(always)]
fn zeros<const N: usize>(pixels: &[[u8; N]]) -> usize {
    let (blocks, rest) = pixels.as_flattened().as_chunks::<BLOCK>();
    for (index, &block) in blocks.iter().enumerate() {
        if block != [0; BLOCK] {
            return (index * BLOCK + u128::from_le_bytes(block).trailing_zeros() as usize / 8) / N;
        }
    }
    (blocks.len() * BLOCK + rest.iter().take_while(|&&byte| byte == 0).count()) / N
}
