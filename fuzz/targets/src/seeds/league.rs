use mapwright::source::Memory;
use mapwright_testkit::league::bin::{Bin, Numbering, Patch, Struct, Value};
use mapwright_testkit::league::mapgeo::MapGeo;
use mapwright_testkit::league::navgrid::{HINT_TABLE_SIZE, NavGrid, Rectangle, flag_overlay, region_overlay};
use mapwright_testkit::league::wad::{Storage, Wad};

use super::sample;
use crate::bundle;

const STEM: &str = "data/maps/mapgeometry/mapwright/millrace";

pub(crate) fn bins() -> Vec<Vec<u8>> {
    let inner = || Value::pointer(Struct::new("Inner").with("name", "a"));
    let object = Struct::new("Outer")
        .with("list", Value::list([inner(), Value::NULL]))
        .with("map", Value::map([(Value::hash("key"), inner())]))
        .with("option", Value::some(1.5_f32));
    let body = Bin::new().with("Objects/One", object);
    let versions = [(1, Numbering::A), (2, Numbering::B), (3, Numbering::C)]
        .map(|(version, numbering)| Bin { version, numbering, ..body.clone() }.to_bytes());
    let patch = Patch { deleted: vec![1], body, records: vec![(2, "list[0]".into(), inner())] };
    versions.into_iter().chain([patch.to_bytes(), materials()]).collect()
}

pub(crate) fn geometries() -> Vec<Vec<u8>> {
    [5, 6, 7, 9, 11, 12, 13, 14, 15, 17, 18, 19, 20].map(geometry).into()
}

pub(crate) fn grids() -> Vec<Vec<u8>> {
    let grids = [3, 5, 7].map(|version| {
        let mut bytes = NavGrid::new(version, 3, 2).to_bytes();
        bytes.truncate(bytes.len() - HINT_TABLE_SIZE);
        bytes
    });
    let overlays = [
        flag_overlay(&[Rectangle { x: 1, z: 2, width: 2, cells: vec![1, 2, 0, 64] }], Some(1)),
        region_overlay(&[Rectangle { x: 1, z: 2, width: 1, cells: vec![1, 2] }]),
    ];
    grids.into_iter().chain(overlays).collect()
}

pub(crate) fn wads() -> Vec<Vec<u8>> {
    let storages = [Storage::Raw, Storage::Gzip, Storage::Zstd, Storage::Pieces(400)];
    let wads = storages.into_iter().zip([(1, 0), (2, 0), (3, 1), (3, 4)]).map(|(storage, version)| {
        Wad { version, ..Wad::new() }
            .with(&format!("{STEM}.materials.bin"), materials(), storage)
            .with(&format!("{STEM}.mapgeo"), geometry(17), Storage::Raw)
            .with("elsewhere.mapgeo", format!("{STEM}.mapgeo").into(), Storage::Redirect)
    });
    wads.map(|wad| wad.to_bytes()).collect()
}

pub(crate) fn maps() -> Vec<Vec<u8>> {
    let pair = |geometry: Vec<u8>| {
        Memory::new().with("millrace.mapgeo", geometry).with("millrace.materials.bin", materials())
    };
    [geometry(13), geometry(20), sample("league/millrace.mapgeo")].map(|one| bundle::join(&pair(one))).into()
}

fn materials() -> Vec<u8> {
    sample("league/millrace.materials.bin")
}

fn geometry(version: u32) -> Vec<u8> {
    let mut geometry = MapGeo::new(version);
    geometry.add_triangles("Stone", &[[0.0, 0.0, 0.0], [0.0, 0.0, 900.0], [900.0, 50.0, 0.0]], &[0, 1, 2]);
    geometry.to_bytes()
}
