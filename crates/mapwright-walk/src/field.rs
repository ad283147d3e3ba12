//! In each column, the floors with room for a body over them.

use mapwright_core::LimitError;

use crate::Mesh;
use crate::gait::Gait;
use crate::grid::{Cell, Grid};
use crate::limits::Budget;
use crate::lists::{Lists, count_while};
use crate::raster::{Marks, Obstacle, Pass, Surface};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub height: f32,
    /// The height of the next surface.
    pub ceiling: f32,
    pub mesh: u32,
    /// The surfaces below it. Away from walls and ledges, a floor has the same number in the next column.
    pub layer: u16,
    pub stance: Stance,
    /// Whether it seems to be inside a solid, by the way that the surfaces above it face.
    pub is_buried: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stance {
    /// A body stands here.
    Open,
    /// It is level enough, but a wall is in the way.
    Blocked,
    Steep,
}

impl Floor {
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.stance == Stance::Open
    }

    /// Whether a body that is so `tall` steps from here onto another floor.
    #[inline]
    pub(crate) fn leads_to(&self, other: &Self, climb: f32, tall: f32) -> bool {
        other.is_open()
            & ((other.height - self.height).abs() <= climb)
            & (other.ceiling - self.height >= tall)
            & (self.ceiling - other.height >= tall)
    }
}

/// One floor of one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct At {
    pub column: u32,
    pub floor: u32,
}

/// The free space around a body.
#[derive(Clone, Copy)]
pub(crate) struct Space {
    /// `None` if nothing lies below.
    pub at: Option<At>,
    /// The height of the floor, or minus infinity.
    pub height: f32,
    pub ceiling: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub grid: Grid,
    pub gait: Gait,
    /// From the lowest up.
    pub floors: Lists<Floor>,
    /// From the lowest up, and apart.
    obstacles: Lists<Obstacle>,
    /// The height of each column's lowest surface.
    bottoms: Vec<f32>,
}

impl Field {
    pub(crate) fn new(
        meshes: &[Mesh],
        grid: Grid,
        gait: Gait,
        budget: &mut Budget,
    ) -> Result<Self, LimitError> {
        let pass = Pass::new(meshes, grid, gait, Marks::WallsAndLedges, budget)?;
        let grid = pass.refined(std::iter::empty(), true, budget)?;
        let columns = grid.columns() as usize;
        budget.hold(12 * columns)?;
        let mut floors = Lists::with_capacity(columns, columns);
        let (mut obstacles, mut bottoms) = (Lists::with_capacity(columns, 0), Vec::with_capacity(columns));
        pass.sample(&grid, budget, |surfaces, near| {
            let (near, before) = (merged(near), floors.items.len());
            add_floors(&mut floors.items, surfaces, near, &pass.has_inside, gait.height);
            near.iter().for_each(|&obstacle| obstacles.items.push(obstacle));
            floors.close();
            obstacles.close();
            bottoms.push(surfaces.first().map_or(f32::INFINITY, |surface| surface.height));
            // A floor is later given a region and its open sides.
            (floors.items.len() - before) * (size_of::<Floor>() + 5) + size_of_val(near)
        })?;
        Ok(Self { grid, gait, floors, obstacles, bottoms })
    }

    #[inline]
    pub(crate) fn floor(&self, at: At) -> &Floor {
        &self.floors.items[at.floor as usize]
    }

    /// The floors of a column on which a body stands.
    #[inline]
    pub(crate) fn open_in(&self, column: u32) -> impl Iterator<Item = At> {
        self.floors
            .range(column)
            .map(move |floor| At { column, floor })
            .filter(|&at| self.floor(at).is_open())
    }

    pub(crate) fn open(&self) -> impl Iterator<Item = At> {
        (0..self.grid.columns()).flat_map(|column| self.open_in(column))
    }

    pub(crate) fn point(&self, at: At) -> [f64; 3] {
        self.grid.point(at.column, self.floor(at).height)
    }

    /// The metres by which the ground at a cell may differ from the sample of its column.
    #[inline]
    pub(crate) fn doubt(&self, cell: Cell) -> f32 {
        if self.grid.tile_at(cell).is_none_or(|tile| self.grid.slot(tile).is_some()) {
            return 0.0;
        }
        let [x, z] = cell.map(|at| ((at & (self.grid.side() - 1)) - self.grid.side() / 2) as f32);
        (x * x + z * z).sqrt() * self.gait.rise
    }

    /// The highest floor of a column that is not above `height`.
    #[inline]
    pub(crate) fn floor_below(&self, column: u32, height: f32) -> Option<At> {
        let below = count_while(self.floors.get(column), |floor| floor.height <= height) as u32;
        Some(At { column, floor: self.floors.range(column).start + below.checked_sub(1)? })
    }

    /// Whether an obstacle of the column starts below the `feet`, and ends above `behind`.
    pub(crate) fn is_near_obstacle(&self, column: u32, feet: f32, behind: f32) -> bool {
        is_blocked(self.obstacles.get(column), feet, behind)
    }

    /// The space that a body enters at a cell with its `feet` at that height, unless something is in the way. What
    /// ends within a step above `behind`, the height that it came from, is not.
    #[inline(always)]
    pub(crate) fn space(&self, cell: Cell, feet: f32, behind: f32) -> Option<Space> {
        let nothing = Space { at: None, height: f32::NEG_INFINITY, ceiling: f32::INFINITY };
        let Some(column) = self.grid.column_at(cell) else { return Some(nothing) };
        let space = match self.floor_below(column, feet + self.gait.step) {
            Some(at) => {
                Space { at: Some(at), height: self.floor(at).height, ceiling: self.floor(at).ceiling }
            }
            None => Space { ceiling: self.bottoms[column as usize], ..nothing },
        };
        let is_free =
            space.ceiling >= feet + self.gait.height && !is_blocked(self.obstacles.get(column), feet, behind);
        is_free.then_some(space)
    }

    /// Likewise a few cells past a ledge. Where cells are large, ground may rise over the body's head in those, and the
    /// space below that is not entered.
    #[inline(always)]
    pub(crate) fn space_past_ledge(&self, cell: Cell, feet: f32, behind: f32) -> Option<Space> {
        let rise = self.gait.rise * 1.5 * (self.gait.clear + 2) as f32;
        self.space(cell, feet, behind).filter(|space| self.gait.clear > 1 || space.ceiling >= feet + rise)
    }
}

#[inline]
fn is_blocked(obstacles: &[Obstacle], feet: f32, behind: f32) -> bool {
    obstacles[..count_while(obstacles, |obstacle| obstacle.from < feet)]
        .last()
        .is_some_and(|last| last.to > behind)
}

/// Sorts the obstacles, and joins those that overlap.
#[inline]
fn merged(obstacles: &mut [Obstacle]) -> &[Obstacle] {
    if obstacles.len() < 2 {
        return obstacles;
    }
    obstacles.sort_unstable_by(|a, b| a.from.total_cmp(&b.from));
    let mut last = 0;
    for index in 1..obstacles.len() {
        let next = obstacles[index];
        if next.from < obstacles[last].to {
            obstacles[last].to = obstacles[last].to.max(next.to);
        } else {
            last += 1;
            obstacles[last] = next;
        }
    }
    &obstacles[..=last]
}

#[inline]
fn add_floors(
    floors: &mut Vec<Floor>,
    surfaces: &[Surface],
    obstacles: &[Obstacle],
    has_inside: &[bool],
    room: f32,
) {
    let (first, mut ceiling, mut solids) = (floors.len(), f32::INFINITY, 0_u32);
    for (layer, &Surface { height, mesh, faces_up, is_steep }) in surfaces.iter().enumerate().rev() {
        if ceiling - height >= room {
            let stance = match is_steep {
                true => Stance::Steep,
                false if is_blocked(obstacles, height, height) => Stance::Blocked,
                false => Stance::Open,
            };
            floors.push(Floor { height, ceiling, mesh, layer: layer as u16, stance, is_buried: solids > 0 });
        }
        if has_inside[mesh as usize] {
            solids = if faces_up { solids + 1 } else { solids.saturating_sub(1) };
        }
        ceiling = height;
    }
    if floors.len() > first + 1 {
        floors[first..].reverse();
    }
}
