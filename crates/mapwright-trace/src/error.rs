use std::io;

use mapwright_core::LimitError;

/// Why an image could not be read or traced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The reader failed. The image itself may be valid.
    #[error("the image could not be read")]
    Io(#[source] io::Error),
    /// The bytes start like neither a PNG nor a BMP.
    #[error("the file is neither a PNG nor a BMP image")]
    UnknownFormat,
    /// The image is damaged, cut short or of a kind that is not supported.
    #[error("the image cannot be decoded: {0}")]
    Undecodable(String),
    /// The image is mostly shades that pass into each other, so that [`Art`](crate::art::Art) sees no provinces.
    #[error(
        "the image is not made of flat areas of colour, but looks like a photograph, or is shaded, dithered or \
         heavily compressed; save the borders or the flat fills alone as a PNG"
    )]
    NotFlat,
    /// One of the [`Limits`](crate::Limits) was passed. The image itself may be valid.
    #[error(transparent)]
    Limit(#[from] LimitError),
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
