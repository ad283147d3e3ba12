use crate::shrink::Shrinker;

/// Decoded pixels. Its methods may panic if the size is changed to one that is not that of the pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Image {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// Red, green, blue and alpha, row by row from the top.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Whether every pixel has full alpha.
    pub fn is_opaque(&self) -> bool {
        self.pixels.iter().all(|pixel| pixel[3] == 255)
    }

    /// The next smaller level, as if the file had it.
    #[must_use]
    pub fn halved(&self) -> Self {
        let to @ [width, height] = [self.width, self.height].map(|side| (side / 2).max(1));
        let mut shrinker = Shrinker::new([self.width, self.height], to);
        self.pixels.chunks_exact(self.width as usize).for_each(|row| shrinker.take(row));
        Self { width, height, pixels: shrinker.pixels }
    }

    /// The bytes of a PNG file, which has alpha only if a pixel needs it.
    #[cfg(feature = "png")]
    pub fn to_png(&self) -> Vec<u8> {
        let is_opaque = self.is_opaque();
        let without_alpha = || self.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let rgb: Option<Vec<_>> = is_opaque.then(without_alpha);
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(if is_opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(png::Compression::Fast);
        let samples = rgb.as_ref().map_or(self.pixels.as_flattened(), |rgb| rgb.as_flattened());
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(samples));
        written.expect("an image has as many pixels as its size says");
        file
    }
}
