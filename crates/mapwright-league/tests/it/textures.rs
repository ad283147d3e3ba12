//! Textures that are missing, damaged or of the wrong shape.

use mapwright_league::codes::*;
use mapwright_league::{OpenOptions, PathHash};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::texture::{Format, Texture};

use crate::fixture::*;
use crate::install::*;

fn probed(paths: &[&str]) -> Arena {
    let mut arena = shipped();
    let probe =
        |path: &&str| placed("MapCubemapProbe", path, [0.0; 3]).with("CubemapProbePath", *path).pointed();
    arena.items.extend((20..).zip(paths.iter().map(probe)));
    arena
}

#[test]
fn a_missing_texture_is_an_error_where_a_mesh_shows_it() {
    assert!(sole(&over(&game(), &bin_of(&textured(file("assets/absent.tex")))), &TEXTURE_MISSING).is_error());
    let mut spare = shipped();
    spare.add_object("Unused", material("Unused", "DiffuseTexture", file("assets/absent.tex")));
    assert!(!sole(&over(&game(), &bin_of(&spare)), &TEXTURE_MISSING).is_error());
    let mut lit = shipped();
    lit.geometry.meshes[0].channels[0].0 = "assets/lightmap.tex".into();
    assert!(sole(&over(&game(), &geometry_of(&lit)), &TEXTURE_MISSING).message.starts_with("mesh 0 names"));

    let alone = &as_mod(&textured("assets/absent.tex").added_to(Memory::new(), TREE), None)[0];
    assert!(
        verdict(alone).is_empty()
            && alone.report.unchecked.iter().any(|note| note.starts_with("1 texture is not"))
    );
}

#[test]
fn a_path_that_is_nearly_there_is_suggested() {
    let game = game_of(&archived(&textured(GRASS_TEXTURE)));
    for (written, meant) in [
        ("ASSETS/Maps/Grass.dds", "ASSETS/Maps/Grass.tex"),
        ("assets\\maps\\grass.tex", GRASS_TEXTURE),
        ("assets/dusk/mos.tex", "assets/dusk/moss.tex"),
    ] {
        let files = bin_of(&textured(written)).with("assets/dusk/moss.tex", flat().to_tex());
        let reading = &read_folder(Memory::from_iter(below(BASE, &files)), Some(&game))[0];
        assert_eq!(sole(reading, &TEXTURE_MISSING).get("meant").unwrap().as_str(), Some(meant));
    }
}

#[test]
fn a_damaged_texture_is_told_once_whether_or_not_a_map_names_it() {
    let whole = shipped().added_to(Memory::new(), TREE);
    for damaged in [&flat().to_tex()[..20], b"\x89PNG\r\n\x1a\n", b""] {
        for game in [None, Some(&game())] {
            sole(&as_mod(&whole.clone().with(GRASS_TEXTURE, damaged), game)[0], &TEXTURE_INVALID);
        }
    }
    let unnamed = whole.with("assets/particles/glow.tex", &flat().to_tex()[..20]);
    sole(&as_mod(&unnamed, None)[0], &TEXTURE_INVALID);

    let mut second = textured("assets/b.tex");
    second.map_path = "Maps/MapGeometry/Map11/B";
    let files = (shipped().added_to(Memory::new(), TREE).with("assets/b.tex", &flat().to_tex()[..20]))
        .with(format!("{TREE}b.materials.bin"), second.bin())
        .with(format!("{TREE}b.mapgeo"), second.geometry.to_bytes());
    assert_eq!(
        Vec::from_iter(as_mod(&files, None).iter().map(verdict)),
        [vec![], vec!["error[texture-invalid]"]]
    );
}

#[test]
fn a_texture_beside_a_loose_pair_or_below_its_folder_is_found() {
    for name in ["grass.tex", "Assets/Maps/Grass.tex"] {
        sole(&only(&textured(GRASS_TEXTURE).files().with(name, "TEX\0")), &TEXTURE_INVALID);
    }
    assert_eq!(verdict(&only(&textured(GRASS_TEXTURE).files().with("old/grass.tex", "TEX\0"))), CLEAN);
}

#[test]
fn probes_must_be_square_dds_cubes_that_are_alike() {
    let cube = |side| Texture::flat(Format::Bc1, side, side, [0; 4]).cube();
    let with_second = |second: Vec<u8>| {
        let files = probed(&["a.dds", "b.dds"]).added_to(Memory::new(), TREE).with("a.dds", cube(8).to_dds());
        verdict(&as_mod(&files.with("b.dds", second), None)[0])
    };
    assert_eq!(with_second(cube(8).to_dds()), CLEAN);
    let (oblong, smooth) =
        (Texture::flat(Format::Bc1, 8, 4, [0; 4]), Texture::flat(Format::Bc3, 8, 8, [0; 4]));
    for wrong in [flat(), cube(16), cube(8).with_levels(), oblong.cube(), smooth.cube()] {
        assert_eq!(with_second(wrong.to_dds()), ["error[texture-shape]"]);
    }
    let with_caps =
        |caps: u32| [&cube(8).to_dds()[..112], &caps.to_le_bytes(), &cube(8).to_dds()[116..]].concat();
    assert_eq!(with_second(with_caps(0x600)), ["error[texture-shape]"]);
    assert_eq!(with_second(cube(8).to_tex()), ["error[texture-shape]"]);
}

#[test]
fn a_mod_of_textures_alone_is_checked_with_the_map_that_uses_them() {
    let cube = flat().cube().to_dds();
    let files = archived(&probed(&["a.dds", "b.dds"]))
        .with("a.dds", &*cube)
        .with("b.dds", &*cube)
        .with("sky.dds", cube);
    let (game, alone) = (game_of(&files), |name: &str, bytes| Memory::new().with(name, bytes));
    let reading = over(&game, &alone(GRASS_TEXTURE, flat().with_levels().to_tex()));
    assert_eq!((reading.report.id.as_deref(), verdict(&reading).len()), (Some(PATH), 0));

    let larger = Texture::flat(Format::Bc1, 16, 16, [0; 4]).cube().to_dds();
    for (name, wrong) in [
        ("a.dds", flat().to_dds()),
        ("a.dds", larger),
        ("sky.dds", flat().to_dds()),
        (GRASS_TEXTURE, flat().cube().to_dds()),
    ] {
        assert!(!sole(&over(&game, &alone(name, wrong)), &TEXTURE_SHAPE).place.file.starts_with('<'));
    }
    let report = &as_mod(&alone(GRASS_TEXTURE, flat().to_tex()), None)[0].report;
    assert!(report.is_ok() && report.unchecked[0].starts_with("no map was checked"));
}

#[test]
fn an_old_sampler_is_a_warning_unless_the_game_has_them_too() {
    let sampler = Struct::new("StaticMaterialShaderSamplerDef").with("samplerName", "DiffuseTexture");
    let old = Struct::new("StaticMaterialDef")
        .with("samplerValues", Value::list([sampler.with("TextureName", GRASS_TEXTURE)]));
    let with_old = |name| {
        let mut arena = Arena::new();
        arena.add_object(name, old.clone());
        arena
    };
    sole(&with_old("Moss").read(), &SAMPLER_OUTDATED);
    let finding = sole(&over(&game(), &bin_of(&with_old("Moss"))), &SAMPLER_OUTDATED);
    assert_eq!(finding.get("expected").unwrap().as_str(), Some("file"));
    assert_eq!(verdict(&over(&game_of(&archived(&with_old("Rock"))), &bin_of(&with_old("Moss")))), CLEAN);
}

#[test]
fn a_texture_that_only_a_mesh_names_is_checked_with_its_map() {
    let mut painted = shipped();
    painted.geometry.meshes[0].channels[0].0 = "assets/paint.tex".into();
    let game = game_of(&archived(&painted).with("assets/paint.tex", flat().to_tex()));
    let paint = |bytes| Memory::new().with("assets/paint.tex", bytes);
    let reading = over(&game, &paint(flat().with_levels().to_tex()));
    assert_eq!((reading.report.id.as_deref(), verdict(&reading).len()), (Some(PATH), 0));
    let cube = paint(flat().cube().to_dds());
    for files in [cube.clone(), painted.added_to(cube, TREE)] {
        sole(&over(&game, &files), &TEXTURE_SHAPE);
    }
}

#[test]
fn the_probe_of_another_map_is_checked_beside_a_map_of_the_mods_own() {
    let cube = |side| Texture::flat(Format::Bc1, side, side, [0; 4]).cube().to_dds();
    let mut other = probed(&["a.dds", "b.dds"]);
    other.map_path = "Maps/MapGeometry/Map11/B";
    let files = (archived(&shipped()).with("a.dds", cube(8)).with("b.dds", cube(8)))
        .with(format!("{TREE}b.materials.bin"), other.bin())
        .with(format!("{TREE}b.mapgeo"), other.geometry.to_bytes())
        .with(MAP_BIN, named_skins(&[("Default", PATH), ("B", other.map_path)]));
    let readings = as_mod(&bin_of(&shipped()).with("a.dds", cube(16)), Some(&game_of(&files)));
    assert_eq!(Vec::from_iter(readings.iter().flat_map(verdict)), ["error[texture-shape]"]);
}

#[test]
fn a_texture_that_replaces_nothing_is_told() {
    let read = |files: Memory| read_folder(Memory::from_iter(below(BASE, &files)), Some(&game())).remove(0);
    for name in ["assets/maps/grass.dds", "assets/maps/grass.png", "assets/maps/grass.tex.png"] {
        let files = Memory::new().with(name, flat().to_dds());
        assert_eq!(
            sole(&read(files.clone()), &TEXTURE_UNUSED).get("texture").unwrap().as_str(),
            Some(GRASS_TEXTURE)
        );
        assert_eq!(verdict(&read(files.with(GRASS_TEXTURE, flat().to_tex()))), CLEAN);
    }
    let typo = bin_of(&shipped()).with("assets/maps/gras.tex", flat().to_tex());
    let is_told = |files| read(files).report.unchecked.iter().any(|note| note.contains("gras.tex"));
    assert!(is_told(typo.clone()));
    assert!(!is_told(typo.with(
        "data/effects.bin",
        Bin::new().with("A", material("A", "", "assets/maps/gras.tex")).to_bytes()
    )));
}

#[test]
fn the_hash_of_an_empty_path_names_no_texture() {
    assert_eq!(verdict(&over(&game(), &bin_of(&textured(file(""))))), CLEAN);
}

#[test]
fn a_packed_mod_has_its_files_whatever_their_names() {
    let (path, limits, game) = ("assets/moss - copy.tex", Default::default(), game());
    let check = |files: Memory| {
        let zip = Memory::from_iter(below("WAD/Map11.wad.client/", &files)).with("META/info.json", INFO);
        let package = OpenOptions::new(&limits).over(Some(&game)).fantome(zip).unwrap();
        Vec::from_iter(package.entries().flat_map(|entry| verdict(&entry.read().unwrap())))
    };
    assert_eq!(check(bin_of(&textured(file(path))).with(path, flat().to_tex())), CLEAN);
    let png = Memory::new().with(format!("{}.png", PathHash::of(GRASS_TEXTURE)), &b"\x89PNG"[..]);
    assert_eq!(check(png), ["error[texture-invalid]"]);
}
