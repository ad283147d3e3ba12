use std::io;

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
    /// The file is longer than the caller allows.
    #[error("\"{name}\" is larger than the limit of {limit} bytes")]
    TooLarge {
        /// The file.
        name: String,
        /// The limit, in bytes.
        limit: u64,
    },
    /// The package holds more files and folders than the caller allows.
    #[error("\"{name}\" holds more than the limit of {limit} files and folders")]
    TooManyFiles {
        /// The package.
        name: String,
        /// The limit.
        limit: usize,
    },
    /// The bytes are not an archive of the kind asked for, or its list of files is damaged.
    #[error("\"{name}\" is not a readable {kind} archive: {reason}")]
    BadArchive {
        /// The archive.
        name: String,
        /// `zip` or `7z`.
        kind: &'static str,
        /// What the decoder found.
        reason: String,
    },
    /// The system or a decoder failed.
    #[error("cannot read \"{name}\": {cause}")]
    Io {
        /// The file or package.
        name: String,
        /// What failed.
        cause: io::Error,
    },
}

impl Error {
    /// A failure to read the file or package of that name.
    pub fn io(name: impl Into<String>, cause: io::Error) -> Self {
        Self::Io { name: name.into(), cause }
    }

    /// The answer to a name that a package does not hold.
    pub fn not_found(name: impl Into<String>) -> Self {
        Self::NotFound { name: name.into() }
    }
}
