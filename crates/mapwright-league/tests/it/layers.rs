//! A mod's layers, each over its base, and a bin's text in place of the bin.

use mapwright_league::codes::*;
use mapwright_league::{Error, Limits, Names, Package, PathHash, print_text, read, read_all};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::Bin;

use crate::fixture::*;
use crate::install::*;

const NIGHT: &str = "content/night/Map11.wad.client/";
const TEXT: &str = "arena.materials.py";

fn layered(base: &Memory, night: &Memory) -> Memory {
    below(BASE, base).into_iter().chain(below(NIGHT, night)).collect()
}

fn bare() -> Arena {
    Arena::changed(|arena| arena.rest = Bin::new())
}

fn text_of(arena: &Arena) -> String {
    print_text(BIN, &arena.bin(), Names::new(), &Limits::default()).unwrap()
}

#[test]
fn a_layer_lies_over_the_base_and_that_over_the_game() {
    let whole = shipped().added_to(Memory::new(), TREE);
    let packed =
        Memory::from_iter(below(NIGHT, &bin_of(&bare()))).with(BASE.trim_end_matches('/'), wad(&whole));
    for (files, game) in [
        (layered(&whole, &bin_of(&bare())), None),
        (packed, None),
        (layered(&bin_of(&shipped()), &bin_of(&bare())), Some(&game())),
    ] {
        let [base, night] = read_folder(files, game).try_into().unwrap();
        assert_eq!((verdict(&base).len(), base.layer, night.layer.as_deref()), (0, None, Some("night")));
        let finding = sole(&night, &MATERIAL_MISSING);
        assert!(finding.place.file.starts_with(NIGHT) && finding.message.contains("\"night\""), "{finding}");
    }
}

#[test]
fn layers_do_not_see_each_other() {
    let files = layered(
        &bin_of(&textured(file("assets/moss.tex"))),
        &Memory::new().with("assets/moss.tex", flat().to_tex()),
    );
    let files =
        files.with(format!("content/rain/Map11.wad.client/{TREE}{GEOMETRY}"), shipped().geometry.to_bytes());
    let verdicts = Vec::from_iter(read_folder(files, Some(&game())).iter().map(verdict));
    assert_eq!(verdicts, [vec!["error[texture-missing]"], vec![], vec!["error[texture-missing]"]]);
}

#[test]
fn a_map_is_named_by_the_end_of_its_path_and_by_its_layer() {
    let files = layered(&shipped().added_to(Memory::new(), TREE), &bin_of(&shipped()));
    let package = Package::new(&files, &Limits::default()).unwrap();
    let named = |name| Vec::from_iter(package.entries().map(|entry| entry.is_named(name)));
    for name in
        ["ARENA", "map11\\arena", PATH, "arena.mapgeo", "data/maps/mapgeometry/map11/arena.materials.py"]
    {
        assert_eq!(named(name), [true, true], "{name}");
    }
    assert_eq!(
        [named("Night"), named("night/arena"), named("rena")],
        [[false, true], [false, true], [false, false]]
    );
    assert!(package.entries().all(|entry| entry.short_names().iter().all(|name| entry.is_named(name))));
}

#[test]
fn a_mod_that_cannot_be_opened_leaves_its_neighbours_alone() {
    let files = Arena::new().files().with("broken/WAD/Map11.wad.client", "damaged");
    let package = Package::new(&files, &Limits::default()).unwrap();
    let [valid, broken] = Vec::from_iter(package.entries().map(|entry| entry.read())).try_into().unwrap();
    assert!(valid.is_ok() && matches!(broken, Err(Error::Mod { name, .. }) if name == "broken/"));

    let crowded: Memory =
        (0..64).map(|layer| (format!("content/l{layer}/Map11.wad.client/a.tex"), "")).collect();
    assert!(read_all(&crowded, &Limits::default()).unwrap_err().to_string().contains("max_layers"));
}

#[test]
fn a_text_stands_for_its_bin() {
    let mut files = Arena::new().files().with(TEXT, text_of(&Arena::new()));
    files.remove(BIN);
    let (text, bin) = (only(&files), Arena::new().read());
    assert_eq!((text.report, text.map), (bin.report, bin.map));

    let project = Memory::new().with(format!("{BASE}{TREE}{TEXT}"), text_of(&textured(GRASS_TEXTURE)));
    let finding = sole(&read_folder(project, Some(&game()))[0], &FIELD_OUTDATED);
    assert!(finding.place.span().is_some() && finding.fixes[0].certain, "{finding:?}");
}

#[test]
fn a_text_beside_its_bin_is_read_when_it_is_named_and_otherwise_compared() {
    assert_eq!(verdict(&only(&Arena::new().files().with(TEXT, text_of(&Arena::new())))), CLEAN);
    let files = Arena::new().files().with(TEXT, text_of(&bare()));
    assert_eq!(sole(&only(&files), &TEXT_DIFFERS).place.file, TEXT);
    let finding = sole(&read(&files, TEXT, &Limits::default()).unwrap(), &MATERIAL_MISSING);
    assert!(finding.place.file == TEXT && finding.place.span().is_some());
}

#[test]
fn a_packed_mod_that_has_only_text_does_nothing() {
    let files = Memory::new()
        .with("META/info.json", INFO)
        .with(format!("WAD/Map11.wad.client/{TREE}{TEXT}"), text_of(&shipped()));
    let package = Package::from_fantome(&files, &Limits::default()).unwrap();
    assert_eq!(verdict(&package.entries().next().unwrap().read().unwrap()), ["error[file-skipped]"]);
}

#[test]
fn a_texture_that_a_text_spells_out_goes_by_its_path() {
    let spelt = |path: &str| {
        text_of(&shipped()).replace(&format!("0x{}", PathHash::of(GRASS_TEXTURE)), &format!("{path:?}"))
    };
    let project = Memory::new().with(format!("{BASE}{TREE}{TEXT}"), spelt("assets/maps/grass.dds"));
    let finding = sole(&read_folder(project, Some(&game()))[0], &TEXTURE_MISSING);
    assert!(
        finding.message.contains("grass.dds") && finding.fixes[0].edits[0].text.contains(GRASS_TEXTURE),
        "{finding:?}"
    );

    let mut beside = shipped().files().with(TEXT, spelt(GRASS_TEXTURE)).with("grass.tex", "TEX\0");
    beside.remove(BIN);
    assert!(sole(&only(&beside), &TEXTURE_INVALID).place.span().is_some());
}
