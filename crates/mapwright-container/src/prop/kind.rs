use std::ops::RangeInclusive;

use crate::cursor::Cursor;
use crate::error::Fault;

/// The type of a [`Value`](super::Value).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No value, in no bytes.
    None,
    /// A boolean.
    Bool,
    /// An `i8`.
    I8,
    /// A `u8`.
    U8,
    /// An `i16`.
    I16,
    /// A `u16`.
    U16,
    /// An `i32`.
    I32,
    /// A `u32`.
    U32,
    /// An `i64`.
    I64,
    /// A `u64`.
    U64,
    /// An `f32`.
    F32,
    /// Two floats.
    Vec2,
    /// Three floats.
    Vec3,
    /// Four floats.
    Vec4,
    /// Sixteen floats.
    Matrix,
    /// A byte each of red, green, blue and alpha.
    Rgba,
    /// Text.
    String,
    /// A hash of 4 bytes, or in recent files 8.
    Hash,
    /// The path hash of a game file.
    File,
    /// A sequence of one type.
    List,
    /// The same as a list, under another type number.
    List2,
    /// A structure of any class, or null.
    Pointer,
    /// A structure that is always there.
    Embed,
    /// The path hash of an object.
    Link,
    /// One value or none.
    Option,
    /// A sequence of keys and values.
    Map,
    /// A boolean that the game keeps as one bit.
    Flag,
}

/// Each type with its name and its fewest bytes, in the order of [`Kind`] and of today's type numbers.
const KINDS: [(Kind, &str, u8); 27] = [
    (Kind::None, "none", 0),
    (Kind::Bool, "bool", 1),
    (Kind::I8, "i8", 1),
    (Kind::U8, "u8", 1),
    (Kind::I16, "i16", 2),
    (Kind::U16, "u16", 2),
    (Kind::I32, "i32", 4),
    (Kind::U32, "u32", 4),
    (Kind::I64, "i64", 8),
    (Kind::U64, "u64", 8),
    (Kind::F32, "f32", 4),
    (Kind::Vec2, "vec2", 8),
    (Kind::Vec3, "vec3", 12),
    (Kind::Vec4, "vec4", 16),
    (Kind::Matrix, "mtx44", 64),
    (Kind::Rgba, "rgba", 4),
    (Kind::String, "string", 2),
    (Kind::Hash, "hash", 4),
    (Kind::File, "file", 8),
    (Kind::List, "list", 9),
    (Kind::List2, "list2", 9),
    (Kind::Pointer, "pointer", 4),
    (Kind::Embed, "embed", 10),
    (Kind::Link, "link", 4),
    (Kind::Option, "option", 2),
    (Kind::Map, "map", 10),
    (Kind::Flag, "flag", 1),
];

impl Kind {
    /// The name that modding tools give it, such as `vec3` or `mtx44`.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// Every type, in the order of today's numbers.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        KINDS.iter().map(|(kind, ..)| *kind)
    }

    /// The type of that [name](Self::name).
    #[inline]
    pub fn from_name(name: &str) -> Option<Self> {
        KINDS.iter().find(|(_, own, _)| *own == name).map(|(kind, ..)| *kind)
    }

    /// The least and the greatest value of an integer type.
    #[inline]
    pub fn range(self) -> Option<RangeInclusive<i128>> {
        let values = || 1_i128 << (8 * self.least_size());
        match self {
            Self::I8 | Self::I16 | Self::I32 | Self::I64 => Some(-values() / 2..=values() / 2 - 1),
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => Some(0..=values() - 1),
            _ => None,
        }
    }

    /// Today's number for it.
    #[inline(always)]
    pub(super) fn number(self) -> u8 {
        (self as u8).checked_sub(Self::List as u8).map_or(self as u8, |rank| 0x80 + rank)
    }

    /// The size of the smallest value, which for most types is the size of all.
    #[inline(always)]
    pub(super) const fn least_size(self) -> usize {
        KINDS[self as usize].2 as usize
    }

    /// Whether it is a list, an option or a map. None of these directly holds another.
    #[inline(always)]
    pub fn is_collection(self) -> bool {
        matches!(self, Self::List | Self::List2 | Self::Option | Self::Map)
    }

    /// Whether the keys of a map may have this type.
    #[inline(always)]
    pub fn is_key(self) -> bool {
        self.number() < 0x80
    }
}

/// Which type each type byte stands for. A file does not say; it is found by trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// The numbers in use since patch 10.8.
    Current,
    /// Either of the two earlier sets, which never give one byte two meanings.
    Old,
}

/// How the values of one object are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Current,
    /// Today's numbers, and some hashes take 8 bytes.
    WideHashes,
    Old,
}

static BY_BYTE: [[Option<Kind>; 256]; 3] = {
    use Kind::{Embed, Flag, Link, List, Map, Pointer};
    let (mut current, mut old) = ([None; 256], [None; 256]);
    let renumbered = [List, Pointer, Embed, Link, Kind::Option, Map, Flag];
    let mut index = 0;
    while index < KINDS.len() {
        let byte = if index < List as usize { index } else { index - List as usize + 0x80 };
        current[byte] = Some(KINDS[index].0);
        if index <= Kind::Hash as usize {
            old[index] = Some(KINDS[index].0);
        }
        if index < renumbered.len() {
            old[18 + index] = Some(renumbered[index]);
            old[0x80 + index] = Some(renumbered[index]);
        }
        index += 1;
    }
    [current, current, old]
};

impl Dialect {
    #[inline(always)]
    pub(super) fn kind_of(self, byte: u8) -> Option<Kind> {
        BY_BYTE[self as usize][usize::from(byte)]
    }

    #[inline(always)]
    pub(super) fn kind(self, cursor: &mut Cursor<'_>, reading: &'static str) -> Result<Kind, Fault> {
        let byte = cursor.u8(reading)?;
        self.kind_of(byte).ok_or_else(|| unknown(cursor.offset() - 1, reading, byte))
    }
}

#[cold]
#[inline(never)]
fn unknown(offset: usize, reading: &'static str, byte: u8) -> Fault {
    Fault::invalid(offset, reading, format_args!("no type has the number {byte:#04x}"))
}
