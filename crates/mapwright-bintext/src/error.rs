use mapwright_core::{LimitError, wrap_error};

/// Why a bin could not be printed, or a text not read to its end. What is wrong with a text is a finding instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bin to print is damaged.
    #[error(transparent)]
    Bin(mapwright_container::Error),
    /// The bin to print has a string that text cannot hold.
    #[error("the string {shown} is not UTF-8, so text cannot hold it")]
    #[non_exhaustive]
    NotUtf8 {
        /// The string in quotes, with U+FFFD for the bytes at fault.
        shown: String,
    },
    /// Going on would pass one of the [`Limits`](crate::Limits). The input may be valid.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

wrap_error!(Error::Bin, mapwright_container::Error);
