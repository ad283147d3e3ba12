//! What a file holds beyond the typed fields, and how it is written back.

use std::ops::ControlFlow;

use mapwright_core::json::{Raw, SPACE};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::inline;

/// The keys that no field holds, kept so that `to_json` writes them back.
///
/// These are the author's own or mistyped keys, values that Coilbox ignores, and Warpath ends that do not
/// name two locations. A field that is set wins over a kept value of the same key. To drop them all,
/// assign the default.
///
/// Any two are equal, so that `==` on a manifest or an entry compares what the game uses.
#[derive(Clone, Debug, Default)]
pub struct Extra {
    members: Vec<Kept>,
    /// The file spells out the location's id, so it is written even if it is the default.
    pub(super) has_id: bool,
}

#[derive(Clone, Debug)]
struct Kept {
    parent: &'static str,
    key: Box<str>,
    json: Box<str>,
}

impl Extra {
    /// Whether no key is kept.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Each key after those of the objects around it, as in `battle.note`, with its value as JSON text.
    pub fn iter(&self) -> impl Iterator<Item = (String, &str)> {
        self.members.iter().map(|kept| (join(kept.parent, &kept.key), &*kept.json))
    }

    /// Keeps valid JSON, on one line. `parent` is the dotted way from the entry to the key's object.
    pub(super) fn keep(&mut self, parent: &'static str, key: &str, json: &str) {
        // A value that is kept whole holds the keys that were just kept from inside it.
        let is_inside = |kept: &mut Kept| kept.parent.rsplit_once('.') == Some((parent, key));
        while self.members.pop_if(is_inside).is_some() {}
        // A string cannot hold a line break.
        let json = if json.contains(['\r', '\n']) {
            let lines = json.split(['\r', '\n']).map(|line| line.trim_matches(SPACE));
            lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").into()
        } else {
            json.into()
        };
        self.members.push(Kept { parent, key: key.into(), json });
    }
}

impl PartialEq for Extra {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Extra {}

fn join(parent: &str, key: &str) -> String {
    if parent.is_empty() { key.into() } else { format!("{parent}.{key}") }
}

/// Serialises as the object `T`, with each kept key after the known ones of the object that it came from.
pub(super) struct WithExtra<'a, T>(pub(super) T, pub(super) &'a Extra);

impl<T: Serialize> Serialize for WithExtra<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(known, extra) = self;
        if extra.is_empty() {
            return known.serialize(serializer);
        }
        Merged { known: Raw::unchecked(&inline(known)), path: "", extra }.serialize(serializer)
    }
}

struct Merged<'a> {
    known: Raw<'a>,
    path: &'a str,
    extra: &'a Extra,
}

impl Serialize for Merged<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { known, path, extra } = *self;
        let mut members = Vec::new();
        let is_object = known.each_member(|key, value| {
            members.push((key.text().unwrap_or_default(), value));
            ControlFlow::Continue(())
        });
        if !is_object {
            // Entry by entry, a list is laid out like any other.
            return if known.is_list() {
                serializer.collect_seq(known.items())
            } else {
                known.serialize(serializer)
            };
        }
        // A `warpath` may hold nothing but kept keys. Any other object that is gone was removed with its keys.
        if path.is_empty()
            && extra.members.iter().any(|kept| kept.parent == "warpath")
            && members.iter().all(|(key, _)| key != "warpath")
        {
            members.push(("warpath".into(), Raw::unchecked("{}")));
        }
        let mut map = serializer.serialize_map(None)?;
        for (key, known) in &members {
            map.serialize_entry(key, &Merged { known: *known, path: &join(path, key), extra })?;
        }
        for kept in extra.members.iter().filter(|kept| kept.parent == path) {
            if members.iter().all(|(key, _)| **key != *kept.key) {
                map.serialize_entry(&kept.key, &Raw::unchecked(&kept.json))?;
            }
        }
        map.end()
    }
}
