//! The types that a bin gives the fields of each class. A patch may change one, and the game then ignores the old.

use std::collections::HashMap;
use std::fmt;

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, Data, Kind, Value};

use super::walk;

/// A field of a class.
pub(crate) type Member = (NameHash, NameHash);

/// The type of a value, with those of its keys and items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Type {
    kind: Kind,
    key: Option<Kind>,
    item: Option<Kind>,
}

#[derive(Debug, Default)]
pub(crate) struct Types(HashMap<Member, Vec<Type>>);

impl Type {
    pub(crate) fn of(value: Value<'_>) -> Self {
        let (key, item) = match value.kind() {
            Kind::List | Kind::List2 | Kind::Map => match value.decode() {
                Data::List(list) => (None, Some(list.item_kind())),
                Data::Map(map) => (Some(map.key_kind()), Some(map.value_kind())),
                _ => (None, None),
            },
            _ => (None, value.option_kind()),
        };
        Self { kind: value.kind(), key, item }
    }

    /// Whether it is a `file`, or holds some.
    pub(crate) fn has_files(self) -> bool {
        self.item.unwrap_or(self.kind) == Kind::File
    }
}

/// As ritobin text spells it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.kind.name(), self.key, self.item) {
            (kind, Some(key), Some(item)) => write!(f, "{kind}[{},{}]", key.name(), item.name()),
            (kind, _, Some(item)) => write!(f, "{kind}[{}]", item.name()),
            (kind, ..) => f.write_str(kind),
        }
    }
}

impl Types {
    pub(crate) fn of(bin: &Bin<'_>) -> Self {
        let mut types = Self::default();
        each_value(bin, |member, value| {
            let (known, own) = (types.0.entry(member).or_default(), Type::of(value));
            known.extend(Some(own).filter(|own| !known.contains(own)));
        });
        types
    }

    /// Empty for a field that the bin never sets.
    pub(crate) fn get(&self, member: Member) -> &[Type] {
        self.0.get(&member).map_or(&[], Vec::as_slice)
    }
}

pub(crate) fn each_value<'a>(bin: &Bin<'a>, mut visit: impl FnMut(Member, Value<'a>)) {
    walk::each_field(bin, |_, owner, field| visit((owner.class(), field.name), field.value));
}
