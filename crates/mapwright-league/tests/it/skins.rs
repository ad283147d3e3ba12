//! From a skin to the container that it loads.

use mapwright_diagnostic::Value;
use mapwright_league::codes::*;
use mapwright_league::{Limits, read};
use mapwright_source::Memory;

use crate::fixture::*;

const OTHER_MAP: &str = "Maps/MapGeometry/Map12/Arena";

#[test]
fn links_to_this_pair_or_to_the_games_files_are_valid() {
    let files =
        Arena::new().files().with("map11.bin", skins(&[PATH, OTHER_MAP, "Maps/MapGeometry/Map11/Base", ""]));
    let reading = only(&files);
    assert_eq!(verdict(&reading), CLEAN);
    assert_eq!(reading.map.unwrap().skins.len(), 1);
}

#[test]
fn a_difference_of_case_is_named_whichever_file_is_asked_for() {
    let files = Arena::new().files().with("any name.bin", skins(&[PATH, &PATH.to_uppercase()]));
    for name in [BIN, "any name.bin"] {
        let finding = sole(&read(&files, name, &Limits::default()).unwrap(), &SKIN_UNRESOLVED);
        assert!(finding.is_error() && finding.message.contains("only in case"), "{finding}");
        assert_eq!(finding.get("skin"), Some(&Value::from("Skin2")));
        assert_eq!(finding.related[0].place.file, BIN);
    }
}

#[test]
fn a_wrong_map_path_also_fails_the_skin_which_gives_the_fix() {
    for (folder, map_path) in [("", "Maps/MapGeometry/Map11/Base"), (TREE, OTHER_MAP)] {
        let arena = Arena::changed(|arena| arena.map_path = map_path);
        let reading = only(&arena.added_to(Memory::new(), folder).with("map11.bin", skins(&[PATH])));
        assert_eq!(verdict(&reading), ["error[map-path-mismatch]", "error[skin-unresolved]"]);
        assert!(reading.report.findings.iter().all(|finding| finding.help.contains(PATH)));
    }
}

#[test]
fn a_namesake_outside_the_games_tree_is_only_a_warning() {
    let with_skin =
        |folder| Arena::new().added_to(Memory::new(), folder).with("map12.bin", skins(&[OTHER_MAP]));
    assert_eq!(verdict(&only(&with_skin(""))), ["warning[skin-unresolved]"]);
    assert_eq!(verdict(&only(&with_skin(TREE))), CLEAN);
}

#[test]
fn a_skin_bin_alone_says_which_links_were_not_followed() {
    let reading = only(&Memory::new().with("map11.bin", skins(&[PATH])));
    assert_eq!(verdict(&reading), CLEAN);
    assert!(reading.report.unchecked[0].contains(PATH));
}

#[test]
fn a_damaged_skin_bin_has_a_report_of_its_own() {
    let readings = all(&Arena::new().files().with("map11.bin", &skins(&[PATH])[..40]));
    assert_eq!(sole(&readings[1], &BIN_INVALID).place.file, "map11.bin");
    assert!(readings[1].map.is_none());
}
