//! The formats. No match on these types in this crate has a wildcard, so the compiler lists what a new one needs.

use std::fmt;

use mapwright_diagnostic::Report;
use serde::Serialize;

/// The game that a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A painted province map, or a game archive that carries some.
    Coilbox,
    /// A glTF map mod.
    Ironlark,
    /// A League of Legends map container.
    League,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Coilbox => "Coilbox",
            Self::Ironlark => "Ironlark",
            Self::League => "League",
        })
    }
}

/// What a format's own reader gave.
#[derive(Debug)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "few are held at once, and a box would be in every caller's way"
)]
pub enum Content {
    /// A Coilbox map in a folder, a zip or a game archive.
    #[cfg(feature = "coilbox")]
    Coilbox(mapwright_coilbox::Reading),
    /// A Coilbox game archive. Each map that it carries is opened besides.
    #[cfg(feature = "coilbox")]
    CoilboxGame(mapwright_coilbox::game::Reading),
    /// A zip that Coilbox's import refuses before it looks at the map.
    RefusedZip(Report),
    /// An Ironlark map, or an install's `server.toml`.
    #[cfg(feature = "ironlark")]
    Ironlark(mapwright_ironlark::Reading),
    /// A glTF file that was named by itself, read as the level of an Ironlark map.
    #[cfg(feature = "ironlark")]
    IronlarkGeometry(mapwright_ironlark::Reading),
    /// A League pair, half of one, or a bin with skins.
    #[cfg(feature = "league")]
    League(mapwright_league::Reading),
}

impl Content {
    pub(crate) fn format(&self) -> Format {
        match self {
            #[cfg(feature = "coilbox")]
            Self::Coilbox(_) | Self::CoilboxGame(_) => Format::Coilbox,
            Self::RefusedZip(_) => Format::Coilbox,
            #[cfg(feature = "ironlark")]
            Self::Ironlark(_) | Self::IronlarkGeometry(_) => Format::Ironlark,
            #[cfg(feature = "league")]
            Self::League(_) => Format::League,
        }
    }

    pub(crate) fn report(&self) -> &Report {
        match self {
            #[cfg(feature = "coilbox")]
            Self::Coilbox(reading) => &reading.report,
            #[cfg(feature = "coilbox")]
            Self::CoilboxGame(reading) => &reading.report,
            Self::RefusedZip(report) => report,
            #[cfg(feature = "ironlark")]
            Self::Ironlark(reading) | Self::IronlarkGeometry(reading) => &reading.report,
            #[cfg(feature = "league")]
            Self::League(reading) => &reading.report,
        }
    }

    pub(crate) fn report_mut(&mut self) -> &mut Report {
        match self {
            #[cfg(feature = "coilbox")]
            Self::Coilbox(reading) => &mut reading.report,
            #[cfg(feature = "coilbox")]
            Self::CoilboxGame(reading) => &mut reading.report,
            Self::RefusedZip(report) => report,
            #[cfg(feature = "ironlark")]
            Self::Ironlark(reading) | Self::IronlarkGeometry(reading) => &mut reading.report,
            #[cfg(feature = "league")]
            Self::League(reading) => &mut reading.report,
        }
    }
}
