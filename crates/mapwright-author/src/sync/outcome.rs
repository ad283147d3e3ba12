//! What a sync found and did.

use std::fmt;

use mapwright_core::Color;
use mapwright_diagnostic::quote;
use mapwright_manifest::coilbox::Location;
use serde::Serialize;

use crate::fix::Fixed;

/// What [`coilbox`](super::coilbox) found, and the files that it changed.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Synced {
    /// The new provinces, which follow the old ones.
    pub added: Vec<Province>,
    /// The provinces that keep all but their colour.
    pub recolored: Vec<Recolored>,
    /// The provinces that are painted nowhere and are still listed.
    pub gone: Vec<Province>,
    /// Those that were removed, as asked.
    pub removed: Vec<Province>,
    /// The ids at the ends of each new crossing.
    pub crossings: Vec<[String; 2]>,
    /// The blocked borders that were removed, as asked, since their provinces no longer touch.
    pub unblocked: Vec<[String; 2]>,
    /// Unlisted colours that were not taken for provinces, other than the blends of soft edges.
    pub passed_over: Vec<PassedOver>,
    /// The colour that now surrounds the land, and has become the `background`.
    pub background: Option<Color>,
    /// Whether the province image was made again from a drawing.
    pub repainted: bool,
    /// Whether the picture was drawn again.
    pub redrawn: bool,
    /// What the author must settle. If there is any, nothing is changed and all else is empty.
    pub undecided: Option<Undecided>,
    /// What else the author should know.
    pub notes: Vec<String>,
    /// The changed files, not yet written.
    #[serde(skip)]
    pub fixed: Fixed,
}

/// An entry of `provinces`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Province {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// Its listed colour.
    pub color: Color,
}

/// A province that was followed to another colour.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Recolored {
    /// The province as it is now.
    #[serde(flatten)]
    pub province: Province,
    /// The colour that it had.
    pub from: Color,
}

/// Provinces that have lost all or nearly all their paint, and new colours that may or may not be theirs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Undecided {
    /// The provinces.
    pub provinces: Vec<Province>,
    /// The colours, each with a pixel inside it.
    pub colors: Vec<(Color, [u32; 2])>,
}

/// An unlisted colour that is no province.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PassedOver {
    /// The colour.
    pub color: Color,
    /// One of its pixels.
    pub pixel: [u32; 2],
    /// What it was taken for.
    pub reason: Reason,
}

/// What an unlisted colour was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Reason {
    /// It surrounds the land.
    Sea,
    /// A drawn border or a river, thin enough for the game to dissolve.
    Line,
    /// Single pixels.
    Stray,
}

impl Province {
    pub(super) fn new(location: &Location, color: Color) -> Self {
        Self { id: location.id.clone(), name: location.name.clone(), color }
    }
}

impl fmt::Display for Province {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({}, {})", quote(&self.name), self.id, self.color)
    }
}

impl fmt::Display for PassedOver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { color, pixel: [x, y], reason } = self;
        let looks = match reason {
            Reason::Sea => "the sea: erase it, or make it the \"background\"",
            Reason::Line => "a drawn line",
            Reason::Stray => "a stray pixel",
        };
        write!(f, "{color} at pixel {x}, {y} looks like {looks}")
    }
}
