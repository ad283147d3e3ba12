//! Each way of writing the file, before and after.

use mapwright_manifest::ironlark::{MapManifest, SpawnPoint};
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{BARE, FLOOR, Level};

const TALL: &str = "spawn_points = [
  # north
  { position = [0.0, 1.0, 0.0], yaw = 0.0 }, # gate
  { position = [5.0, 1.0, 0.0], yaw = 0.0 }, # well
]
";
const WIDE: &str = "spawn_points = [{position=[0,1,0],yaw=0}, {yaw=0,position=[5,1,0]}] # both\n";
const HEADERS: &str = "
[[map.spawn_points]]
position = [0.0, 1.0, 0.0]
yaw = 0.0

# by the well
  [[map.spawn_points]]
  position = [5.0, 1.0, 0.0] # dry
  yaw      = 0.0

[environment]
shadows = true
";
const NEW: &str = "{ position = [2.0, 1.0, 3.0], yaw = 90.0 }";

fn add() -> Value {
    json!({ "op": "addSpawn", "at": [2, 3], "yaw": 90 })
}

fn remove(index: usize) -> Value {
    json!({ "op": "removeSpawn", "index": index })
}

/// Also with a byte order mark and CRLF.
#[track_caller]
fn assert_whole(before: &str, changes: Value, after: &str) {
    let level = Level::of(&[FLOOR]);
    assert_eq!(level.changed(before, changes.clone()), after);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(level.changed(&windows(before), changes), windows(after));
}

#[track_caller]
fn assert_change(before: &str, changes: Value, after: &str) {
    assert_whole(&format!("{BARE}{before}"), changes, &format!("{BARE}{after}"));
}

#[test]
fn a_new_point_follows_its_neighbours() {
    assert_change(TALL, json!([add()]), &TALL.replace("well\n", &format!("well\n  {NEW},\n")));
    assert_change(WIDE, json!([add()]), &WIDE.replace("}]", "}, {yaw=90.0,position=[2.0,1.0,3.0]}]"));
    let table = "  [[map.spawn_points]]\n  position = [2.0, 1.0, 3.0]\n  yaw      = 90.0\n\n[env";
    assert_change(HEADERS, json!([add()]), &HEADERS.replace("[env", table));
    let open = "spawn_points = [\n\t{ position = [0, 1, 0] } # gate\n]\n";
    assert_change(open, json!([add()]), &open.replace(" # gate", &format!(", # gate\n\t{NEW}")));
    assert_change(open, json!([add(), remove(1)]), open);
}

#[test]
fn the_first_point_starts_a_list() {
    let list = format!("spawn_points = [\n    {NEW},\n]\n");
    assert_change("\n[environment]\n", json!([add()]), &format!("{list}\n[environment]\n"));
    assert_change("spawn_points = []\n", json!([add()]), &list);
    assert_change("spawn_points = [ # soon\n]\n", json!([add()]), &list.replace("[\n", "[ # soon\n"));
    assert_whole("map.gltf = 'a.glb'\n", json!([add()]), &format!("map.gltf = 'a.glb'\nmap.{list}"));
    let inline = format!("map = {{ gltf = 'a.glb', spawn_points = [{NEW}] }}\n");
    assert_whole("map = { gltf = 'a.glb' }\n", json!([add()]), &inline);
    assert_whole(BARE.trim_end(), json!([add()]), &format!("{BARE}{list}"));
}

#[test]
fn a_removed_point_takes_only_its_own_lines() {
    let gate = "  { position = [0.0, 1.0, 0.0], yaw = 0.0 }, # gate\n";
    assert_change(TALL, json!([remove(0)]), &TALL.replace(gate, ""));
    assert_change(TALL, json!([remove(1)]), &format!("spawn_points = [\n  # north\n{gate}]\n"));
    assert_change(TALL, json!([remove(1), remove(0)]), "spawn_points = [\n  # north\n]\n");
    assert_change(WIDE, json!([remove(0)]), "spawn_points = [{yaw=0,position=[5,1,0]}] # both\n");
    assert_change(WIDE, json!([remove(1), remove(0)]), "spawn_points = [] # both\n");
    assert_change(HEADERS, json!([remove(0)]), &HEADERS[HEADERS.find("\n# by").unwrap()..]);
    assert_change(
        HEADERS,
        json!([remove(0), remove(0)]),
        "\n# by the well\n\n[environment]\nshadows = true\n",
    );
    assert_change(HEADERS, json!([add(), remove(2)]), HEADERS);
}

#[test]
fn numbers_are_short_floats() {
    let place = json!({ "op": "placeSpawn", "index": 1, "position": [-0.004, 1.23456, 7] });
    let turn = json!({ "op": "turnSpawn", "index": 1, "yaw": 44.96 });
    let wide = WIDE.replace("yaw=0,position=[5,1,0]", "yaw=45.0,position=[0.0,1.23,7.0]");
    assert_change(WIDE, json!([place, turn]), &wide);
    let headers = HEADERS.replace("5.0, 1.0, 0.0", "0.0, 1.23, 7.0").replace("  = 0.0", "  = 45.0");
    assert_change(HEADERS, json!([place, turn]), &headers);
    let tall = "[[map.spawn_points]]\nposition = [\n  0, # x\n  1,\n  0,\n]\n";
    let changes = json!([
        { "op": "placeSpawn", "index": 0, "position": [4, 1, 0] },
        { "op": "turnSpawn", "index": 0, "yaw": -0.01 },
    ]);
    assert_change(
        tall,
        changes,
        "[[map.spawn_points]]\nposition = [\n  4.0, # x\n  1.0,\n  0.0,\n]\nyaw = 0.0\n",
    );
}

#[test]
fn the_sun_keeps_what_is_left_out() {
    let all = json!([{ "op": "setSun", "direction": [-0.0001, -0.65432, 1], "illuminance": 900, "shadows": false }]);
    let table =
        "\n[environment]\nsun_direction = [0.0, -0.654, 1.0]\nsun_illuminance = 900.0\nshadows = false\n";
    assert_change("", all, table);
    let dim = json!([{ "op": "setSun", "illuminance": 900 }]);
    assert_change(HEADERS, dim.clone(), &format!("{HEADERS}sun_illuminance = 900.0\n"));
    let dotted = "environment.shadows = true # soft\nmap.gltf = 'a.glb'\n";
    assert_whole(dotted, dim, &dotted.replace("\nmap", "\nenvironment.sun_illuminance = 900.0\nmap"));
}

#[test]
fn each_change_is_told_and_one_of_nothing_gives_no_file() {
    let (level, text) = (Level::of(&[FLOOR]), format!("{BARE}{WIDE}"));
    let same = json!([
        { "op": "turnSpawn", "index": 0, "yaw": 0 },
        { "op": "moveSpawn", "index": 1, "to": [5, 0], "below": null },
        { "op": "setSun" },
    ]);
    let fixed = level.apply(&text, same).unwrap();
    assert_eq!((fixed.files.get("map.toml"), fixed.fixes.len()), (None, 0));
    let sun = json!({ "op": "setSun", "illuminance": 1, "shadows": true });
    let fixed = level
        .apply(&text, json!([add(), { "op": "turnSpawn", "index": 2, "yaw": 5 }, remove(0), sun]))
        .unwrap();
    assert_eq!(
        Vec::from_iter(fixed.fixes.iter().map(|fix| &fix.change)),
        [
            "added a spawn point near X 2, Y -3",
            "turned spawn_points[2] to 5°",
            "removed spawn_points[0]",
            "set the sun's brightness and shadows",
        ]
    );
    assert_eq!(fixed.originals.get("map.toml"), Some(text.as_bytes()));
    let refusal = level.apply(&text, json!(vec![add(); 257])).unwrap_err().to_string();
    assert!(refusal.contains("256 changes at once"), "{refusal}");
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    /// The numbers are few, so that lines repeat.
    #[test]
    fn any_changes_give_what_they_give_a_plain_list(
        layout in prop::sample::select(vec![
            format!("{BARE}{TALL}"),
            format!("{BARE}{WIDE}"),
            format!("{BARE}{HEADERS}").replace('\n', "\r\n"),
            format!("{BARE}[[map.spawn_points]]\nposition = [0, 1, 0]\n[environment]\n[[map.spawn_points]]\nposition = [0, 1, 0]"),
            format!("{BARE}spawn_points = [ {{ position = [0, 1, 0] }}\n  , {{ position = [0, 1, 0] }}\n  ]"),
            format!("map.{TALL}environment.shadows = true\nmap.gltf = 'a.glb'"),
            format!("map = {{ gltf = 'a.glb', {} }}", WIDE.replace(" # both\n", "")),
        ]),
        steps in prop::collection::vec((0..5, 0..12_usize, 0..2_u8), 1..12),
    ) {
        let parse = |text: &str| MapManifest::parse("map.toml", text.as_bytes()).value.unwrap();
        let (level, mut expected, mut changes) = (Level::of(&[FLOOR]), parse(&layout), Vec::new());
        for (kind, index, number) in steps {
            let (points, number) = (&mut expected.spawn_points, f64::from(number));
            changes.push(match (kind, index.checked_rem(points.len())) {
                (0, _) => {
                    expected.environment.sun_illuminance = number;
                    json!({ "op": "setSun", "illuminance": number })
                }
                (1, Some(index)) => {
                    points.remove(index);
                    remove(index)
                }
                (2, Some(index)) => {
                    points[index].yaw = number;
                    json!({ "op": "turnSpawn", "index": index, "yaw": number })
                }
                (3, Some(index)) => {
                    points[index].position = [number, 1.0, 0.0];
                    json!({ "op": "moveSpawn", "index": index, "to": [number, 0] })
                }
                _ => {
                    points.push(SpawnPoint { position: [number, 1.0, 0.0], yaw: 0.0 });
                    json!({ "op": "addSpawn", "at": [number, 0], "yaw": 0 })
                }
            });
        }
        prop_assert_eq!(parse(&level.changed(&layout, changes.into())), expected);
    }
}
