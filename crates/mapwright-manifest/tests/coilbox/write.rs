use mapwright_manifest::Color;
use mapwright_manifest::coilbox::*;
use proptest::prelude::*;
use proptest::{collection, option};
use serde_json::{Value, json};

use crate::fixtures::{self, brief, edited, parse, parse_edited, seeded};

fn smallest() -> Manifest {
    let size = Size { width: 400.0, height: 200.5 };
    let mut manifest = Manifest::new("fens", "Fens", Game::new("QW"), size, Files::new("p.png", "q.png"));
    manifest.factions.push(Faction::new("red", "Red", Color::new(204, 68, 51)));
    let mut capital = Location::province("Alder Fen", Color::new(1, 2, 3));
    (capital.owner, capital.capital) = (Some(FactionIndex(0)), true);
    manifest.locations.push(capital);
    manifest
}

#[test]
fn a_manifest_built_in_code_is_written_one_entry_to_a_line() {
    let mut manifest = smallest();
    manifest.locations.push(Location::point("Mühle", Point { x: 10.0, y: 0.25 }));
    manifest.roads.push([1, 0].map(LocationIndex));
    let expected = r##"{
  "formatVersion": 1,
  "id": "fens",
  "title": "Fens",
  "game": { "shortname": "QW" },
  "size": { "width": 400, "height": 200.5 },
  "files": { "picture": "p.png", "provinces": "q.png" },
  "factions": [
    { "id": "red", "name": "Red", "color": "#cc4433" }
  ],
  "provinces": [
    { "color": "#010203", "name": "Alder Fen", "owner": "red", "capital": true }
  ],
  "locations": [
    { "name": "Mühle", "id": "m-hle", "pos": [10, 0.25] }
  ],
  "roads": [
    ["m-hle", "alder-fen"]
  ]
}
"##;
    assert_eq!(manifest.to_json(), expected);
    assert_eq!(parse(expected).findings, []);
}

#[test]
fn every_key_is_written_back() {
    let written: Value =
        serde_json::from_str(&parse_edited(json!({})).value.unwrap().manifest().to_json()).unwrap();
    assert_eq!(written, edited(fixtures::manifest(), &json!({ "background": "#ffffff" })));
}

#[test]
fn an_index_that_points_at_nothing_gives_a_file_that_is_refused() {
    let mut manifest = smallest();
    manifest.roads.push([0, 7].map(LocationIndex));
    assert_eq!(brief(&parse(manifest.to_json()).findings[0]), "roads[0]");
}

fn text() -> impl Strategy<Value = String> {
    collection::vec(any::<char>(), 1..6).prop_map(String::from_iter)
}

prop_compose! {
    fn battle()(
        name in text(),
        start in option::of(0..u64::MAX),
        options in option::of(collection::btree_map(text(), text(), 0..3)),
        units in option::of(collection::vec(text(), 0..3)),
    ) -> Battle {
        let mut battle = Battle::new(name);
        battle.start_pos_type = start.map(|start| start as f64);
        (battle.mod_option_values, battle.disabled_units) = (options, units);
        battle
    }
}

prop_compose! {
    fn point()(
        name in text(), x in 0.0..400.0, y in 0.0..200.5, difficulty in 1..=5u8, blurb in option::of(text()),
        battle in option::of(battle()), kind in option::of(prop::sample::select(WarpathKind::ALL)),
    ) -> Location {
        let mut point = Location::point(name, Point { x, y });
        (point.difficulty, point.blurb, point.battle, point.kind) = (difficulty, blurb, battle.map(Box::new), kind);
        point
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn what_is_written_reads_back_the_same(
        title in text(),
        points in collection::vec(point(), 0..5),
        rotation in prop::num::f64::NORMAL | prop::num::f64::SUBNORMAL,
    ) {
        let mut manifest = smallest();
        manifest.title = title;
        for (index, mut point) in points.into_iter().enumerate() {
            point.id = format!("P_{index}");
            manifest.locations.push(point);
            manifest.roads.push([index + 1, index].map(LocationIndex));
        }
        let mut model = Model::new(ModelSource::Game("pine".into()), Point::default());
        model.rotation = Some(rotation);
        manifest.models.push(model);
        let checked = parse(manifest.to_json());
        prop_assert_eq!(checked.findings, []);
        prop_assert_eq!(checked.value.unwrap().into_manifest(), manifest);
    }
}
