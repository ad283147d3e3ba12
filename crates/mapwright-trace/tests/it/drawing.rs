//! Images drawn as text or at random.

use mapwright_testkit::provinces::Painting;
use mapwright_trace::{Color, Image, Layout, Limits, Options, Trace};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[derive(Clone)]
pub(crate) struct Drawing {
    pub(crate) width: u32,
    pub(crate) letters: Vec<u8>,
}

/// `x` is halfway between `A` and `B`, and `a` is one step off `A`.
pub(crate) fn color(letter: u8) -> Color {
    match letter {
        b'A' => Color::new(200, 40, 40),
        b'a' => Color::new(201, 40, 40),
        b'B' => Color::new(40, 40, 200),
        b'x' => Color::new(120, 40, 120),
        _ => Color::new(letter.wrapping_mul(83), 100 + letter, letter.wrapping_mul(47)),
    }
}

pub(crate) fn listing(letters: &str) -> Options {
    Options::coilbox().with_colors(letters.bytes().map(color))
}

impl Drawing {
    /// Rows are parted by spaces, and a dot is transparent.
    pub(crate) fn new(text: &str) -> Self {
        let rows: Vec<&str> = text.split_whitespace().collect();
        Self { width: rows[0].len() as u32, letters: rows.concat().into_bytes() }
    }

    pub(crate) fn pixels(&self) -> Vec<[u8; 4]> {
        let pixel = |&letter: &u8| {
            let [red, green, blue] = color(letter).rgb();
            [red, green, blue, if letter == b'.' { 127 } else { 128 }]
        };
        self.letters.iter().map(pixel).collect()
    }

    pub(crate) fn image(&self) -> Image {
        Image::from_pixels(self.pixels().as_flattened(), self.width, Layout::Rgba, &Limits::default())
            .unwrap()
    }

    pub(crate) fn trace(&self, options: &Options) -> Trace {
        Trace::new(&self.image(), options, &Limits::default()).unwrap()
    }
}

impl std::fmt::Debug for Drawing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.letters.chunks(self.width as usize).try_for_each(|row| write!(f, "\n{}", row.escape_ascii()))
    }
}

pub(crate) fn image_of(painting: &Painting) -> Image {
    let pixels: Vec<u8> = painting.rows().flatten().collect();
    Image::from_pixels(&pixels, painting.width(), Layout::Rgb, &Limits::default()).unwrap()
}

/// `PROPTEST_CASES` asks for more.
pub(crate) fn seeded(cases: u32) -> Config {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn letter() -> impl Strategy<Value = u8> {
    prop::sample::select(&b"AAABBBCCDE.x"[..])
}

/// Pixels of a few letters at random: nearly all specks, knots and chessboard corners.
pub(crate) fn noise(side: u32) -> impl Strategy<Value = Drawing> {
    (1..=side, 1..=side, prop::collection::vec(letter(), 2..9)).prop_flat_map(|(width, height, letters)| {
        prop::collection::vec(prop::sample::select(letters), (width * height) as usize)
            .prop_map(move |letters| Drawing { width, letters })
    })
}

/// Discs, hoops and slanted lines over one another: long staircases, holes and thin necks.
pub(crate) fn shapes(side: i32) -> impl Strategy<Value = Drawing> {
    let shape = (letter(), 0..3, 0..side, 0..side, 0..side / 2, -9..9i32, 1..4i32);
    (4..=side, 4..=side, letter(), prop::collection::vec(shape, 1..14)).prop_map(
        |(width, height, ground, shapes)| {
            let letter_at = |at: i32| {
                let covering = shapes.iter().find(|&&(_, kind, x, y, size, slope, thickness)| {
                    let (x, y) = (at % width - x, at / width - y);
                    match kind {
                        0 => x * x + y * y <= size * size,
                        1 => (size..size + thickness).contains(&(x * x + y * y).isqrt()),
                        _ => (x * 4 + y * slope).abs() < 3 * thickness && y.abs() <= size,
                    }
                });
                covering.map_or(ground, |shape| shape.0)
            };
            Drawing { width: width as u32, letters: (0..width * height).map(letter_at).collect() }
        },
    )
}
