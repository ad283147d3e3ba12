use mapwright_author::diff::{self, Diff, Error, Limits, Version};
use mapwright_author::new;
use mapwright_gltf::{Glb, Matrix, Part};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{self, Bin, Struct};
use mapwright_testkit::league::mapgeo::MapGeo;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

fn phrases(diff: &Diff) -> Vec<&str> {
    diff.sections.iter().flat_map(|section| &section.changes).map(String::as_str).collect()
}

/// Three provinces painted as `rows`, and two towns.
fn isle(rows: [&str; 2], edit: impl FnOnce(&mut Value)) -> Memory {
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 9, 6);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> =
        rows.iter().flat_map(|row| row.bytes().flat_map(|c| [c; 9]).collect::<Vec<_>>().repeat(3)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    let mut map = json!({
        "formatVersion": 1, "id": "isle", "title": "Isle", "game": {"shortname": "G"}, "size": {"width": 9, "height": 6},
        "files": {"picture": "p.png", "provinces": "p.png"}, "factions": [{"id": "f", "name": "F", "color": "#000000"}],
        "provinces": [
            {"name": "A", "color": "#616161", "owner": "f", "capital": true, "battle": {"mapName": "M"}},
            {"name": "B", "color": "#626262"}, {"name": "C", "color": "#636363"},
        ],
        "locations": [{"name": "T", "pos": [1, 1]}, {"name": "Constructor", "pos": [2, 2]}],
        "roads": [["t", "a"], ["constructor", "b"]],
    });
    edit(&mut map);
    Memory::new().with("map.json", map.to_string()).with("p.png", image)
}

const ROW: [&str; 2] = ["abc", "abc"];

fn coilbox(old: &Memory, new: &Memory) -> Result<Diff, Error> {
    let readings = [old, new].map(|files| mapwright_coilbox::read(files, &Default::default()).unwrap());
    let [a, b] = [(&readings[0], old), (&readings[1], new)]
        .map(|(reading, source)| Version::Coilbox { reading, source });
    diff::compare(a, b, &Limits::default())
}

fn edited(edit: impl FnOnce(&mut Value)) -> Diff {
    coilbox(&isle(ROW, |_| {}), &isle(ROW, edit)).unwrap()
}

#[test]
fn a_pair_turned_round_changes_the_fingerprint_and_not_play() {
    let diff = edited(|map| map["roads"][0] = json!(["a", "t"]));
    assert_eq!((diff.plays_the_same, phrases(&diff)), (true, vec!["links turned round: a – t"]));
    assert!(diff.summary.contains("but the fingerprint changed"));
    let diff = edited(|map| map["title"] = json!("Ile"));
    assert!(diff.plays_the_same && diff.summary.contains("fingerprint is still"));
    assert!(edited(|_| {}).summary.starts_with("nothing changed"));
}

#[test]
fn a_moved_capital_is_told_in_words() {
    let diff = edited(|map| {
        map["provinces"][0]["capital"] = json!(false);
        (map["provinces"][1]["capital"], map["provinces"][1]["owner"]) = (json!(true), json!("f"));
    });
    assert_eq!(phrases(&diff)[..2], ["no longer a capital: a", "now a capital: b"]);
}

#[test]
fn a_repaint_gains_and_loses_borders() {
    let diff = coilbox(&isle(ROW, |_| {}), &isle(["acb", "acb"], |_| {})).unwrap();
    assert!(!diff.plays_the_same);
    assert_eq!(phrases(&diff), ["borders lost: a – b", "borders gained: a – c", "files changed: \"p.png\""]);
}

#[test]
fn a_rename_is_one_change_and_costs_a_save() {
    let diff = edited(|map| map["provinces"][2]["name"] = json!("Cove"));
    assert_eq!(diff.sections[0].changes, ["ids changed: c → cove"]);
    assert_eq!(diff.sections[1].title, "What a saved conquest would lose");
    assert!(diff.sections[1].changes[0].ends_with(": c"));
    let broken = coilbox(&isle(ROW, |_| {}), &isle(ROW, |map| map["title"] = json!(1)));
    assert!(matches!(broken, Err(Error::Broken { side: "new", .. })));
}

#[test]
fn what_a_save_loses_is_known_while_the_map_has_errors() {
    let old = mapwright_coilbox::read(&isle(ROW, |_| {}), &Default::default()).unwrap();
    let losses = |edit: fn(&mut Value)| {
        let mut files = isle(ROW, edit);
        files.remove("p.png");
        let new = mapwright_coilbox::read(&files, &Default::default()).unwrap();
        diff::save_losses(old.layout().unwrap(), new.layout().unwrap())
    };
    assert_eq!(losses(|map| map["title"] = json!("Ile")), [""; 0]);
    assert_eq!(
        losses(|map| {
            map["provinces"][2]["name"] = json!("Cove");
            map["locations"].as_array_mut().unwrap().remove(0);
        }),
        [
            "any capture or scenario win, unless \"id\" is set back to the old one, at: c",
            "the owner of, and any incursion on, what is gone: t"
        ]
    );
}

const EDITS: [fn(&mut Value); 16] = [
    |map| map["game"]["shortname"] = json!("g"),
    |map| map["factions"][0]["aggression"] = json!(0.5),
    |map| map["factions"][0]["name"] = json!("Other"),
    |map| map["provinces"][0]["battle"]["disabledUnits"] = json!([]),
    |map| map["provinces"][0]["battle"]["handicap"] = json!(5),
    |map| map["provinces"][1]["battle"] = json!({"mapName": "N"}),
    |map| map["provinces"][1]["warpath"] = json!({"kind": "shop"}),
    |map| map["provinces"][2]["difficulty"] = json!(3),
    |map| map["provinces"].as_array_mut().unwrap().swap(1, 2),
    |map| map["locations"].as_array_mut().unwrap().reverse(),
    |map| map["roads"].as_array_mut().unwrap().reverse(),
    |map| map["roads"][0].as_array_mut().unwrap().reverse(),
    |map| map["crossings"] = json!([["c", "a"]]),
    |map| (map["blockedBorders"], map["crossings"]) = (json!([["b", "c"]]), json!([["c", "a"]])),
    |map| map["crossings"] = json!([["c", "a"], ["a", "b"]]),
    |map| map["warpath"] = json!({"start": "a", "goal": "t"}),
];

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_cause_is_given_exactly_when_the_fingerprint_changes(shared: u16, flips in prop::collection::vec(0..16u16, 0..3)) {
        let version = |mask: u16| isle(ROW, |map| (0..16).filter(|bit| mask >> bit & 1 == 1).for_each(|bit| EDITS[bit](map)));
        let diff = coilbox(&version(shared), &version(flips.iter().fold(shared, |mask, bit| mask ^ (1u16 << bit)))).unwrap();
        let [old, new] = diff.fingerprints.clone().unwrap();
        prop_assert_eq!(diff.sections.iter().any(|section| section.title.contains("fingerprint")), old != new, "{:?}", diff);
    }
}

fn ironlark(old: &Memory, new: &Memory) -> Diff {
    let readings = [old, new].map(|files| mapwright_ironlark::read(files, &[], &Default::default()).unwrap());
    let [a, b] = [(&readings[0], old), (&readings[1], new)]
        .map(|(reading, source)| Version::Ironlark { reading, source });
    diff::compare(a, b, &Limits::default()).unwrap()
}

#[test]
fn an_ironlark_level_is_compared_in_the_world_and_a_stale_version_is_named() {
    let yard = new::ironlark(&new::Options::new("yard")).unwrap().files;
    let level = |name: &str, height: f64| {
        let mut glb = Glb::new();
        let mesh = glb
            .add_mesh("m", &[Part::new(&[[0., 0., 0.], [0., 0., 1.], [1., 0., 0.]], &[[0, 1, 2]])])
            .unwrap();
        glb.add_node(None, name, Matrix::from_translation([0., height, 0.]), Some(mesh)).unwrap();
        yard.clone().with("level.glb", glb.into_bytes().unwrap())
    };
    let moved = ironlark(&level("col_a", 0.0), &level("col_a", 1.0));
    assert!(!moved.plays_the_same);
    assert_eq!(
        phrases(&moved)[..2],
        ["colliders changed: \"col_a\"", "the content changed, but the version is still 0.1.0"]
    );
    assert!(ironlark(&level("col_a", 0.0), &level("col_b", 0.0)).plays_the_same);

    let respell = |name: &str, from: &str, to: &str| {
        ironlark(
            &yard,
            &yard.clone().with(name, str::from_utf8(yard.get(name).unwrap()).unwrap().replace(from, to)),
        )
    };
    assert!(phrases(&respell("map.toml", "180.0", "90.0"))[0].starts_with("spawn points changed: number 2"));
    let raised = respell("mod.toml", "0.1.0", "0.2.0");
    assert!(raised.plays_the_same && phrases(&raised)[0].ends_with("0.1.0 → 0.2.0"));
}

#[test]
fn league_meshes_are_matched_by_content_and_bins_by_value() {
    let pair = |heights: &[f32], radius: f32, tint: u32| {
        let mut geometry = MapGeo::new(18);
        for &y in heights {
            geometry.add_triangles("Art/Stone", &[[0., y, 0.], [0., y, 1.], [1., y, 0.]], &[0, 1, 2]);
        }
        let text = |text: &str| bin::Value::String(text.into());
        let container = Struct::new("MapContainer")
            .with("mapPath", text("Yard"))
            .with("MeshCombineRadius", bin::Value::F32(radius));
        let material = Struct::new("StaticMaterialDef")
            .with("name", text("Art/Stone"))
            .with("unheardOf", bin::Value::U32(tint));
        let bin = Bin::new().with("Yard", container).with("Art/Stone", material);
        let files =
            Memory::new().with("yard.mapgeo", geometry.to_bytes()).with("yard.materials.bin", bin.to_bytes());
        mapwright_league::read(&files, "yard.mapgeo", &Default::default()).unwrap()
    };
    let old = pair(&[1., 2.], 0., 0);
    let against = |new| crate::diff_fields::compare([&old, &new]).unwrap();

    let idle = against(pair(&[2., 1.], 5., 0));
    assert_eq!((idle.plays_the_same, phrases(&idle)), (true, vec!["MeshCombineRadius: 0 → 5"]));
    let changed = against(pair(&[1., 3., 4.], 0., 1));
    assert!(!changed.plays_the_same);
    assert_eq!(
        phrases(&changed),
        [
            "material \"Art/Stone\", 0xcc2fce4f: 0 → 1",
            "meshes whose shape changed: 1 (\"Stone\")",
            "meshes added: 2 (\"Stone\")"
        ]
    );
}
