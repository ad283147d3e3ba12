//! Why two fingerprints differ. The two hashed texts themselves are compared, so that no cause can be missed.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use mapwright_coilbox::Map;
use mapwright_diagnostic::quote;
use serde_json::Value;

use super::Renames;
use crate::diff::Error;
use crate::diff::changes::{Changes, unequal, verb};

#[derive(Default)]
struct Causes {
    play: Changes,
    accidents: Changes,
}

/// The changes to play, and those that only the fingerprint sees.
pub(super) fn compare([old, new]: [&Map; 2], renames: &Renames<'_>) -> Result<(Changes, Changes), Error> {
    let (mut old, new) = (hashed(old, "old")?, hashed(new, "new")?);
    let mut causes = Causes::default();
    for (from, to) in renames.iter().collect::<BTreeMap<_, _>>() {
        causes.play.add("ids changed", format_args!("{from} → {to}"));
    }
    rename(&mut old, renames);
    let both = |key: &str| [&old[key], &new[key]];

    let games = both("game").map(text);
    let is_same_game = games[0].trim().to_lowercase() == games[1].trim().to_lowercase();
    (if is_same_game { &mut causes.accidents } else { &mut causes.play })
        .value("the game's shortname", games.map(quote));
    causes.entries("factions", both("factions"));
    causes.entries("locations", both("locations"));
    causes.pairs("links", both("links"));
    causes.pairs("blocked borders", both("blockedBorders"));
    for end in ["start", "goal"] {
        causes.play.value(&format!("the Warpath {end}"), both("warpath").map(|ends| shown(&ends[end])));
    }
    Ok((causes.play, causes.accidents))
}

fn hashed(map: &Map, side: &'static str) -> Result<Value, Error> {
    // The one thing in the text that is not JSON. Inside a string, its second quote would be escaped.
    let text = map.fingerprint_text().replace("\"warpath\":undefined", "\"warpath\":null");
    serde_json::from_str(&text).map_err(|cause| Error::Broken { side, reason: cause.to_string() })
}

/// Gives the old text the new ids, so that a rename is one change and not one for each link.
fn rename(old: &mut Value, renames: &Renames<'_>) {
    let renew = |id: &mut Value| {
        if let Some(&new) = renames.get(text(id)) {
            *id = new.into();
        }
    };
    for (key, value) in old.as_object_mut().into_iter().flatten() {
        match (key.as_str(), value) {
            ("locations", Value::Array(locations)) => {
                locations.iter_mut().for_each(|it| renew(&mut it["id"]))
            }
            ("links" | "blockedBorders", Value::Array(pairs)) => {
                pairs
                    .iter_mut()
                    .filter_map(Value::as_array_mut)
                    .flat_map(|pair| &mut pair[..2])
                    .for_each(renew);
            }
            ("warpath", Value::Object(ends)) => ends.values_mut().for_each(renew),
            _ => {}
        }
    }
}

impl Causes {
    /// Factions or locations, whose order decides which battle maps a seed picks.
    fn entries(&mut self, noun: &str, lists: [&Value; 2]) {
        let sides = lists
            .map(|list| members(list).map(|entry| (text(&entry["id"]), entry)).collect::<BTreeMap<_, _>>());
        for (id, old, new) in unequal(&sides) {
            match (old, new) {
                (Some(old), Some(new)) => self.fields(id, [old, new]),
                _ => self.play.add(&format!("{noun} {}", verb(old, new)), id),
            }
        }
        if is_reordered(lists.map(|list| members(list).map(|entry| text(&entry["id"])).collect())) {
            self.play.say(format!("the {noun} are in another order"));
        }
    }

    fn fields(&mut self, id: &str, entries: [&Value; 2]) {
        for (key, values) in differing(entries) {
            match key {
                "battle" | "scenario" if values.iter().any(|value| value.is_null()) => {
                    let [old, new] = values.map(Value::as_object);
                    self.play.add(&format!("{key} {}", verb(old, new)), id);
                }
                "battle" | "scenario" => {
                    for (part, values) in differing(values) {
                        let is_idle = essence(part, values[0]) == essence(part, values[1]);
                        let changes = if is_idle { &mut self.accidents } else { &mut self.play };
                        changes.add(&format!("{key}'s {part} changed"), detailed(id, values));
                    }
                }
                "capital" if values[0].is_null() => self.play.add("now a capital", id),
                "capital" => self.play.add("no longer a capital", id),
                "warpath" => self.play.add("Warpath kind changed", detailed(id, values)),
                _ => self.play.add(&format!("{key} changed"), detailed(id, values)),
            }
        }
    }

    /// Links or blocked borders, whose order and direction mean nothing in play.
    fn pairs(&mut self, noun: &str, lists: [&Value; 2]) {
        let sides =
            lists.map(|list| members(list).map(|pair| (ends(pair), pair)).collect::<BTreeMap<_, _>>());
        let kind = |pair: &Value| pair[2].as_str().map_or_else(|| noun.to_owned(), |kind| format!("{kind}s"));
        for ([a, b], old, new) in unequal(&sides) {
            let pair = format!("{a} – {b}");
            match (old, new) {
                (Some(old), None) => self.play.add(&format!("{} lost", kind(old)), pair),
                (None, Some(new)) => self.play.add(&format!("{} gained", kind(new)), pair),
                (Some(old), Some(new)) if old[2] != new[2] => {
                    self.play.add(&format!("{} that became {}", kind(old), kind(new)), pair);
                }
                _ => self.accidents.add(&format!("{noun} turned round"), pair),
            }
        }
        if is_reordered(lists.map(|list| members(list).map(ends).collect())) {
            self.accidents.say(format!("the {noun} are in another order"));
        }
    }
}

/// A part of a battle or a scenario, without what only the fingerprint sees.
fn essence(part: &str, value: &Value) -> Value {
    match part {
        "modOptionValues" => value.as_object().cloned().unwrap_or_default().into(),
        "disabledUnits" => members(value).map(text).collect::<BTreeSet<_>>().into_iter().collect(),
        "triggers" | "zones" | "blueprints" => {
            let nameless = |entry: &Value| {
                let fields = entry.as_object().into_iter().flatten().filter(|(key, _)| *key != "name");
                fields.map(|(key, value)| (key.clone(), value.clone())).collect::<Value>()
            };
            members(value).map(nameless).collect()
        }
        _ => value.clone(),
    }
}

fn differing(objects: [&Value; 2]) -> impl Iterator<Item = (&str, [&Value; 2])> {
    let keys: BTreeSet<&String> =
        objects.iter().filter_map(|object| object.as_object()).flat_map(|it| it.keys()).collect();
    keys.into_iter()
        .map(move |key| (key.as_str(), objects.map(|it| &it[key])))
        .filter(|(_, [old, new])| old != new)
}

/// Whether the things that both lists have come in another order.
fn is_reordered<T: Eq + std::hash::Hash>([old, new]: [Vec<T>; 2]) -> bool {
    let (in_old, in_new): (HashSet<&T>, HashSet<&T>) = (old.iter().collect(), new.iter().collect());
    !old.iter().filter(|thing| in_new.contains(thing)).eq(new.iter().filter(|thing| in_old.contains(thing)))
}

fn ends(pair: &Value) -> [&str; 2] {
    let (a, b) = (text(&pair[0]), text(&pair[1]));
    [a.min(b), a.max(b)]
}

/// The id, with the two values where they are short.
fn detailed(id: &str, values: [&Value; 2]) -> String {
    if values.iter().any(|value| value.is_array() || value.is_object()) {
        return id.to_owned();
    }
    format!("{id} ({} → {})", shown(values[0]), shown(values[1]))
}

fn shown(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => quote(text),
        other => other.to_string(),
    }
}

fn members(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
