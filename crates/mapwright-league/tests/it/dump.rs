//! Single files as JSON.

use std::io::Cursor;

use mapwright_league::{Dump, Error, Limits, Names};
use mapwright_source::File;
use mapwright_testkit::league::bin::{Struct, Value};
use mapwright_testkit::league::navgrid::{NavGrid, Rectangle, flag_overlay, region_overlay};
use serde_json::{Value as Json, json, to_value};

use crate::fixture::*;

fn open<'a>(name: &str, bytes: &'a [u8]) -> Result<Dump<'a>, Error> {
    Dump::open(name, File::new(Cursor::new(bytes), bytes.len() as u64), &Limits::default())
}

fn summary(name: &str, bytes: &[u8]) -> Json {
    to_value(open(name, bytes).unwrap().summary().unwrap()).unwrap()
}

#[test]
fn a_bin_counts_listed_chunks_and_items_that_are_not_null() {
    let arena = Arena::changed(|arena| {
        arena.components = vec![Value::NULL, Struct::new("MapNavGrid").pointed()];
        arena.chunks.extend([CHUNK, "Gone"]);
        arena.items.push((1, Value::NULL));
    });
    let container = json!({
        "mapPath": PATH, "boundsMin": [0.0, 0.0], "boundsMax": [14820.0, 14881.0],
        "components": ["00000000", "1c7aba6e"], "chunks": 3, "placeables": 2,
    });
    let expected = json!({"version": 3, "objects": 3, "linked": [], "container": container});
    assert_eq!(summary("misnamed.mapgeo", &arena.bin()), expected);
}

#[test]
fn geometry_has_bounds_only_if_all_are_finite() {
    let mut arena = Arena::changed(|arena| arena.add_mesh("A").bounds[1] = -5.0);
    let expected = json!({
        "version": 18, "meshes": 2, "vertexBuffers": 2, "indexBuffers": 2, "vertices": 6, "indices": 6,
        "materials": ["A", GRASS], "bounds": {"min": [0.0, -5.0, 0.0], "max": [100.0, 0.0, 200.0]},
    });
    assert_eq!(summary("nameless", &arena.geometry.to_bytes()), expected);
    arena.geometry.meshes[0].bounds[0] = f32::INFINITY;
    assert_eq!(summary("nameless", &arena.geometry.to_bytes())["bounds"], Json::Null);
}

#[test]
fn files_without_a_mark_are_told_by_their_layout() {
    let grid = json!({"version": 7, "width": 3, "height": 2, "cellSize": 50.0});
    assert_eq!(summary("nameless", &NavGrid::new(7, 3, 2).to_bytes()), grid);
    let overlay = json!({"version": 1, "rectangles": 1, "cells": 6});
    let flags = flag_overlay(&[Rectangle { x: 1, z: 1, width: 2, cells: vec![2; 6] }], None);
    let regions = region_overlay(&[Rectangle { x: 1, z: 1, width: 2, cells: vec![2; 6] }]);
    assert_eq!([summary("nameless", &flags), summary("nameless", &regions)], [overlay.clone(), overlay]);
    assert!(matches!(open("notes.txt", b"hello"), Err(Error::UnknownKind { .. })));
}

#[test]
fn damage_is_told_from_failure() {
    let error = |bytes: &[u8], limits: &Limits| {
        let file = File::new(Cursor::new(bytes), bytes.len() as u64);
        Dump::open(BIN, file, limits).and_then(|dump| dump.summary()).unwrap_err()
    };
    let (bin, mut limits) = (Arena::new().bin(), Limits::default());
    assert!(error(&bin[..40], &limits).is_damage() && error(b"OEGM\x63\0\0\0", &limits).is_damage());
    limits.container.max_depth = 0;
    assert!(!error(&bin, &limits).is_damage());
    let error = open("bad.mapgeo", b"hello").unwrap().summary().unwrap_err();
    assert!(mapwright_core::with_causes(&error).contains("at byte 0"));
}

#[cfg(feature = "archives")]
#[test]
fn a_wad_lists_its_entries() {
    use mapwright_testkit::league::wad::{Storage, Wad};
    let wad = Wad::new().with("data/maps/shipping/map11/map11.bin", vec![0; 9], Storage::Zstd).to_bytes();
    let expected =
        json!({"version": "3.4", "entries": [{"pathHash": "4081e5c462798b73", "kind": 3, "size": 9}]});
    assert_eq!(summary("nameless", &wad), expected);
}

#[test]
fn a_whole_bin_shows_known_given_and_spelt_out_names() {
    let bytes = Arena::new().bin();
    let mut names = Names::new();
    names.add_name(CHUNK);
    let json = serde_json::to_string(&open(BIN, &bytes).unwrap().whole(names).unwrap()).unwrap();
    assert!(json.contains("MapSunProperties") && json.contains(CHUNK), "{json}");
    assert_eq!(json.matches(GRASS).count(), 2, "as the object's path and as its name: {json}");
}

#[test]
fn the_details_of_a_map_count_its_placed_objects() {
    let details = to_value(Arena::new().read().map).unwrap();
    assert_eq!(details["container"]["placeables"], json!({"MapLocator": 1}));
    assert_eq!(details["container"]["components"]["navGrid"]["path"], GRID);
    assert_eq!((&details["materials"], &details["files"][GEOMETRY]["meshes"]), (&json!([GRASS]), &json!(1)));
}
