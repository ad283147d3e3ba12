#![doc = include_str!("../README.md")]

mod color;
mod error;
#[cfg(feature = "json")]
pub mod json;
mod names;
mod slashed;
mod windows;

pub use color::{Color, ParseColorError};
pub use error::{LimitError, with_causes};
pub use names::{base_name, strip_suffix};
pub use slashed::Slashed;
pub use windows::WindowsFault;

/// Whether the bytes start with a UTF-16 byte order mark, as Notepad and PowerShell write one.
pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Whether the bytes start as the stand-in does that Git leaves for a file that LFS has not fetched.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs")
}
