//! Property bins.
//!
//! ```
//! use mapwright_testkit::league::bin::{Bin, Struct, Value};
//!
//! let container = Struct::new("MapContainer")
//!     .with("mapPath", "Maps/Yard")
//!     .with("components", Value::list([Value::pointer(Struct::new("MapNavGrid")), Value::NULL]));
//! assert!(Bin::new().with("Maps/Yard", container).to_bytes().starts_with(b"PROP"));
//! ```

use super::Name;
use super::bytes::Bytes;

/// A PROP file.
#[derive(Clone, Debug)]
pub struct Bin {
    /// 3 unless changed.
    pub version: u32,
    /// The type numbers to write.
    pub numbering: Numbering,
    /// The paths of linked bins, from version 2.
    pub linked: Vec<String>,
    /// Path hashes and objects.
    pub objects: Vec<(u32, Struct)>,
}

/// A PTCH file.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    /// The path hashes of deleted objects.
    pub deleted: Vec<u32>,
    /// The objects to add.
    pub body: Bin,
    /// Path hashes of objects, places within them and new values. Written if the body has version 3.
    pub records: Vec<(u32, String, Value)>,
}

/// The three sets of type numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numbering {
    /// Before patch 9.23.
    A,
    /// From 9.23 to 10.7.
    B,
    /// Since 10.8.
    C,
}

/// An instance of a class.
#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// The class hash.
    pub class: u32,
    /// Name hashes and values.
    pub fields: Vec<(u32, Value)>,
}

/// A value. Collections name the type of their items by today's number, as [`Value::kind`] gives it.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "the variants are the format's own type names")]
pub enum Value {
    None,
    Bool(bool),
    I8(i8),
    U8(u8),
    I16(i16),
    U16(u16),
    I32(i32),
    U32(u32),
    I64(i64),
    U64(u64),
    F32(f32),
    Vec2([f32; 2]),
    Vec3([f32; 3]),
    Vec4([f32; 4]),
    Matrix([f32; 16]),
    Rgba([u8; 4]),
    String(String),
    Hash(u32),
    WideHash(u64),
    File(u64),
    List(u8, Vec<Value>),
    List2(u8, Vec<Value>),
    Pointer(Option<Struct>),
    Embed(Struct),
    Link(u32),
    Option(u8, Option<Box<Value>>),
    Map(u8, u8, Vec<(Value, Value)>),
    Flag(bool),
}

impl Default for Bin {
    fn default() -> Self {
        Self { version: 3, numbering: Numbering::C, linked: Vec::new(), objects: Vec::new() }
    }
}

impl Bin {
    /// An empty bin of today's kind.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object.
    pub fn with(mut self, path: impl Name, object: Struct) -> Self {
        self.objects.push((path.name_hash(), object));
        self
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Bytes::default();
        out.raw(b"PROP").u32(self.version);
        if self.version >= 2 {
            out.list(&self.linked, |out, path| out.str16(path));
        }
        out.list(&self.objects, |out, (_, object)| out.u32(object.class));
        out.each(&self.objects, |out, (path, object)| {
            out.sized(|out| object.write(out.u32(*path), self.numbering))
        });
        out.0
    }
}

impl Patch {
    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Bytes::default();
        out.raw(b"PTCH").u32(1).list(&self.deleted, |out, path| out.u32(*path)).raw(&self.body.to_bytes());
        if self.body.version >= 3 {
            out.list(&self.records, |out, (object, path, value)| {
                out.u32(*object).sized(|out| value.write(out.u8(value.kind()).str16(path), Numbering::C))
            });
        }
        out.0
    }
}

impl Numbering {
    fn byte(self, kind: u8) -> u8 {
        // The old sets have no second list, so what follows it is one lower.
        let old = kind.saturating_sub(0x81);
        match self {
            Self::A if kind >= 0x80 => 18 + old,
            Self::B if kind >= 0x80 => 0x80 + old,
            _ => kind,
        }
    }
}

impl Struct {
    /// An instance with no fields.
    pub fn new(class: impl Name) -> Self {
        Self { class: class.name_hash(), fields: Vec::new() }
    }

    /// Adds a field.
    pub fn with(mut self, name: impl Name, value: impl Into<Value>) -> Self {
        self.fields.push((name.name_hash(), value.into()));
        self
    }

    fn write<'a>(&self, out: &'a mut Bytes, numbering: Numbering) -> &'a mut Bytes {
        out.u16(self.fields.len().try_into().expect("a structure has at most 65,535 fields"));
        out.each(&self.fields, |out, (name, value)| {
            value.write(out.u32(*name).u8(numbering.byte(value.kind())), numbering)
        })
    }
}

impl Value {
    /// The null pointer.
    pub const NULL: Self = Self::Pointer(None);

    /// A pointer that is not null.
    pub fn pointer(to: Struct) -> Self {
        Self::Pointer(Some(to))
    }

    /// The hash of a name.
    pub fn hash(name: impl Name) -> Self {
        Self::Hash(name.name_hash())
    }

    /// A link to the object of that path.
    pub fn link(path: impl Name) -> Self {
        Self::Link(path.name_hash())
    }

    /// An option that holds a value.
    pub fn some(value: impl Into<Self>) -> Self {
        let value = value.into();
        Self::Option(value.kind(), Some(Box::new(value)))
    }

    /// A list of the type of its first item, or of pointers if it has none.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let items: Vec<Self> = items.into_iter().map(Into::into).collect();
        Self::List(items.first().unwrap_or(&Self::NULL).kind(), items)
    }

    /// A map of the types of its first entry, or from hashes to pointers if it has none.
    pub fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let (key, value) = entries.first().unwrap_or(&(Self::Hash(0), Self::NULL));
        Self::Map(key.kind(), value.kind(), entries)
    }

    /// Today's number of its type.
    pub fn kind(&self) -> u8 {
        match self {
            Self::None => 0,
            Self::Bool(_) => 1,
            Self::I8(_) => 2,
            Self::U8(_) => 3,
            Self::I16(_) => 4,
            Self::U16(_) => 5,
            Self::I32(_) => 6,
            Self::U32(_) => 7,
            Self::I64(_) => 8,
            Self::U64(_) => 9,
            Self::F32(_) => 10,
            Self::Vec2(_) => 11,
            Self::Vec3(_) => 12,
            Self::Vec4(_) => 13,
            Self::Matrix(_) => 14,
            Self::Rgba(_) => 15,
            Self::String(_) => 16,
            Self::Hash(_) | Self::WideHash(_) => 17,
            Self::File(_) => 18,
            Self::List(..) => 0x80,
            Self::List2(..) => 0x81,
            Self::Pointer(_) => 0x82,
            Self::Embed(_) => 0x83,
            Self::Link(_) => 0x84,
            Self::Option(..) => 0x85,
            Self::Map(..) => 0x86,
            Self::Flag(_) => 0x87,
        }
    }

    fn write<'a>(&self, out: &'a mut Bytes, numbering: Numbering) -> &'a mut Bytes {
        match self {
            Self::None => out,
            Self::Bool(value) | Self::Flag(value) => out.u8((*value).into()),
            Self::I8(value) => out.u8(value.cast_unsigned()),
            Self::U8(value) => out.u8(*value),
            Self::I16(value) => out.u16(value.cast_unsigned()),
            Self::U16(value) => out.u16(*value),
            Self::I32(value) => out.u32(value.cast_unsigned()),
            Self::U32(value) | Self::Hash(value) | Self::Link(value) => out.u32(*value),
            Self::I64(value) => out.u64(value.cast_unsigned()),
            Self::U64(value) | Self::WideHash(value) | Self::File(value) => out.u64(*value),
            Self::F32(value) => out.floats(&[*value]),
            Self::Vec2(value) => out.floats(value),
            Self::Vec3(value) => out.floats(value),
            Self::Vec4(value) => out.floats(value),
            Self::Matrix(value) => out.floats(value),
            Self::Rgba(value) => out.raw(value),
            Self::String(value) => out.str16(value),
            Self::List(kind, items) | Self::List2(kind, items) => out
                .u8(numbering.byte(*kind))
                .sized(|out| out.list(items, |out, item| item.write(out, numbering))),
            Self::Pointer(None) => out.u32(0),
            Self::Pointer(Some(body)) | Self::Embed(body) => {
                out.u32(body.class).sized(|out| body.write(out, numbering))
            }
            Self::Option(kind, None) => out.u8(numbering.byte(*kind)).u8(0),
            Self::Option(kind, Some(item)) => item.write(out.u8(numbering.byte(*kind)).u8(1), numbering),
            Self::Map(key, value, entries) => {
                out.u8(numbering.byte(*key)).u8(numbering.byte(*value)).sized(|out| {
                    out.list(entries, |out, (key, value)| value.write(key.write(out, numbering), numbering))
                })
            }
        }
    }
}

macro_rules! conversions {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

conversions!(
    bool => Bool, u8 => U8, u16 => U16, i32 => I32, u32 => U32, f32 => F32, [f32; 2] => Vec2, [f32; 3] => Vec3,
    [f32; 4] => Vec4, [f32; 16] => Matrix, &str => String, String => String, Struct => Embed
);
