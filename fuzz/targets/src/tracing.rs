//! The tracer.

use mapwright_testkit::slow_tracer;
use mapwright_trace::{Color, Image, Layout, Limits, Options, Trace, lint};

use crate::checksums;

/// Six listed colours, the background, near misses of the first two, and nothing.
const PAINTS: [[u8; 4]; 10] = [
    [200, 0, 0, 255],
    [0, 200, 0, 255],
    [0, 0, 200, 255],
    [200, 200, 0, 255],
    [0, 200, 200, 255],
    [200, 0, 200, 128],
    [255, 255, 255, 255],
    [190, 10, 0, 255],
    [100, 100, 0, 255],
    [200, 0, 0, 127],
];
const LISTED: usize = 6;

/// A PNG or BMP, through to polygons and the lint.
pub fn trace(input: &[u8]) {
    let (file, limits) = (checksums::correct_png(input), Limits::default());
    let mut options = if input.len() % 4 < 2 { Options::default() } else { Options::coilbox() };
    options.wrap_x = input.len() % 2 == 1;
    let Ok(image) = Image::parse(&file, &limits) else { return };
    if let Some(decoded) = decoded_by_png_crate(&file, &limits) {
        assert!(image == decoded);
    }
    let Ok(trace) = Trace::new(&image, &options, &limits) else { return };
    assert_eq!(
        Trace::read(std::io::Cursor::new(&file), &options, &limits).map(json).ok(),
        Some(json(&trace))
    );
    trace.polygons(1.5);
    let _ = lint(&image, "provinces.png", &[], &options.with_colors(image.flat_colors()), &limits);
}

/// The pixels of a plain PNG, whose filters the tracer undoes by itself.
fn decoded_by_png_crate(file: &[u8], limits: &Limits) -> Option<Image> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().ok()?;
    let info = reader.info();
    let (width, extras) =
        (info.width, [info.trns.is_some(), info.exif_metadata.is_some(), info.animation_control.is_some()]);
    let layout = match reader.output_color_type() {
        _ if extras.contains(&true) => return None,
        (png::ColorType::Rgb, png::BitDepth::Eight) => Layout::Rgb,
        (png::ColorType::Rgba, png::BitDepth::Eight) => Layout::Rgba,
        _ => return None,
    };
    let mut pixels = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut pixels).ok()?;
    Image::from_pixels(&pixels, width, layout, limits).ok()
}

/// The tracer on runs must give what the one on pixels gives.
pub fn fast_and_slow(input: &[u8]) {
    if let Some(drawing) = Drawing::new(input) {
        slow_tracer::assert_agrees(drawing.width as u32, &drawing.pixels, &drawing.options);
    }
}

/// One thread must give what many give. The drawing is tiled, since a small image gets no threads.
pub fn one_thread_and_many(input: &[u8]) {
    const SIDE: usize = 256;
    let Some(Drawing { width, pixels, mut options }) = Drawing::new(input) else { return };
    let rows = pixels.chunks(width).cycle().take(SIDE);
    let tiled: Vec<[u8; 4]> = rows.flat_map(|row| row.iter().copied().cycle().take(SIDE)).collect();
    let limits = Limits::default();
    let image = Image::from_pixels(tiled.as_flattened(), SIDE as u32, Layout::Rgba, &limits).unwrap();
    options.wrap_x = width % 2 == 1;
    let [one, many] = [true, false].map(|single_thread| {
        options.single_thread = single_thread;
        Trace::new(&image, &options, &limits).unwrap()
    });
    assert_eq!(one.provinces(), many.provinces());
    assert_eq!(one.borders(), many.borders());
    assert_eq!(one.unlisted(), many.unlisted());
    assert_eq!(one.absorbed_specks(), many.absorbed_specks());
}

fn json(trace: impl std::borrow::Borrow<Trace>) -> Vec<u8> {
    let mut out = Vec::new();
    trace.borrow().write_json(&mut out).unwrap();
    out
}

/// An image that any bytes spell: a width, the options, then a byte for each stroke.
struct Drawing {
    width: usize,
    pixels: Vec<[u8; 4]>,
    options: Options,
}

impl Drawing {
    const MOST_PIXELS: usize = 1024;

    fn new(input: &[u8]) -> Option<Self> {
        let (&[width, choices], strokes) = input.split_first_chunk()?;
        let width = usize::from(width % 48) + 1;
        let mut pixels: Vec<[u8; 4]> = Vec::new();
        for stroke in strokes.iter().take(Self::MOST_PIXELS) {
            for _ in 0..=stroke >> 5 {
                // A number past the paints repeats the row above, which makes areas rather than noise.
                let above = pixels.len().checked_sub(width).map_or(PAINTS[0], |index| pixels[index]);
                pixels.push(PAINTS.get(usize::from(stroke % 16)).copied().unwrap_or(above));
            }
        }
        pixels.truncate(pixels.len().min(Self::MOST_PIXELS) / width * width);

        let color = |&[red, green, blue, _]: &[u8; 4]| Color::new(red, green, blue);
        let mut options = Options::default();
        options.colors = (choices & 1 == 0).then(|| PAINTS[..LISTED].iter().map(color).collect());
        options.background = (choices & 2 == 0).then(|| color(&PAINTS[LISTED]));
        options.edge_softness = [2, 0, 1, 3][usize::from(choices >> 2 & 3)];
        options.speck_size = [8, 0, 1, 30][usize::from(choices >> 4 & 3)];
        (!pixels.is_empty()).then_some(Self { width, pixels, options })
    }
}
