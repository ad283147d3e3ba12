use mapwright_coilbox::MANIFEST;
use mapwright_core::{Color, LimitError, wrap_error};
use mapwright_diagnostic::quote;

/// Why a map could not be brought up to date.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The game stops at the manifest, with this error.
    #[error("{MANIFEST} must be fixed first: {0}")]
    Manifest(String),
    /// The colours of the province image are not to be trusted, or it has none.
    #[error("the province image {} {problem}", quote(file))]
    #[non_exhaustive]
    Image {
        /// Its name.
        file: String,
        /// What is wrong, and what to do.
        problem: &'static str,
    },
    /// No province has the id given in [`Options::same`](super::Options::same).
    #[error("no province has the id {}{}", quote(id), meant.as_ref().map_or(String::new(), |id| format!("; did you mean {}?", quote(id))))]
    #[non_exhaustive]
    UnknownProvince {
        /// The id given.
        id: String,
        /// The one that was probably meant.
        meant: Option<String>,
    },
    /// A colour of the [`Options`](super::Options) cannot be what they say.
    #[error("{color} {problem}")]
    #[non_exhaustive]
    Color {
        /// The colour.
        color: Color,
        /// Why not.
        problem: String,
    },
    /// No provinces could be seen in [`Options::drawing`](super::Options::drawing).
    #[error("cannot take the provinces from the drawing")]
    Drawing(#[source] crate::new::Error),
    /// One of the limits was passed.
    #[error(transparent)]
    Limit(LimitError),
    /// A file could not be read.
    #[error(transparent)]
    Read(mapwright_coilbox::Error),
    /// The province image could not be traced.
    #[error(transparent)]
    Trace(mapwright_trace::Error),
    /// The manifest could not be changed.
    #[error(transparent)]
    Change(crate::change::Error),
}

wrap_error!(Error::Read, mapwright_coilbox::Error);
wrap_error!(Error::Trace, mapwright_trace::Error);
wrap_error!(Error::Change, crate::change::Error);
