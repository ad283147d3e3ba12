//! Bins are compared value by value, so that a field which no one has named yet counts too.

use mapwright_container::prop::{Bin, Object, Struct};
use mapwright_container::{NameHash, Names};
use mapwright_diagnostic::{count, list, quote};
use mapwright_league::names_for;

use super::Found;
use super::fields::{Fields, field_token, named};
use super::pairs::matched;
use crate::diff::changes::{Changes, token, unordered, verb};

const CONTAINER: NameHash = NameHash::of("MapContainer");
const CHUNK: NameHash = NameHash::of("MapPlaceableContainer");
const MATERIAL: NameHash = NameHash::of("StaticMaterialDef");
const ITEMS: NameHash = NameHash::of("items");
const NAME: NameHash = NameHash::of("name");
/// Fields of the container that the game never reads.
const UNUSED: [NameHash; 3] = [
    NameHash::of("MeshCombineRadius"),
    NameHash::of("ConvertStreamsToHalfFloat"),
    NameHash::of("lowestWalkableHeight"),
];
/// Changed fields that are told for one kind of object. Further objects are only named.
const MOST_FIELDS: usize = 500;

/// An object, or an item of a chunk.
#[derive(Clone, Copy)]
struct Thing<'a> {
    key: NameHash,
    body: Struct<'a>,
    chunk: Option<NameHash>,
}

pub(super) fn compare(bins: [&Bin<'_>; 2], found: &mut Found) {
    let names = &bins.into_iter().fold(Names::new(), |names, bin| names_for(bin, names));
    let containers = bins.map(|bin| bin.objects().find(|object| object.class() == CONTAINER));
    match containers {
        [Some(old), Some(new)] => {
            for (changes, is_unused) in [(&mut found.container, false), (&mut found.other, true)] {
                let mut fields = Fields::new(names, MOST_FIELDS);
                fields.of_structs("", [old.body, new.body], |name| UNUSED.contains(&name) == is_unused);
                say(changes, "", fields);
            }
        }
        [old, new] => {
            found.container.value("the container", [old, new].map(|it| super::presence(it.is_some())))
        }
    }
    let linked = bins.map(|bin| bin.linked().collect::<Vec<_>>());
    if linked[0] != linked[1] {
        let [old, new] = linked.map(|paths| match paths.as_slice() {
            [] => "none".to_owned(),
            paths => list(paths.iter().map(|path| quote(&path.to_str()))),
        });
        found.container.say(format!("linked bins: {old} → {new}"));
    }

    let objects = |is_material: bool| {
        [0, 1].map(|side| {
            let is_other =
                |object: &Object<'_>| containers[side].is_none_or(|own| own.offset() != object.offset());
            let objects =
                bins[side].objects().filter(is_other).filter(|it| (it.class() == MATERIAL) == is_material);
            objects.map(|it| Thing { key: it.path, body: it.body, chunk: None }).collect()
        })
    };
    things(&mut found.materials, ["material", "materials"], objects(true), names);
    things(&mut found.objects, ["placed object", "placed objects"], bins.map(placed), names);
    things(&mut found.objects, ["object", "other objects"], objects(false), names);
}

fn placed<'a>(bin: &Bin<'a>) -> Vec<Thing<'a>> {
    let chunks = bin.objects().filter(|object| object.class() == CHUNK);
    let tables = chunks.filter_map(|chunk| Some((chunk.path, chunk.get(ITEMS)?.as_map()?)));
    let entries = tables.flat_map(|(chunk, items)| items.iter().map(move |entry| (chunk, entry)));
    let thing = entries.filter_map(|(chunk, (key, item))| {
        Some(Thing { key: key.as_hash()?, body: item.as_struct()?, chunk: Some(chunk) })
    });
    thing.collect()
}

impl Thing<'_> {
    /// The items of a chunk are things of their own.
    fn owns(self, field: NameHash) -> bool {
        field != ITEMS || self.body.class() != CHUNK
    }

    fn token(self) -> u64 {
        let fields = self.body.fields().filter(|field| self.owns(field.name));
        token((self.key, self.chunk, self.body.class(), unordered(fields.map(field_token))))
    }

    fn name(self, names: &Names) -> String {
        let own = self.body.get(NAME).and_then(|name| name.as_str()).map(|name| quote(&name.to_str()));
        let path = names.name(self.key).map(quote);
        path.or(own).unwrap_or_else(|| format!("{} 0x{}", named(names, self.body.class()), self.key))
    }
}

fn things(changes: &mut Changes, [noun, plural]: [&str; 2], sides: [Vec<Thing<'_>>; 2], names: &Names) {
    let mut room = MOST_FIELDS;
    let (mut pairs, _) = matched(sides, |thing| [Some(thing.token()), Some(thing.key.0.into()), None]);
    pairs.sort_by_key(|pair| pair.iter().any(Option::is_none));
    for pair in pairs {
        let ([Some(old), Some(new)], 1..) = (pair, room) else {
            let name = pair[1].or(pair[0]).map(|thing| thing.name(names));
            changes.add(&format!("{plural} {}", verb(pair[0], pair[1])), name.unwrap_or_default());
            continue;
        };
        let mut fields = Fields::new(names, room);
        for (what, hashes) in
            [("class", [old, new].map(|it| Some(it.body.class()))), ("chunk", [old.chunk, new.chunk])]
        {
            if let [Some(old), Some(new)] = hashes
                && old != new
            {
                fields.tell(|_| format!("its {what}: {} → {}", named(names, old), named(names, new)));
            }
        }
        fields.of_structs("", [old.body, new.body], |field| old.owns(field) || new.owns(field));
        room -= fields.told.len();
        say(changes, &format!("{noun} {}, ", old.name(names)), fields);
    }
}

fn say(changes: &mut Changes, subject: &str, fields: Fields<'_>) {
    let rest = (fields.untold > 0).then(|| count(fields.untold, "more changed field"));
    fields.told.into_iter().chain(rest).for_each(|line| changes.say(format!("{subject}{line}")));
}
