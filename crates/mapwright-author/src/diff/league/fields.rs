//! Names the fields in which two structures differ, each by its path and with both values.

use mapwright_container::prop::{Data, Field, Kind, Struct, Value};
use mapwright_container::{NameHash, Names};
use mapwright_league::bintext::print_line;

use super::pairs::matched;
use crate::diff::changes::{token, unordered};

/// The fields that tell one item of a list from the others, the best first.
const LABELS: [NameHash; 4] = [
    NameHash::of("name"),
    NameHash::of("samplerName"),
    NameHash::of("TextureName"),
    NameHash::of("emitterName"),
];

const LONGEST_KEY: usize = 120;

/// Gathers the differences within one object.
pub(super) struct Fields<'n> {
    names: &'n Names,
    /// Each as `path: old → new`.
    pub(super) told: Vec<String>,
    /// Those past the most that are told.
    pub(super) untold: usize,
    most: usize,
}

impl<'n> Fields<'n> {
    pub(super) fn new(names: &'n Names, most: usize) -> Self {
        Self { names, told: Vec::new(), untold: 0, most }
    }

    pub(super) fn tell(&mut self, line: impl FnOnce(&Self) -> String) {
        if self.told.len() < self.most { self.told.push(line(self)) } else { self.untold += 1 }
    }

    /// Compares the fields that `keep` takes. `path` is empty, or ends in a dot.
    pub(super) fn of_structs(
        &mut self,
        path: &str,
        bodies: [Struct<'_>; 2],
        keep: impl Fn(NameHash) -> bool,
    ) {
        let fields = bodies.map(|body| body.fields().filter(|field| keep(field.name)).collect());
        let marks = |field: Field<'_>| [Some(field_token(field)), Some(field.name.0.into()), None];
        for pair in matched(fields, marks).0 {
            let Some(Field { name, .. }) = pair[0].or(pair[1]) else { continue };
            let path = format!("{path}{}", named(self.names, name));
            self.of_values(&path, pair.map(|field| Some(field?.value)), "the default");
        }
    }

    /// `absent` is the word for a value that one side lacks.
    fn of_values(&mut self, path: &str, values: [Option<Value<'_>>; 2], absent: &str) {
        let is_retyped = matches!(values, [Some(old), Some(new)] if old.full_type() != new.full_type());
        match values.map(|value| value.filter(|_| !is_retyped).map(Value::decode)) {
            [Some(Data::Struct(old)), Some(Data::Struct(new))] if old.class() == new.class() => {
                self.of_structs(&format!("{path}."), [old, new], |_| true);
            }
            [Some(Data::Option(Some(old))), Some(Data::Option(Some(new)))] => {
                self.of_values(path, [Some(old), Some(new)], absent);
            }
            [Some(Data::List(old)), Some(Data::List(new))] => {
                self.of_items(path, [old, new].map(|list| list.iter().enumerate().collect()));
            }
            [Some(Data::Map(old)), Some(Data::Map(new))] => {
                let marks =
                    |(key, value)| [Some(token([key, value].map(value_token))), Some(value_token(key)), None];
                for pair in matched([old, new].map(|map| map.iter().collect()), marks).0 {
                    let Some((key, _)) = pair[0].or(pair[1]) else { continue };
                    let path = format!("{path}[{}]", self.key(key));
                    self.of_values(&path, pair.map(|entry| Some(entry?.1)), "absent");
                }
            }
            [Some(Data::Matrix(old)), Some(Data::Matrix(new))]
                if old[..12] == new[..12] && old[15] == new[15] && old != new =>
            {
                let [old, new] = [old, new].map(|[.., x, y, z, _]| format!("{{ {x}, {y}, {z} }}"));
                self.tell(|_| format!("{path} (its position): {old} → {new}"));
            }
            _ => self.tell(|fields| {
                let [old, new] = values.map(|value| match value {
                    Some(value) if is_retyped => {
                        format!("{} {}", value.full_type(), print_line(value, fields.names))
                    }
                    Some(value) => print_line(value, fields.names),
                    None => absent.to_owned(),
                });
                let caveat = if old == new { ", which differ further on" } else { "" };
                format!("{path}: {old} → {new}{caveat}")
            }),
        }
    }

    /// A value as a step of a path, which every field below it repeats.
    fn key(&self, value: Value<'_>) -> String {
        let line = print_line(value, self.names);
        if line.len() > LONGEST_KEY {
            format!("{}…", &line[..line.floor_char_boundary(LONGEST_KEY)])
        } else {
            line
        }
    }

    fn of_items(&mut self, path: &str, sides: [Vec<(usize, Value<'_>)>; 2]) {
        // Numbers have nothing but their place to tell them by, unless some were put in or taken out.
        let is_plain =
            |(_, item): &(usize, Value<'_>)| !matches!(item.kind(), Kind::Embed | Kind::Pointer | Kind::Link);
        let is_by_place = sides[0].len() == sides[1].len() && sides[0].first().is_some_and(is_plain);
        let marks = |(index, item): (usize, Value<'_>)| match item.as_struct() {
            _ if is_by_place => [Some(token((index, value_token(item)))), Some(index as u64), None],
            Some(body) => {
                let name = label(body).map(|label| token((body.class(), value_token(label))));
                [Some(value_token(item)), name, Some(body.class().0.into())]
            }
            None => [Some(value_token(item)), None, Some(0)],
        };
        let (pairs, is_reordered) = matched(sides, marks);
        for pair in pairs {
            let Some((index, item)) = pair[0].or(pair[1]) else { continue };
            let key = match item.as_struct().map(|body| (label(body), body.class())) {
                Some((Some(label), _)) => self.key(label),
                // Components are known by their class.
                Some((None, class)) if path == "components" => named(self.names, class),
                _ => index.to_string(),
            };
            self.of_values(&format!("{path}[{key}]"), pair.map(|item| Some(item?.1)), "absent");
        }
        if is_reordered {
            self.tell(|_| format!("{path}: the items are in another order"));
        }
    }
}

fn label(body: Struct<'_>) -> Option<Value<'_>> {
    LABELS
        .into_iter()
        .find_map(|name| body.get(name))
        .filter(|label| matches!(label.kind(), Kind::String | Kind::Hash))
}

/// A field or a class as text has it.
pub(super) fn named(names: &Names, hash: NameHash) -> String {
    names.name(hash).map_or_else(|| format!("0x{hash}"), String::from)
}

/// The game ignores a value of another type, so the type is part of it.
pub(super) fn field_token(field: Field<'_>) -> u64 {
    token((field.name, field.value.full_type(), value_token(field.value)))
}

/// The reader has bounded the nesting already.
fn value_token(value: Value<'_>) -> u64 {
    match value.decode() {
        Data::Struct(body) => token((body.class(), unordered(body.fields().map(field_token)))),
        Data::List(list) => list.iter().fold(1, |sum, item| token((sum, value_token(item)))),
        Data::Map(map) => unordered(map.iter().map(|(key, item)| token([key, item].map(value_token)))),
        Data::Option(inner) => token(inner.map(value_token)),
        Data::String(text) => token(text.as_bytes()),
        plain => token(format!("{plain:?}")),
    }
}
