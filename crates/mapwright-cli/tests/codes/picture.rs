//! Images drawn with letters.

/// Rows of letters, with a space between two rows.
pub(crate) struct Picture(Vec<Vec<char>>);

impl Picture {
    /// Each letter is a square of `side` pixels.
    pub(crate) fn new(letters: &str, side: usize) -> Self {
        let widen = |row: &str| row.chars().flat_map(|letter| vec![letter; side]).collect();
        Self(letters.split(' ').flat_map(|row| vec![widen(row); side]).collect())
    }

    /// Paints single pixels, from `x`, `y` on.
    pub(crate) fn with(mut self, x: usize, y: usize, letters: &str) -> Self {
        for (row, new) in self.0[y..].iter_mut().zip(Self::new(letters, 1).0) {
            row[x..x + new.len()].copy_from_slice(&new);
        }
        self
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        self.png_with(|_| {})
    }

    pub(crate) fn png_with(&self, more: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>)) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.0[0].len() as u32, self.0.len() as u32);
        encoder.set_color(png::ColorType::Rgba);
        more(&mut encoder);
        let samples: Vec<u8> = self.0.concat().into_iter().flat_map(rgba).collect();
        encoder.write_header().unwrap().write_image_data(&samples).unwrap();
        bytes
    }
}

fn rgba(letter: char) -> [u8; 4] {
    let color: u32 = match letter {
        'A' => 0xc80000,
        'B' => 0x00c800,
        'C' => 0xc8c800,
        'D' => 0x640000,
        'd' => 0x650000, // one step from D
        'm' => 0x646400, // halfway between A and B
        'X' => 0x0000ff,
        '-' => 0x808080,
        '.' => return [0; 4],
        _ => panic!("{letter} has no colour"),
    };
    (color << 8 | 0xff).to_be_bytes()
}
