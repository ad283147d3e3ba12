//! The level seen from above, in square tiles.
//!
//! A plain tile has no wall or ledge near it, and is one column. A detailed tile has a column for each of its cells.

use std::array::from_fn;

use crate::Patch;
use crate::mesh::Extent;

/// Along x and z.
pub(crate) type Cell = [i32; 2];

/// Cells from the origin to the farthest tile, so that the products of coordinates fit 64 bits.
pub(crate) const FARTHEST: i32 = 1 << 18;
/// The four sides. The opposite of each is two further on.
pub(crate) const SIDES: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// The sides, each followed by the corner before the next.
pub(crate) const COMPASS: [Cell; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
const PLAIN: u32 = u32::MAX;

#[inline]
pub(crate) fn ahead(cell: Cell, way: Cell, cells: i32) -> Cell {
    [cell[0] + way[0] * cells, cell[1] + way[1] * cells]
}

/// The first and the last cell of the rectangle around two.
#[inline]
pub(crate) fn union(a: [Cell; 2], b: [Cell; 2]) -> [Cell; 2] {
    [[a[0][0].min(b[0][0]), a[0][1].min(b[0][1])], [a[1][0].max(b[1][0]), a[1][1].max(b[1][1])]]
}

/// Columns are numbered with one for every tile first, then the cells of each detailed tile in turn.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// Where the cell 0, 0 starts.
    pub origin: [f64; 2],
    /// Metres along a cell.
    pub cell: f64,
    /// A tile is two to this power of cells wide.
    pub shift: u32,
    /// And a column of a detailed tile is two to this power.
    pub grain: u32,
    /// The first and the last tile.
    pub span: [Cell; 2],
    /// For each tile, its place among the detailed ones.
    slots: Vec<u32>,
    /// The first cell of each detailed tile.
    pub detailed: Vec<Cell>,
}

impl Grid {
    /// Plain tiles over `extent` and a tile beyond, unless those are more than `most`.
    pub(crate) fn over([min, max]: Extent, cell: f64, shift: u32, most: u64) -> Option<Self> {
        let tile = cell * f64::from(1 << shift);
        let origin = from_fn(|i| (min[i].midpoint(max[i]) / tile).round() * tile);
        let end = |point: [f64; 2], more: f64| from_fn(|i| ((point[i] - origin[i]) / tile).floor() + more);
        let ends: Extent = [end(min, -1.0), end(max, 1.0)];
        let is_near = ends.as_flattened().iter().all(|tile| tile.abs() <= f64::from(FARTHEST >> shift));
        let tiles = (ends[1][0] - ends[0][0] + 1.0) * (ends[1][1] - ends[0][1] + 1.0);
        (is_near && tiles <= most.clamp(16, 1 << 28) as f64).then(|| {
            let (slots, detailed) = Default::default();
            Self { origin, cell, shift, grain: 0, span: [[0; 2]; 2], slots, detailed }
                .spanning(ends.map(|end| end.map(|at| at as i32)), 0)
        })
    }

    /// Plain tiles with the same cells, from one tile to another.
    pub(crate) fn spanning(&self, span @ [first, last]: [Cell; 2], grain: u32) -> Self {
        let slots = vec![PLAIN; (last[0] - first[0] + 1) as usize * (last[1] - first[1] + 1) as usize];
        Self { grain, span, slots, detailed: Vec::new(), ..*self }
    }

    /// Gives these tiles a column for each cell.
    pub(crate) fn refine(&mut self, tiles: impl Iterator<Item = usize>) {
        for tile in tiles {
            self.slots[tile] = self.detailed.len() as u32;
            self.detailed.push(self.corner(tile as u32));
        }
    }

    pub(crate) fn tiles(&self) -> usize {
        self.slots.len()
    }

    /// Cells along a tile.
    #[inline]
    pub(crate) fn side(&self) -> i32 {
        1 << self.shift
    }

    /// A detailed tile is two to this power of columns wide.
    #[inline]
    pub(crate) fn split(&self) -> u32 {
        self.shift - self.grain
    }

    pub(crate) fn columns(&self) -> u32 {
        (self.tiles() + (self.detailed.len() << (2 * self.split()))) as u32
    }

    #[inline]
    fn width(&self) -> u32 {
        (self.span[1][0] - self.span[0][0] + 1) as u32
    }

    /// The number of the tile with these coordinates, which must be within the span.
    #[inline]
    pub(crate) fn number(&self, [x, z]: Cell) -> usize {
        (z - self.span[0][1]) as usize * self.width() as usize + (x - self.span[0][0]) as usize
    }

    #[inline]
    pub(crate) fn tile_at(&self, cell: Cell) -> Option<usize> {
        let (tile, [first, last]) = ([cell[0] >> self.shift, cell[1] >> self.shift], self.span);
        (first[0] <= tile[0] && tile[0] <= last[0] && first[1] <= tile[1] && tile[1] <= last[1])
            .then(|| self.number(tile))
    }

    #[inline]
    pub(crate) fn slot(&self, tile: usize) -> Option<u32> {
        Some(self.slots[tile]).filter(|&slot| slot != PLAIN)
    }

    #[inline]
    pub(crate) fn column_at(&self, cell @ [x, z]: Cell) -> Option<u32> {
        let (tile, mask) = (self.tile_at(cell)?, self.side() - 1);
        let within = ((z & mask) >> self.grain << self.split() | (x & mask) >> self.grain) as u32;
        Some(
            self.slot(tile)
                .map_or(tile as u32, |slot| self.tiles() as u32 + (slot << (2 * self.split())) + within),
        )
    }

    #[inline]
    pub(crate) fn is_plain(&self, column: u32) -> bool {
        (column as usize) < self.tiles()
    }

    /// Whether so many tiles from the `first` on are all plain.
    #[inline]
    pub(crate) fn is_plain_row(&self, first: usize, tiles: usize) -> bool {
        self.slots[first..first + tiles].iter().all(|&slot| slot == PLAIN)
    }

    /// The columns of a tile.
    pub(crate) fn columns_of(&self, tile: usize) -> std::ops::Range<u32> {
        let cells = 1 << (2 * self.split());
        let (first, len) =
            self.slot(tile).map_or((tile as u32, 1), |slot| (self.tiles() as u32 + slot * cells, cells));
        first..first + len
    }

    #[inline]
    fn corner(&self, tile: u32) -> Cell {
        let ([x, z], width) = (self.span[0], self.width());
        [(x + (tile % width) as i32) << self.shift, (z + (tile / width) as i32) << self.shift]
    }

    /// The first cell of a column, and the cells along it.
    #[inline]
    pub(crate) fn square(&self, column: u32) -> (Cell, i32) {
        let Some(index) = column.checked_sub(self.tiles() as u32) else {
            return (self.corner(column), self.side());
        };
        let ([x, z], mask) = (self.detailed[(index >> (2 * self.split())) as usize], (1 << self.split()) - 1);
        let (across, down) = (index as i32 & mask, index as i32 >> self.split() & mask);
        ([x + (across << self.grain), z + (down << self.grain)], 1 << self.grain)
    }

    /// The cell in whose middle a column is sampled.
    #[inline]
    pub(crate) fn cell_of(&self, column: u32) -> Cell {
        let (first, side) = self.square(column);
        ahead(first, [1, 1], side >> 1)
    }

    /// Visits the columns that share a side with one, each with a cell of it and the side: the way to it, times
    /// the cells along it.
    /// Past the end of the grid there is none.
    #[inline]
    pub(crate) fn for_each_neighbour(&self, column: u32, mut each: impl FnMut(Option<u32>, Cell, Cell)) {
        let (first, side) = self.square(column);
        for way in SIDES {
            let beyond = |way: i32| if way > 0 { side } else { way };
            let start = [first[0] + beyond(way[0]), first[1] + beyond(way[1])];
            match self.column_at(start) {
                Some(next) if self.is_plain(column) && !self.is_plain(next) => {
                    for index in 0..1 << self.split() {
                        let cell = ahead(start, [way[1].abs(), way[0].abs()], index << self.grain);
                        each(self.column_at(cell), cell, ahead([0; 2], way, 1 << self.grain));
                    }
                }
                next => each(next, start, ahead([0; 2], way, side)),
            }
        }
    }

    /// The cell that holds a point. One that is far outside stays outside.
    pub(crate) fn cell_at(&self, point: [f64; 2]) -> Cell {
        from_fn(|i| {
            (((point[i] - self.origin[i]) / self.cell).floor() as i32).clamp(-2 * FARTHEST, 2 * FARTHEST)
        })
    }

    /// The point at that height where a column is sampled.
    pub(crate) fn point(&self, column: u32, height: f32) -> [f64; 3] {
        let cell = self.cell_of(column);
        let [x, z] = from_fn(|i| self.origin[i] + (f64::from(cell[i]) + 0.5) * self.cell);
        [x, height.into(), z]
    }

    #[inline]
    pub(crate) fn area(&self, column: u32) -> f64 {
        self.cell
            * self.cell
            * f64::from(1 << (2 * if self.is_plain(column) { self.shift } else { self.grain }))
    }

    pub(crate) fn patch(&self, column: u32, height: f32) -> Patch {
        let (first, side) = self.square(column);
        let min = from_fn(|i| self.origin[i] + f64::from(first[i]) * self.cell);
        Patch { min, size: f64::from(side) * self.cell, height: height.into() }
    }
}
