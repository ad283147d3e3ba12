//! Undoing the filters of a PNG on runs, without ever spelling out its pixels.
//!
//! A filter stores how each pixel differs from a prediction, and in flat paint nearly every difference is
//! zero. A general decoder still predicts pixel after pixel, and spends three quarters of its time on that.

use crate::Error;
use crate::grid::Run;
use crate::image::rows::common_prefix;

/// Bytes that are tested for zero at once.
const BLOCK: usize = 16;

/// A row as it is stored. Its values are a byte each of alpha, red, green and blue, from the highest.
#[derive(Default)]
pub(super) struct Line {
    filter: u8,
    differences: Vec<Run>,
}

impl Line {
    /// Reads pixels of `N` bytes each.
    pub(super) fn read<const N: usize>(&mut self, filter: u8, bytes: &[u8]) {
        self.filter = filter;
        self.differences.clear();
        let (pixels, _) = bytes.as_chunks::<N>();
        let mut x = 0;
        loop {
            x += zeros(&bytes[x * N..]) / N;
            let start = x as u32;
            let Some(pixel) = pixels.get(x) else {
                return self.differences.push(Run { end: start, value: 0 });
            };
            x += 1;
            if pixels.get(x) == Some(pixel) {
                x += common_prefix(&bytes[(x - 1) * N..], &bytes[x * N..]) / N;
            }
            let value =
                u32::from_be_bytes([pixel.get(3).copied().unwrap_or(0), pixel[0], pixel[1], pixel[2]]);
            self.differences.extend([Run { end: start, value: 0 }, Run { end: x as u32, value }]);
        }
    }
}

#[inline(always)]
fn zeros(bytes: &[u8]) -> usize {
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    for (index, &block) in blocks.iter().enumerate() {
        if block != [0; BLOCK] {
            return index * BLOCK + u128::from_le_bytes(block).trailing_zeros() as usize / 8;
        }
    }
    blocks.len() * BLOCK + rest.iter().take_while(|&&byte| byte == 0).count()
}

/// Turns lines into runs of pixels, from the top down.
pub(super) struct Unfilter {
    /// The latest row and the one before, each with room for a run per pixel.
    rows: [Vec<Run>; 2],
}

impl Unfilter {
    pub(super) fn new(width: u32) -> Self {
        Self { rows: [(); 2].map(|()| vec![Run { end: width, value: 0 }; width as usize + 1]) }
    }

    pub(super) fn next_row(&mut self, line: &Line) -> Result<&[Run], Error> {
        self.rows.swap(0, 1);
        let ([row, above], differences) = (&mut self.rows, &line.differences[..]);
        let len = match line.filter {
            0 => undo(differences, above, row, |_, _, _| 0),
            1 => undo(differences, above, row, |left, _, _| left),
            2 => undo(differences, above, row, |_, above, _| above),
            3 => {
                undo(differences, above, row, |left, above, _| by_byte([left, above], |[a, b]| a.midpoint(b)))
            }
            4 => undo(differences, above, row, paeth),
            other => return Err(Error::undecodable(format!("a row has the unknown filter {other}"))),
        };
        Ok(&row[usize::from(row[0].end == 0)..len])
    }
}

/// Fills `row`, and gives the number of its runs, of which the first may be empty.
/// `predict` takes the pixels to the left, above and between those.
#[inline(always)]
fn undo(
    differences: &[Run],
    above: &[Run],
    row: &mut [Run],
    predict: impl Fn(u32, u32, u32) -> u32,
) -> usize {
    let (mut x, mut left, mut corner) = (0, 0, 0);
    let (mut over, mut last) = (usize::from(above[0].end == 0), 0);
    row[0] = Run { end: 0, value: 0 };
    for difference in differences {
        while x < difference.end {
            let up = above[over];
            let pixel = add(predict(left, up.value, corner), difference.value);
            // If the next pixel comes out the same, so do all until the row above or the difference changes.
            let repeats = add(predict(pixel, up.value, up.value), difference.value) == pixel;
            x = if repeats { up.end.min(difference.end) } else { x + 1 };
            last += usize::from(pixel != left);
            row[last] = Run { end: x, value: pixel };
            over += usize::from(x == up.end);
            (left, corner) = (pixel, up.value);
        }
    }
    last + 1
}

/// For each byte, whichever of the three is nearest to `left + above - corner`, the earlier among equals.
#[inline(always)]
fn paeth(left: u32, above: u32, corner: u32) -> u32 {
    if (left == corner) | (above == corner) {
        return left ^ above ^ corner;
    }
    by_byte([left, above, corner], |[left, above, corner]| {
        let [across, down] = [above, left].map(|side| i32::from(side) - i32::from(corner));
        let (to_left, to_above, to_corner) = (across.abs(), down.abs(), (across + down).abs());
        let other = std::hint::select_unpredictable(to_above <= to_corner, above, corner);
        std::hint::select_unpredictable(to_left <= to_above.min(to_corner), left, other)
    })
}

/// Adds byte to byte, with no carry between them.
#[inline(always)]
fn add(a: u32, b: u32) -> u32 {
    const HIGH_BITS: u32 = 0x8080_8080;
    ((a & !HIGH_BITS) + (b & !HIGH_BITS)) ^ ((a ^ b) & HIGH_BITS)
}

#[inline(always)]
fn by_byte<const N: usize>(pixels: [u32; N], combine: impl Fn([u8; N]) -> u8) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| combine(pixels.map(|pixel| pixel.to_le_bytes()[byte]))))
}
