//! Whole files as serde values.

mod mapgeo;
mod navgrid;
mod prop;
#[cfg(feature = "wad")]
mod wad;

use serde::{Serialize, Serializer};

use crate::{NameHash, Names, PathHash};

/// A whole file for any serde format, with known names in place of hashes. It streams: no tree is built.
///
/// It serializes when `T` is a `Bin`, a `MapGeo`, a `NavGrid`, either overlay, or a `Wad`, of which it gives
/// the table. A hash with no known name is written as its digits in braces: `"{dde8c114}"`.
#[derive(Debug)]
pub struct Dump<'a, T> {
    file: &'a T,
    names: &'a Names,
}

impl<'a, T> Dump<'a, T> {
    /// Pairs a file with the names to use for it.
    pub fn new(file: &'a T, names: &'a Names) -> Self {
        Self { file, names }
    }

    fn name(&self, hash: NameHash) -> Label<'a, NameHash> {
        Label(self.names.name(hash), hash)
    }

    fn path(&self, hash: PathHash) -> Label<'a, PathHash> {
        Label(self.names.path(hash), hash)
    }
}

/// A hash with its text, if that is known.
struct Label<'a, H>(Option<&'a str>, H);

impl<H: std::fmt::Display> Serialize for Label<'_, H> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(text) => serializer.serialize_str(text),
            None => serializer.collect_str(&format_args!("{{{}}}", self.1)),
        }
    }
}

/// An iterator as a sequence.
struct Seq<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Seq<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A value with these keys, in this order.
macro_rules! record {
    ($($key:ident: $value:expr),* $(,)?) => {{
        #[allow(non_camel_case_types, reason = "each key doubles as the parameter of its own type")]
        mod keys {
            #[derive(serde::Serialize)]
            #[serde(rename_all = "camelCase")]
            pub(super) struct Record<$($key),*> { $(pub(super) $key: $key),* }
        }
        keys::Record { $($key: $value),* }
    }};
}
use record;
