//! Gathering changes into phrases, and telling things apart.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use mapwright_diagnostic::list;
use mapwright_fingerprint::Digest;
use mapwright_source::Source;

use super::{Diff, Error, Limits, Section};

/// The changes of one section. Those with the same label become one phrase.
#[derive(Default)]
pub(super) struct Changes(Vec<(String, Vec<String>)>);

impl Changes {
    pub(super) fn say(&mut self, phrase: impl Into<String>) {
        self.0.push((phrase.into(), Vec::new()));
    }

    /// Adds to the phrase `label: a, b and 3 more`. There are few labels, however large the map.
    pub(super) fn add(&mut self, label: &str, item: impl Display) {
        match self.0.iter_mut().find(|(known, _)| known == label) {
            Some((_, items)) => items.push(item.to_string()),
            None => self.0.push((label.to_owned(), vec![item.to_string()])),
        }
    }

    /// Says `what: old → new`, if the two differ.
    pub(super) fn value<T: PartialEq + Display>(&mut self, what: &str, [old, new]: [T; 2]) {
        if old != new {
            self.say(format!("{what}: {old} → {new}"));
        }
    }

    /// Says which of the things that `noun` stands for were removed, added or changed.
    pub(super) fn sets<K: Ord, V: PartialEq>(
        &mut self,
        noun: &str,
        sides: &[BTreeMap<K, V>; 2],
        name: impl Fn(&K) -> String,
    ) {
        for (key, old, new) in unequal(sides) {
            self.add(&format!("{noun} {}", verb(old, new)), name(key));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn section(self, title: &'static str, affects_play: bool) -> Section {
        Section { title, affects_play, changes: self.into_phrases() }
    }

    pub(super) fn into_phrases(self) -> Vec<String> {
        let phrase = |(label, items): (String, Vec<String>)| {
            if items.is_empty() { label } else { format!("{label}: {}", list(items)) }
        };
        self.0.into_iter().map(phrase).collect()
    }
}

impl Diff {
    /// `caveat` goes on from the verdict, with its own punctuation.
    pub(super) fn new(sections: impl IntoIterator<Item = Section>, caveat: &str) -> Self {
        let sections: Vec<Section> =
            sections.into_iter().filter(|section| !section.changes.is_empty()).collect();
        let plays_the_same = !sections.iter().any(|section| section.affects_play);
        let verdict = match (plays_the_same, sections.is_empty()) {
            (true, true) => "nothing changed",
            (true, false) => "the two play the same",
            (false, _) => "the two play differently",
        };
        Self { plays_the_same, summary: format!("{verdict}{caveat}"), fingerprints: None, sections }
    }
}

/// Each key whose value is not the same on both sides, with the old and the new value.
pub(super) fn unequal<K: Ord, V: PartialEq>(
    [old, new]: &[BTreeMap<K, V>; 2],
) -> impl Iterator<Item = (&K, Option<&V>, Option<&V>)> {
    let keys = old.keys().chain(new.keys().filter(|key| !old.contains_key(key)));
    keys.map(|key| (key, old.get(key), new.get(key))).filter(|(_, old, new)| old != new)
}

pub(super) fn verb<V>(old: Option<V>, new: Option<V>) -> &'static str {
    match (old, new) {
        (None, _) => "added",
        (_, None) => "removed",
        _ => "changed",
    }
}

/// Stands for a value within one comparison. It is never shown or kept.
pub(super) fn token(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// One token for things whose order means nothing.
pub(super) fn unordered(tokens: impl IntoIterator<Item = u64>) -> u64 {
    tokens.into_iter().fold(0, u64::wrapping_add)
}

/// A token for each key, over all the things that have it.
pub(super) fn by_key<K: Ord>(things: impl IntoIterator<Item = (K, u64)>) -> BTreeMap<K, u64> {
    let mut tokens = BTreeMap::new();
    for (key, token) in things {
        let sum: &mut u64 = tokens.entry(key).or_default();
        *sum = sum.wrapping_add(token);
    }
    tokens
}

/// What each of the named files holds.
pub(super) fn contents<'a>(
    source: &dyn Source,
    names: &'a [String],
    limits: &Limits,
) -> Result<BTreeMap<&'a str, Digest>, Error> {
    let content = |name: &'a String| {
        Ok((
            name.as_str(),
            Digest::of_files([(
                "",
                &*source
                    .read(name, limits.max_file_bytes)
                    .map_err(|error| error.limit_named("max_file_bytes"))?,
            )]),
        ))
    };
    names.iter().map(content).collect()
}
