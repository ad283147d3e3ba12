use std::path::{Path, PathBuf};

use mapwright_core::Slashed;
use serde::{Serialize, Serializer};

/// Something that may hold a map, and that a search does not look into. Naming it gets it checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Skipped {
    /// Where it is.
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// Why, as a clause about it.
    pub reason: &'static str,
}

/// serde refuses a path that is not Unicode.
pub(crate) fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.slashed())
}
