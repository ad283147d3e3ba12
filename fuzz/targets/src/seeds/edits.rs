//! Maps, each with a list of the changes that the editor sends.

use mapwright::author::new;
use mapwright::source::Memory;
use serde_json::{Value, json};

use super::coilbox::small_map;
use crate::bundle;

pub(crate) fn maps_and_changes() -> Vec<Vec<u8>> {
    let [west, port] = ["west", "port"].map(|id| json!({"location": id}));
    let provinces = json!([
        {"op": "create", "list": "locations", "entry": {"name": "Port", "pos": [9, 9]}},
        {"op": "create", "list": "factions", "entry": {"name": "Ñ", "color": "#00ff00"}},
        {"op": "link", "kind": "road", "ends": ["west", "port"]},
        {"op": "block", "ends": ["west", "east"]},
        {"op": "unblock", "ends": ["east", "west"]},
        {"op": "setOwner", "target": port, "owner": "a"},
        {"op": "makeCapital", "target": port},
        {"op": "move", "target": west, "to": [20, 30]},
        {"op": "set", "target": west, "keys": ["battle", "mapName"], "value": "Fen"},
        {"op": "clear", "target": west, "keys": ["battle", "mapName"]},
        {"op": "reorder", "target": west},
        {"op": "changeId", "target": port, "id": "quay"},
        {"op": "remove", "target": {"faction": "b"}},
    ]);
    let level = json!([
        {"op": "addSpawn", "at": [1, 1], "below": 9, "yaw": 90},
        {"op": "moveSpawn", "index": 0, "to": [2, -2]},
        {"op": "turnSpawn", "index": 1, "yaw": -45},
        {"op": "placeSpawn", "index": 1, "position": [0, 3, 0]},
        {"op": "removeSpawn", "index": 0},
        {"op": "setSun", "direction": [1, -1, 0], "illuminance": 5, "shadows": false},
    ]);
    let join = |(map, changes): (Memory, Value)| bundle::join(&map.with("changes.json", changes.to_string()));
    let isle = new::ironlark(&new::Options::new("isle")).unwrap().files;
    [(small_map(image::ImageFormat::Png), provinces), (isle, level)].map(join).into()
}
