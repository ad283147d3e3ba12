//! Seeing provinces in a drawing.

use image::imageops::{FilterType, resize};
use image::{Rgba, RgbaImage};
use mapwright_trace::art::{Art, Options, Unit};
use mapwright_trace::{Color, Error, Image, Layout, Limits};

const FILTERS: [FilterType; 4] =
    [FilterType::Nearest, FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3];

/// Outlined boxes, resized. The result has the drawing's size and exactly the colours that it lists.
pub fn art(input: &[u8]) {
    let Some((&[size, style, choices], strokes)) = input.split_first_chunk() else { return };
    let paint = |byte: u8| match byte % 32 {
        0 => [0; 4],
        1 => [0, 0, 0, 255],
        2 => [255; 4],
        _ => [byte.wrapping_mul(67), byte.wrapping_mul(151), byte, 255],
    };
    let (width, height, line) =
        (1 + u32::from(size % 16) * 6, 1 + u32::from(size / 16) * 6, u32::from(style % 4));
    let mut drawing = RgbaImage::from_pixel(width, height, Rgba(paint(choices >> 5)));
    for &[x, y, across, down, color] in strokes.as_chunks().0.iter().take(60) {
        let (left, top) = (u32::from(x) % width, u32::from(y) % height);
        let (right, bottom) = (left + u32::from(across % 48), top + u32::from(down % 48));
        for (x, y) in (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y))) {
            let is_line = (x - left).min(y - top).min(right - x).min(bottom - y) < line;
            if let Some(pixel) = drawing.get_pixel_mut_checked(x, y) {
                pixel.0 = paint(if is_line { style >> 6 } else { color });
            }
        }
    }
    let scale = |side: u32| (side * [4, 3, 6, 12][usize::from(style >> 2) % 4]).div_ceil(4);
    let drawing = resize(&drawing, scale(width), scale(height), FILTERS[usize::from(style >> 4) % 4]);

    let some = || {
        strokes
            .iter()
            .take(6)
            .map(|&byte| paint(byte))
            .map(|[r, g, b, _]| Color::new(r, g, b))
            .collect::<Vec<_>>()
    };
    let mut options = Options::default();
    match choices % 16 {
        1 => options.colors = Some(some()),
        2 => options.lines = Some(some()),
        3 => options.background = Some(some()),
        4 => options.noise = Some(u32::from(style % 8)),
        5 => options.unit = Some(Unit::Area),
        6 => options.keep = some(),
        _ => {}
    }
    let limits = Limits::default();
    let image = Image::from_pixels(&drawing, drawing.width(), Layout::Rgba, &limits).unwrap();
    match Art::new(&image, &options, &limits) {
        Ok(Art { image: clean, mut colors, .. }) => {
            colors.sort_unstable();
            assert_eq!(
                (clean.width(), clean.height(), clean.colors()),
                (image.width(), image.height(), colors)
            );
        }
        Err(error) => assert!(matches!(error, Error::NotFlat), "{error}"),
    }
}
