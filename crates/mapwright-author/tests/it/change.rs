//! The exact text that changes give, and why they are refused.

use mapwright_author::change::{self, Change, Error, Link, List, Target};
use mapwright_diagnostic::apply_edits;
use mapwright_manifest::coilbox::Json;
use mapwright_source::Memory;

pub(crate) const MAP: &str = r##"{
  "factions": [{ "id": "red", "name": "Reds" }, { "id": "blue", "name": "Blues" }],
  "playerFaction": "red",
  "provinces": [
    { "name": "Kent", "color": "#aa0000", "owner": "red", "capital": true },
    { "name": "Caf\u00e9", "id": "cafe", "color": "#00aa00" }
  ],
  "locations": [{ "name": "Old Mill", "pos": [1.0, 2] }],
  "crossings": [["kent", "cafe"]],
  "roads": [["old-mill", "k\u0065nt"]],
  "warpath": { "start": "kent", "goal": "cafe" }
}"##;

pub(crate) fn changed(text: &str, changes: &[Change]) -> Result<String, Error> {
    let edits = change::edits(text.as_bytes(), changes)?;
    Ok(String::from_utf8(apply_edits(text.as_bytes(), &edits).unwrap()).unwrap())
}

pub(crate) fn after(text: &str, changes: &str) -> Result<String, Error> {
    changed(text, &serde_json::from_str::<Vec<Change>>(&format!("[{changes}]")).unwrap())
}

#[track_caller]
pub(crate) fn replaces(changes: &str, parts: &[(&str, &str)]) {
    let expected = parts.iter().fold(MAP.to_owned(), |text, (old, new)| text.replace(old, new));
    assert_eq!(after(MAP, changes).unwrap(), expected);
}

#[test]
fn references_follow_an_id() {
    replaces(
        r#"{"op": "changeId", "target": {"location": "kent"}, "id": "k"}"#,
        &[(r#""Kent","#, r#""Kent", "id": "k","#), (r#""kent""#, r#""k""#), (r"k\u0065nt", "k")],
    );
    replaces(r#"{"op": "changeId", "target": {"faction": "red"}, "id": "r"}"#, &[(r#""red""#, r#""r""#)]);
    replaces(
        r#"{"op": "clear", "target": {"location": "cafe"}, "keys": ["id"]}"#,
        &[(r#" "id": "cafe","#, ""), ("cafe", "caf")],
    );
}

#[test]
fn a_new_name_keeps_the_id() {
    replaces(
        r#"{"op": "set", "target": {"location": "kent"}, "keys": ["name"], "value": "Essex"}"#,
        &[(r#""Kent","#, r#""Essex", "id": "kent","#)],
    );
}

#[test]
fn what_is_equal_stays_as_it_is_written() {
    replaces(r#"{"op": "set", "target": {"location": "cafe"}, "keys": ["name"], "value": "Café"}"#, &[]);
    replaces(r#"{"op": "move", "target": {"location": "old-mill"}, "to": [1, 3]}"#, &[("1.0, 2", "1.0, 3")]);
    replaces(r#"{"op": "link", "kind": "road", "ends": ["kent", "old-mill"]}"#, &[]);
}

#[test]
fn a_removal_takes_its_references() {
    replaces(
        r#"{"op": "remove", "target": {"location": "cafe"}}"#,
        &[
            (",\n    { \"name\": \"Caf\\u00e9\", \"id\": \"cafe\", \"color\": \"#00aa00\" }", ""),
            (r#"[["kent", "cafe"]]"#, "[]"),
            (",\n  \"warpath\": { \"start\": \"kent\", \"goal\": \"cafe\" }", ""),
        ],
    );
    replaces(
        r#"{"op": "remove", "target": {"faction": "red"}}"#,
        &[
            (r#"{ "id": "red", "name": "Reds" }, "#, ""),
            ("  \"playerFaction\": \"red\",\n", ""),
            (r#", "owner": "red", "capital": true"#, ""),
        ],
    );
}

#[test]
fn new_entries_look_like_their_neighbours() {
    let add = r##"{"op": "add", "list": "provinces", "entry": {"color": "#000001", "name": "B"}},
        {"op": "link", "kind": "road", "ends": ["a", "b"]}"##;
    let tabs = "\u{feff}{\r\n\t\"provinces\": [\r\n\t\t{\r\n\t\t\t\"name\": \"A\"\r\n\t\t}";
    assert_eq!(
        after(&format!("{tabs}\r\n\t]\r\n}}\r\n"), add).unwrap(),
        format!(
            "{tabs},\r\n\t\t{{\r\n\t\t\t\"name\": \"B\",\r\n\t\t\t\"color\": \"#000001\"\r\n\t\t}}\r\n\t],\
             \r\n\t\"roads\": [\r\n\t\t[\"a\", \"b\"]\r\n\t]\r\n}}\r\n"
        )
    );
    assert_eq!(
        after(r#"{"provinces":[{"name":"A"}]}"#, add).unwrap(),
        r##"{"provinces":[{"name":"A"},{"name":"B","color":"#000001"}],"roads":[["a","b"]]}"##
    );
}

#[test]
fn of_a_repeated_key_the_last_is_set_and_all_are_cleared() {
    let text = r#"{ "title": "a", "x": 1e999, "title": "b" }"#;
    assert_eq!(changed(text, &[Change::set(Target::Map, &["title"], "c")]).unwrap(), text.replace('b', "c"));
    assert_eq!(changed(text, &[Change::clear(Target::Map, &["title"])]).unwrap(), r#"{ "x": 1e999 }"#);
}

#[test]
fn a_refusal_says_why() {
    for (change, reason) in [
        (r#""remove", "target": {"location": "kant"}"#, r#"did you mean "kent"?"#),
        (r#""remove", "target": {"model": 0}"#, "models[0] does not exist"),
        (r#""changeId", "target": {"location": "kent"}, "id": "cafe""#, "exists already"),
        (r#""changeId", "target": {"location": "kent"}, "id": "a b""#, "cannot be the id"),
        (r#""changeId", "target": {"faction": "red"}, "id": "neutral""#, "cannot be the id"),
        (r#""add", "list": "locations", "entry": {"name": "Old mill"}"#, "exists already"),
        (r#""block", "ends": ["cafe", "kent"]"#, "unlink them first"),
        (r#""block", "ends": ["cafe", "old-mill"]"#, "a point location has none"),
        (r#""link", "kind": "road", "ends": ["cafe", "cafe"]"#, "are one location"),
        (r#""set", "target": "map", "keys": ["roads", "x"], "value": 1"#, "`roads` is not an object"),
        (r#""reorder", "target": {"location": "kent"}, "before": {"location": "old-mill"}"#, "its own list"),
    ] {
        let first = r#"{"op": "clear", "target": "map", "keys": ["title"]}"#;
        let error = after(MAP, &format!(r#"{first}, {{"op": {change}}}"#)).unwrap_err();
        assert!(
            matches!(error, Error::Refused { index: 1, .. }) && error.to_string().contains(reason),
            "{error}"
        );
    }
    assert!(matches!(after("[]", ""), Err(Error::Malformed(_))));
}

#[test]
fn rename_finds_what_people_type() {
    let files = Memory::new().with("map.json", MAP.replace("Old Mill", "KENT ").replace("Blues", "Café"));
    let rename = |target| change::rename(&files, &target, "Ål", &Default::default()).map(|done| done.target);
    let location = |id: &str| Target::Location(id.to_owned());
    assert_eq!(rename(location("reds")).unwrap(), Target::Faction("red".into()));
    assert_eq!(rename(Target::Faction("CAFÉ".into())).unwrap(), Target::Faction("blue".into()));
    assert!(rename(location("Café")).unwrap_err().to_string().contains(r#""cafe" and "blue""#));
    assert!(rename(location("kent")).unwrap_err().to_string().contains("more than once"));
}

/// With a search or a copy for each change, this would take many minutes.
#[test]
fn tens_of_thousands_of_changes_take_one_pass() {
    let ids = || (0..20_000).map(|number| format!("p{number}"));
    let add = ids().flat_map(|id| {
        let entry = Json::from_iter([("name", id.as_str().into())]);
        [
            Change::Add { list: List::Provinces, entry },
            Change::Link { kind: Link::Road, ends: ["kent".into(), id] },
        ]
    });
    let large = changed(MAP, &add.collect::<Vec<_>>()).unwrap();
    assert_eq!(large.matches("\"p19999\"").count(), 2);
    let remove = ids().flat_map(|id| {
        let new = format!("{id}x");
        [
            Change::ChangeId { target: Target::Location(id), id: new.clone() },
            Change::Remove { target: Target::Location(new) },
        ]
    });
    assert_eq!(changed(&large, &remove.collect::<Vec<_>>()).unwrap(), MAP);
}
