use std::fmt;

use super::{Cell, CellFlags, Regions};
use crate::cursor::{Cursor, floats};
use crate::error::Fault;
use crate::{Error, Limits, TagHash};

/// 900 nodes, each with a distance to every node and a position. The game skips them.
const HINT_TABLE_SIZE: usize = 900 * (900 * 4 + 4);

/// An `.aimesh_ngrid` file: where units can walk and see, and the height of the ground.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct NavGrid<'a> {
    /// 2, 3, 5, 6 or 7.
    pub version: u8,
    /// The header's flags, from version 3. 2 marks a grid that has exposed cells.
    pub flags: u16,
    /// The least corner in the world.
    pub min: [f32; 3],
    /// The greatest corner. The cells may reach past it.
    pub max: [f32; 3],
    /// The side of a cell.
    pub cell_size: f32,
    /// The number of cells along X.
    pub width: u32,
    /// The number of cells along Z.
    pub height: u32,
    /// The ground.
    pub heights: Heights<'a>,
    /// The number of bytes after the end of its content. A well-written file has none.
    pub trailing_bytes: usize,
    cells: Cells<'a>,
    tag_groups: &'a [[u8; 132]],
}

/// The arrays that describe cells. Each version has some, and the others are empty.
#[derive(Clone, Copy, Default)]
struct Cells<'a> {
    old: &'a [[u8; 56]],
    new: &'a [[u8; 48]],
    flags: &'a [[u8; 2]],
    short_regions: &'a [[u8; 2]],
    regions: &'a [[u8; 4]],
}

/// The height of the ground, sampled on a finer grid than the cells.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Heights<'a> {
    /// The number of samples along X and along Z.
    pub count: [u32; 2],
    /// The distance between samples along X and along Z. The first lies at the grid's least corner.
    pub spacing: [f32; 2],
    samples: &'a [[u8; 4]],
}

/// One way to divide the map into regions, such as by lane or by music.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TagGroup {
    /// Its name, or 0 for an unused group.
    pub name: TagHash,
    /// The names of its regions.
    pub tags: [TagHash; 16],
}

impl<'a> NavGrid<'a> {
    /// Opens a file without touching its cells. None of today's limits concerns this format.
    pub fn parse(bytes: &'a [u8], _limits: &Limits) -> Result<Self, Error> {
        const HEADER: &str = "the header of a navigation grid";
        let cursor = &mut Cursor::new(bytes);
        let version = cursor.u8(HEADER)?;
        let groups = match version {
            2 | 3 => 0,
            5 | 6 => 4,
            7 => 8,
            _ => return Err(Error::version(0, "navigation grid", version.into(), "2, 3 and 5 to 7")),
        };
        let flags = if version >= 3 { cursor.u16(HEADER)? } else { 0 };
        let (min, max, cell_size) = (cursor.floats(HEADER)?, cursor.floats(HEADER)?, cursor.f32(HEADER)?);
        let (width, height) = (cursor.u32(HEADER)?, cursor.u32(HEADER)?);
        let cells = Cells::read(cursor, version, u64::from(width) * u64::from(height))?;
        let tag_groups = cursor.records(groups, "the region tags")?;
        let heights = Heights::read(cursor)?;
        cursor.bytes(HINT_TABLE_SIZE, "the table of path hints")?;
        let trailing_bytes = cursor.rest().len();
        Ok(Self {
            version,
            flags,
            min,
            max,
            cell_size,
            width,
            height,
            heights,
            trailing_bytes,
            cells,
            tag_groups,
        })
    }

    /// Every cell, row by row with x fastest.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<'a> {
        let (cells, version) = (self.cells, self.version);
        (0..cells.len()).map(move |number| cells.get(number, version))
    }

    /// The cell in column `x` of row `z`.
    pub fn cell(&self, x: u32, z: u32) -> Option<Cell> {
        let number = number([x, z], [self.width, self.height]).filter(|number| *number < self.cells.len())?;
        Some(self.cells.get(number, self.version))
    }

    /// The column and row of the cell at a world X and Z, if that is on the grid.
    pub fn locate(&self, x: f32, z: f32) -> Option<[u32; 2]> {
        let along = |distance: f32, count: u32| {
            let cells = distance / self.cell_size;
            (cells >= 0.0 && (cells as u32) < count).then_some(cells as u32)
        };
        Some([along(x - self.min[0], self.width)?, along(z - self.min[2], self.height)?])
    }

    /// The height of the ground at a world X and Z, blended from the four samples around it.
    pub fn ground_height(&self, x: f32, z: f32) -> Option<f32> {
        let along = |axis: usize, distance: f32| {
            let (steps, last) =
                (distance / self.heights.spacing[axis], self.heights.count[axis].checked_sub(1)?);
            let before = (steps as u32).min(last);
            (0.0..=last as f32).contains(&steps).then_some((before, last.min(before + 1), steps.fract()))
        };
        let ((left, right, across), (near, far, up)) =
            (along(0, x - self.min[0])?, along(1, z - self.min[2])?);
        let blend = |from: f32, to: f32, share: f32| from + (to - from) * share;
        let row = |z| Some(blend(self.heights.get(left, z)?, self.heights.get(right, z)?, across));
        Some(blend(row(near)?, row(far)?, up))
    }

    /// The tag groups in the order that [`Regions`] counts them: 4 from version 5, and 8 in version 7.
    pub fn tag_groups(&self) -> impl ExactSizeIterator<Item = TagGroup> + Clone + use<'a> {
        self.tag_groups.iter().map(|group| {
            let word = |index: usize| TagHash(u32::from_le_bytes(group.as_chunks().0[index]));
            TagGroup { name: word(0), tags: std::array::from_fn(|tag| word(1 + 2 * tag)) }
        })
    }
}

impl<'a> Cells<'a> {
    fn read(cursor: &mut Cursor<'a>, version: u8, count: u64) -> Result<Self, Fault> {
        let when = |present: bool| if present { count } else { 0 };
        Ok(Self {
            old: cursor.records(when(version <= 5), "the cells")?,
            new: cursor.records(when(version >= 6), "the cells")?,
            flags: cursor.records(when(version >= 6), "the cells' flags")?,
            short_regions: cursor.records(when(matches!(version, 5 | 6)), "the cells' regions")?,
            regions: cursor.records(when(version == 7), "the cells' regions")?,
        })
    }

    fn len(&self) -> usize {
        self.old.len() + self.new.len()
    }

    fn get(&self, number: usize, version: u8) -> Cell {
        let ([height], flags) = match self.old.get(number) {
            // The earliest cells keep their flags in one byte. Only the zeros at their end give them away.
            Some(cell @ [.., flags, _, _, _, _, 0, 0]) if version == 2 => (floats(cell), (*flags).into()),
            Some(cell @ [.., low, high, _, _, _, _]) => (floats(cell), u16::from_le_bytes([*low, *high])),
            None => (floats(&self.new[number]), u16::from_le_bytes(self.flags[number])),
        };
        let short = self.short_regions.get(number).map_or(0, |word| u16::from_le_bytes(*word));
        let regions = self.regions.get(number).map_or(short.into(), |word| u32::from_le_bytes(*word));
        Cell { height, flags: CellFlags(flags), regions: Regions(regions) }
    }
}

impl<'a> Heights<'a> {
    fn read(cursor: &mut Cursor<'a>) -> Result<Self, Fault> {
        const READING: &str = "the height samples";
        let (count, spacing) = ([cursor.u32(READING)?, cursor.u32(READING)?], cursor.floats(READING)?);
        Ok(Self {
            count,
            spacing,
            samples: cursor.records(u64::from(count[0]) * u64::from(count[1]), READING)?,
        })
    }

    /// The sample in column `x` of row `z`.
    pub fn get(&self, x: u32, z: u32) -> Option<f32> {
        self.samples.get(number([x, z], self.count)?).copied().map(f32::from_le_bytes)
    }

    /// Every sample, row by row with x fastest.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = f32> + Clone + use<'a> {
        self.samples.iter().copied().map(f32::from_le_bytes)
    }
}

/// The place of a column and row in a table of that size, stored row by row.
pub(super) fn number([x, z]: [u32; 2], [width, height]: [u32; 2]) -> Option<usize> {
    let number = u64::from(z) * u64::from(width) + u64::from(x);
    number.try_into().ok().filter(|_| x < width && z < height)
}

impl fmt::Debug for NavGrid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { version, width, height, .. } = self;
        f.debug_struct("NavGrid")
            .field("version", version)
            .field("size", &[width, height])
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for Heights<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Heights")
            .field("count", &self.count)
            .field("spacing", &self.spacing)
            .finish_non_exhaustive()
    }
}
