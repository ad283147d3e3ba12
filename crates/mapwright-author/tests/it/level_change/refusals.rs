//! What is refused, and in which words.

use mapwright_author::level_change::{self, Change, Error, Refusal};
use mapwright_ironlark::{Limits, Reading};
use serde_json::json;

use super::{BARE, FLOOR, Level};

#[test]
fn a_change_that_does_not_apply_says_why() {
    let level = Level::of(&[FLOOR]);
    let one = "spawn_points = [{ position = [0, 1, 0] }]";
    let (add, remove) =
        (json!({ "op": "addSpawn", "at": [0, 0], "yaw": 0 }), json!({ "op": "removeSpawn", "index": 0 }));
    let cases = [
        (one, json!([remove, remove]), "spawn_points[0] does not exist: the map has 0 spawn points"),
        (one, json!([{ "op": "turnSpawn", "index": 0, "yaw": 1e39 }]), "the yaw is too large"),
        ("", json!([{ "op": "setSun", "direction": [0, -0.0004, 0] }]), "the sunlight needs a direction"),
        ("", json!([{ "op": "addSpawn", "at": [3e38, -3e38], "yaw": 0 }]), "a player cannot stand there"),
        ("", json!([{ "op": "addSpawn", "at": [0, 0], "below": -3, "yaw": 0 }]), "or raise the cut"),
        ("spawns = [{ position = [0, 1, 0] }]", json!([add]), "have an error"),
        ("spawn_points = [7, { position = [0, 1, 0] }]", json!([remove]), "have an error"),
        ("spawn_points = 7", json!([add]), "`map.spawn_points` cannot be changed"),
        ("spawn_points = [", json!([add]), "map.toml has a syntax error"),
    ];
    for (rest, changes, words) in cases {
        let message = level.apply(&format!("{BARE}{rest}"), changes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let long = format!("{BARE}#{}", "x".repeat(1 << 20));
    assert!(matches!(level.apply(&long, json!([add])), Err(Error::Limit(_))));
    assert!(serde_json::from_value::<Change>(json!({ "op": "removeSpawn", "index": 0, "yaw": 0 })).is_err());
}

#[test]
fn landing_needs_ground_numbers_and_steps() {
    let (solid, drawn) = (Level::of(&[FLOOR]), Level::of(&[("floor", FLOOR.1, FLOOR.2)]));
    let add = |reading: &Reading, x: f64, limits: &Limits| {
        let sun = Change::SetSun { direction: None, illuminance: None, shadows: Some(false) };
        let changes = [sun, Change::AddSpawn { at: [x, 0.0], below: None, yaw: 0.0 }];
        level_change::apply(&solid.files, reading, &changes, limits).unwrap_err()
    };
    let mut limits = Limits::default();
    for (reading, x, expected) in [
        (&drawn.reading, 0.0, Refusal::NoColliders),
        (&Reading::default(), 0.0, Refusal::GroundUnknown),
        (&solid.reading, f64::NAN, Refusal::Number("the position")),
    ] {
        assert!(
            matches!(add(reading, x, &limits), Error::Refused { index: 1, reason, .. } if reason == expected)
        );
    }
    limits.max_spawn_steps = 1;
    assert!(matches!(add(&solid.reading, 0.0, &limits), Error::Limit(_)));
}
