//! Province images of any size: ones that resemble real maps, and ones that are hard on a tracer.

mod island;
mod world;

use std::io::Write;

pub use island::{Island, Rgba};
pub use world::World;

/// The maps of the benchmarks, by name. The first three have the size and grain of real maps.
pub fn benchmark_maps() -> Vec<(&'static str, Painting)> {
    let world =
        |width, height, provinces, roughness, sea| World { width, height, provinces, roughness, sea }.paint();
    vec![
        ("continent", world(2480, 1748, 4400, 3.0, 30)),
        ("ragged", world(4096, 2048, 2600, 6.0, 0)),
        ("seas", world(8192, 3616, 16_000, 3.0, 68)),
        ("crowded", world(8192, 4096, 15_000, 5.0, 0)),
        ("noise", Painting::noise(1024, 1024, 4)),
        ("checkerboard", Painting::checkerboard(1024, 1024)),
        ("spiral", Painting::spiral(2048, 4)),
        ("combs", Painting::combs(4096, 256)),
        ("stuck-specks", Painting::stuck_specks(1024, 1020)),
    ]
}

/// Gives the colour at a column and row, and a number of pixels from there on that are sure to have it.
type Brush = Box<dyn Fn(u32, u32) -> ([u8; 3], u32)>;

/// An RGB image that is painted one row at a time, the same on every platform.
pub struct Painting {
    width: u32,
    height: u32,
    brush: Brush,
}

impl Painting {
    /// Paints each pixel by its column and row.
    pub fn new(width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 3] + 'static) -> Self {
        Self { width, height, brush: Box::new(move |x, y| (paint(x, y), 1)) }
    }

    /// Every pixel in one of that many colours, at random.
    pub fn noise(width: u32, height: u32, colors: u32) -> Self {
        Self::new(width, height, move |x, y| color(hash(x, y) % colors))
    }

    /// Two colours in squares of one pixel.
    pub fn checkerboard(width: u32, height: u32) -> Self {
        Self::new(width, height, |x, y| color((x + y) % 2))
    }

    /// Two provinces wound around each other, each arm `arm` pixels wide.
    pub fn spiral(side: u32, arm: u32) -> Self {
        Self::new(side, side, move |x, y| {
            // Half circles around two centres an arm apart.
            let (arm, middle) = (i64::from(arm), i64::from(side / 2));
            let below = i64::from(y) >= middle;
            let (x, y) = (i64::from(x) - middle - if below { arm } else { 0 }, i64::from(y) - middle);
            color((((x * x + y * y).isqrt() / arm + i64::from(below)) % 2) as u32)
        })
    }

    /// Bands of two provinces whose teeth, one pixel wide, interlock.
    pub fn combs(width: u32, height: u32) -> Self {
        Self::new(width, height, |x, y| color((y + x % 2 * 4) / 8))
    }

    /// Rows of specks that swap owners for ever.
    pub fn stuck_specks(width: u32, height: u32) -> Self {
        // Two bars lie against each other, with a different province along every two pixels of their edge.
        const KNOT: [&[u8; 8]; 6] =
            [b"22223333", b"22223333", b"66000077", b"66111177", b"44445555", b"44445555"];
        Self::new(width, height, move |x, y| match KNOT[y as usize % 6][x as usize % 8] - b'0' {
            bar @ (0 | 1) => color(bar.into()),
            around => color(u32::from(around) + 8 * (y / 6 * width + x / 8)),
        })
    }

    /// Pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The rows from the top, three bytes to a pixel.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Vec<u8>> {
        (0..self.height).map(|y| {
            let mut row = Vec::with_capacity(self.width as usize);
            while row.len() < self.width as usize {
                let (color, pixels) = (self.brush)(row.len() as u32, y);
                row.resize((row.len() + pixels as usize).min(self.width as usize), color);
            }
            row.into_flattened()
        })
    }

    /// A PNG file, filtered and compressed as an image editor would.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().expect("a painting has pixels");
        let mut stream = writer.stream_writer().expect("the header is written");
        self.rows().for_each(|row| stream.write_all(&row).expect("the row has the image's width"));
        stream.finish().expect("every row is written");
        writer.finish().expect("memory takes any write");
        file
    }
}

/// A different colour for each number below 2²⁴.
fn color(number: u32) -> [u8; 3] {
    let [_, rgb @ ..] = (number + 1).wrapping_mul(0x9e_3779).to_be_bytes();
    rgb
}

fn hash(x: u32, y: u32) -> u32 {
    let mut mixed = (u64::from(x) << 32 | u64::from(y)).wrapping_add(1);
    for _ in 0..2 {
        mixed = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^= mixed >> 29;
    }
    (mixed >> 16) as u32
}
