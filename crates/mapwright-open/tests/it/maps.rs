//! A small valid map of each format.

use std::io::Cursor;

use mapwright_open::author::new;
use mapwright_open::source::{Memory, Source};
use mapwright_open::{Opened, Options, find_in};
use mapwright_testkit::league::bin::{Bin, Struct};
use mapwright_testkit::league::mapgeo::MapGeo;

pub(crate) const QUAY: &str = "workshop/acme/quay";
pub(crate) const GRASS: &str = "Maps/Materials/Grass_MAT";

pub(crate) fn coilbox() -> Memory {
    new::coilbox(&new::Options::new("isle")).unwrap().files
}

pub(crate) fn ironlark() -> Memory {
    new::ironlark(&new::Options::new("quay")).unwrap().files
}

/// The bin has [`GRASS`], and the one mesh asks for `material`.
pub(crate) fn league(material: &str) -> Memory {
    const PATH: &str = "Maps/MapGeometry/Map11/Arena";
    let bin = Bin::new()
        .with(PATH, Struct::new("MapContainer").with("mapPath", PATH))
        .with(GRASS, Struct::new("StaticMaterialDef").with("name", GRASS));
    let mut geometry = MapGeo::new(18);
    geometry.add_triangles(material, &[[0.0; 3], [0.0, 0.0, 200.0], [100.0, 0.0, 0.0]], &[0, 1, 2]);
    Memory::new().with("arena.materials.bin", bin.to_bytes()).with("arena.mapgeo", geometry.to_bytes())
}

pub(crate) fn edited(files: &Memory, name: &str, from: &str, to: &str) -> Memory {
    let text = str::from_utf8(files.get(name).unwrap()).unwrap();
    assert!(text.contains(from), "{name} has no {from}");
    files.clone().with(name, text.replace(from, to))
}

/// The files of each map, below its folder.
pub(crate) fn tree<const N: usize>(maps: [(&str, Memory); N]) -> Memory {
    let files = maps.iter().flat_map(|(folder, files)| {
        files.iter().map(move |(name, bytes)| (format!("{folder}/{name}"), bytes))
    });
    files.collect()
}

pub(crate) fn open(files: Memory, place: &str) -> Opened {
    find_in(files, place).open(None, &Options::default()).unwrap()
}

pub(crate) fn zipped(files: &Memory) -> Vec<u8> {
    let mut zip = Cursor::new(Vec::new());
    mapwright_zip::Plan::new(files.names(), "").unwrap().write(files, &mut zip).unwrap();
    zip.into_inner()
}

pub(crate) fn packed(map: &Opened) -> Vec<u8> {
    let mut zip = Cursor::new(Vec::new());
    assert!(map.pack("map.zip", &mut zip).unwrap().packed.is_some());
    zip.into_inner()
}
