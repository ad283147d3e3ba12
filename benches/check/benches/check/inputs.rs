//! Maps in which one thing grows and all else stays small.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::MapGeo;

use crate::Result;

pub struct Input {
    pub name: &'static str,
    pub count: usize,
    pub passes: bool,
    pub write: fn(&Path, usize) -> Result,
}

pub const ALL: [Input; 7] = [
    Input { name: "Locations", count: 10_000, passes: true, write: |to, count| coilbox(to, count, count) },
    Input { name: "Links", count: 20_000, passes: true, write: |to, count| coilbox(to, 2000, count) },
    Input {
        name: "Locations, half cut off",
        count: 20_000,
        passes: false,
        write: |to, count| coilbox(to, count, count / 2),
    },
    Input { name: "glTF nodes", count: 10_000, passes: true, write: |to, count| ironlark(to, count, 1) },
    Input { name: "glTF meshes", count: 10_000, passes: true, write: |to, count| ironlark(to, count, count) },
    Input { name: "Zip entries", count: 10_000, passes: true, write: game_archive },
    Input { name: "League meshes", count: 10_000, passes: true, write: league },
];

fn write_list(out: &mut impl Write, key: &str, members: impl Iterator<Item = String>) -> Result {
    write!(out, "\"{key}\": [")?;
    for (index, member) in members.enumerate() {
        write!(out, "{}\n{member}", if index == 0 { "" } else { "," })?;
    }
    Ok(writeln!(out, "],")?)
}

/// One province, `towns` points, and roads that first form a chain and then join ever farther points.
fn coilbox(to: &Path, towns: usize, roads: usize) -> Result {
    let mut encoder = png::Encoder::new(File::create(to.join("paint.png"))?, 4, 4);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&[0x80; 48])?;

    let mut out = BufWriter::new(File::create(to.join("map.json"))?);
    writeln!(
        out,
        r##"{{"id": "towns", "title": "Towns", "game": {{"shortname": "G"}}, "size": {{"width": 9, "height": 9}},
        "files": {{"picture": "paint.png", "provinces": "paint.png"}},
        "factions": [{{"id": "f", "name": "F", "color": "#102030"}}],
        "provinces": [{{"name": "t0", "color": "#808080", "owner": "f", "capital": true}}],"##
    )?;
    write_list(
        &mut out,
        "locations",
        (1..=towns).map(|town| format!(r#"{{"name": "t{town}", "pos": [1, 1]}}"#)),
    )?;
    let road = |road: usize| {
        format!(r#"["t{}", "t{}"]"#, road % towns, (road % towns + 1 + road / towns) % (towns + 1))
    };
    write_list(&mut out, "roads", (0..roads).map(road))?;
    writeln!(out, r#""formatVersion": 1}}"#)?;
    Ok(out.flush()?)
}

/// A row of triangular colliders, which share `meshes` meshes.
fn ironlark(to: &Path, nodes: usize, meshes: usize) -> Result {
    let corners: [f32; 9] = [-1., 0., -1., 0., 0., 1., 1., 0., -1.];
    fs::write(to.join("level.bin"), corners.map(f32::to_le_bytes).concat())?;
    fs::write(to.join("mod.toml"), "[mod]\nversion = \"1.0.0\"\n")?;
    fs::write(to.join("map.toml"), "[map]\ngltf = \"level.gltf\"\n")?;

    let mut out = BufWriter::new(File::create(to.join("level.gltf"))?);
    write!(out, "{{")?;
    let node = |at: usize| {
        format!(r#"{{"name": "col_{at}", "mesh": {}, "translation": [{at}, 0, 0]}}"#, at % meshes)
    };
    write_list(&mut out, "nodes", (0..nodes).map(node))?;
    let mesh = |at: usize| format!(r#"{{"primitives": [{{"attributes": {{"POSITION": {at}}}}}]}}"#);
    write_list(&mut out, "meshes", (0..meshes).map(mesh))?;
    let accessor = r#"{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, 0, -1], "max": [1, 0, 1]}"#;
    write_list(&mut out, "accessors", (0..meshes).map(|_| accessor.to_owned()))?;
    writeln!(
        out,
        r#""scenes": [{{"nodes": {:?}}}], "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
        "buffers": [{{"uri": "level.bin", "byteLength": 36}}], "asset": {{"version": "2.0"}}}}"#,
        Vec::from_iter(0..nodes)
    )?;
    Ok(out.flush()?)
}

/// A Coilbox game with one map and `entries` other files.
fn game_archive(to: &Path, entries: usize) -> Result {
    let map = tempfile::tempdir()?;
    coilbox(map.path(), 1, 1)?;
    let mut zip = zip::ZipWriter::new(BufWriter::new(File::create(to.join("game.sdz"))?));
    let mut add = |name: &str, bytes: &[u8]| -> Result {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        Ok(zip.write_all(bytes)?)
    };
    add("modinfo.lua", b"return { name = 'Game', shortname = 'G', modtype = 1 }")?;
    for name in ["map.json", "paint.png"] {
        add(&format!("coilbox/maps/towns/{name}"), &fs::read(map.path().join(name))?)?;
    }
    (0..entries).try_for_each(|entry| add(&format!("units/unit{entry}.lua"), b"return {}"))?;
    Ok(zip.finish()?.flush()?)
}

fn league(to: &Path, meshes: usize) -> Result {
    let mut geometry = MapGeo::new(18);
    for _ in 0..meshes {
        geometry.add_triangles("Stone", &[[0., 0., 0.], [0., 0., 1.], [1., 0., 0.]], &[0, 1, 2]);
    }
    fs::write(to.join("yard.mapgeo"), geometry.to_bytes())?;
    let container = Struct::new("MapContainer").with("mapPath", Value::String("Maps/Yard".into()));
    let bin = Bin::new().with("Maps/Yard", container).with("Stone", Struct::new("StaticMaterialDef"));
    Ok(fs::write(to.join("yard.materials.bin"), bin.to_bytes())?)
}
