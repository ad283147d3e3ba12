//! The changes that an editor's buttons make.

use mapwright_author::change::Change;

use crate::change::{MAP, after, replaces};

const BLUES: &str = r#""Blues" }"#;
const MILL: &str = "2] }";
const KENT: &str = r#", "owner": "red", "capital": true"#;

fn create(list: &str, entry: &str) -> String {
    format!(r#"{{"op": "create", "list": "{list}", "entry": {entry}}}"#)
}

fn set_owner(id: &str, owner: &str) -> String {
    format!(r#"{{"op": "setOwner", "target": {{"location": "{id}"}}, "owner": {owner}}}"#)
}

fn make_capital(id: &str) -> String {
    format!(r#"{{"op": "makeCapital", "target": {{"location": "{id}"}}}}"#)
}

#[test]
fn a_new_location_gets_an_id_only_where_its_name_gives_no_free_one() {
    for (entry, written) in [
        (r#"{"name": "Rye"}"#, r#""Rye""#),
        (r#"{"name": "Überwald", "id": ""}"#, r#""Überwald""#),
        (r#"{"name": "Kent", "id": "k"}"#, r#""Kent", "id": "k""#),
        (r#"{"name": "KENT", "id": null}"#, r#""KENT", "id": "kent-2""#),
        (r#"{"name": "Москва"}"#, r#""Москва", "id": "moskva""#),
        (r#"{"name": "北京"}"#, r#""北京", "id": "bei-jing""#),
        (r#"{"name": "???"}"#, r#""???", "id": "location""#),
    ] {
        replaces(&create("locations", entry), &[(MILL, &format!(r#"{MILL}, {{ "name": {written} }}"#))]);
    }
    let kent = create("provinces", r#"{"name": "Kent"}"#);
    let twice = after(MAP, &format!("{kent}, {kent}, {}", set_owner("kent-3", r#""blue""#))).unwrap();
    assert!(twice.contains(r#""kent-2" },"#) && twice.contains(r#""kent-3", "owner": "blue" }"#), "{twice}");
}

#[test]
fn a_new_faction_has_its_id_first() {
    for (name, id) in [("Зелёные", "zelionye"), ("Red", "red-2"), ("Neutral", "neutral-2"), ("!", "faction")]
    {
        let written = format!(r#"{BLUES}, {{ "id": "{id}", "name": "{name}" }}"#);
        replaces(&create("factions", &format!(r#"{{"name": "{name}"}}"#)), &[(BLUES, &written)]);
    }
    assert_eq!(
        after(
            "{\"factions\": [{\n  \"name\": \"A\",\n  \"id\": \"a\"\n}]}",
            &create("factions", r#"{"name": "B"}"#)
        )
        .unwrap(),
        "{\"factions\": [{\n  \"name\": \"A\",\n  \"id\": \"a\"\n}, {\n  \"id\": \"b\",\n  \"name\": \"B\"\n}]}"
    );
}

#[test]
fn a_new_model_needs_no_name() {
    assert_eq!(
        after(r#"{"models":[]}"#, &create("models", r#"{"scale": 2}"#)).unwrap(),
        r#"{"models":[{"scale":2}]}"#
    );
}

#[test]
fn a_capital_that_changes_hands_stops_being_one() {
    replaces(&set_owner("kent", r#""red""#), &[]);
    replaces(&set_owner("kent", r#""blue""#), &[(KENT, r#", "owner": "blue""#)]);
    replaces(&set_owner("kent", "null"), &[(KENT, "")]);
    replaces(&set_owner("kent", r#""neutral""#), &[(KENT, "")]);
}

#[test]
fn a_new_capital_replaces_that_of_its_own_faction() {
    replaces(&make_capital("kent"), &[]);
    let mill = |owner| format!("{}, {}", set_owner("old-mill", owner), make_capital("old-mill"));
    replaces(&mill(r#""blue""#), &[(MILL, r#"2], "owner": "blue", "capital": true }"#)]);
    replaces(&mill(r#""red""#), &[(KENT, r#", "owner": "red""#), (MILL, &format!("2]{KENT} }}"))]);
    replaces(
        &format!("{}, {}", mill(r#""red""#), make_capital("kent")),
        &[(MILL, r#"2], "owner": "red" }"#)],
    );
}

#[test]
fn a_clear_takes_the_objects_that_it_empties() {
    let clear = |entry: &str, keys: &str| {
        let change = format!(r#"{{"op": "clear", "target": {{"model": 0}}, "keys": {keys}}}"#);
        let text = after(&format!(r#"{{"models":[{entry}]}}"#), &change).unwrap();
        text[r#"{"models":["#.len()..text.len() - 2].to_owned()
    };
    assert_eq!(clear(r#"{"a":{"b":{"c":1}}}"#, r#"["a", "b", "c"]"#), "{}");
    assert_eq!(clear(r#"{"a":{"b":{"c":1},"d":{}}}"#, r#"["a", "b", "c"]"#), r#"{"a":{"d":{}}}"#);
    assert_eq!(clear(r#"{"a":{}}"#, r#"["a", "b"]"#), r#"{"a":{}}"#);
    assert_eq!(clear(r#"{"a":1}"#, r#"["a", "b"]"#), r#"{"a":1}"#);
}

#[test]
fn a_refusal_says_why() {
    for (change, reason) in [
        (create("provinces", r#"{"name": " ", "id": "x"}"#), "a name cannot be blank"),
        (create("factions", "{}"), "a name cannot be blank"),
        (create("factions", "[]"), "a new entry is a JSON object"),
        (create("factions", r#"{"name": "A", "id": 1}"#), "an id is text"),
        (create("factions", r#"{"name": "A", "id": "red"}"#), r#"the faction "red" exists already"#),
        (set_owner("kent", r#""bleu""#), r#"the faction "bleu" does not exist; did you mean "blue"?"#),
        (r#"{"op": "setOwner", "target": "map", "owner": null}"#.into(), "only a location has an owner"),
        (
            make_capital("cafe"),
            r#"the location "cafe" is neutral, so it cannot be a capital; give it an owner first"#,
        ),
    ] {
        assert_eq!(after(MAP, &change).unwrap_err().to_string(), reason);
    }
    assert!(serde_json::from_str::<Change>(r#"{"op": "setOwner", "target": {"location": "kent"}}"#).is_err());
}

#[test]
fn each_is_told_in_words_and_written_back_as_it_was_read() {
    for (json, words) in [
        (create("factions", r#"{"name": "Greens"}"#), r#"added "Greens" to `factions`"#),
        (set_owner("kent", r#""blue""#), r#"gave the location "kent" to the faction "blue""#),
        (set_owner("kent", "null"), r#"made the location "kent" neutral"#),
        (make_capital("kent"), r#"made the location "kent" a capital"#),
    ] {
        let change: Change = serde_json::from_str(&json).unwrap();
        assert_eq!(change.to_string(), words);
        assert_eq!(serde_json::to_string(&change).unwrap(), json.replace(' ', ""));
    }
}
