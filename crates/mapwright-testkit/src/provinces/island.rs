//! An island as an artist would draw it: with ink, a sea and smooth edges.

use super::hash;

/// Red, green, blue and straight alpha.
pub type Rgba = [u8; 4];

/// Provinces in staggered rows, with a sea all around. The same on every platform.
#[derive(Clone, Debug)]
pub struct Island {
    /// Provinces across and down.
    pub provinces: [u32; 2],
    /// Pixels across one province.
    pub cell: u32,
    /// Picks the shapes and the colours.
    pub seed: u32,
    /// Everything outside the provinces.
    pub sea: Rgba,
    /// One colour for all provinces, in place of their own.
    pub paper: Option<Rgba>,
    /// The colour and the width of the lines.
    pub ink: Option<(Rgba, f32)>,
    /// Whether edges are anti-aliased.
    pub smooth: bool,
}

impl Island {
    /// Flat colours with hard edges, on a transparent sea.
    pub fn new(provinces: [u32; 2], cell: u32, seed: u32) -> Self {
        Self { provinces, cell, seed, sea: [0; 4], paper: None, ink: None, smooth: false }
    }

    /// Pixels across and down.
    pub fn size(&self) -> [u32; 2] {
        [(self.provinces[0] + 2) * self.cell + self.cell / 2, (self.provinces[1] + 2) * self.cell]
    }

    /// The colour of the province with that number, counted in reading order.
    pub fn color(&self, number: u32) -> Rgba {
        let steps = [0xd1b5_4a33u32, 0xabc9_8389, 0x8cb9_2ba7];
        let [red, green, blue] =
            steps.map(|step| 60 + ((step.wrapping_mul(number + 1 + 97 * self.seed) >> 24) * 170 / 256) as u8);
        [red, green, blue, 0xff]
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> Vec<Rgba> {
        self.pixels_with(|column, row| {
            let [across, down] = self.provinces.map(|count| 1..=count as i32);
            let number = || (row - 1) as u32 * self.provinces[0] + (column - 1) as u32;
            (across.contains(&column) && down.contains(&row))
                .then(|| self.paper.unwrap_or_else(|| self.color(number())))
        })
    }

    /// As [`pixels`](Self::pixels), with the land that `fill` gives each column and row. Those count from 0 in the sea.
    pub fn pixels_with(&self, fill: impl Fn(i32, i32) -> Option<Rgba>) -> Vec<Rgba> {
        let [width, height] = self.size();
        let line = self.ink.map_or(0.0, |(_, width)| width);
        let sample = |x: f32, y: f32| {
            let ([own, other], away) = self.cells(x, y);
            let (own, other) = (fill(own[0], own[1]), fill(other[0], other[1]));
            match self.ink {
                Some((ink, _)) if 2.0 * away < line && own.or(other).is_some() => (ink, away),
                _ => (own.unwrap_or(self.sea), away),
            }
        };
        let pixel = |x: f32, y: f32| match sample(x + 0.5, y + 0.5) {
            (_, away) if self.smooth && away < line + 1.5 => mean((0..16u8).map(|at| {
                sample(x + (f32::from(at % 4) + 0.5) / 4.0, y + (f32::from(at / 4) + 0.5) / 4.0).0
            })),
            (color, _) => color,
        };
        (0..height).flat_map(|y| (0..width).map(move |x| pixel(x as f32, y as f32))).collect()
    }

    /// A PNG file of some pixels of the island's size.
    pub fn to_png(&self, pixels: &[Rgba]) -> Vec<u8> {
        let (mut file, [width, height]) = (Vec::new(), self.size());
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().expect("an island has pixels");
        writer.write_image_data(pixels.as_flattened()).expect("the pixels have the island's size");
        writer.finish().expect("memory takes any write");
        file
    }

    /// The cell that a point is in, the one beyond its nearest border, and the distance to that in pixels.
    fn cells(&self, x: f32, y: f32) -> ([[i32; 2]; 2], f32) {
        let wave = |at: f32| {
            let phase = (at * 1.3).fract() * 2.0 - 1.0;
            0.14 * phase * (1.0 - phase.abs())
        };
        let (x, y) = (x / self.cell as f32, y / self.cell as f32);
        let (x, y) = (x + wave(y), y + wave(x));
        let near: [([i32; 2], [f32; 2]); 9] = std::array::from_fn(|at| {
            let (column, row) = ((x - 0.25) as i32 + at as i32 % 3 - 1, y as i32 + at as i32 / 3 - 1);
            let bits = hash(column as u32 ^ self.seed << 16, row as u32);
            let shift = |bits: u32| (bits & 0xff) as f32 / 1280.0 + 0.4;
            let stagger = (row & 1) as f32 / 2.0;
            ([column, row], [column as f32 + stagger + shift(bits) - x, row as f32 + shift(bits >> 8) - y])
        });
        let square = |[across, down]: [f32; 2]| across * across + down * down;
        let (own, to) =
            near.into_iter().fold(near[0], |best, it| if square(it.1) < square(best.1) { it } else { best });
        let borders = near.into_iter().filter(|&(cell, _)| cell != own).map(|(cell, other)| {
            (cell, (square(other) - square(to)) / (2.0 * square([other[0] - to[0], other[1] - to[1]]).sqrt()))
        });
        let (other, away) = borders.fold((own, f32::MAX), |best, it| if it.1 < best.1 { it } else { best });
        ([own, other], away * self.cell as f32)
    }
}

fn mean(samples: impl Iterator<Item = Rgba> + Clone) -> Rgba {
    let alpha: u32 = samples.clone().map(|it| u32::from(it[3])).sum();
    let sum =
        |channel: usize| samples.clone().map(|it| u32::from(it[channel]) * u32::from(it[3])).sum::<u32>();
    let [red, green, blue] = [0, 1, 2].map(|channel| ((sum(channel) + alpha / 2) / alpha.max(1)) as u8);
    [red, green, blue, (alpha / samples.count() as u32) as u8]
}
