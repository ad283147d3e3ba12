//! Maps inside a WAD or a mod package.

use std::io::Cursor;

use mapwright_league::codes::*;
use mapwright_league::{Entry, Error, Limits, OpenOptions, Package, Reading};
use mapwright_source::{File, Memory};
use mapwright_testkit::league::navgrid::NavGrid;
use mapwright_testkit::league::path_hash;
use mapwright_testkit::league::wad::{Storage, Wad};

use crate::fixture::*;
use crate::install::MAP_BIN;

fn packed(files: &Memory, storage: Storage) -> Vec<u8> {
    files.iter().fold(Wad::new(), |wad, (name, bytes)| wad.with(name, bytes.to_vec(), storage)).to_bytes()
}

fn try_wad(bytes: &[u8], limits: &Limits) -> Result<Vec<Reading>, Error> {
    let file = File::new(Cursor::new(bytes), bytes.len() as u64);
    Package::from_wad("Map11.wad.client", file, limits)?.entries().map(Entry::read).collect()
}

fn in_wad(files: &Memory) -> Reading {
    let [reading] = try_wad(&packed(files, Storage::Zstd), &Limits::default()).unwrap().try_into().unwrap();
    reading
}

fn in_mod(files: &Memory) -> Reading {
    let files = files.clone().with("META/info.json", INFO);
    let package = Package::from_fantome(&files, &Limits::default()).unwrap();
    let [entry] = package.entries().collect::<Vec<_>>().try_into().unwrap();
    entry.read().unwrap()
}

fn tree() -> Memory {
    Arena::new().added_to(Memory::new(), TREE)
}

#[test]
fn a_map_reads_the_same_however_it_is_packed() {
    let lod = format!("{TREE}arena.lod1.mapgeo");
    let files = tree()
        .with(lod, Arena::new().geometry.to_bytes())
        .with("assets/texture.tex", crate::install::flat().to_tex());
    let folder = |prefix: &str| {
        files.iter().map(|(name, bytes)| (format!("{prefix}{}", name.to_uppercase()), bytes)).collect()
    };
    let hashed = files
        .iter()
        .map(|(name, bytes)| (format!("WAD/Map11.wad.client/{:016x}.bin", path_hash(name)), bytes));
    let content = |reading: &Reading| {
        let files: Vec<_> =
            reading.files().iter().map(|file| (file.key.clone(), file.bytes.clone())).collect();
        (reading.report.clone(), reading.map.clone(), files)
    };
    let loose = content(&only(&files));
    assert_eq!(loose.2.len(), 3);
    for reading in [
        in_wad(&files),
        in_mod(&Memory::new().with("WAD/Map11.wad.client", packed(&files, Storage::Gzip))),
        in_mod(&folder("wad/Map11.wad.client/")),
        in_mod(&folder("RAW/")),
        in_mod(
            &files.iter().map(|(name, bytes)| (format!("RAW/{name}").replace('/', "\\"), bytes)).collect(),
        ),
        in_mod(&hashed.collect()),
    ] {
        assert_eq!(content(&reading), loose);
    }
}

#[test]
fn the_grid_is_found_by_its_hash() {
    let wad = packed(&tree().with(GRID, NavGrid::new(7, 2, 2).to_bytes()), Storage::Raw);
    let reading = try_wad(&wad, &Limits::default()).unwrap().remove(0);
    assert_eq!(
        (reading.files()[0].key.as_str(), reading.nav_grid().unwrap().width),
        ("arena.aimesh_ngrid", 2)
    );
}

#[test]
fn the_other_half_may_come_from_the_game_or_from_another_archive() {
    let halves = [BIN, GEOMETRY].map(|name| format!("{TREE}{name}"));
    let [bin, geometry] = halves.map(|name| Memory::new().with(&name, tree().get(&name).unwrap()));
    assert_eq!(verdict(&in_wad(&bin)), ["warning[pair-missing]"]);
    assert_eq!(verdict(&in_wad(&geometry)), ["warning[pair-missing]"]);
    let split = Memory::new()
        .with("WAD/A.wad.client", packed(&bin, Storage::Raw))
        .with("WAD/B.wad.client", packed(&geometry, Storage::Raw));
    assert_eq!(verdict(&in_mod(&split)), CLEAN);
}

#[test]
fn a_bin_that_is_not_where_its_map_path_says_is_an_error() {
    let moved = Arena::changed(|arena| arena.map_path = "Maps/MapGeometry/Map12/Arena");
    let alone = Memory::new().with(format!("{TREE}{BIN}"), moved.bin());
    assert!(sole(&in_wad(&alone), &MAP_PATH_MISMATCH).message.contains("is not at"));

    // A skin gives the true names away.
    let reading = in_wad(&moved.added_to(Memory::new(), TREE).with(MAP_BIN, skins(&[PATH])));
    assert_eq!(verdict(&reading), ["error[map-path-mismatch]", "error[skin-unresolved]"]);
    let files: Vec<_> = reading.report.findings.iter().map(|finding| finding.place.file.as_str()).collect();
    assert_eq!(files, [&format!("{TREE}{BIN}"), MAP_BIN]);
}

#[test]
fn only_the_entries_of_the_map_are_read_whole() {
    let wad = packed(&tree().with("assets/huge.tex", vec![1; 100_000]), Storage::Raw);
    let mut limits = Limits::default();
    limits.container.max_entry_bytes = 20_000;
    assert_eq!(verdict(&try_wad(&wad, &limits).unwrap()[0]), CLEAN);
    limits.max_search_bytes = 100;
    assert!(try_wad(&wad, &limits).unwrap_err().to_string().contains("100 bytes (max_search_bytes)"));
}

#[test]
fn an_entry_that_does_not_unpack_is_a_fault_of_its_file() {
    let damaged = |files: &Memory| {
        let mut wad = packed(files, Storage::Zstd);
        let frame = wad.windows(4).position(|start| start == b"\x28\xb5\x2f\xfd").unwrap();
        wad[frame] = 0;
        try_wad(&wad, &Limits::default())
    };
    assert!(sole(&damaged(&tree()).unwrap()[0], &MAPGEO_INVALID).message.contains("cannot be unpacked"));
    assert!(matches!(damaged(&Memory::new().with("unknown", "content")), Err(Error::File { .. })));
}

#[test]
fn a_redirection_is_followed_within_the_archive_and_otherwise_left_to_the_game() {
    let redirected = Wad::new().with(&format!("{TREE}{BIN}"), Arena::new().bin(), Storage::Raw).with(
        &format!("{TREE}{GEOMETRY}"),
        b"data/other.mapgeo".to_vec(),
        Storage::Redirect,
    );
    let first = |wad: &Wad| verdict(&try_wad(&wad.to_bytes(), &Limits::default()).unwrap()[0]);
    assert_eq!(first(&redirected), ["warning[pair-missing]"]);
    let whole = redirected.with("data/other.mapgeo", Arena::new().geometry.to_bytes(), Storage::Raw);
    let readings = try_wad(&whole.to_bytes(), &Limits::default()).unwrap();
    assert!(readings.iter().any(|reading| reading.geometry().is_some() && reading.bin().is_some()));
}

#[test]
fn all_that_one_archive_unpacks_to_is_limited() {
    let mut limits = Limits::default();
    (limits.max_map_bytes, limits.max_unpack_ratio) = (400_000, 20);
    let padded =
        Arena::changed(|arena| arena.geometry.vertex_buffers.push(vec![0; 100_000])).geometry.to_bytes();
    let refusal =
        |files: &Memory| try_wad(&packed(files, Storage::Gzip), &limits).err().map(|error| error.to_string());
    assert_eq!(refusal(&tree().with(format!("{TREE}{GEOMETRY}"), padded)), None);

    let sniffed = (0..9).map(|number| (format!("{number}.tex"), vec![0; 20_000])).collect();
    let huge = tree().with(format!("{TREE}{GEOMETRY}"), vec![0; 395_000]);
    let grid = tree().with(GRID, vec![0; 395_000]);
    for files in [sniffed, huge, grid] {
        assert!(
            refusal(&files).unwrap().contains("20 unpacked bytes for each packed one (max_unpack_ratio)")
        );
    }
}

#[test]
fn a_nameless_bin_with_a_damaged_header_is_not_passed_over_in_silence() {
    let reading = in_wad(&tree().with("unknown", *b"PROP\x63\0\0\0"));
    assert!(sole(&reading, &FILE_SKIPPED).message.contains("version 99"));
}

#[test]
fn an_empty_entry_does_not_hide_the_one_at_its_offset() {
    let files = Arena::changed(|arena| _ = arena.add_mesh("Nothing")).added_to(Memory::new(), TREE);
    // These are stored just before the bin, and some have a lower hash.
    let files = (0..50).fold(files, |files, number| files.with(format!("{TREE}arena.mask{number}"), ""));
    let readings = try_wad(&packed(&files, Storage::Raw), &Limits::default()).unwrap();
    assert_eq!(readings.iter().map(verdict).collect::<Vec<_>>(), [["error[material-missing]"]]);
}

#[test]
fn a_packed_map_bin_that_is_text_has_a_report() {
    let wad = packed(&tree().with(MAP_BIN, "#PROP_text"), Storage::Zstd);
    assert_eq!(sole(&try_wad(&wad, &Limits::default()).unwrap()[1], &BIN_INVALID).place.file, MAP_BIN);
}

#[test]
fn a_packed_bin_with_a_skin_is_still_checked_as_a_container() {
    let arena = Arena::changed(|arena| {
        arena.map_path = "Maps/MapGeometry/Map11/Base";
        arena.add_object("Skin", skin("Default", PATH));
    });
    let reading = in_wad(&arena.added_to(Memory::new(), TREE));
    assert_eq!(verdict(&reading), ["error[map-path-mismatch]", "error[skin-unresolved]"]);
}

#[test]
fn a_second_entry_for_one_path_is_named() {
    let geometry = format!("{TREE}{GEOMETRY}");
    let wad = (Wad::new().with(&format!("{TREE}{BIN}"), Arena::new().bin(), Storage::Raw))
        .with(&geometry, Arena::new().geometry.to_bytes(), Storage::Raw)
        .with(&geometry, b"other".to_vec(), Storage::Raw);
    let readings = try_wad(&wad.to_bytes(), &Limits::default()).unwrap();
    assert!(sole(&readings[0], &FILE_SKIPPED).message.contains("only the first"));
}

#[test]
fn an_archive_outside_a_mods_wad_folder_is_named() {
    let wad = packed(&tree(), Storage::Raw);
    for (name, says) in [
        ("Map12.wad.client", "mod managers"),
        ("WAD/old/Map11.wad.client", "mod managers"),
        ("WAD/Map12.wad.client.bak", "ending"),
    ] {
        let alone = Memory::new().with(name, &*wad);
        let described = alone.clone().with("META/info.json", INFO);
        match Package::from_fantome(&described, &Limits::default()) {
            Ok(_) => assert_eq!(verdict(&in_mod(&alone)), ["error[file-skipped]"]),
            Err(error) => assert!(matches!(error, Error::Skipped { .. }) && says == "ending"),
        }
        let finding = sole(&in_mod(&alone.with("WAD/Map11.wad.client", &*wad)), &FILE_SKIPPED);
        assert!(finding.place.file == name && finding.message.contains(says), "{finding}");
    }
}

#[test]
fn only_a_loose_file_gets_a_fix() {
    let arena = Arena::changed(|arena| _ = arena.add_mesh("Maps/Materials/Gras_MAT"));
    let fixes = |reading| sole(&reading, &MATERIAL_MISSING).fixes.len();
    assert_eq!(fixes(in_wad(&arena.added_to(Memory::new(), TREE))), 0);
    assert_eq!(fixes(in_mod(&arena.added_to(Memory::new(), &format!("RAW/{TREE}")))), 1);
}

#[test]
fn a_bin_with_a_long_list_of_classes_is_recognised() {
    let crowded = Arena::changed(|arena| {
        arena.rest.objects.extend((1..3000).map(|path| (path, placed("Other", "", [0.0; 3]))))
    });
    assert_eq!(in_wad(&crowded.added_to(Memory::new(), TREE)).report.id.as_deref(), Some(PATH));
}

#[test]
fn an_archive_that_is_cut_short_says_by_how_much() {
    for storage in [Storage::Raw, Storage::Zstd, Storage::Gzip] {
        let wad = [BIN, GEOMETRY].iter().fold(Wad::new(), |wad, name| {
            wad.with(&format!("{TREE}{name}"), Arena::new().files().get(name).unwrap().to_vec(), storage)
        });
        let bytes = wad.to_bytes();
        let finding =
            sole(&try_wad(&bytes[..bytes.len() - 30], &Limits::default()).unwrap()[0], &MAPGEO_INVALID);
        assert!(finding.message.contains("the archive ends 30 bytes before the end"), "{finding}");
    }
}

#[test]
fn files_outside_the_maps_folder_are_told_to_move_and_nothing_else() {
    let finding =
        sole(&in_mod(&Arena::new().added_to(Memory::new(), "WAD/Map11.wad.client/")), &MAP_PATH_MISMATCH);
    assert_eq!(finding.help, format!("move both files to \"{TREE}\" in the archive's folder"));
}

#[test]
fn a_guess_finds_a_map_among_many_entries_without_searching_them() {
    let board = Arena::changed(|arena| arena.map_path = "Maps/MapGeometry/SR/Arena");
    let files = board
        .added_to(tree(), "data/maps/mapgeometry/sr/")
        .with(MAP_BIN, skins(&["Maps/MapGeometry/SR/Other"]));
    let files =
        (0..1000).fold(files, |files, number| files.with(format!("{number}.bin"), *b"PROP\x63\0\0\0"));
    let (bytes, limits) = (packed(&files, Storage::Raw), Limits::default());
    let verdicts = |name| {
        let file = File::new(Cursor::new(&bytes), bytes.len() as u64);
        let package = OpenOptions::new(&limits).guessing(name).wad("Map11.wad.client", file).unwrap();
        Vec::from_iter(package.entries().map(|entry| verdict(&entry.read().unwrap()).len()))
    };
    assert_eq!(
        [Some("arena"), Some("SR/Arena"), Some("yard"), None].map(verdicts),
        [&[0, 0][..], &[0], &[], &[1, 0]]
    );
}
