//! An image stretched smoothly over the canvas.
//!
//! tiny-skia reads sixteen pixels in floating point for each one that it paints. Here each row of the image is
//! stretched once, and a row of the canvas is a blend of four of those, in 16-bit numbers that vectorise.

use crate::preview::drawing::Pixels;

/// Weights are in units of 2⁻¹⁴, and the channels of a stretched row in units of 2⁻⁶.
const ONE: i32 = 1 << 14;

/// The four pixels along one axis that a pixel of the canvas is made of.
#[derive(Clone, Copy)]
struct Taps {
    places: [usize; 4],
    weights: [i16; 4],
}

impl Taps {
    /// For the pixel `at` of the `length` over which `pixels` are stretched. Those at the ends are repeated.
    fn new(at: usize, length: usize, pixels: u32) -> Self {
        let place = (at as f64 + 0.5) * f64::from(pixels) / length as f64 - 0.5;
        let (before, share) = (place.floor(), place - place.floor());
        // Mitchell's cubic where the image grows. Where it does not, that would only blur it.
        let near = |t: f64| (((21.0 * t - 36.0) * t) * t + 16.0) / 18.0;
        let far = |t: f64| t * t * (7.0 * t - 6.0) / 18.0;
        let weights = match length > pixels as usize {
            true => [far(1.0 - share), near(share), near(1.0 - share), far(share)],
            false => [0.0, 1.0 - share, share, 0.0],
        };
        let mut weights = weights.map(|weight| (weight * f64::from(ONE)).round() as i16);
        weights[1] += ONE as i16 - weights.iter().sum::<i16>();
        let places = [-1.0, 0.0, 1.0, 2.0].map(|step| ((before + step) as usize).min(pixels as usize - 1));
        Self { places, weights }
    }
}

/// Paints the image over `rows`, which are opaque and `size` pixels in all.
pub(super) fn stretch<'a>(image: &Pixels, size: [usize; 2], rows: impl Iterator<Item = &'a mut [[u8; 4]]>) {
    let columns = Vec::from_iter((0..size[0]).map(|x| Taps::new(x, size[0], image.size[0])));
    let width = image.size[0] as usize;
    // Four rows in a row never share a remainder, so that is their place here.
    let mut held: [Option<Row>; 4] = Default::default();
    let mut blend = vec![0; 4 * size[0]];
    for (y, canvas) in rows.enumerate() {
        let Taps { places, weights } = Taps::new(y, size[1], image.size[1]);
        for y in places {
            if held[y % 4].as_ref().is_none_or(|row| row.y != y) {
                held[y % 4] = Some(Row::new(y, &image.rgba[y * width..][..width], &columns));
            }
        }
        let [Some(a), Some(b), Some(c), Some(d)] = places.map(|y| held[y % 4].as_ref()) else { continue };
        let channels = [a, b, c, d].map(|row| row.channels.as_flattened());
        if [a, b, c, d].iter().all(|row| row.is_opaque) {
            mix(channels, weights, canvas.as_flattened_mut());
        } else {
            mix(channels, weights, &mut blend);
            cover(canvas, blend.as_chunks().0);
        }
    }
}

/// A row of the image at the canvas's width, premultiplied.
struct Row {
    y: usize,
    channels: Vec<[i16; 4]>,
    is_opaque: bool,
}

impl Row {
    fn new(y: usize, pixels: &[[u8; 4]], columns: &[Taps]) -> Self {
        let premultiplied = Vec::from_iter(pixels.iter().map(|pixel| {
            let [red, green, blue, alpha] = pixel.map(i32::from);
            [red, green, blue, 255].map(|channel| (channel * alpha * 64 / 255) as i16)
        }));
        let blend = |taps: &Taps| {
            let mut sums = [0; 4];
            for (place, weight) in taps.places.into_iter().zip(taps.weights) {
                for (sum, channel) in sums.iter_mut().zip(premultiplied[place]) {
                    *sum += i32::from(channel) * i32::from(weight);
                }
            }
            sums.map(|sum| (sum >> 14) as i16)
        };
        let is_opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        Self { y, channels: columns.iter().map(blend).collect(), is_opaque }
    }
}

fn mix(rows: [&[i16]; 4], weights: [i16; 4], out: &mut [u8]) {
    // With a weight for each channel, the compiler multiplies in 16 bits. With one for all, it takes 32.
    const CHUNK: usize = 512;
    let weights = weights.map(|weight| [weight; CHUNK]);
    for (chunk, out) in out.chunks_mut(CHUNK).enumerate() {
        let rows = rows.map(|row| &row[chunk * CHUNK..][..out.len()]);
        for (at, out) in out.iter_mut().enumerate() {
            let part = |tap: usize| ((i32::from(rows[tap][at]) * i32::from(weights[tap][at])) >> 16) as i16;
            // The sum is in sixteenths. Eight round it, and two more make up for what the parts cut off.
            *out = ((part(0) + part(1) + part(2) + part(3) + 10) >> 4).clamp(0, 255) as u8;
        }
    }
}

/// Lays premultiplied pixels over opaque ones, two channels at a time.
fn cover(canvas: &mut [[u8; 4]], over: &[[u8; 4]]) {
    const PAIR: u32 = 0x00ff_00ff;
    for (below, over) in canvas.iter_mut().zip(over) {
        let [under, over] = [*below, *over].map(u32::from_le_bytes);
        let rest = 255 - (over >> 24);
        let pair = |shift: u32| {
            let faded = (under >> shift & PAIR) * rest + 0x0080_0080;
            let sum = ((faded + (faded >> 8 & PAIR)) >> 8 & PAIR) + (over >> shift & PAIR);
            // The cubic overshoots, so a sum may pass 255.
            ((sum | ((sum >> 8 & PAIR) * 255)) & PAIR) << shift
        };
        *below = (pair(0) | pair(8)).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use tiny_skia::{ColorU8, FilterQuality, Pixmap, PixmapPaint, Transform};

    use super::*;

    #[test]
    fn it_paints_what_tiny_skia_paints() {
        for is_opaque in [true, false] {
            let pixel = |at: u32| {
                let [red, green, blue, alpha] = at.wrapping_mul(2_654_435_761).to_le_bytes();
                [red, green, blue, if is_opaque { 255 } else { alpha }]
            };
            let image = Pixels { size: [7, 5], rgba: (0..35).map(pixel).collect() };
            let mut small = Pixmap::new(7, 5).unwrap();
            for (place, &[red, green, blue, alpha]) in small.pixels_mut().iter_mut().zip(&image.rgba) {
                *place = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            }
            let mut theirs = Pixmap::new(63, 40).unwrap();
            theirs.fill(tiny_skia::Color::from_rgba8(250, 90, 10, 255));
            let mut ours = theirs.data().to_vec();
            let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..Default::default() };
            theirs.draw_pixmap(0, 0, small.as_ref(), &paint, Transform::from_scale(9.0, 8.0), None);
            stretch(&image, [63, 40], ours.as_chunks_mut().0.chunks_mut(63));
            let worst = ours.iter().zip(theirs.data()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(if is_opaque { 1 } else { 6 }), "{worst:?}");
            assert!(ours.chunks(4).all(|pixel| pixel[3] == 255));
        }
    }
}
