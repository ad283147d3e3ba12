//! The types that a bin gives the fields of each class. A patch may change one, and the game then ignores the old.

use std::collections::HashMap;

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, Kind, Type, Value};

use super::walk;

/// A field of a class.
pub(crate) type Member = (NameHash, NameHash);

#[derive(Debug, Default)]
pub(crate) struct Types(HashMap<Member, Vec<Type>>);

/// Whether it is a `file`, or holds some.
pub(crate) fn has_files(ty: Type) -> bool {
    [ty.kind, ty.item].contains(&Kind::File)
}

impl Types {
    pub(crate) fn of(bin: &Bin<'_>) -> Self {
        let mut types = Self::default();
        each_value(bin, |member, value| {
            let (known, own) = (types.0.entry(member).or_default(), value.full_type());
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
