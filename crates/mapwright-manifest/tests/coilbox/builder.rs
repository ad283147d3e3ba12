use mapwright_manifest::Color;
use mapwright_manifest::coilbox::*;
use serde_json::json;

use crate::fixtures::{brief, parse_edited};

#[test]
fn every_key_can_be_built_in_any_order() {
    let read = parse_edited(json!({})).value.unwrap().into_manifest();
    let province = |name, rgb| LocationBuilder::province(name, Color::from_u32(rgb));
    let battle = *read.locations[1].battle.clone().unwrap();
    let birch = province("Birch", 0x220000).id("B_2").difficulty(3).blurb("Trees.");
    let built = Manifest::builder("fens", "The Fens", "QW", [400.0, 200.0])
        .road("mill", "carr")
        .crossing("carr", "alder-fen")
        .blocked_border("B_2", "carr")
        .warpath("alder-fen", "mill")
        .player_faction("red")
        .location(LocationBuilder::point("Mill", [10.0, 20.0]).capital_of("blue"))
        .location(province("Alder Fen", 0x110000).capital_of("red").marker([0.0, 200.0]))
        .location(birch.kind(WarpathKind::Shop).battle(battle))
        .location(province("Carr", 0x330000).scenario("raid.JSON"))
        .faction(read.factions[0].clone())
        .faction(read.factions[1].clone())
        .model(read.models[0].clone())
        .model(read.models[1].clone())
        .files(read.files.clone())
        .description("Wet.")
        .pinned_name("Quarry Wars 2.4")
        .height_scale(12.5)
        .background(Color::new(255, 255, 255))
        .towns(true)
        .build();
    assert_eq!(built, Ok(read));
}

#[test]
fn what_coilbox_would_refuse_is_not_built() {
    let start = Manifest::builder("fens", "The Fens", "QW", [400.0, 200.0])
        .faction(Faction::new("red", "Red", Color::new(1, 2, 3)))
        .location(LocationBuilder::point("Old Mill", [1.0, 1.0]).capital_of("red"));
    assert_eq!(start.clone().build().unwrap().files, Files::new("picture.png", "provinces.png"));

    let weir = LocationBuilder::point("Weir", [2.0, 2.0]);
    assert_eq!(
        start.clone().location(weir.clone()).road("old-mil", "weir").build().unwrap_err().to_string(),
        r#"the manifest is not valid: roads[0] names "old-mil", but no location has that id; did you mean "old-mill"?"#
    );
    let error = start.location(weir.owner("green").marker([f64::NAN, 0.0])).build().unwrap_err();
    let errors: Vec<_> = error.findings.iter().map(brief).collect();
    assert_eq!(errors, ["locations[1] (\"Weir\").owner", "locations[1] (\"Weir\").pos"]);
}
