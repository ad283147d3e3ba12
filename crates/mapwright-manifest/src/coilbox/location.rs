//! The typed `map.json`: provinces, point locations and their battles.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};

use super::{Extra, FactionIndex, default_id};
use crate::Color;

/// A place in [`Manifest::locations`](super::Manifest::locations).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocationIndex(pub usize);

impl From<usize> for LocationIndex {
    fn from(index: usize) -> Self {
        Self(index)
    }
}

impl From<LocationIndex> for usize {
    fn from(index: LocationIndex) -> Self {
        index.0
    }
}

/// A position in map units, from the top left. Serialised as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl From<[f64; 2]> for Point {
    fn from([x, y]: [f64; 2]) -> Self {
        Self { x, y }
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// A province or a point location.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Location {
    /// The id that the author gave, or else the [`default_id`] of the name.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// Where on the map it is.
    pub site: Site,
    /// Its faction. `None` is neutral.
    pub owner: Option<FactionIndex>,
    /// Whether it is its faction's capital.
    pub capital: bool,
    /// From 1 to 5.
    pub difficulty: u8,
    /// The battle that the author set up for it.
    pub battle: Option<Box<Battle>>,
    /// The scenario file that is played in place of a battle.
    pub scenario: Option<String>,
    /// What it is on a Warpath run.
    pub kind: Option<WarpathKind>,
    /// A few words about it.
    pub blurb: Option<String>,
    /// What else its entry holds.
    pub extra: Extra,
}

impl Location {
    /// A neutral province of difficulty 1, with the default id.
    pub fn province(name: impl Into<String>, color: Color) -> Self {
        Self::new(name.into(), Site::Province { color, anchor: None })
    }

    /// A neutral point location of difficulty 1, with the default id.
    pub fn point(name: impl Into<String>, pos: Point) -> Self {
        Self::new(name.into(), Site::Point { pos })
    }

    /// Gives it an id that is written out even if it is the default, so that it outlasts a change of name.
    #[must_use]
    pub fn with_id(mut self, id: impl Into<String>) -> Self {
        (self.id, self.extra.has_id) = (id.into(), true);
        self
    }

    fn new(name: String, site: Site) -> Self {
        Self {
            id: default_id(&name),
            name,
            site,
            owner: None,
            capital: false,
            difficulty: 1,
            battle: None,
            scenario: None,
            kind: None,
            blurb: None,
            extra: Extra::default(),
        }
    }

    /// The colour it is painted in, if it is a province.
    pub fn color(&self) -> Option<Color> {
        match self.site {
            Site::Province { color, .. } => Some(color),
            Site::Point { .. } => None,
        }
    }
}

/// Where a [`Location`] is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    /// An area of the province image.
    Province {
        /// The colour it is painted in.
        color: Color,
        /// Where the author put its marker.
        anchor: Option<Point>,
    },
    /// A spot with no area.
    Point {
        /// Where it is.
        pos: Point,
    },
}

/// What a location is on a Warpath run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum WarpathKind {
    /// An ordinary fight.
    Battle,
    /// A harder fight.
    Elite,
    /// A shop, with no fight.
    Shop,
    /// An event, with no fight.
    Event,
    /// A reward, with no fight.
    Reward,
}

impl WarpathKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Battle, Self::Elite, Self::Shop, Self::Event, Self::Reward];

    /// The word for it in `map.json`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Battle => "battle",
            Self::Elite => "elite",
            Self::Shop => "shop",
            Self::Event => "event",
            Self::Reward => "reward",
        }
    }
}

impl fmt::Display for WarpathKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The skirmish at a location. The game chooses whatever is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Battle {
    /// The battle map.
    pub map_name: String,
    /// The number of enemies, from 1 to 8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enemy_ai_count: Option<u8>,
    /// The skirmish AI that plays them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enemy_ai_key: Option<String>,
    /// The engine's way of choosing start positions: a whole number, with no upper limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start_pos_type: Option<f64>,
    /// The enemies' handicap in percent, up to 300.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<u16>,
    /// Where the battle map can be had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map_download: Option<MapDownload>,
    /// Game options. An empty table and none give different fingerprints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mod_option_values: Option<BTreeMap<String, String>>,
    /// Forbidden units, as listed. An empty list and none give different fingerprints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disabled_units: Option<Vec<String>>,
}

impl Battle {
    /// A battle on that map, with the rest left to the game.
    pub fn new(map_name: impl Into<String>) -> Self {
        Self {
            map_name: map_name.into(),
            enemy_ai_count: None,
            enemy_ai_key: None,
            start_pos_type: None,
            handicap: None,
            map_download: None,
            mod_option_values: None,
            disabled_units: None,
        }
    }
}

/// Where a battle map can be had. At least one of the two is needed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MapDownload {
    /// Its name in the download service.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spring_name: Option<String>,
    /// An address at which to search for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub search_url: Option<String>,
}
