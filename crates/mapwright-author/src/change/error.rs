use mapwright_coilbox::MANIFEST;
use mapwright_core::{LimitError, wrap_error};
use mapwright_diagnostic::{list, quote};

use super::Target;

/// Why a map could not be changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The manifest is no JSON object in UTF-8.
    #[error("{MANIFEST} {0}")]
    Malformed(String),
    /// One change does not apply, so none was made.
    #[error("{reason}")]
    #[non_exhaustive]
    Refused {
        /// Its place among the changes.
        index: usize,
        /// Why.
        reason: Refusal,
    },
    /// The manifest is too long to edit.
    #[error(transparent)]
    Limit(LimitError),
    /// The manifest could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The edits could not be applied.
    #[error(transparent)]
    Fix(crate::fix::Error),
}

wrap_error!(Error::Source, mapwright_source::Error);
wrap_error!(Error::Fix, crate::fix::Error);

/// Why a change does not apply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The map has no such location, faction or model.
    #[error("{target} does not exist{}", meant.as_ref().map_or(String::new(), |id| format!("; did you mean {}?", quote(id))))]
    #[non_exhaustive]
    Unknown {
        /// What was asked for.
        target: Target,
        /// The id that was probably meant.
        meant: Option<String>,
    },
    /// Several entries have that id.
    #[error("the id of {0} is used more than once; give each entry its own \"id\" in {MANIFEST}")]
    Repeated(Target),
    /// Several entries have the name that was given in place of an id.
    #[error("more than one is named {}; pick among the ids {}", quote(name), list(ids.iter().map(|id| quote(id))))]
    #[non_exhaustive]
    SharedName {
        /// The name.
        name: String,
        /// The ids of those that have it.
        ids: Vec<String>,
    },
    /// Another entry has that id.
    #[error("{0} exists already")]
    Taken(Target),
    /// The game would refuse that id.
    #[error("{} cannot be the id: {rule}", quote(id))]
    #[non_exhaustive]
    InvalidId {
        /// The id.
        id: String,
        /// What an id must be.
        rule: &'static str,
    },
    /// The location has no owner whose capital it could be.
    #[error("{0} is neutral, so it cannot be a capital; give it an owner first")]
    Neutral(Target),
    /// A value on the way is not the object or list that the change needs.
    #[error("`{key}` is not {wanted}; set or clear it first")]
    #[non_exhaustive]
    WrongType {
        /// Its key.
        key: String,
        /// What it should be.
        wanted: &'static str,
    },
    /// The two ids are not linked or blocked as the change needs.
    #[error("{} and {} {problem}", quote(&ends[0]), quote(&ends[1]))]
    #[non_exhaustive]
    Pair {
        /// The ids.
        ends: [String; 2],
        /// What is in the way.
        problem: &'static str,
    },
    /// The change makes no sense, whatever the map holds. The sentence says what would.
    #[error("{0}")]
    Invalid(&'static str),
}
