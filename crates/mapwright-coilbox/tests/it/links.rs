//! Crossings, roads and blocked borders, and what they leave within reach.

use serde_json::json;

use crate::fixture::Fixture;

fn with_town() -> Fixture {
    Fixture::new().set("locations", json!([{ "name": "Town", "pos": [5, 5] }]))
}

#[test]
fn a_pair_has_one_link_and_a_road_beats_a_crossing() {
    let fixture = Fixture::new()
        .set("crossings", json!([["a", "b"], ["a", "d"]]))
        .set("roads", json!([["a", "d"]]))
        .set("blockedBorders", json!([["c", "d"]]));
    let expected =
        json!([["a", "b", "crossing"], ["a", "c", "border"], ["b", "d", "border"], ["a", "d", "road"]]);
    assert_eq!(fixture.details()["links"], expected);
}

#[test]
fn a_point_location_is_joined_only_by_a_road_or_a_crossing() {
    assert_eq!(with_town().errors(), ["unreachable"]);
    for list in ["roads", "crossings"] {
        assert_eq!(with_town().set(list, json!([["town", "b"]])).errors(), [""; 0]);
    }
    let blocked =
        with_town().set("roads", json!([["town", "b"]])).set("blockedBorders", json!([["town", "a"]]));
    assert_eq!(blocked.errors(), ["blocked-border-not-touching"]);
}

#[test]
fn each_doubt_alone_holds_back_reach_and_the_route() {
    let cut_off = || with_town().set("warpath/goal", "town");
    assert_eq!(cut_off().errors(), ["unreachable", "warpath-route"]);
    assert_eq!(cut_off().set("roads", json!([["twon", "a"]])).errors(), ["unknown-location"]);
    assert_eq!(cut_off().paint("abx cd.", &[]).errors(), ["color-not-listed"]);
    assert_eq!(cut_off().paint("ab. c..", &[]).errors(), ["province-not-painted"]);
}

#[test]
fn a_location_off_every_shortest_way_is_scenery() {
    let route = &with_town().set("roads", json!([["town", "b"], ["b", "c"]])).details()["warpath"];
    assert_eq!(route["scenery"], json!(["town"]));
    assert_eq!(route["steps"], json!([["a", "b"], ["a", "c"], ["b", "d"], ["c", "d"]]));
}

#[test]
fn a_map_without_ends_is_for_conquest_only() {
    assert!(Fixture::new().set("warpath", json!({})).map().route().is_none());
}
