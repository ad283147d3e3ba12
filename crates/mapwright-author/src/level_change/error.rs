use mapwright_core::{LimitError, wrap_error};
use mapwright_diagnostic::count;

/// Why a map could not be changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// `map.toml` is not TOML in UTF-8, or names no geometry.
    #[error("map.toml {0}")]
    Malformed(&'static str),
    /// One change does not apply, so none was made.
    #[error("{reason}")]
    #[non_exhaustive]
    Refused {
        /// Its place among the changes.
        index: usize,
        /// Why.
        reason: Refusal,
    },
    /// `map.toml` is too long to edit, or the search for ground takes too many steps.
    #[error(transparent)]
    Limit(LimitError),
    /// `map.toml` could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The level could not be searched for ground.
    #[error(transparent)]
    Level(mapwright_ironlark::Error),
    /// The edits could not be applied.
    #[error(transparent)]
    Fix(crate::fix::Error),
}

wrap_error!(Error::Source, mapwright_source::Error);
wrap_error!(Error::Level, mapwright_ironlark::Error);
wrap_error!(Error::Fix, crate::fix::Error);

/// Why a change does not apply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The map has no such spawn point.
    #[error("spawn_points[{index}] does not exist: the map has {}", count(*points, "spawn point"))]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        index: usize,
        /// How many there are.
        points: usize,
    },
    /// The list is misnamed or misplaced, or one of its points cannot be read.
    #[error("the spawn points in map.toml have an error; fix that first")]
    BrokenSpawns,
    /// The level has no colliders.
    #[error(
        "the level has no colliders, so there is no ground to stand on; add a floor whose name starts with `col_`"
    )]
    NoColliders,
    /// The level or its colliders could not be read in full.
    #[error(
        "it is not known where a player can walk in this level; see what the check says, or type the position"
    )]
    GroundUnknown,
    /// No good spot is at or near the place pointed at.
    #[error("a player cannot stand there or close by; point at open, level ground{}", if *is_cut { ", or raise the cut" } else { "" })]
    #[non_exhaustive]
    NoGround {
        /// Whether ground above some height was passed over.
        is_cut: bool,
    },
    /// A number is not finite, or too large for the game. The words say which.
    #[error("{0} is too large for the game, or is not a number")]
    Number(&'static str),
    /// The sun's direction is zero to three decimals.
    #[error("the sunlight needs a direction; give the way it travels, such as 0, -1, 0 for straight down")]
    NoDirection,
    /// That key, or one on the way to it, is not the value, table or list that it should be.
    #[error("`{0}` cannot be changed as it is written; correct it in map.toml first")]
    Unwritable(String),
}
