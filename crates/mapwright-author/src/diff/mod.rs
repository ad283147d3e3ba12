//! What changed between two versions of a map.
//!
//! Two Coilbox maps **play the same** when their rules agree, whatever they look like. That is not quite having one
//! fingerprint, which also changes when a pair is turned round. Two Ironlark or League maps play the same when
//! the game builds the same world from them, looks included.

mod changes;
#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "league")]
mod league;

use mapwright_core::LimitError;
use mapwright_diagnostic::Report;
use serde::Serialize;

#[cfg(feature = "coilbox")]
pub use self::coilbox::save_losses;

/// One version of a map, as its reader gave it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Version<'a> {
    /// A Coilbox map that the game accepts.
    #[cfg(feature = "coilbox")]
    Coilbox {
        /// What was read.
        reading: &'a mapwright_coilbox::Reading,
        /// What it was read from.
        source: &'a dyn mapwright_source::Source,
    },
    /// An Ironlark map that the game accepts.
    #[cfg(feature = "ironlark")]
    Ironlark {
        /// What was read.
        reading: &'a mapwright_ironlark::Reading,
        /// What it was read from.
        source: &'a dyn mapwright_source::Source,
    },
    /// A League pair, or half of one. It may have errors, as long as its files can be read.
    #[cfg(feature = "league")]
    League {
        /// What was read.
        reading: &'a mapwright_league::Reading,
        /// Its textures, and the rest of its mod.
        assets: &'a mapwright_league::Assets<'a>,
    },
}

/// The differences between two versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diff {
    /// Whether a new game goes the same way on both.
    pub plays_the_same: bool,
    /// The verdict in a sentence.
    pub summary: String,
    /// The old and the new fingerprint of a Coilbox map.
    pub fingerprints: Option<[String; 2]>,
    /// The changes, the weightiest first. No section is empty.
    pub sections: Vec<Section>,
}

/// Changes of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Section {
    /// What they have in common.
    pub title: &'static str,
    /// Whether they make the two play differently.
    pub affects_play: bool,
    /// One phrase each. They hold the map's text unescaped.
    pub changes: Vec<String>,
}

/// Bounds on the work of one comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The triangles of an Ironlark level, counting a mesh each time that it is placed. 100 million by default.
    pub max_triangles: u64,
    /// The bytes of any one file. 1 GiB by default.
    pub max_file_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_triangles: 100_000_000, max_file_bytes: 1 << 30 }
    }
}

/// Why two maps could not be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// They are maps of different games.
    #[error("the two maps are for different games")]
    Formats,
    /// One of them is too broken.
    #[error("the {side} version cannot be compared until it is fixed: {reason}")]
    #[non_exhaustive]
    Broken {
        /// `old` or `new`.
        side: &'static str,
        /// Its first error.
        reason: String,
    },
    /// The comparison goes past one of the caller's [`Limits`].
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A file could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// A file could not be read for its digest.
    #[error(transparent)]
    Digest(mapwright_fingerprint::Error),
    /// A texture or another file of a League mod could not be read.
    #[cfg(feature = "league")]
    #[error(transparent)]
    League(mapwright_league::Error),
}

mapwright_core::wrap_error!(Error::Source, mapwright_source::Error);
mapwright_core::wrap_error!(Error::Digest, mapwright_fingerprint::Error);
#[cfg(feature = "league")]
mapwright_core::wrap_error!(Error::League, mapwright_league::Error);

impl Error {
    fn broken(side: &'static str, report: &Report) -> Self {
        Self::Broken { side, reason: report.errors().next().map(ToString::to_string).unwrap_or_default() }
    }
}

/// Says what changed from `old` to `new`.
#[cfg_attr(not(any(feature = "coilbox", feature = "ironlark")), expect(unused_variables))]
pub fn compare(old: Version<'_>, new: Version<'_>, limits: &Limits) -> Result<Diff, Error> {
    match (old, new) {
        #[cfg(feature = "coilbox")]
        (Version::Coilbox { reading: old, source: a }, Version::Coilbox { reading: new, source: b }) => {
            coilbox::compare([old, new], [a, b], limits)
        }
        #[cfg(feature = "ironlark")]
        (Version::Ironlark { reading: old, source: a }, Version::Ironlark { reading: new, source: b }) => {
            ironlark::compare([old, new], [a, b], limits)
        }
        #[cfg(feature = "league")]
        (Version::League { reading: old, assets: a }, Version::League { reading: new, assets: b }) => {
            league::compare([old, new], [a, b])
        }
        #[allow(unreachable_patterns, reason = "there may be only one format")]
        _ => Err(Error::Formats),
    }
}
