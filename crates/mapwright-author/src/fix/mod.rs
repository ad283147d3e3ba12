//! The cures that are certain. Only the mended bytes change, so layout, comments and line endings stay.

#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "ironlark")]
mod toml_text;

use std::fmt;
use std::path::Path;

use mapwright_source::Memory;
use serde::Serialize;

#[cfg(feature = "coilbox")]
pub use self::coilbox::coilbox;
#[cfg(feature = "ironlark")]
pub use self::ironlark::ironlark;
use crate::WriteError;

/// One cure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fix {
    /// The file that it changes.
    pub file: &'static str,
    /// What it does, in the past tense.
    pub change: String,
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.change)
    }
}

/// A map's cures, worked out and not yet written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mended {
    /// The cures, in the order applied.
    pub fixes: Vec<Fix>,
    /// The new content of each file that they change.
    pub files: Memory,
}

impl Mended {
    /// Replaces the changed files in the map's folder, each in one step.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), WriteError> {
        // mod.toml sorts last and goes first: a version that moves there is then never in neither file.
        let files: Vec<_> = self.files.iter().collect();
        files
            .into_iter()
            .rev()
            .try_for_each(|(name, bytes)| crate::write::replace(folder.as_ref(), name, bytes))
    }

    fn record(&mut self, file: &'static str, change: impl Into<String>) {
        self.fixes.push(Fix { file, change: change.into() });
    }
}
