//! The dials that make a game harder, and the level that a scenario gets from them.

use std::fmt;

use serde::Serialize;

const DEFAULT_AGGRESSION: f64 = 0.35;

/// The threat level at which a Conquest is started, from 0 to 3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Threat(u8);

impl Threat {
    /// Every level, from the lowest.
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    /// That level, or 3 for anything higher.
    pub fn new(level: u8) -> Self {
        Self(level.min(3))
    }

    /// The level as a number.
    pub fn get(self) -> u8 {
        self.0
    }

    /// How readily a faction attacks at this level, given its `aggression` in the manifest.
    ///
    /// Each level closes a third of the gap to 1. The manifest's default is 0.35.
    pub fn aggression(self, authored: Option<f64>) -> f64 {
        let base = authored.unwrap_or(DEFAULT_AGGRESSION);
        base + (1.0 - base) * f64::from(self.0) / 3.0
    }
}

/// What the player chose for a Warpath run. By default, difficulty 2 and no ascension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Run {
    difficulty: u8,
    ascension: u8,
}

impl Run {
    /// A run at a difficulty, which is brought into 1 to 5, and an ascension.
    pub fn new(difficulty: u8, ascension: u8) -> Self {
        Self { difficulty: difficulty.clamp(1, 5), ascension }
    }

    /// The difficulty and the ascension added up, which is all that the rules look at.
    pub fn total(self) -> u16 {
        u16::from(self.difficulty) + u16::from(self.ascension)
    }
}

impl Default for Run {
    fn default() -> Self {
        Self::new(2, 0)
    }
}

/// How far along a Warpath route a stop is, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Tier(u8);

impl Tier {
    /// That tier, brought into 1 to 5.
    pub fn new(tier: u8) -> Self {
        Self(tier.clamp(1, 5))
    }

    /// The tier at `rank` on a route of `length` links. A route of one link stays at tier 1.
    pub fn at(rank: usize, length: usize) -> Self {
        if length <= 1 { Self(1) } else { Self(1 + (rank.saturating_mul(5) / length).min(4) as u8) }
    }

    /// The tier as a number.
    pub fn get(self) -> u8 {
        self.0
    }
}

/// The difficulty at which a scenario is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    /// The lowest third.
    Easy,
    /// The middle third.
    Normal,
    /// The highest third.
    Hard,
}

impl Level {
    /// The level in Conquest, at a location of that `difficulty`.
    pub fn in_conquest(threat: Threat, difficulty: u8) -> Self {
        match 4 * threat.0 + 3 * (difficulty.clamp(1, 5) - 1) {
            ..8 => Self::Easy,
            8..16 => Self::Normal,
            16.. => Self::Hard,
        }
    }

    /// The level in Warpath.
    pub fn in_warpath(run: Run, tier: Tier) -> Self {
        match run.total().min(5) + u16::from(tier.0) {
            ..5 => Self::Easy,
            5..8 => Self::Normal,
            8.. => Self::Hard,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        })
    }
}
