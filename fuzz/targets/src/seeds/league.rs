use mapwright::league::print_text;
use mapwright::source::Memory;
use mapwright_testkit::league::bin::{Bin, Numbering, Patch, Struct, Value};
use mapwright_testkit::league::mapgeo::MapGeo;
use mapwright_testkit::league::material::Material;
use mapwright_testkit::league::navgrid::{HINT_TABLE_SIZE, NavGrid, Rectangle, flag_overlay, region_overlay};
use mapwright_testkit::league::path_hash;
use mapwright_testkit::league::texture::{Format, Texture};
use mapwright_testkit::league::tiles::Tiles;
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
    let pairs = [geometry(13), geometry(20), sample("league/millrace.mapgeo")].map(pair);
    pairs.iter().chain([&textured()]).map(bundle::join).collect()
}

fn textured() -> Memory {
    let (mut tiles, plain) = (Tiles::default(), Material::new("a.tex"));
    tiles.add(
        &Material { address: [1, 2], cutoff: Some(0.3), ..plain.clone() },
        [0.0, 0.0, 90.0, 90.0],
        9.0,
        3.0,
    );
    tiles.add(&Material { tint: Some([0.7; 3]), blends: true, ..plain }, [0.0, 0.0, 900.0, 900.0], 0.0, 99.0);
    let texture = Texture::new(Format::Bc3, 9, 6, |x, y| [x as u8 * 28, 0, 0, y as u8 * 50]);
    Memory::from_iter(tiles.files()).with("a.tex", texture.with_levels().to_tex())
}

/// The game's files, and a project whose base has the bin as text and whose layer has the other files.
pub(crate) fn mods_and_games() -> Vec<Vec<u8>> {
    let skin = Struct::new("MapSkin")
        .with("name", "Default")
        .with("mMapContainerLink", "Maps/MapGeometry/Map11/Yard");
    let sampler = Struct::new("StaticMaterialShaderSamplerDef").with("TextureName", "DiffuseTexture");
    let bin = |path: Value| {
        let samplers = Value::list([sampler.clone().with("texturePath", path)]);
        let probe = Struct::new("MapCubemapProbe").with("CubemapProbePath", "probe.dds");
        (Bin::new()
            .with("Stone", Struct::new("StaticMaterialDef").with("samplerValues", samplers))
            .with("Probe", probe))
        .with("Yard", Struct::new("MapContainer").with("mapPath", "Maps/MapGeometry/Map11/Yard"))
        .to_bytes()
    };
    let (stem, texture) = ("data/maps/mapgeometry/map11/yard", Texture::flat(Format::Bc1, 4, 4, [9; 4]));
    let others = [
        (format!("{stem}.mapgeo"), geometry(18)),
        ("data/maps/shipping/map11/map11.bin".into(), Bin::new().with("Default", skin).to_bytes()),
        ("stone.tex".into(), texture.to_tex()),
        ("probe.dds".into(), texture.cube().to_dds()),
    ];
    let text = print_text("", &bin("stone.tex".into()), Default::default(), &Default::default())
        .expect("the bin is valid");
    let game = Memory::from_iter(others.iter().map(|(path, bytes)| (format!("game/{path}"), &**bytes)))
        .with(format!("game/{stem}.materials.bin"), bin(Value::File(path_hash("stone.tex"))));
    let with_layer = |(path, bytes): &(String, Vec<u8>)| {
        let files = game.clone().with(format!("content/night/Map11.wad.client/{path}"), &**bytes);
        bundle::join(&files.with(format!("content/base/Map11.wad.client/{stem}.materials.py"), &*text))
    };
    others.iter().map(with_layer).collect()
}

fn materials() -> Vec<u8> {
    sample("league/millrace.materials.bin")
}

fn geometry(version: u32) -> Vec<u8> {
    let mut geometry = MapGeo::new(version);
    geometry.add_triangles("Stone", &[[0.0, 0.0, 0.0], [0.0, 0.0, 900.0], [900.0, 50.0, 0.0]], &[0, 1, 2]);
    geometry.to_bytes()
}
