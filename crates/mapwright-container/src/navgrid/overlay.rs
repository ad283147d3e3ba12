use super::grid::number;
use super::{CellFlags, Regions};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Error, Limits};

const RECTANGLE: &str = "an overlay's rectangle";

/// An `.ngrid_overlay` file: the flags that cells take while a state of the map is on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FlagOverlay<'a> {
    /// Always 1.
    pub version: u8,
    /// The cells that change, in file order.
    pub rectangles: Vec<Rectangle<'a, CellFlags>>,
    /// A last byte of unknown sense, which the oldest files lack.
    pub closing_byte: Option<u8>,
    /// The number of bytes after the end of its content. A well-written file has none.
    pub trailing_bytes: usize,
}

/// An `.rg_overlay` file: the regions that cells take while a state of the map is on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegionOverlay<'a> {
    /// Always 1, which is also taken for an empty file.
    pub version: u8,
    /// The cells that change, in file order.
    pub rectangles: Vec<Rectangle<'a, Regions>>,
    /// The number of bytes after the end of its content. A well-written file has none.
    pub trailing_bytes: usize,
}

/// A block of cells, each with the whole word that replaces its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rectangle<'a, T> {
    /// The column of its first cell in the grid.
    pub x: i32,
    /// The row of its first cell in the grid.
    pub z: i32,
    /// The number of cells along X.
    pub width: u32,
    /// The number of cells along Z.
    pub height: u32,
    words: Cursor<'a>,
    decode: fn(&[u8]) -> T,
}

impl<'a> FlagOverlay<'a> {
    /// Opens a file. None of today's limits concerns this format.
    pub fn parse(bytes: &'a [u8], _limits: &Limits) -> Result<Self, Error> {
        let cursor = &mut Cursor::new(bytes);
        let decode = |word: &[u8]| CellFlags(u16::from_le_bytes([word[0], word[1]]));
        let rectangles = rectangles(cursor, "flag overlay", |cursor| cursor.u32(RECTANGLE), decode)?;
        let closing_byte = cursor.u8("the closing byte").ok();
        Ok(Self { version: 1, rectangles, closing_byte, trailing_bytes: cursor.rest().len() })
    }
}

impl<'a> RegionOverlay<'a> {
    /// Opens a file. An empty one changes nothing. None of today's limits concerns this format.
    pub fn parse(bytes: &'a [u8], _limits: &Limits) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Ok(Self { version: 1, rectangles: Vec::new(), trailing_bytes: 0 });
        }
        let cursor = &mut Cursor::new(bytes);
        let decode = |word: &[u8]| Regions(u32::from_le_bytes([word[0], word[1], word[2], word[3]]));
        let rectangles =
            rectangles(cursor, "region overlay", |cursor| cursor.u16(RECTANGLE).map(u32::from), decode)?;
        Ok(Self { version: 1, rectangles, trailing_bytes: cursor.rest().len() })
    }
}

/// A version, a count and the rectangles, whose words are as large as `T`.
fn rectangles<'a, T>(
    cursor: &mut Cursor<'a>,
    format: &'static str,
    coordinate: fn(&mut Cursor<'a>) -> Result<u32, Fault>,
    decode: fn(&[u8]) -> T,
) -> Result<Vec<Rectangle<'a, T>>, Fault> {
    let version = cursor.u8("the version")?;
    if version != 1 {
        return Err(Error::version(0, format, version.into(), "1").into());
    }
    let count = cursor.u8("the number of rectangles")?;
    let rectangle = |_| {
        let (x, z) = (coordinate(cursor)?.cast_signed(), coordinate(cursor)?.cast_signed());
        let (width, height) = (coordinate(cursor)?, coordinate(cursor)?);
        let size = (width as usize).saturating_mul(height as usize).saturating_mul(size_of::<T>());
        Ok(Rectangle { x, z, width, height, words: cursor.region(size, RECTANGLE)?, decode })
    };
    (0..count).map(rectangle).collect()
}

impl<'a, T> Rectangle<'a, T> {
    /// The new words, row by row with x fastest.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        self.words.rest().chunks_exact(size_of::<T>()).map(self.decode)
    }

    /// The new word of the cell in column `x` and row `z` of the grid, if the rectangle covers it.
    pub fn cell(&self, x: u32, z: u32) -> Option<T> {
        let within = |grid: u32, first: i32| u32::try_from(i64::from(grid) - i64::from(first)).ok();
        let number = number([within(x, self.x)?, within(z, self.z)?], [self.width, self.height])?;
        self.words.rest().chunks_exact(size_of::<T>()).nth(number).map(self.decode)
    }
}
