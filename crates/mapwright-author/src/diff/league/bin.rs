//! Bins are compared value by value, so that a field which no one has named yet counts too.

use std::collections::{BTreeMap, HashMap};

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, Data, Struct, Value};
use mapwright_diagnostic::quote;
use mapwright_league::known_name;

use super::Found;
use crate::diff::changes::{Changes, by_key, token, unequal, unordered, verb};

const CONTAINER: NameHash = NameHash::of("MapContainer");
const CHUNK: NameHash = NameHash::of("MapPlaceableContainer");
const MATERIAL: NameHash = NameHash::of("StaticMaterialDef");
const COMPONENTS: NameHash = NameHash::of("components");
const ITEMS: NameHash = NameHash::of("items");
const NAME: NameHash = NameHash::of("name");
/// Fields of the container that the game never reads.
const UNUSED: [NameHash; 3] = [
    NameHash::of("MeshCombineRadius"),
    NameHash::of("ConvertStreamsToHalfFloat"),
    NameHash::of("lowestWalkableHeight"),
];

pub(super) fn compare(bins: [&Bin<'_>; 2], found: &mut Found) {
    match bins.map(|bin| bin.objects().find(|object| object.class() == CONTAINER)) {
        [Some(old), Some(new)] => container([old.body, new.body], found),
        [old, new] => {
            found.container.value("the container", [old, new].map(|it| super::presence(it.is_some())))
        }
    }
    if !bins[0].linked().map(|name| name.as_bytes()).eq(bins[1].linked().map(|name| name.as_bytes())) {
        found.container.say("the list of linked bins changed");
    }

    let objects = |keep: fn(NameHash) -> bool| {
        bins.map(|bin| bin.objects().filter(|it| keep(it.class())).map(|it| (it.path, it.body)).collect())
    };
    structures(&mut found.materials, "materials", objects(|class| class == MATERIAL));
    structures(&mut found.objects, "placed objects", bins.map(placed));
    structures(
        &mut found.objects,
        "other objects",
        objects(|class| ![CONTAINER, CHUNK, MATERIAL].contains(&class)),
    );
}

fn container(bodies: [Struct<'_>; 2], found: &mut Found) {
    let fields = bodies.map(|body| by_key(body.fields().map(|field| (field.name, value_token(field.value)))));
    for (&name, ..) in unequal(&fields) {
        let changes = if UNUSED.contains(&name) { &mut found.other } else { &mut found.container };
        let [old, new] = bodies.map(|body| body.get(name).map(Value::decode));
        if name == COMPONENTS {
            let components = [old, new].map(|list| match list {
                Some(Data::List(list)) => {
                    by_key(list.iter().filter_map(structure).map(|it| (it.class(), struct_token(it))))
                }
                _ => BTreeMap::new(),
            });
            changes.sets("components", &components, |&class| named(class));
            if components[0] == components[1] {
                changes.say("the components are in another order");
            }
        } else {
            match [old, new].map(shown) {
                [Some(old), Some(new)] if old != new => changes.value(&named(name), [old, new]),
                _ => changes.add("fields changed", named(name)),
            }
        }
    }
}

fn placed<'a>(bin: &Bin<'a>) -> Vec<(NameHash, Struct<'a>)> {
    let chunks = bin.objects().filter(|object| object.class() == CHUNK);
    let tables =
        chunks.filter_map(
            |chunk| if let Data::Map(items) = chunk.get(ITEMS)?.decode() { Some(items) } else { None },
        );
    let item = |(key, item): (Value<'a>, Value<'a>)| {
        if let Data::Hash(key) = key.decode() { Some((key, structure(item)?)) } else { None }
    };
    tables.flat_map(|items| items.iter()).filter_map(item).collect()
}

fn structures(changes: &mut Changes, noun: &str, sides: [Vec<(NameHash, Struct<'_>)>; 2]) {
    let bodies: HashMap<NameHash, Struct<'_>> = sides.iter().flatten().copied().collect();
    let tokens = sides.map(|side| by_key(side.into_iter().map(|(key, body)| (key, struct_token(body)))));
    for (key, old, new) in unequal(&tokens) {
        let body = bodies[key];
        let name = body.get(NAME).and_then(|name| name.as_str()).map(|name| quote(&name.to_str()));
        changes.add(
            &format!("{noun} {}", verb(old, new)),
            name.unwrap_or_else(|| format!("{} {key}", named(body.class()))),
        );
    }
}

fn structure(value: Value<'_>) -> Option<Struct<'_>> {
    if let Data::Struct(body) = value.decode() { Some(body) } else { None }
}

fn named(hash: NameHash) -> String {
    known_name(hash).map_or_else(|| hash.to_string(), String::from)
}

/// A value that is short enough to show.
fn shown(data: Option<Data<'_>>) -> Option<String> {
    match data {
        None => Some("the default".to_owned()),
        Some(Data::String(text)) => Some(quote(&text.to_str())),
        Some(Data::Vec2(pair)) => Some(format!("{pair:?}")),
        Some(Data::F32(number)) => Some(number.to_string()),
        Some(Data::Bool(flag)) => Some(flag.to_string()),
        Some(_) => None,
    }
}

fn struct_token(body: Struct<'_>) -> u64 {
    token((body.class(), unordered(body.fields().map(|field| token((field.name, value_token(field.value)))))))
}

/// The reader has bounded the nesting already.
fn value_token(value: Value<'_>) -> u64 {
    match value.decode() {
        Data::Struct(body) => struct_token(body),
        Data::List(list) => list.iter().fold(1, |sum, item| token((sum, value_token(item)))),
        Data::Map(map) => unordered(map.iter().map(|(key, item)| token([key, item].map(value_token)))),
        Data::Option(inner) => token(inner.map(value_token)),
        Data::String(text) => token(text.as_bytes()),
        plain => token(format!("{plain:?}")),
    }
}
