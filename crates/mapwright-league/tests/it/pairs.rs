//! Finding the pairs among loose files.

use mapwright_league::codes::*;
use mapwright_league::{Error, Limits, Package, read};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Struct, Value};
use mapwright_testkit::league::navgrid::{NavGrid, flag_overlay};

use crate::fixture::*;

#[test]
fn names_pair_whatever_their_case_and_other_files_are_passed_over() {
    let arena = Arena::new();
    let files = Memory::new()
        .with("mon café/ARENA.Materials.BIN", arena.bin())
        .with("mon café/Arena.MAPGEO", arena.geometry.to_bytes())
        .with("mon café/._Arena.mapgeo", "resource fork")
        .with("mon café/map1.bin", "a glTF buffer");
    let reading = only(&files);
    assert_eq!(verdict(&reading), CLEAN);
    assert_eq!(reading.files().iter().map(|file| &file.key).collect::<Vec<_>>(), [GEOMETRY, BIN]);
}

#[test]
fn half_a_pair_is_checked_as_far_as_it_goes() {
    let arena = Arena::changed(|arena| {
        arena.geometry.index_buffers[0][0] = 9;
        arena.components.truncate(2);
    });
    let geometry = only(&Memory::new().with(GEOMETRY, arena.geometry.to_bytes()));
    assert_eq!(verdict(&geometry), ["error[pair-missing]", "error[index-out-of-range]"]);
    assert!(geometry.report.id.is_none() && geometry.report.unchecked[0].contains("materials"));

    let bin = only(&Memory::new().with(BIN, arena.bin()));
    assert_eq!(verdict(&bin), ["error[pair-missing]", "warning[navgrid-absent]"]);
    assert!(bin.geometry().is_none() && bin.bin().is_some());
    assert_eq!(bin.map.unwrap().container.unwrap().placeables.len(), 1);
}

#[test]
fn in_an_unpacked_mod_half_a_pair_is_a_warning() {
    let files = Memory::new().with(format!("WAD/Map11.wad.client/{TREE}{BIN}"), Arena::new().bin());
    assert_eq!(verdict(&only(&files)), ["warning[pair-missing]"]);
}

#[test]
fn a_misnamed_half_is_suggested() {
    let arena = Arena::new();
    let files = Memory::new().with(BIN, arena.bin()).with("arenna.mapgeo", arena.geometry.to_bytes());
    let readings = all(&files);
    assert!(sole(&readings[0], &PAIR_MISSING).help.contains("\"arenna.mapgeo\""));
    assert!(sole(&readings[1], &PAIR_MISSING).help.contains(BIN));

    let plain = only(&Memory::new().with("arena.bin", arena.bin()));
    assert!(sole(&plain, &PAIR_MISSING).help.contains("name it <name>.materials.bin"));
}

#[test]
fn in_the_games_tree_the_whole_map_path_must_fit() {
    let moved = Arena::changed(|arena| arena.map_path = "Maps/MapGeometry/Map12/Arena");
    assert_eq!(verdict(&only(&moved.added_to(Memory::new(), "assets/maps/"))), CLEAN);
    assert_eq!(verdict(&only(&Arena::new().added_to(Memory::new(), &format!("mod/{TREE}")))), CLEAN);
    let finding = sole(&only(&moved.added_to(Memory::new(), &format!("mod/{TREE}"))), &MAP_PATH_MISMATCH);
    assert!(finding.message.contains("maps/mapgeometry/map11/arena"), "{finding}");
}

#[test]
fn a_container_without_a_map_path_has_no_id() {
    let reading = Arena::changed(|arena| arena.map_path = "").read();
    assert!(sole(&reading, &MAP_PATH_MISMATCH).message.contains("no `mapPath`"));
    assert_eq!(reading.report.id, None);
}

#[test]
fn lod_files_belong_to_their_pair_and_use_its_bin() {
    let lod = Arena::changed(|arena| _ = arena.add_mesh("Rock")).geometry.to_bytes();
    let files = Arena::new().files().with("arena.LOD1.mapgeo", lod);
    assert_eq!(sole(&only(&files), &MATERIAL_MISSING).place.file, "arena.LOD1.mapgeo");
    for name in [BIN, GEOMETRY, "arena.LOD1.mapgeo"] {
        assert_eq!(read(&files, name, &Limits::default()).unwrap().files().len(), 3);
    }
}

#[test]
fn the_grid_and_overlays_are_found_in_the_tree_or_beside_the_bin() {
    let arena = Arena::changed(|arena| {
        let overlay =
            Struct::new("MapNavGridOverlay").with("navGridFileName", "ASSETS/Maps/NavGrid/Wet.ngrid_overlay");
        arena.add_object(
            "Overlays",
            Struct::new("MapNavGridOverlays").with("overlays", Value::list([overlay])),
        );
        arena.components.push(
            Struct::new("MapNavGridOverlaysComponent").with("overlays", Value::link("Overlays")).pointed(),
        );
    });
    for (pair, assets) in [(TREE, "assets/maps/navgrid/"), ("", "")] {
        let files = (arena.added_to(Memory::new(), pair))
            .with(format!("{assets}arena.aimesh_ngrid"), NavGrid::new(7, 3, 2).to_bytes())
            .with(format!("{assets}wet.ngrid_overlay"), flag_overlay(&[], Some(0)));
        let reading = only(&files);
        assert_eq!((verdict(&reading), &reading.report.unchecked), (vec![], &vec![]));
        assert_eq!((reading.nav_grid().unwrap().width, reading.files().len()), (3, 4));
    }
    assert!(arena.read().report.unchecked[0].contains(GRID));
}

#[test]
fn only_the_later_of_two_containers_is_a_duplicate_and_case_tells_them_apart() {
    let first = Arena::new().added_to(Memory::new(), "a/");
    let readings = all(&Arena::new().added_to(first.clone(), "b/"));
    assert_eq!(verdict(&readings[0]), CLEAN);
    assert_eq!(sole(&readings[1], &MAP_PATH_DUPLICATE).related[0].place.file, "a/arena.materials.bin");

    let lower = Arena::changed(|arena| arena.map_path = "maps/mapgeometry/map11/arena");
    assert_eq!(verdict(&all(&lower.added_to(first, "b/"))[1]), CLEAN);
}

#[test]
fn entries_can_be_read_on_other_threads() {
    let files = Arena::new().added_to(Arena::new().files(), "b/");
    let package = Package::new(&files, &Limits::default()).unwrap();
    let reports: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> =
            package.entries().map(|entry| scope.spawn(move || entry.read().unwrap())).collect();
        threads.into_iter().map(|thread| thread.join().unwrap().report).collect()
    });
    assert_eq!(reports, all(&files).into_iter().map(|reading| reading.report).collect::<Vec<_>>());
}

#[test]
fn a_file_that_is_not_part_of_a_map_is_an_error() {
    let files = Arena::new().files().with("scene.bin", "buffer");
    assert!(matches!(read(&files, "scene.bin", &Limits::default()), Err(Error::NoMap { .. })));
    assert!(matches!(read(&files, "gone.mapgeo", &Limits::default()), Err(Error::Source(_))));
}
