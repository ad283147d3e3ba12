/// One square of a [`NavGrid`](super::NavGrid).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// The height at its centre, or 0 if it cannot be walked. [`Heights`](super::Heights) has the ground.
    pub height: f32,
    /// What stands on it.
    pub flags: CellFlags,
    /// The regions that it belongs to. All 0 before version 5.
    pub regions: Regions,
}

/// What stands on a cell. Bits that have no name are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct CellFlags(pub u16);

impl CellFlags {
    /// Brush, which hides those in it.
    pub const BRUSH: Self = Self(0x0001);
    /// A wall.
    pub const WALL: Self = Self(0x0002);
    /// An obstacle that may go away, such as a structure.
    pub const OBSTACLE: Self = Self(0x0004);
    /// It can be seen through.
    pub const TRANSPARENT: Self = Self(0x0040);
    /// It is always visible.
    pub const EXPOSED: Self = Self(0x0100);
    /// With [`WALL`](Self::WALL), a wall that blocks sight.
    pub const OPAQUE: Self = Self(0x0200);
    /// Only the blue team may pass.
    pub const ORDER_ONLY: Self = Self(0x0400);
    /// Only the red team may pass.
    pub const CHAOS_ONLY: Self = Self(0x0800);
    /// With a team's bit, the visibility of a neutral zone.
    pub const NEUTRAL_ZONE: Self = Self(0x1000);

    /// Whether every bit of `other` is set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether both teams can walk on it.
    pub const fn is_walkable(self) -> bool {
        self.0 & (Self::WALL.0 | Self::ORDER_ONLY.0 | Self::CHAOS_ONLY.0) == 0
    }
}

/// A cell's tag in each of a grid's [groups](super::TagGroup), four bits each from the lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Regions(pub u32);

impl Regions {
    /// Which of the 16 tags of a group it has, for groups 0 to 7. Tag 0 is a tag like any other.
    pub fn tag(self, group: usize) -> Option<usize> {
        (group < 8).then(|| (self.0 >> (4 * group) & 0xf) as usize)
    }
}
