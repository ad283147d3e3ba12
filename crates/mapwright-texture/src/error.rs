use mapwright_core::LimitError;

use crate::{Format, Header};

/// Why a texture could not be read. A message speaks of the file as "it", to follow the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file starts as neither a `.tex` nor a `.dds`. This says what it is, if that is plain.
    #[error("it is {}not a .tex or .dds texture", .0.map_or_else(String::new, |what| format!("{what}, ")))]
    NotTexture(Option<&'static str>),
    /// The file ends inside its header.
    #[error("it has {len} bytes of the {needed} that its header needs")]
    ShortHeader {
        /// The bytes that there are.
        len: usize,
        /// The length of the header.
        needed: usize,
    },
    /// A side is zero, or so long that no file could hold the pixels.
    #[error("its header gives an impossible size, {0} by {1} pixels")]
    Size(u32, u32),
    /// The file ends before its last level does.
    #[error("it has {} bytes of {} ({header})", grouped(*.len), grouped(*.needed))]
    Truncated {
        /// The bytes that there are.
        len: u64,
        /// The bytes that the header implies.
        needed: u64,
        /// The header.
        header: Header,
    },
    /// The file may be valid, but this crate has no decoder for its pixels.
    #[error("its pixels are in {0}, which cannot be decoded")]
    Undecodable(Format),
    /// A `.tex` file is of a resource type that is not known.
    #[error("it is a resource of the unknown type {0}, which cannot be decoded")]
    UnknownShape(u8),
    /// The caller asked for a level that the texture does not have.
    #[error("it has no level {level}: its last is {last}")]
    NoLevel {
        /// The level asked for.
        level: u32,
        /// The smallest level.
        last: u32,
    },
    /// The image would go past one of the [`Limits`](crate::Limits).
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl Error {
    /// Whether the file is at fault, so that no program could read it.
    pub fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::NotTexture(_) | Self::ShortHeader { .. } | Self::Size(..) | Self::Truncated { .. }
        )
    }

    /// Names the files that most often end up under a texture's name.
    pub(crate) fn not_texture(start: &[u8]) -> Self {
        Self::NotTexture(match start {
            [] => Some("empty"),
            [0x89, b'P', b'N', b'G', ..] => Some("a PNG image"),
            [0xff, 0xd8, 0xff, ..] => Some("a JPEG image"),
            [b'8', b'B', b'P', b'S', ..] => Some("a Photoshop document"),
            _ => mapwright_core::is_lfs_pointer(start).then_some("a Git LFS pointer"),
        })
    }
}

fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
