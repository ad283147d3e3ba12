//! What keeps a file from being checked at all.

use mapwright_diagnostic::Place;

use crate::LimitError;

/// Bounds on the work that one file may cause. They are ours, not the game's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of one file. 64 MiB by default: 100,000 locations take about 20 MB.
    pub max_bytes: usize,
    /// The list members and object keys that are looked at in one file, and the keys of a rebuilt scenario.
    /// 4,000,000 by default.
    pub max_values: usize,
    /// The provinces and point locations of a manifest. 250,000 by default.
    pub max_locations: usize,
    /// The errors in one file, where one counts again for each 512 bytes of its data. 250,000 by default.
    /// A grouped warning holds and fixes no more places than this either, and counts the rest.
    pub max_errors: usize,
    /// The nesting of what is kept whole: a scenario's `setup.participants`, and a share code. 32 by default.
    pub max_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_bytes: 64 << 20,
            max_values: 4_000_000,
            max_locations: 250_000,
            max_errors: 250_000,
            max_depth: 32,
        }
    }
}

impl Limits {
    /// For text that the caller has made.
    pub(super) const NONE: Self = Self {
        max_bytes: usize::MAX,
        max_values: usize::MAX,
        max_locations: usize::MAX,
        max_errors: usize::MAX,
        max_depth: usize::MAX,
    };

    pub(crate) fn admit(&self, file: &str, bytes: &[u8]) -> Result<(), Error> {
        if bytes.len() > self.max_bytes {
            return Err(LimitError::new(self.max_bytes as u64, "bytes")
                .named("max_bytes")
                .in_file(file)
                .into());
        }
        Ok(())
    }
}

/// Why a file could not be checked. It says nothing of what the game makes of the file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is past one of the [`Limits`].
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// A string that matters holds an escape such as `\ud83d` without its other half. JavaScript can
    /// hold such text and Rust cannot.
    #[error(
        "the text at {0} holds half a surrogate pair, which cannot be read: remove or complete that \\u escape"
    )]
    LoneSurrogate(Place),
}
