#![doc = include_str!("../README.md")]

mod color;
mod error;
#[cfg(feature = "json")]
pub mod json;
mod names;

pub use color::{Color, ParseColorError};
pub use error::{LimitError, with_causes};
pub use names::{base_name, strip_suffix};

/// Whether the bytes start with a UTF-16 byte order mark, as Notepad and PowerShell write one.
#[cfg(feature = "encoding")]
pub fn is_utf16(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
}

/// Whether the bytes start as the stand-in does that Git leaves for a file that LFS has not fetched.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs")
}
