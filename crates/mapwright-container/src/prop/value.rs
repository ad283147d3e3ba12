use std::fmt;

use super::kind::{Dialect, Kind};
use super::{List, Map, Struct, layout};
use crate::cursor::Cursor;
use crate::{NameHash, PathHash, Str};

/// One value of a bin, not yet decoded. The `as_…` methods give `None` for a value of another type.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// Exactly the value's own bytes, already verified.
    pub(super) bytes: Cursor<'a>,
    pub(super) kind: Kind,
    pub(super) dialect: Dialect,
}

/// A decoded [`Value`]. Collections and structures stay views.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Data<'a> {
    /// [`Kind::None`].
    None,
    /// [`Kind::Bool`] or [`Kind::Flag`].
    Bool(bool),
    /// A signed integer of any width.
    Signed(i64),
    /// An unsigned integer of any width.
    Unsigned(u64),
    /// [`Kind::F32`].
    F32(f32),
    /// [`Kind::Vec2`].
    Vec2([f32; 2]),
    /// [`Kind::Vec3`].
    Vec3([f32; 3]),
    /// [`Kind::Vec4`].
    Vec4([f32; 4]),
    /// [`Kind::Matrix`], in glTF's order: numbers 12 to 14 are the translation.
    Matrix([f32; 16]),
    /// [`Kind::Rgba`].
    Rgba([u8; 4]),
    /// [`Kind::String`].
    String(Str<'a>),
    /// A [`Kind::Hash`] of 4 bytes.
    Hash(NameHash),
    /// A [`Kind::Hash`] of 8 bytes, whose hash function is not known.
    WideHash(u64),
    /// [`Kind::File`].
    File(PathHash),
    /// [`Kind::List`] or [`Kind::List2`].
    List(List<'a>),
    /// [`Kind::Embed`], or a [`Kind::Pointer`] that is not null.
    Struct(Struct<'a>),
    /// A null [`Kind::Pointer`].
    Null,
    /// [`Kind::Link`]. Zero links to nothing.
    Link(NameHash),
    /// [`Kind::Option`].
    Option(Option<Value<'a>>),
    /// [`Kind::Map`].
    Map(Map<'a>),
}

macro_rules! accessors {
    ($($(#[$doc:meta])* $name:ident: $variant:ident -> $type:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(self) -> Option<$type> {
            if let Data::$variant(value) = self.decode() { Some(value) } else { None }
        }
    )*};
}

impl<'a> Value<'a> {
    /// Steps `cursor` over the next value.
    #[inline(always)]
    pub(super) fn next(cursor: &mut Cursor<'a>, kind: Kind, dialect: Dialect, wide: bool) -> Option<Self> {
        Some(Self { bytes: layout::take(cursor, kind, dialect, wide)?, kind, dialect })
    }

    /// Its type.
    #[inline]
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Where it starts, in bytes from the start of the file.
    #[inline]
    pub fn offset(self) -> u64 {
        self.bytes.offset() as u64
    }

    /// Its content.
    #[inline(always)]
    pub fn decode(self) -> Data<'a> {
        self.try_decode().unwrap_or(Data::None)
    }

    #[inline(always)]
    fn try_decode(self) -> Option<Data<'a>> {
        let bytes = self.bytes.rest();
        macro_rules! number {
            ($type:ty) => {
                <$type>::from_le_bytes(*bytes.first_chunk()?)
            };
        }
        Some(match self.kind {
            Kind::None => Data::None,
            Kind::Bool | Kind::Flag => Data::Bool(number!(u8) != 0),
            Kind::I8 => Data::Signed(number!(i8).into()),
            Kind::U8 => Data::Unsigned(number!(u8).into()),
            Kind::I16 => Data::Signed(number!(i16).into()),
            Kind::U16 => Data::Unsigned(number!(u16).into()),
            Kind::I32 => Data::Signed(number!(i32).into()),
            Kind::U32 => Data::Unsigned(number!(u32).into()),
            Kind::I64 => Data::Signed(number!(i64)),
            Kind::U64 => Data::Unsigned(number!(u64)),
            Kind::F32 => Data::F32(number!(f32)),
            Kind::Vec2 => Data::Vec2(self.floats()?),
            Kind::Vec3 => Data::Vec3(self.floats()?),
            Kind::Vec4 => Data::Vec4(self.floats()?),
            Kind::Matrix => Data::Matrix(self.floats()?),
            Kind::Rgba => Data::Rgba(*bytes.first_chunk()?),
            Kind::String => Data::String(Str(bytes.get(2..)?)),
            Kind::Hash if bytes.len() == 8 => Data::WideHash(number!(u64)),
            Kind::Hash => Data::Hash(NameHash(number!(u32))),
            Kind::File => Data::File(PathHash(number!(u64))),
            Kind::Link => Data::Link(NameHash(number!(u32))),
            Kind::List | Kind::List2 => Data::List(List::new(self.bytes, self.dialect).ok()?),
            Kind::Map => Data::Map(Map::new(self.bytes, self.dialect).ok()?),
            Kind::Pointer if bytes.len() == 4 => Data::Null,
            Kind::Pointer | Kind::Embed => Data::Struct(Struct::nested(self.bytes, self.dialect).ok()?),
            Kind::Option => {
                let mut bytes = self.bytes;
                let [kind, present] = *bytes.array("an option").ok()?;
                let kind = self.dialect.kind_of(kind)?;
                Data::Option((present != 0).then_some(Self { bytes, kind, ..self }))
            }
        })
    }

    #[inline(always)]
    fn floats<const N: usize>(mut self) -> Option<[f32; N]> {
        self.bytes.floats("a value").ok()
    }

    /// An integer of any width, unless it is negative.
    pub fn as_u64(self) -> Option<u64> {
        match self.decode() {
            Data::Unsigned(value) => Some(value),
            Data::Signed(value) => value.try_into().ok(),
            _ => None,
        }
    }

    /// The path hash of the object that a link points at, unless it points at nothing.
    pub fn as_link(self) -> Option<NameHash> {
        if let Data::Link(path) = self.decode() { NameHash::non_zero(path.0) } else { None }
    }

    /// The type of an option's item, whether or not it has one.
    pub fn option_kind(self) -> Option<Kind> {
        self.dialect.kind_of(*self.bytes.rest().first().filter(|_| self.kind == Kind::Option)?)
    }

    accessors! {
        /// A bool or a flag.
        as_bool: Bool -> bool;
        /// A float.
        as_f32: F32 -> f32;
        /// Two floats.
        as_vec2: Vec2 -> [f32; 2];
        /// Three floats.
        as_vec3: Vec3 -> [f32; 3];
        /// Four floats.
        as_vec4: Vec4 -> [f32; 4];
        /// A matrix in glTF's order.
        as_matrix: Matrix -> [f32; 16];
        /// A colour.
        as_rgba: Rgba -> [u8; 4];
        /// A string.
        as_str: String -> Str<'a>;
        /// A hash of 4 bytes.
        as_hash: Hash -> NameHash;
        /// The path hash of a game file.
        as_file: File -> PathHash;
        /// A list of either type number.
        as_list: List -> List<'a>;
        /// A map.
        as_map: Map -> Map<'a>;
        /// An embed, or a pointer that is not null.
        as_struct: Struct -> Struct<'a>;
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.decode().fmt(f)
    }
}
