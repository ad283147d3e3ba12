use mapwright_core::{LimitError, wrap_error};
use mapwright_manifest::coilbox as manifest;

/// Why a map could not be checked, or one of its images could not be had. It is never the game's verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read. That includes a package with no `map.json`.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// `map.json` or a scenario holds text that Rust cannot.
    #[error(transparent)]
    Manifest(manifest::Error),
    /// The tracer failed for a reason that is neither a limit nor a fault in the image.
    #[error("cannot trace \"{file}\"")]
    Trace {
        /// The province image.
        file: String,
        /// What stopped the tracer.
        #[source]
        cause: mapwright_trace::Error,
    },
    /// The map is past one of the [`Limits`](crate::Limits), or a limit of its source.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// An image is in a format that the game may well show, but that is not decoded here.
    #[error("\"{file}\" is in the {format} format, which cannot be checked: save it as a PNG")]
    UnsupportedImage {
        /// The image.
        file: String,
        /// The format's name.
        format: &'static str,
    },
    /// An image whose pixels were asked for does not open. [`read`](crate::read) reports that as a finding.
    #[error("\"{file}\" does not open as an image: {reason}")]
    UnreadableImage {
        /// The image.
        file: String,
        /// What is wrong with it.
        reason: String,
    },
}

wrap_error!(Error::Manifest, manifest::Error);
wrap_error!(Error::Source, mapwright_source::Error);

impl Error {
    pub(crate) fn unreadable(file: &str, reason: impl ToString) -> Self {
        Self::UnreadableImage { file: file.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn from_trace(file: &str, cause: mapwright_trace::Error) -> Self {
        match cause {
            mapwright_trace::Error::Undecodable(reason) => Self::damaged(file, reason),
            mapwright_trace::Error::Io(cause) => mapwright_source::Error::io(file, cause).into(),
            mapwright_trace::Error::Limit(limit) => limit.in_file(file).into(),
            cause => Self::Trace { file: file.to_owned(), cause },
        }
    }

    pub(crate) fn cut_short(file: &str) -> Self {
        Self::damaged(file, "the file is cut short")
    }

    pub(crate) fn damaged(file: &str, detail: impl ToString) -> Self {
        Self::unreadable(file, format!("it is damaged ({})", detail.to_string().trim().trim_end_matches('.')))
    }
}
