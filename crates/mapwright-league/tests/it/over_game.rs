//! Mods over the game: only what they cause is reported.

use std::io::Cursor;

use mapwright_diagnostic::Severity;
use mapwright_league::codes::*;
use mapwright_league::{AssetPath, Error, Game, IN_GAME, Limits, OpenOptions};
use mapwright_source::{File, Memory};
use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::path_hash;

use crate::fixture::*;
use crate::install::*;

const BLOOM: &str = "Maps/MapGeometry/Map11/Bloom";

fn changed(change: impl FnOnce(&mut Arena)) -> Arena {
    let mut arena = shipped();
    change(&mut arena);
    arena
}

fn tinted() -> Arena {
    changed(|arena| {
        arena.components[0] = Struct::new("MapSunProperties").with("sunColor", [0.5; 4]).pointed()
    })
}

fn with_bloom(files: Memory) -> Memory {
    let bloom = changed(|arena| arena.map_path = BLOOM);
    files
        .with(format!("{TREE}bloom.materials.bin"), bloom.bin())
        .with(format!("{TREE}bloom.mapgeo"), bloom.geometry.to_bytes())
}

#[test]
fn either_half_is_checked_with_the_games_other() {
    for files in [bin_of(&tinted()), geometry_of(&shipped())] {
        let reading = over(&game(), &files);
        assert!(
            reading.report.findings.is_empty() && reading.report.unchecked.is_empty(),
            "{:?}",
            reading.report
        );
        assert!(reading.geometry().is_some() && reading.bin().is_some() && reading.nav_grid().is_some());
    }
    let renamed = changed(|arena| arena.rest = Bin::new());
    let finding = sole(&over(&game(), &bin_of(&renamed)), &MATERIAL_MISSING);
    assert_eq!(finding.place.file, format!("{BASE}{TREE}{BIN}"));
    assert_eq!(finding.related[0].place.file, format!("{IN_GAME}{ARCHIVE}/{TREE}{GEOMETRY}"));
    assert!(finding.is_error() && finding.fixes.is_empty());
    sole(&over(&game(), &geometry_of(&changed(|arena| _ = arena.add_mesh("Rock")))), &MATERIAL_MISSING);
}

#[test]
fn loose_files_are_taken_for_the_map_that_they_name() {
    let broken = changed(|arena| _ = arena.add_mesh("Rock"));
    let geometry = Memory::new().with(GEOMETRY, broken.geometry.to_bytes());
    for files in [geometry, Memory::new().with(BIN, changed(|arena| arena.rest = Bin::new()).bin())] {
        sole(&read_folder(files, Some(&game()))[0], &MATERIAL_MISSING);
    }
}

#[test]
fn a_half_that_the_game_lacks_too_is_an_error() {
    let lone = Memory::new().with(format!("{TREE}new.mapgeo"), shipped().geometry.to_bytes());
    assert_eq!(
        verdict(&read_folder(Memory::from_iter(below(BASE, &lone)), Some(&game()))[0]),
        ["error[pair-missing]"]
    );
}

#[test]
fn what_the_game_has_wrong_by_itself_is_left_out() {
    let flawed = |arena: &mut Arena| {
        arena.add_mesh("Rock").bounds = [900.0; 6];
        arena.chunks.extend(["Chunks/Gone", "Chunks/Lost"]);
        arena.add_object("Water", material("Water", "Noise_Texture", file("assets/absent.tex")));
    };
    let game = game_of(&archived(&changed(flawed)));
    for files in [bin_of(&changed(flawed)), changed(flawed).added_to(Memory::new(), TREE)] {
        let reading = over(&game, &files.with("assets/other.tex", flat().to_tex()));
        assert_eq!(verdict(&reading), CLEAN);
        assert_eq!(reading.geometry().unwrap().meshes().len(), 2);
    }
    let mut worse = changed(flawed);
    worse.chunks.push("Chunks/New");
    let finding = sole(&over(&game, &bin_of(&worse)), &CHUNK_UNRESOLVED);
    assert!(!finding.message.contains("more") && finding.related.is_empty(), "{finding:?}");
}

#[test]
fn geometry_of_the_game_that_cannot_be_read_is_not_the_mods_fault() {
    // One shipped mesh ends after its lightmap, and one with a Mantis shader goes on after its second channel.
    let mut arena = changed(|arena| _ = arena.add_mesh(GRASS));
    (arena.geometry.version, arena.geometry.meshes[0].channels[0].1) = (17, [0.25; 4]);
    let whole = arena.geometry.to_bytes();
    let end = whole.windows(16).position(|bytes| bytes == 0.25_f32.to_le_bytes().repeat(4)).unwrap() + 16;
    let short = [&whole[..end], &whole[end + 40..]].concat();
    let long = [&whole[..end + 20], b"\x05\0\0\0a.tex\0\0\0\0", &whole[end + 20..]].concat();
    for odd in [short, long] {
        let geometry = Memory::new().with(format!("{TREE}{GEOMETRY}"), &*odd);
        sole(&over(&game(), &geometry), &MAPGEO_INVALID);
        let game = game_of(&archived(&shipped()).with(format!("{TREE}{GEOMETRY}"), odd));
        for files in [bin_of(&tinted()), geometry.with(format!("{TREE}{BIN}"), tinted().bin())] {
            let report = over(&game, &files).report;
            assert!(
                report.findings.is_empty() && report.unchecked[0].contains("no mesh was checked"),
                "{report:?}"
            );
        }
    }
}

#[test]
fn a_map_that_no_skin_loads_is_a_warning() {
    let moved = game_of(&with_bloom(archived(&shipped())).with(MAP_BIN, shipped_skins(BLOOM)));
    for files in [bin_of(&tinted()), geometry_of(&changed(|arena| _ = arena.add_mesh(GRASS)))] {
        let finding = sole(&over(&moved, &files), &MAP_NOT_LOADED);
        assert!(finding.message.contains(BLOOM) && !finding.is_error());
    }
    assert_eq!(verdict(&over(&moved, &bin_of(&tinted()).with(MAP_BIN, shipped_skins(PATH)))), CLEAN);

    let map = Struct::new("Map").with("mapSkins", Value::list([Value::link("Default")]));
    let unlisted =
        Bin::new().with("Map", map).with("Default", skin("Default", BLOOM)).with("Dusk", skin("Dusk", PATH));
    let reading = over(&moved, &bin_of(&tinted()).with(MAP_BIN, unlisted.to_bytes()));
    assert!(sole(&reading, &MAP_NOT_LOADED).help.contains("mapSkins"));
}

#[test]
fn a_board_that_its_mode_loads_without_a_link_is_no_fault() {
    let (path, tree) = ("Maps/MapGeometry/Map22/Arena", "data/maps/mapgeometry/map22/");
    let board = changed(|arena| arena.map_path = path);
    let files = board
        .added_to(archived(&shipped()), tree)
        .with("data/maps/shipping/map22/map22.bin", shipped_skins(PATH));
    let install = Memory::new().with("Game/data/final/maps/shipping/MAP22.wad.client", wad(&files));
    let game = Game::new(install, &Limits::default()).unwrap();
    let taller = changed(|arena| _ = arena.add_mesh(GRASS)).geometry.to_bytes();
    let reading = over(&game, &Memory::new().with(format!("{tree}{GEOMETRY}"), taller));
    assert_eq!((verdict(&reading).len(), reading.report.id.as_deref()), (0, Some(path)));
}

#[test]
fn only_default_and_the_skins_that_a_mod_changes_are_followed() {
    let with_skins = |skins: &[(&str, &str)]| Memory::new().with(MAP_BIN, named_skins(skins));
    let (typo, gone) = ("Maps/MapGeometry/Map11/Arnea", ("Gone", "Maps/MapGeometry/Map11/Gone"));
    assert_eq!(verdict(&over(&game(), &with_skins(&[("Default", PATH), gone, ("New", "")]))), CLEAN);
    for skins in [[("Default", typo), gone], [("Default", PATH), ("Dusk", typo)]] {
        let finding = sole(&over(&game(), &with_skins(&skins)), &SKIN_FILES_MISSING);
        assert!(
            finding.is_error() && finding.help.contains(&format!("did you mean \"{PATH}\"")),
            "{finding:?}"
        );
    }
    sole(&over(&game(), &with_skins(&[("Default", "")])), &SKIN_FILES_MISSING);
    let finding = sole(&over(&game(), &with_skins(&[("Default", &PATH.to_lowercase())])), &SKIN_UNRESOLVED);
    assert_eq!(finding.place.file, format!("{BASE}{MAP_BIN}"));

    assert_eq!(verdict(&as_mod(&with_skins(&[("Default", typo)]), None)[0]), ["warning[skin-files-missing]"]);
    assert_eq!(verdict(&as_mod(&with_skins(&[gone]), None)[0]), CLEAN);
}

#[test]
fn a_map_path_in_another_case_than_the_games_link_is_blamed_on_the_mod() {
    let lower = changed(|arena| arena.map_path = "maps/mapgeometry/map11/arena");
    let finding = sole(&over(&game(), &bin_of(&lower)), &SKIN_UNRESOLVED);
    assert!(finding.place.file.starts_with(BASE) && finding.help.contains("set `mapPath`"), "{finding:?}");
    assert_eq!(finding.fixes.len(), 1);
}

#[test]
fn a_type_that_the_game_has_changed_is_learnt_from_its_bins() {
    let old = bin_of(&textured(GRASS_TEXTURE));
    let finding = sole(&over(&game(), &old), &FIELD_OUTDATED);
    assert!(finding.is_error() && finding.help.contains("`texturePath: file`"));
    assert_eq!(finding.get("hash").unwrap().as_str().unwrap(), format!("{:016x}", path_hash(GRASS_TEXTURE)));
    assert_eq!(verdict(&as_mod(&old, None)[0]), ["warning[pair-missing]"]);
    assert_eq!(
        verdict(&over(
            &game_of(&archived(&textured(GRASS_TEXTURE))),
            &bin_of(&{
                let mut same = textured(GRASS_TEXTURE);
                same.items.clear();
                same
            })
        )),
        CLEAN
    );

    // Only another map of the game sets this field.
    let typed = |kind: Value| Struct::new("StaticMaterialDef").with("type", kind);
    let bloom = changed(|arena| {
        arena.map_path = BLOOM;
        arena.add_object("Glass", typed(0_u8.into()));
    });
    let files = with_bloom(archived(&shipped())).with(format!("{TREE}bloom.materials.bin"), bloom.bin());
    let game = game_of(&files.with(MAP_BIN, named_skins(&[("Default", PATH), ("Spring", BLOOM)])));
    let own = changed(|arena| arena.add_object("Ice", typed(0_u32.into())));
    assert_eq!(sole(&over(&game, &bin_of(&own)), &FIELD_OUTDATED).severity, Severity::Warning);
}

#[test]
fn a_skin_bin_is_held_against_the_games_too() {
    let skins = |minimap: Value| {
        Bin::new().with(1, skin("Default", PATH).with("mGrassTintTexture", minimap)).to_bytes()
    };
    let game = game_of(&archived(&shipped()).with(MAP_BIN, skins(file(GRASS_TEXTURE))));
    sole(&over(&game, &Memory::new().with(MAP_BIN, skins(GRASS_TEXTURE.into()))), &FIELD_OUTDATED);
    sole(&over(&game, &Memory::new().with(MAP_BIN, skins(file("absent.tex")))), &TEXTURE_MISSING);
}

#[test]
fn a_grid_that_is_nowhere_is_a_warning() {
    let lost = changed(|arena| {
        arena.components[2] = Struct::new("MapNavGrid").with("NavGridPath", "a.aimesh_ngrid").pointed()
    });
    sole(&over(&game(), &bin_of(&lost)), &NAVGRID_ABSENT);
}

#[test]
fn an_archive_that_has_nothing_of_the_games_is_refused() {
    let files = |extra: &str| {
        let own = Memory::from_iter(below(BASE, &bin_of(&tinted())));
        own.with(format!("content/base/Map1.wad.client/{extra}"), flat().to_tex())
    };
    assert!(
        sole(&read_folder(files("new.tex"), Some(&game()))[0], &ARCHIVE_UNKNOWN)
            .help
            .contains("Map11.wad.client")
    );
    assert_eq!(verdict(&read_folder(files(GRASS_TEXTURE), Some(&game()))[0]), CLEAN);
}

#[test]
fn of_a_whole_archive_only_the_changed_maps_are_checked() {
    let (files, limits) = (with_bloom(archived(&shipped())), Limits::default());
    let files = (0..1000).fold(files, |files, number| files.with(format!("{number}.bnk"), ""));
    let game = game_of(&files);
    let ids = |files: &Memory| {
        let bytes = wad(files);
        let file = File::new(Cursor::new(&bytes), bytes.len() as u64);
        let package = OpenOptions::new(&limits).over(Some(&game)).wad("Map11.wad.client", file).unwrap();
        let reports = package.entries().map(|entry| entry.read().unwrap().report);
        reports.map(|report| (report.id.unwrap(), report.findings.len())).collect::<Vec<_>>()
    };
    assert_eq!(ids(&files.clone().with(format!("{TREE}{BIN}"), tinted().bin())), [(PATH.to_owned(), 0)]);
    assert_eq!(ids(&files), [(PATH.to_owned(), 0), (BLOOM.to_owned(), 0)]);
}

#[test]
fn other_archives_are_opened_only_for_a_file_that_the_maps_lack() {
    let install = |other: Vec<u8>| {
        let files = Memory::new()
            .with(ARCHIVE, wad(&archived(&shipped())))
            .with("DATA/FINAL/Global.wad.client", other);
        Game::new(files, &Limits::default()).unwrap()
    };
    assert_eq!(verdict(&over(&install(b"damaged".into()), &bin_of(&tinted()))), CLEAN);
    let (shared, limits) = ("assets/shared/rock.tex", Limits::default());
    let (game, files) =
        (install(wad(&Memory::new().with(shared, flat().to_tex()))), bin_of(&textured(file(shared))));
    assert_eq!(verdict(&over(&game, &files)), CLEAN);
    let package = OpenOptions::new(&limits).over(Some(&game)).folder(files, &[]).unwrap();
    let assets = package.assets(package.entries().next().unwrap());
    assert_eq!(assets.read(&AssetPath::Text(shared.to_uppercase())).unwrap(), Some(flat().to_tex()));
    assert!(matches!(Game::new(Memory::new().with("Map11.wad.client", ""), &limits), Err(Error::NoGame)));
}

#[test]
fn junk_in_place_of_a_file_of_the_game_fails_in_every_form() {
    let game = game_of(&archived(&shipped()).with("assets/sky.tex", flat().to_tex()));
    for (name, junk, code) in [
        (format!("{TREE}{BIN}"), "junk", &BIN_INVALID),
        (format!("{TREE}{BIN}"), "PROP", &BIN_INVALID),
        (format!("{TREE}{GEOMETRY}"), "junk", &MAPGEO_INVALID),
        (MAP_BIN.to_owned(), "junk", &BIN_INVALID),
        ("assets/sky.tex".to_owned(), "junk", &TEXTURE_INVALID),
    ] {
        sole(&over(&game, &Memory::new().with(name, junk)), code);
    }
}

#[test]
fn skins_without_default_load_no_map() {
    for skins in [named_skins(&[("Dusk", PATH)]), named_skins(&[])] {
        let finding = sole(&over(&game(), &Memory::new().with(MAP_BIN, skins)), &SKIN_FILES_MISSING);
        assert!(finding.is_error() && finding.message.contains("is gone"));
    }
}
