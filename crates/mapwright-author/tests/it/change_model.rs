//! Any sequence of changes, held against the same changes to a plain JSON value.

use mapwright_author::change::Change;
use mapwright_manifest::coilbox::default_id;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::change::changed;

/// No change names what stands on a line with `x-`, or the last province.
const MAP: &str = r#"{
  "x-first"  :  [1.50, "\u00e9" , {"a":"red"}],
  "title": "old", "title": "Isle",
  "factions": [{ "id": "red" }, { "id": "blue", "name": "B" }],
  "playerFaction": "red",
  "provinces": [
    { "name": "A", "owner": "blue", "owner": "r\u0065d", "capital": true },
    {
      "name": "Bee", "id": "b",
      "battle": { "mapName": "m" }
    },

    {"name":"C","id":""},
    { "name": "Far",   "x-own": [ ] }
  ],
  "x-middle": {  },
  "locations": [ { "name": "D", "pos": [1, 2], "owner": "blue" } ],
  "crossings": [["a", "b"], ["b", "a"],
    ["c", "e"]],
  "roads": [],
  "warpath": { "start": "a", "goal": "d" },
  "models": [{ "pos": [0, 0] }, { "scale": 2 }],
  "x-last": null
}
"#;
const PAIRS: [&str; 3] = ["crossings", "roads", "blockedBorders"];
const LOCATIONS: [&str; 2] = ["provinces", "locations"];

fn change() -> impl Strategy<Value = Value> {
    let id = || select(vec!["a", "b", "c", "d", "e", "bee"]);
    let faction = || select(vec!["red", "blue", "green"]);
    let target = || {
        prop_oneof![
            4 => id().prop_map(|id| json!({ "location": id })),
            1 => faction().prop_map(|id| json!({ "faction": id })),
            1 => (0..3).prop_map(|index| json!({ "model": index })),
            1 => Just(json!("map")),
        ]
    };
    let keys = || {
        select(vec![
            "name",
            "owner",
            "title",
            "battle",
            "battle.mapName",
            "battle.a.b",
            "playerFaction",
            "roads",
        ])
    };
    let split = |keys: &'static str| keys.split('.').collect::<Vec<_>>();
    let values = vec![
        json!("red"),
        json!("E"),
        json!("\"\n\u{1f5fa}"),
        json!(2.5),
        json!([["a", "c"]]),
        json!({ "a": {} }),
    ];
    let lists = vec!["provinces", "locations", "factions", "models"];
    prop_oneof![
        3 => (target(), keys(), select(values))
            .prop_map(move |(target, keys, value)| json!({ "op": "set", "target": target, "keys": split(keys), "value": value })),
        1 => (target(), keys()).prop_map(move |(target, keys)| json!({ "op": "clear", "target": target, "keys": split(keys) })),
        2 => (select(lists), id(), faction()).prop_map(|(list, id, owner)| {
            let entry = if list == "factions" { json!({ "id": owner }) } else { json!({ "name": id, "owner": owner }) };
            json!({ "op": "add", "list": list, "entry": entry })
        }),
        1 => target().prop_map(|target| json!({ "op": "remove", "target": target })),
        1 => target().prop_map(|target| json!({ "op": "move", "target": target, "to": [3, 4.5] })),
        2 => (target(), prop::option::of(target()))
            .prop_map(|(target, before)| json!({ "op": "reorder", "target": target, "before": before })),
        2 => (select(vec!["road", "crossing"]), id(), id()).prop_map(|(kind, a, b)| json!({ "op": "link", "kind": kind, "ends": [a, b] })),
        3 => (select(vec!["unlink", "block", "unblock"]), id(), id()).prop_map(|(op, a, b)| json!({ "op": op, "ends": [a, b] })),
        2 => (target(), prop_oneof![id(), faction()]).prop_map(|(target, id)| json!({ "op": "changeId", "target": target, "id": id })),
    ]
}

fn id_of(entry: &Value) -> String {
    let id = entry["id"].as_str().filter(|id| !id.is_empty());
    id.map_or_else(|| default_id(entry["name"].as_str().unwrap_or_default()), String::from)
}

fn find(map: &Value, target: &Value) -> Option<(&'static str, usize)> {
    if let Some(index) = target["model"].as_u64() {
        return map["models"].get(index as usize).map(|_| ("models", index as usize));
    }
    let (lists, id) = match target["faction"].as_str() {
        Some(id) => (&["factions"][..], id),
        None => (&LOCATIONS[..], target["location"].as_str()?),
    };
    lists
        .iter()
        .find_map(|&list| Some((list, map[list].as_array()?.iter().position(|entry| id_of(entry) == id)?)))
}

fn entry<'a>(map: &'a mut Value, target: &Value) -> Option<&'a mut Value> {
    if target == "map" { Some(map) } else { find(map, target).map(|(list, index)| &mut map[list][index]) }
}

fn each(map: &mut Value, lists: &[&str], mut visit: impl FnMut(&mut Vec<Value>)) {
    lists
        .iter()
        .for_each(|list| map.get_mut(list).and_then(Value::as_array_mut).into_iter().for_each(&mut visit));
}

fn push(map: &mut Value, list: &str, entry: &Value) -> Option<()> {
    map.as_object_mut()?.entry(list).or_insert(json!([])).as_array_mut().map(|list| list.push(entry.clone()))
}

fn clear(object: &mut Value, keys: &[&str]) {
    object.as_object_mut().into_iter().for_each(|object| object.retain(|key, _| !keys.contains(&&**key)));
}

/// `None` if the change does not apply.
fn model(mut map: Value, change: &Value) -> Option<Value> {
    let (op, target, ends) = (change["op"].as_str()?, &change["target"], &change["ends"]);
    let (location, faction) = (target.get("location"), target.get("faction"));
    let is_pair = |pair: &Value| pair == ends || *pair == json!([ends[1], ends[0]]);
    let has = |map: &Value, lists: &[&str]| {
        lists.iter().filter_map(|list| map[list].as_array()).flatten().any(is_pair)
    };
    let unlist =
        |map: &mut Value, lists: &[&str]| each(map, lists, |pairs| pairs.retain(|pair| !is_pair(pair)));
    match op {
        "set" | "clear" => {
            let entry = entry(&mut map, target)?;
            let (last, way) = change["keys"].as_array()?.split_last()?;
            if op == "set" {
                let mut keys = way.iter().chain([last]);
                *keys.try_fold(&mut *entry, |at, key| {
                    Some(at.as_object_mut()?.entry(key.as_str()?).or_insert(json!({})))
                })? = change["value"].clone();
            } else {
                let keys: Vec<_> = way.iter().chain([last]).filter_map(Value::as_str).collect();
                for depth in (0..keys.len()).rev() {
                    let object = keys[..depth].iter().try_fold(&mut *entry, |at, key| at.get_mut(key));
                    let Some(object) = object.and_then(Value::as_object_mut) else { break };
                    if object.remove(keys[depth]).is_none() || !object.is_empty() {
                        break;
                    }
                }
            }
            if let Some(id) = location.filter(|id| **id != id_of(entry)) {
                entry["id"] = id.clone();
            }
        }
        "add" => {
            let (list, id) = (change["list"].as_str()?, id_of(&change["entry"]));
            let new = if list == "factions" { json!({ "faction": id }) } else { json!({ "location": id }) };
            (list == "models" || find(&map, &new).is_none())
                .then(|| push(&mut map, list, &change["entry"]))??;
        }
        "remove" => {
            let (list, index) = find(&map, target)?;
            map[list].as_array_mut()?.remove(index);
            if let Some(id) = location {
                each(&mut map, &PAIRS, |pairs| pairs.retain(|pair| pair[0] != *id && pair[1] != *id));
                if map["warpath"]["start"] == *id || map["warpath"]["goal"] == *id {
                    clear(&mut map, &["warpath"]);
                }
            } else if let Some(id) = faction {
                each(&mut map, &LOCATIONS, |all| {
                    all.iter_mut()
                        .filter(|one| one["owner"] == *id)
                        .for_each(|one| clear(one, &["owner", "capital"]))
                });
                if map["playerFaction"] == *id {
                    clear(&mut map, &["playerFaction"]);
                }
            }
        }
        "move" => {
            let (list, index) = find(&map, target).filter(|_| faction.is_none())?;
            map[list][index][if list == "provinces" { "anchor" } else { "pos" }] = change["to"].clone();
        }
        "reorder" => {
            let (list, from) = find(&map, target)?;
            let to = match &change["before"] {
                Value::Null => map[list].as_array()?.len(),
                before => find(&map, before).filter(|(own, _)| *own == list)?.1,
            };
            let moved = map[list].as_array_mut()?.remove(from);
            map[list].as_array_mut()?.insert(to - usize::from(to > from), moved);
        }
        "link" | "block" => {
            let [a, b] = [0, 1].map(|end| find(&map, &json!({ "location": ends[end] })));
            let (list, rivals) = match change["kind"].as_str() {
                Some(kind) => (if kind == "road" { "roads" } else { "crossings" }, &PAIRS[2..]),
                None => ([a?.0, b?.0] == ["provinces"; 2]).then_some(("blockedBorders", &PAIRS[..2]))?,
            };
            (a? != b? && !has(&map, rivals)).then_some(())?;
            unlist(&mut map, &PAIRS.into_iter().filter(|other| *other != list).collect::<Vec<_>>());
            if !has(&map, &[list]) {
                push(&mut map, list, ends)?;
            }
        }
        "unlink" | "unblock" => {
            let lists = if op == "unlink" { &PAIRS[..2] } else { &PAIRS[2..] };
            has(&map, lists).then(|| unlist(&mut map, lists))?;
        }
        _ => {
            let (new, old) = (&change["id"], location.or(faction));
            let taken = find(&map, &json!({ (if faction.is_some() { "faction" } else { "location" }): new }));
            (target.get("model").is_none() && (taken.is_none() || old.is_none_or(|old| old == new)))
                .then_some(())?;
            entry(&mut map, target)?["id"] = new.clone();
            let follow = |value: Option<&mut Value>| {
                value.filter(|id| Some(&**id) == old).into_iter().for_each(|id| *id = new.clone())
            };
            if location.is_some() {
                each(&mut map, &PAIRS, |pairs| {
                    pairs.iter_mut().for_each(|pair| (0..2).for_each(|end| follow(pair.get_mut(end))))
                });
                ["/warpath/start", "/warpath/goal"].into_iter().for_each(|end| follow(map.pointer_mut(end)));
            } else {
                each(&mut map, &LOCATIONS, |all| all.iter_mut().for_each(|one| follow(one.get_mut("owner"))));
                follow(map.get_mut("playerFaction"));
            }
        }
    }
    Some(map)
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_sequence_gives_what_the_model_gives(layout in 0..4, sequence in prop::collection::vec(change(), 1..30)) {
        let original = match layout {
            0 => MAP.to_owned(),
            1 => format!("\u{feff}{}", MAP.replace('\n', "\r\n").replace("  ", "\t")),
            2 => serde_json::to_string_pretty(&parsed(MAP)).unwrap(),
            _ => parsed(MAP).to_string(),
        };
        let (mut expected, mut text, mut made) = (parsed(&original), original.clone(), Vec::new());
        for json in sequence {
            let change: Change = serde_json::from_value(json.clone()).unwrap();
            prop_assert_eq!(&serde_json::from_str::<Change>(&serde_json::to_string(&change).unwrap()).unwrap(), &change);
            let (result, next) = (changed(&text, std::slice::from_ref(&change)), model(expected.clone(), &json));
            prop_assert_eq!(result.as_ref().ok().map(|text| parsed(text)), next.clone(), "{} on {}", json, text);
            if let (Ok(result), Some(next)) = (result, next) {
                (text, expected) = (result, next);
                made.push(change);
            }
        }
        for text in [text, changed(&original, &made).unwrap()] {
            prop_assert_eq!(&parsed(&text), &expected);
            prop_assert_eq!(text.starts_with('\u{feff}'), layout == 1);
            prop_assert_eq!(text.matches('\r').count(), if layout == 1 { text.matches('\n').count() } else { 0 });
            prop_assert_eq!(text.contains('\n'), layout < 3);
            // A line may gain or lose the comma at its end.
            let untouched = |text: &str| -> Vec<String> {
                let lines = text.lines().filter(|line| layout < 3 && line.contains("\"x-"));
                lines.map(|line| line.trim_end_matches(',').to_owned()).collect()
            };
            prop_assert_eq!(untouched(&text), untouched(&original), "{}", text);
        }
    }
}
