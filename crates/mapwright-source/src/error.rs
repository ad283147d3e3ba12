use std::io;

use mapwright_core::LimitError;

/// Why a package or one of its files could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The package has no file of that name.
    #[error("there is no file \"{name}\"")]
    NotFound {
        /// The name asked for.
        name: String,
    },
    /// A file is longer, or a package holds more, than the caller allows.
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The bytes are not an archive of the kind asked for, or its list of files is damaged.
    #[error("\"{name}\" is not a readable {kind} archive")]
    BadArchive {
        /// The archive.
        name: String,
        /// `zip` or `7z`.
        kind: &'static str,
        /// What the decoder found.
        #[source]
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// The system or a decoder failed.
    #[error("cannot read \"{name}\"")]
    Io {
        /// The file or package.
        name: String,
        /// What failed.
        #[source]
        cause: io::Error,
    },
}

impl Error {
    /// A failure to read the file or package of that name. A cause that holds a [`LimitError`], as one from an
    /// archive's [`File`](crate::File) may, becomes [`Limit`](Self::Limit).
    pub fn io(name: impl Into<String>, cause: io::Error) -> Self {
        match cause.downcast::<LimitError>() {
            Ok(limit) => limit.in_file(name).into(),
            Err(cause) => Self::Io { name: name.into(), cause },
        }
    }

    /// The answer to a name that a package does not hold.
    pub fn not_found(name: impl Into<String>) -> Self {
        Self::NotFound { name: name.into() }
    }

    /// Names the field that gave [`Source::read`](crate::Source::read) its limit, if that is what was passed.
    #[must_use]
    pub fn limit_named(self, name: &'static str) -> Self {
        match self {
            Self::Limit(limit) if limit.name.is_none() => limit.named(name).into(),
            other => other,
        }
    }

    pub(crate) fn too_large(name: &str, limit: u64) -> Self {
        LimitError::new(limit, "bytes").in_file(name).into()
    }

    pub(crate) fn too_many_files(name: impl Into<String>, limit: usize) -> Self {
        LimitError::new(limit as u64, "files and folders").named("max_entries").in_file(name).into()
    }
}

/// A passed limit, in a place where only an [`io::Error`] fits.
#[cfg(any(feature = "sevenz", feature = "zip"))]
pub(crate) fn limit(value: u64, unit: &'static str, name: &'static str) -> io::Error {
    io::Error::other(LimitError::new(value, unit).named(name))
}
