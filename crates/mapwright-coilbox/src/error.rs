/// Why a map could not be checked, or one of its images could not be had. It is never the game's verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read. That includes a package with no `map.json`.
    #[error(transparent)]
    Source(#[from] mapwright_source::Error),
    /// `map.json` or a scenario is past [`Limits::manifest`](crate::Limits::manifest), or holds text that
    /// Rust cannot.
    #[error(transparent)]
    Manifest(#[from] mapwright_manifest::coilbox::Error),
    /// The province image could not be traced within [`Limits::trace`](crate::Limits::trace).
    #[error("cannot trace \"{file}\": {cause}")]
    Trace {
        /// The province image.
        file: String,
        /// What stopped the tracer.
        cause: mapwright_trace::Error,
    },
    /// The map is past one of the other [`Limits`](crate::Limits).
    #[error("\"{file}\" takes the map past the limit {limit}, which is {value}")]
    Limit {
        /// The file at which the limit was passed.
        file: String,
        /// The field of [`Limits`](crate::Limits).
        limit: &'static str,
        /// That field's value.
        value: u64,
    },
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

impl Error {
    pub(crate) fn unless_within(
        amount: u64,
        value: u64,
        limit: &'static str,
        file: &str,
    ) -> Result<(), Self> {
        if amount <= value { Ok(()) } else { Err(Self::Limit { file: file.to_owned(), limit, value }) }
    }

    pub(crate) fn unreadable(file: &str, reason: impl ToString) -> Self {
        Self::UnreadableImage { file: file.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn from_trace(file: &str, cause: mapwright_trace::Error) -> Self {
        match cause {
            mapwright_trace::Error::Undecodable(reason) => Self::damaged(file, reason),
            mapwright_trace::Error::Io(cause) => mapwright_source::Error::io(file, cause).into(),
            cause => Self::Trace { file: file.to_owned(), cause },
        }
    }

    pub(crate) fn damaged(file: &str, detail: impl ToString) -> Self {
        Self::unreadable(file, format!("it is damaged ({})", detail.to_string().trim().trim_end_matches('.')))
    }
}
