//! Typed access to the fields of a structure. A value of another type counts as absent, and is noted.

use std::cell::RefCell;

use mapwright_container::NameHash;
use mapwright_container::prop::{Data, Kind, List, Map, Struct, Value};

use super::{AssetPath, Name};

/// A value whose type is not the one that its class gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mistyped {
    pub(crate) field: &'static str,
    pub(crate) offset: u64,
    pub(crate) found: Kind,
    pub(crate) expected: &'static str,
}

/// Gathers the mistyped values met while a bin is read.
#[derive(Debug, Default)]
pub(crate) struct TypeLog(RefCell<Vec<Mistyped>>);

impl TypeLog {
    pub(crate) fn fields<'a>(&self, body: Struct<'a>) -> Fields<'a, '_> {
        Fields { body, log: self }
    }

    pub(crate) fn into_entries(self) -> Vec<Mistyped> {
        self.0.into_inner()
    }

    fn convert<'a, T: FromValue<'a>>(&self, field: &'static str, value: Value<'a>) -> Option<T> {
        let converted = T::from_value(value);
        if converted.is_none() {
            let (offset, found) = (value.offset(), value.kind());
            self.0.borrow_mut().push(Mistyped { field, offset, found, expected: T::EXPECTED });
        }
        converted
    }
}

/// The fields of one structure.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a, 'log> {
    pub(crate) body: Struct<'a>,
    log: &'log TypeLog,
}

impl<'a, 'log> Fields<'a, 'log> {
    /// The fields of another structure of the same bin.
    pub(crate) fn of(self, body: Struct<'a>) -> Self {
        Self { body, ..self }
    }

    pub(crate) fn get<T: FromValue<'a>>(self, field: &'static str) -> Option<T> {
        self.log.convert(field, self.body.get(NameHash::of(field))?)
    }

    /// A field that is known only by its hash.
    pub(crate) fn unnamed<T: FromValue<'a>>(self, hash: u32) -> Option<T> {
        self.log.convert("", self.body.get(NameHash(hash))?)
    }

    /// Where a field's value starts, or else where the structure does.
    pub(crate) fn offset_of(self, field: &str) -> u64 {
        self.body.get(NameHash::of(field)).map_or(self.body.offset(), Value::offset)
    }

    /// The items of a list. All have one type, so the first mistyped item ends it.
    pub(crate) fn items<T: FromValue<'a>>(self, field: &'static str) -> impl Iterator<Item = T> {
        let items = self.get::<List<'a>>(field).into_iter().flat_map(List::iter);
        items.map_while(move |item| self.log.convert(field, item))
    }

    /// The structures in a list, without the null ones.
    pub(crate) fn structs(self, field: &'static str) -> impl Iterator<Item = Self> {
        self.items::<Option<Struct<'a>>>(field).flatten().map(move |body| self.of(body))
    }

    /// The entries of a map. All have one type, so the first mistyped entry ends it.
    pub(crate) fn entries<K: FromValue<'a>, V: FromValue<'a>>(
        self,
        field: &'static str,
    ) -> impl Iterator<Item = (K, V)> {
        let entries = self.get::<Map<'a>>(field).into_iter().flat_map(Map::iter);
        entries.map_while(move |(key, value)| {
            Some((self.log.convert(field, key)?, self.log.convert(field, value)?))
        })
    }
}

/// What a value of a bin can be read as.
pub(crate) trait FromValue<'a>: Sized {
    /// The type as modding tools spell it.
    const EXPECTED: &'static str;

    fn from_value(value: Value<'a>) -> Option<Self>;
}

/// A link together with its place.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) target: Option<NameHash>,
    pub(crate) offset: u64,
}

macro_rules! from_value {
    ($($type:ty, $expected:literal, |$value:ident| $conversion:expr;)*) => {
        $(impl<'a> FromValue<'a> for $type {
            const EXPECTED: &'static str = $expected;

            fn from_value($value: Value<'a>) -> Option<Self> {
                $conversion
            }
        })*
    };
}

from_value! {
    Value<'a>, "any", |value| Some(value);
    bool, "bool", |value| value.as_bool();
    u8, "u8", |value| value.as_u64()?.try_into().ok();
    u32, "u32", |value| value.as_u64()?.try_into().ok();
    f32, "f32", |value| value.as_f32();
    [f32; 2], "vec2", |value| value.as_vec2();
    [f32; 3], "vec3", |value| value.as_vec3();
    [f32; 4], "vec4", |value| value.as_vec4();
    [f32; 16], "mtx44", |value| value.as_matrix();
    String, "string", |value| value.as_str().map(|text| text.to_str().into_owned());
    NameHash, "hash", |value| value.as_hash();
    List<'a>, "list", |value| value.as_list();
    Map<'a>, "map", |value| value.as_map();
    Option<NameHash>, "link", |value| (value.kind() == Kind::Link).then(|| value.as_link());
    Link, "link", |value| Some(Link { target: FromValue::from_value(value)?, offset: value.offset() });
    Option<Struct<'a>>, "pointer or embed", |value| match value.decode() {
        Data::Struct(body) => Some(Some(body)),
        Data::Null => Some(None),
        _ => None,
    };
    Option<AssetPath>, "string or file", |value| match value.decode() {
        Data::String(path) => Some((!path.is_empty()).then(|| AssetPath::Text(path.to_str().into_owned()))),
        Data::File(hash) => Some(AssetPath::of_file(hash)),
        _ => None,
    };
    Name, "string or hash", |value| match value.decode() {
        Data::String(text) => Some(Name::Text(text.to_str().into_owned())),
        Data::Hash(hash) => Some(Name::Hash(hash)),
        Data::WideHash(hash) => Some(Name::WideHash(hash)),
        _ => None,
    };
}
