use std::fmt;

use super::{Kind, Value};

/// A [`Kind`] with those of what it holds. It is shown as modding tools write it, such as `map[hash,pointer]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Type {
    /// The type itself.
    pub kind: Kind,
    /// The type of a map's keys, and otherwise [`Kind::None`].
    pub key: Kind,
    /// The type of the items of a list or an option, or of a map's values, and otherwise [`Kind::None`].
    pub item: Kind,
}

impl Type {
    /// A list of either number, or an option, of `item`.
    pub const fn holding(kind: Kind, item: Kind) -> Self {
        Self { kind, key: Kind::None, item }
    }

    /// A map.
    pub const fn map(key: Kind, value: Kind) -> Self {
        Self { kind: Kind::Map, key, item: value }
    }
}

impl From<Kind> for Type {
    #[inline]
    fn from(kind: Kind) -> Self {
        Self::holding(kind, Kind::None)
    }
}

impl Value<'_> {
    /// Its type, with those of its keys and items.
    #[inline]
    pub fn full_type(self) -> Type {
        let nth = |index: usize| {
            self.bytes.rest().get(index).and_then(|byte| self.dialect.kind_of(*byte)).unwrap_or(Kind::None)
        };
        match self.kind {
            Kind::Map => Type::map(nth(0), nth(1)),
            kind if kind.is_collection() => Type::holding(kind, nth(0)),
            kind => kind.into(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [name, key, item] = [self.kind, self.key, self.item].map(Kind::name);
        match self.kind {
            Kind::Map => write!(f, "{name}[{key},{item}]"),
            kind if kind.is_collection() => write!(f, "{name}[{item}]"),
            _ => f.write_str(name),
        }
    }
}

/// As text, like `Display`.
#[cfg(feature = "serde")]
impl serde::Serialize for Type {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
