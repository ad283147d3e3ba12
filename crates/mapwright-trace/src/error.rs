use std::io;

/// Why an image could not be read or traced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The reader failed. The image itself may be sound.
    #[error("the image could not be read: {0}")]
    Io(io::Error),
    /// The bytes start like neither a PNG nor a BMP.
    #[error("the file is neither a PNG nor a BMP image")]
    UnknownFormat,
    /// The image is damaged, cut short or of a kind that is not supported.
    #[error("the image cannot be decoded: {0}")]
    Undecodable(String),
    /// One of the [`Limits`](crate::Limits) was passed. The image itself may be sound.
    #[error("the image has more than {value} {unit}, the limit {name}")]
    #[non_exhaustive]
    Limit {
        /// The name of the limit's field.
        name: &'static str,
        /// Its value.
        value: u64,
        /// What it counts.
        unit: &'static str,
    },
}

impl Error {
    /// Whether the fault is in the image's bytes, rather than in the reader or a limit.
    pub fn is_undecodable(&self) -> bool {
        matches!(self, Self::UnknownFormat | Self::Undecodable(_))
    }

    pub(crate) fn undecodable(reason: impl Into<String>) -> Self {
        Self::Undecodable(reason.into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::undecodable("the file is cut short"),
            _ => Self::Io(error),
        }
    }
}
