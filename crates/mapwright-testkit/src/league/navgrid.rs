//! Navigation grids and their overlays.

use super::bytes::Bytes;

/// The size of the table of path hints that ends every grid.
pub const HINT_TABLE_SIZE: usize = 3_243_600;

/// An `.aimesh_ngrid` file.
#[derive(Clone, Debug)]
pub struct NavGrid {
    /// 2, 3, 5, 6 or 7.
    pub version: u8,
    /// Whether version 2 cells keep their flags in one byte, as the earliest files do.
    pub early_cells: bool,
    /// The world position of the first cell's corner.
    pub min: [f32; 3],
    /// The side of a cell.
    pub cell_size: f32,
    /// The cells along X.
    pub width: u32,
    /// The cells along Z.
    pub height: u32,
    /// The cells, row by row.
    pub cells: Vec<Cell>,
    /// The name of each of the first tag groups, and the names of its tags.
    pub tag_groups: Vec<(u32, [u32; 16])>,
    /// The ground's height at 2 × width + 1 by 2 × height + 1 points, row by row.
    pub samples: Vec<f32>,
}

/// One cell of a grid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    /// The height at its centre.
    pub height: f32,
    /// 1 is brush and 2 is wall.
    pub flags: u16,
    /// A tag for each group, four bits each.
    pub regions: u32,
}

impl NavGrid {
    /// Flat, open ground at the origin, with cells of 50 units.
    pub fn new(version: u8, width: u32, height: u32) -> Self {
        Self {
            version,
            early_cells: false,
            min: [0.0; 3],
            cell_size: 50.0,
            width,
            height,
            cells: vec![Cell::default(); (width * height) as usize],
            tag_groups: Vec::new(),
            samples: vec![0.0; ((2 * width + 1) * (2 * height + 1)) as usize],
        }
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let ([x, y, z], size) = (self.min, self.cell_size);
        let top = self.samples.iter().copied().fold(y, f32::max);
        let mut out = Bytes::default();
        out.u8(self.version).zeros(if self.version >= 3 { 2 } else { 0 });
        out.floats(&[x, y, z, x + self.width as f32 * size, top, z + self.height as f32 * size, size]);
        out.u32(self.width).u32(self.height);
        for (number, cell) in (0..).zip(&self.cells) {
            self.write_cell(&mut out, number, cell);
        }
        if self.version >= 6 {
            out.each(&self.cells, |out, cell| out.u16(cell.flags));
        }
        let groups = match self.version {
            ..=4 => 0,
            5 | 6 => 4,
            _ => 8,
        };
        out.each(&self.cells, |out, cell| out.raw(&cell.regions.to_le_bytes()[..groups / 2]));
        for group in 0..groups {
            let (name, tags) = self.tag_groups.get(group).copied().unwrap_or_default();
            out.u32(name).each(&tags, |out, tag| out.u32(*tag).u32(0));
        }
        out.u32(2 * self.width + 1).u32(2 * self.height + 1).floats(&[size / 2.0; 2]).floats(&self.samples);
        out.zeros(HINT_TABLE_SIZE);
        out.0
    }

    fn write_cell(&self, out: &mut Bytes, number: u32, cell: &Cell) {
        let (x, z) = ((number % self.width) as u16, (number / self.width) as u16);
        out.floats(&[cell.height]).zeros(if self.version >= 6 { 16 } else { 20 }).u16(x).u16(z).zeros(20);
        let hint_nodes = [1, 0, 2, 0];
        match self.version {
            6.. => out.raw(&hint_nodes),
            2 if self.early_cells => out.u8(0).u8(cell.flags as u8).raw(&hint_nodes).u16(0),
            _ => out.u16(0).u16(cell.flags).raw(&hint_nodes),
        };
    }
}

/// A rectangle of an overlay.
#[derive(Clone, Debug)]
pub struct Rectangle<T> {
    /// The column of its first cell.
    pub x: i32,
    /// The row of its first cell.
    pub z: i32,
    /// The cells in a row, at least 1.
    pub width: u32,
    /// The new words, row by row.
    pub cells: Vec<T>,
}

impl<T> Rectangle<T> {
    fn header(&self) -> [u32; 4] {
        [self.x.cast_unsigned(), self.z.cast_unsigned(), self.width, self.cells.len() as u32 / self.width]
    }
}

/// An `.ngrid_overlay` file. The oldest have no closing byte.
pub fn flag_overlay(rectangles: &[Rectangle<u16>], closing: Option<u8>) -> Vec<u8> {
    let mut out = Bytes::default();
    out.u8(1).u8(rectangles.len() as u8).each(rectangles, |out, rectangle| {
        out.each(&rectangle.header(), |out, word| out.u32(*word))
            .each(&rectangle.cells, |out, flags| out.u16(*flags))
    });
    out.raw(closing.as_slice());
    out.0
}

/// An `.rg_overlay` file.
pub fn region_overlay(rectangles: &[Rectangle<u32>]) -> Vec<u8> {
    let mut out = Bytes::default();
    out.u8(1).u8(rectangles.len() as u8).each(rectangles, |out, rectangle| {
        out.each(&rectangle.header(), |out, word| out.u16(*word as u16))
            .each(&rectangle.cells, |out, word| out.u32(*word))
    });
    out.0
}
