use crate::cursor::Cursor;
use crate::error::Fault;

const SLOTS: usize = 15;

/// The layout of one vertex in one stream.
#[derive(Clone, Copy, Debug)]
pub struct Declaration<'a> {
    usage: u32,
    slots: &'a [[u8; 8]],
    offset: usize,
}

/// One part of a vertex. Elements lie in order, with no gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Element {
    /// What it is for.
    pub meaning: Meaning,
    /// How it is stored.
    pub format: Format,
}

/// What an [`Element`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Meaning {
    /// The position, before the mesh's transform.
    Position,
    /// Skinning weights.
    BlendWeight,
    /// The normal.
    Normal,
    /// The fog coordinate.
    Fog,
    /// The first colour.
    PrimaryColor,
    /// The second colour.
    SecondaryColor,
    /// Skinning indices.
    BlendIndex,
    /// Texture coordinates 0 to 7. Set 0 is the material's and 7 the lightmap's; set 5 is not a UV.
    Texcoord(u8),
    /// The tangent, by a convention of tools.
    Tangent,
    /// A number with no known meaning.
    Other(u32),
}

/// How an [`Element`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum Format {
    /// One `f32`.
    Float1,
    /// Two `f32`.
    Float2,
    /// Three `f32`.
    Float3,
    /// Four `f32`.
    Float4,
    /// A byte each of blue, green, red and alpha. It is read as red, green, blue and alpha from 0 to 1.
    Bgra,
    /// Four bytes, read in stored order from 0 to 1. Tools disagree on the order.
    Normalized4,
    /// Four bytes, read in stored order from 0 to 255. Tools disagree on their sense.
    Byte4,
    /// Two half floats.
    Half2,
    /// Four half floats, of which a normal uses three.
    Half4,
    /// A number that the game does not know, and whose size is therefore unknown.
    Other(u32),
}

impl<'a> Declaration<'a> {
    pub(super) const SIZE: usize = 8 + 8 * SLOTS;

    pub(super) fn read(cursor: &mut Cursor<'a>) -> Result<Self, Fault> {
        const READING: &str = "a vertex declaration";
        let offset = cursor.offset();
        let (usage, count) = (cursor.u32(READING)?, cursor.u32(READING)?);
        let slots = cursor.records(SLOTS as u64, READING)?.get(..count as usize).ok_or_else(|| {
            Fault::invalid(offset + 4, READING, format_args!("it has {count} elements, and room for {SLOTS}"))
        })?;
        Ok(Self { usage, slots, offset })
    }

    /// Where it starts, in bytes from the start of the file.
    pub fn offset(self) -> u64 {
        self.offset as u64
    }

    /// 0 for static, 1 for dynamic, 2 for streamed.
    pub fn usage(self) -> u32 {
        self.usage
    }

    /// The parts of a vertex, in order.
    pub fn elements(self) -> impl ExactSizeIterator<Item = Element> + Clone + use<'a> {
        self.slots.iter().map(|slot| {
            let slot = u64::from_le_bytes(*slot);
            Element { meaning: Meaning::new(slot as u32), format: Format::new((slot >> 32) as u32) }
        })
    }

    /// The size of a vertex in bytes, unless an element has an unknown format.
    pub fn stride(self) -> Option<usize> {
        self.elements().map(|element| element.format.size()).sum()
    }
}

impl Meaning {
    fn new(number: u32) -> Self {
        match number {
            0 => Self::Position,
            1 => Self::BlendWeight,
            2 => Self::Normal,
            3 => Self::Fog,
            4 => Self::PrimaryColor,
            5 => Self::SecondaryColor,
            6 => Self::BlendIndex,
            7..=14 => Self::Texcoord(number as u8 - 7),
            15 => Self::Tangent,
            _ => Self::Other(number),
        }
    }
}

impl Format {
    fn new(number: u32) -> Self {
        use Format::*;
        let known = [Float1, Float2, Float3, Float4, Bgra, Normalized4, Byte4, Half2, Half4];
        known.get(number as usize).copied().unwrap_or(Other(number))
    }

    /// Its size in bytes, unless it is unknown.
    pub fn size(self) -> Option<usize> {
        match self {
            Self::Float1 | Self::Bgra | Self::Normalized4 | Self::Byte4 | Self::Half2 => Some(4),
            Self::Float2 | Self::Half4 => Some(8),
            Self::Float3 => Some(12),
            Self::Float4 => Some(16),
            Self::Other(_) => None,
        }
    }
}
