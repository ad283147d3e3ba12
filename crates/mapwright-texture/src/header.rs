use std::fmt;

use crate::{Error, Format, dds, tex};

/// Whether the bytes start as a `.tex` or a `.dds` file does.
pub fn is_texture(start: &[u8]) -> bool {
    start.starts_with(tex::MAGIC) || start.starts_with(dds::MAGIC)
}

/// The kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Container {
    /// League's own, with the smallest level first.
    Tex,
    /// DirectDraw's, with the largest level first.
    Dds,
}

/// What the pictures of one level make up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// One picture.
    Flat,
    /// The faces of a cube: +X, -X, +Y, -Y, +Z, -Z.
    Cube,
    /// Slices, whose number halves with each level.
    Volume,
    /// Several pictures of one size.
    Array,
}

/// What the start of a texture file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Header {
    /// Pixels across level 0, which is the largest.
    pub width: u32,
    /// Pixels down level 0.
    pub height: u32,
    /// Pictures in level 0: 1, or the faces, slices or items.
    pub pictures: u32,
    /// Mipmap levels, at least 1.
    pub levels: u32,
    /// How the pixels are stored.
    pub format: Format,
    /// What the pictures make up.
    pub shape: Shape,
    /// The kind of file.
    pub container: Container,
    /// Whether `dwCaps2` of a `.dds` marks a cube. A `DX10` header can make one without that, which some readers refuse.
    pub has_cube_flag: bool,
    /// Where the pixels start.
    pub(crate) len: usize,
}

impl Header {
    /// So many first bytes of a file always hold its header.
    pub const MAX_LEN: usize = dds::EXTENDED_LEN;

    /// Reads the header at the start of a file.
    pub fn parse(start: &[u8]) -> Result<Self, Error> {
        let mut header = match start.first_chunk() {
            Some(tex::MAGIC) => tex::header(start)?,
            Some(dds::MAGIC) => dds::header(start)?,
            _ => return Err(Error::not_texture(start)),
        };
        // Below 2^56 pixels, no sum of sizes overflows.
        let pixels = u128::from(header.width) * u128::from(header.height) * u128::from(header.pictures);
        if pixels == 0 || pixels >> 56 > 0 {
            return Err(Error::Size(header.width, header.height));
        }
        let depth = if header.shape == Shape::Volume { header.pictures } else { 1 };
        header.levels = header.levels.clamp(1, header.width.max(header.height).max(depth).ilog2() + 1);
        Ok(header)
    }

    /// The length of the whole file, or `None` if the format is unknown.
    pub fn file_len(&self) -> Option<u64> {
        let of_level = |level| self.picture_len(level)?.checked_mul(self.pictures_of(level).into());
        (0..self.levels).try_fold(self.len as u64, |sum, level| sum.checked_add(of_level(level)?))
    }

    /// Fails if a file of that length cannot hold every level.
    pub fn verify_len(&self, len: u64) -> Result<(), Error> {
        match self.file_len() {
            Some(needed) if len < needed => Err(Error::Truncated { len, needed, header: *self }),
            _ => Ok(()),
        }
    }

    /// The width and height of a level, whether the file has it or not.
    pub fn size_of(&self, level: u32) -> [u32; 2] {
        [self.width, self.height].map(|side| halved(side, level))
    }

    /// The width and height that [`Texture::decode_within`](crate::Texture::decode_within) gives.
    pub fn size_within(&self, side: u32) -> [u32; 2] {
        self.size_of(self.level_within(side))
    }

    pub(crate) fn level_within(&self, side: u32) -> u32 {
        (0..32).find(|&level| self.width.max(self.height) >> level <= side).unwrap_or(32)
    }

    pub(crate) fn pictures_of(&self, level: u32) -> u32 {
        if self.shape == Shape::Volume { halved(self.pictures, level) } else { self.pictures }
    }

    pub(crate) fn picture_len(&self, level: u32) -> Option<u64> {
        let (side, bytes) = self.format.block()?;
        let [across, down] = self.size_of(level).map(|pixels| u64::from(pixels.div_ceil(side)));
        (across * down).checked_mul(bytes.into())
    }

    /// Where a picture of a level starts.
    pub(crate) fn offset_of(&self, level: u32, picture: u32) -> Option<u64> {
        let whole = |level| Some(self.picture_len(level)? * u64::from(self.pictures_of(level)));
        let one = |level| self.picture_len(level);
        let (before, step): (Option<u64>, _) = match (self.container, self.shape) {
            (Container::Tex, _) => ((level + 1..self.levels).map(whole).sum(), one(level)),
            (Container::Dds, Shape::Volume) => ((0..level).map(whole).sum(), one(level)),
            // Each face or item has all its levels together.
            (Container::Dds, _) => ((0..level).map(one).sum(), (0..self.levels).map(one).sum()),
        };
        Some(self.len as u64 + before? + step? * u64::from(picture))
    }
}

fn halved(side: u32, times: u32) -> u32 {
    side.checked_shr(times).unwrap_or(0).max(1)
}

/// The first `N` bytes, which a header needs.
pub(crate) fn first<const N: usize>(start: &[u8]) -> Result<&[u8; N], Error> {
    start.first_chunk().ok_or(Error::ShortHeader { len: start.len(), needed: N })
}

/// As in `128 by 4 BC1 texture of 8 levels`.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = match self.shape {
            Shape::Flat => "texture",
            Shape::Cube => "cube map",
            Shape::Volume => "volume texture",
            Shape::Array => "texture array",
        };
        match self.format {
            Format::Unknown(_) => write!(f, "{} by {} {noun}", self.width, self.height)?,
            format => write!(f, "{} by {} {format} {noun}", self.width, self.height)?,
        }
        if self.levels > 1 { write!(f, " of {} levels", self.levels) } else { Ok(()) }
    }
}
