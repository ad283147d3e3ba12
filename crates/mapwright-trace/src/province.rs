//! The parts of a [`Trace`](crate::Trace).

use std::ops::Range;

use crate::grid::NONE;
use crate::{Bounds, Color, Corner, Pixel};

/// A province's position in the list of colours, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProvinceId(pub u32);

impl ProvinceId {
    /// The position, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn from_owner(owner: u32) -> Option<Self> {
        (owner != NONE).then_some(Self(owner))
    }
}

/// A position past `u32::MAX` gives an id that no province has.
impl From<usize> for ProvinceId {
    fn from(index: usize) -> Self {
        Self(u32::try_from(index).unwrap_or(NONE))
    }
}

impl From<ProvinceId> for usize {
    fn from(id: ProvinceId) -> Self {
        id.index()
    }
}

/// A province that has pixels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Province {
    /// Its area, over all pieces.
    pub pixels: u32,
    /// The pixel that lies deepest inside the main piece, and among those nearest to the piece's middle.
    /// A label or marker goes on its [`center`](Pixel::center).
    pub anchor: Pixel,
    /// The centre of gravity of all pieces, in the coordinates of corners. It can lie outside them.
    pub centroid: [f64; 2],
    /// The smallest rectangle around all pieces.
    pub bounds: Bounds,
    /// Its pieces, largest first and then in reading order. The first is the main piece.
    pub pieces: Vec<Piece>,
}

/// Pixels of one province that are connected by their sides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its area.
    pub pixels: u32,
    /// Its first pixel in reading order.
    pub first: Pixel,
    /// The smallest rectangle around it.
    pub bounds: Bounds,
    /// Its outer edge, clockwise on screen, simplified to within one pixel. The first corner is not
    /// repeated at the end. A ring covers the piece's holes and can touch itself.
    pub ring: Vec<Corner>,
}

/// Two provinces that have pixel sides in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Border {
    /// The two, the smaller id first.
    pub provinces: [ProvinceId; 2],
    /// The number of sides.
    pub length: u32,
    /// A pixel of the first province that touches the second.
    pub pixel: Pixel,
}

impl From<&Border> for [ProvinceId; 2] {
    fn from(border: &Border) -> Self {
        border.provinces
    }
}

/// An area of unlisted paint too wide to be a soft edge. It belongs to nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Patch {
    /// The first pixel of what the soft edges left of it.
    pub pixel: Pixel,
    /// That pixel's colour.
    pub color: Color,
    /// The area that the soft edges left.
    pub pixels: u32,
}

/// A small detached piece that passed to another owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Speck {
    /// Its first pixel.
    pub pixel: Pixel,
    /// Its area.
    pub pixels: u32,
    /// The province that it was painted as.
    pub from: ProvinceId,
    /// The province that has it in the end, if any.
    pub to: Option<ProvinceId>,
}

/// Unlisted paint that vanished as a soft edge, though it is not a blend of the colours beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strip {
    /// The first pixel.
    pub pixel: Pixel,
    /// The colour.
    pub color: Color,
    /// All such pixels of that colour.
    pub pixels: u32,
}

/// A stretch of one row that has one owner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// Its columns.
    pub columns: Range<u32>,
    /// Its province, or `None` for nobody.
    pub owner: Option<ProvinceId>,
}
