//! Files that are not checked are named.

use mapwright_league::codes::*;
use mapwright_league::{Error, Limits, read_all};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Bin, Struct};
use mapwright_testkit::league::navgrid::NavGrid;

use crate::fixture::*;

#[test]
fn a_misnamed_file_is_a_warning_beside_a_map_and_an_error_alone() {
    let geometry = Arena::new().geometry.to_bytes();
    for (name, bytes) in [
        ("other/yard.mapgeo.txt", &geometry),
        ("yard.MAPGEO ", &geometry),
        ("yard.bin", &geometry),
        ("yard.materials.bin.txt", &Arena::new().bin()),
    ] {
        assert_eq!(sole(&only(&Arena::new().files().with(name, &**bytes)), &FILE_SKIPPED).place.file, name);
        let alone = read_all(&Memory::new().with(name, &**bytes), &Limits::default());
        assert!(matches!(alone, Err(Error::Skipped { .. })), "{name}");
    }
}

#[test]
fn backups_and_scripts_are_not_misnamed() {
    let files = (Arena::new().files().with("arena.materials.bin.bak", Arena::new().bin()))
        .with("build.py", "import ritobin")
        .with("._yard.mapgeo", "OEGM");
    assert_eq!(verdict(&only(&files)), CLEAN);
}

#[test]
fn a_bin_with_a_damaged_header_may_hold_skins_and_so_has_a_report() {
    let readings = all(&Arena::new().files().with("skins.bin", &skins(&[PATH])[..14]));
    assert_eq!(sole(&readings[1], &BIN_INVALID).place.file, "skins.bin");
}

#[test]
fn a_skin_bin_without_a_report_has_its_trailing_bytes_in_the_pairs() {
    let files = Arena::new().files().with("map11.bin", [skins(&[PATH]), vec![1]].concat());
    assert_eq!(sole(&only(&files), &TRAILING_BYTES).place.file, "map11.bin");
}

#[test]
fn a_skin_in_the_pairs_own_bin_is_followed() {
    let arena = Arena::changed(|arena| arena.add_object("Skin", skin("Default", &PATH.to_lowercase())));
    assert_eq!(verdict(&arena.read()), ["error[skin-unresolved]"]);
}

#[test]
fn a_container_in_a_skin_bin_is_named() {
    let both = Bin::new().with(1, skin("Default", PATH)).with(2, Struct::new("MapContainer"));
    let reading = only(&Arena::new().files().with("map11.bin", both.to_bytes()));
    assert_eq!(verdict(&reading), CLEAN);
    assert!(reading.report.unchecked.iter().any(|note| note.contains("map11.bin")));
}

#[test]
fn a_grid_that_the_container_does_not_name_is_named() {
    let grid = NavGrid::new(7, 2, 2).to_bytes();
    let files = Arena::new().files().with("arena.aimesh_ngrid", &*grid).with("old.aimesh_ngrid", grid);
    let [note] = only(&files).report.unchecked.try_into().unwrap();
    assert!(note.ends_with("not read: \"old.aimesh_ngrid\""), "{note}");
}
