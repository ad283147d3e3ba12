//! What is chosen for a challenge in each mode.

use std::fmt;

use serde::Serialize;

use crate::play::{Run, Threat};

/// A way to play a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Mode {
    /// Taking the whole map, against factions that fight back.
    Conquest,
    /// One run from the start to the goal.
    Warpath,
}

impl Mode {
    /// The word for it in a code.
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Conquest => "conquest",
            Self::Warpath => "warpath",
        }
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Conquest => "Conquest",
            Self::Warpath => "Warpath",
        })
    }
}

/// A [`Mode`] with its settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "mode", rename_all = "camelCase")]
#[non_exhaustive]
pub enum Rules {
    /// A Conquest.
    Conquest(Conquest),
    /// A Warpath run.
    Warpath(Warpath),
}

/// The settings of a Conquest. The seed and the faction are left to whoever takes it up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Conquest {
    /// The challenge's own title. [`Challenge::title`](super::Challenge::title) falls back on the map's.
    pub title: Option<String>,
    /// Whether distant locations are hidden.
    pub fog_of_war: bool,
    /// How hard the other factions press.
    pub threat_level: Threat,
}

/// The settings of a Warpath run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Warpath {
    /// What the run's draws are made from.
    pub seed: f64,
    /// The length of a generated route. A hand-made map has its own.
    pub length: Length,
    /// From 1 to 5.
    pub difficulty: u8,
    /// From 0 to 99.
    pub ascension: u8,
    /// The player's faction, which need not be one of the map's. It must not be empty.
    pub faction_id: String,
    /// The side of the game that the player has.
    pub side: Option<String>,
    /// How the route is drawn.
    pub skin: Skin,
}

impl Warpath {
    /// A run on a hand-made map from that seed, at difficulty 2 with no ascension.
    pub fn new(seed: u32) -> Self {
        Self {
            seed: seed.into(),
            length: Length::Standard,
            difficulty: 2,
            ascension: 0,
            faction_id: "player".into(),
            side: None,
            skin: Skin::Theatre,
        }
    }

    /// The difficulty and the ascension, as the [play rules](crate::play) take them.
    pub fn run(&self) -> Run {
        Run::new(self.difficulty, self.ascension)
    }
}

/// The length of a generated Warpath route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Length {
    /// The shortest.
    Quick,
    /// The default.
    Standard,
    /// The longest.
    Long,
}

impl Length {
    pub(super) const ALL: [Self; 3] = [Self::Quick, Self::Standard, Self::Long];

    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Standard => "standard",
            Self::Long => "long",
        }
    }
}

/// How a Warpath route is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Skin {
    /// Among stars. Any unknown word in a code reads as this.
    Galaxy,
    /// On land, as for every hand-made map.
    Theatre,
}

impl Skin {
    pub(super) fn word(self) -> &'static str {
        match self {
            Self::Galaxy => "galaxy",
            Self::Theatre => "theatre",
        }
    }
}
