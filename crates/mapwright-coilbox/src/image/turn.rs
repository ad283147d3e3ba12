//! EXIF orientation, which the game's web view applies to a PNG or JPEG but not to a WebP.

use image::metadata::Orientation;

use super::{PixelSize, Strip};

/// How the stored pixels are to be shown.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Turn {
    /// Whether rows become columns.
    pub(crate) swaps_sides: bool,
    from_right: bool,
    from_bottom: bool,
}

impl Turn {
    pub(super) fn from_exif(exif: Option<&[u8]>) -> Self {
        let value = exif.and_then(Orientation::from_exif_chunk).map_or(1, Orientation::to_exif);
        Self {
            swaps_sides: value >= 5,
            from_right: matches!(value, 2 | 3 | 7 | 8),
            from_bottom: matches!(value, 3 | 4 | 6 | 7),
        }
    }

    pub(super) fn is_none(self) -> bool {
        self == Self::default()
    }

    /// The size as shown from the size as stored, or the other way round.
    pub(super) fn size(self, size: PixelSize) -> PixelSize {
        if self.swaps_sides { PixelSize { width: size.height, height: size.width } } else { size }
    }

    /// Visits the whole rows of the image as shown, from the top. `widen` makes RGBA of a stored pixel.
    pub(super) fn rows<T: Copy>(
        self,
        pixels: &[T],
        stored: PixelSize,
        widen: impl Fn(T) -> [u8; 4],
        mut visit: impl FnMut(Strip<'_>),
    ) {
        let (width, mut row) = (stored.width as usize, Vec::new());
        let (lines_reversed, pixels_reversed) = match self.swaps_sides {
            true => (self.from_right, self.from_bottom),
            false => (self.from_bottom, self.from_right),
        };
        let height = self.size(stored).height;
        for y in 0..height {
            let line = (if lines_reversed { height - 1 - y } else { y }) as usize;
            row.clear();
            match self.swaps_sides {
                true => row.extend(pixels[line..].iter().step_by(width).copied().map(&widen)),
                false => row.extend(pixels[line * width..][..width].iter().copied().map(&widen)),
            }
            if pixels_reversed {
                row.reverse();
            }
            visit(Strip { x: 0, y, stride: 1, pixels: &row });
        }
    }
}
