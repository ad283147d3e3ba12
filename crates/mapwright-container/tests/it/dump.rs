use mapwright_container::mapgeo::MapGeo;
use mapwright_container::navgrid::{FlagOverlay, NavGrid};
use mapwright_container::prop::Bin;
use mapwright_container::{Dump, Names, TagHash};
use mapwright_testkit::league::bin::{self, Struct, Value};
use mapwright_testkit::league::navgrid;
use serde_json::json;

use crate::limits;

fn dump<T>(file: &T) -> serde_json::Value
where
    for<'a> Dump<'a, T>: serde::Serialize,
{
    let mut names = Names::new();
    ["MapContainer", "chunks", "Music"].into_iter().for_each(|name| names.add_name(name));
    serde_json::to_value(Dump::new(file, &names)).unwrap()
}

#[test]
fn a_bin_has_names_where_they_are_known() {
    let chunks = Value::map([(Value::hash("music"), Value::Link(0xab))]);
    let bytes = bin::Bin::new().with(1, Struct::new("mapcontainer").with("chunks", chunks)).to_bytes();
    let field = json!({"name": "chunks", "type": "map[hash,link]", "value": [{"key": "Music", "value": "{000000ab}"}]});
    let object = json!({"path": "{00000001}", "class": "MapContainer", "offset": 20, "fields": [field]});
    assert_eq!(dump(&Bin::parse(&bytes, &limits()).unwrap())["objects"], json!([object]));
}

#[test]
fn geometry_has_its_vertices_and_unused_buffers() {
    let mut file = crate::mapgeo::sample(18);
    file.vertex_buffers.push(vec![9]);
    let json = dump(&MapGeo::parse(&file.to_bytes(), &limits()).unwrap());
    assert_eq!(json["meshes"][1]["submeshes"][0]["material"], "Second");
    assert_eq!(json["vertexBuffers"][0]["attributes"][0]["values"][1], json!([3.0, 4.0, 5.0]));
    assert_eq!(json["vertexBuffers"][2]["bytes"], json!([9]));
}

#[test]
fn grids_and_overlays_have_their_cells() {
    let mut file = navgrid::NavGrid::new(7, 2, 1);
    file.cells[1].flags = 2;
    file.tag_groups.push((TagHash::of("music").0, [0; 16]));
    let json = dump(&NavGrid::parse(&file.to_bytes(), &limits()).unwrap());
    assert_eq!((&json["cellFlags"], &json["tagGroups"][0]["name"]), (&json!([0, 2]), &json!("Music")));
    let bytes = navgrid::flag_overlay(&[navgrid::Rectangle { x: 0, z: 0, width: 1, cells: vec![3] }], None);
    assert_eq!(dump(&FlagOverlay::parse(&bytes, &limits()).unwrap())["rectangles"][0]["cells"], json!([3]));
}
