//! Folders that hold several mods.

use mapwright_source::Memory;

use crate::fixture::*;
use crate::install::MAP_BIN;

const LOWER: &str = "maps/mapgeometry/map11/arena";

fn verdicts(files: &Memory) -> Vec<Vec<String>> {
    all(files).iter().map(verdict).collect()
}

#[test]
fn mods_in_trees_of_their_own_get_the_verdicts_that_they_get_alone() {
    let tree = |map_path| Arena::changed(|arena| arena.map_path = map_path).added_to(Memory::new(), TREE);
    let mods = [
        tree(PATH),
        tree(LOWER),
        tree(LOWER).with(MAP_BIN, skins(&[PATH])),
        Memory::new().with(MAP_BIN, skins(&[LOWER])),
        Memory::new().with(format!("{TREE}{BIN}"), Arena::new().bin()),
        Memory::new().with(format!("{TREE}{GEOMETRY}"), Arena::new().geometry.to_bytes()),
    ];
    for (first, second) in mods.iter().flat_map(|first| mods.iter().map(move |second| (first, second))) {
        let folders = [("a", first), ("b", second)].into_iter();
        let both = folders
            .flat_map(|(top, files)| files.iter().map(move |(name, bytes)| (format!("{top}/{name}"), bytes)));
        let (mut together, mut alone) =
            (verdicts(&both.collect()), [verdicts(first), verdicts(second)].concat());
        together.sort();
        alone.sort();
        assert_eq!(together, alone);
    }
}

#[test]
fn a_neighbour_neither_hides_a_skins_fault_nor_takes_the_blame() {
    let lower = Arena::changed(|arena| arena.map_path = LOWER);
    let files = Arena::new().added_to(lower.added_to(Memory::new(), "b/"), "a/");
    assert_eq!(verdicts(&files.clone().with("a/map11.bin", skins(&[PATH]))), [CLEAN, CLEAN]);
    assert_eq!(
        verdicts(&files.with("b/map11.bin", skins(&[PATH]))),
        [vec![], vec!["error[skin-unresolved]"]]
    );
}

#[test]
fn a_skin_bin_in_a_folder_of_its_own_answers_for_its_links() {
    let with_skin =
        |link| Arena::new().added_to(Memory::new(), "pair/").with("skins/map11.bin", skins(&[link]));
    assert_eq!(verdicts(&with_skin(LOWER)), [vec![], vec!["error[skin-unresolved]"]]);
    let report = all(&with_skin(PATH)).remove(1).report;
    assert!(report.findings.is_empty() && report.unchecked.is_empty(), "{report:?}");
}

#[test]
fn the_folders_of_an_unpacked_mod_are_laid_over_each_other() {
    let files = Memory::new()
        .with("mod/META/info.json", INFO)
        .with(format!("mod/RAW/{TREE}{GEOMETRY}"), Arena::new().geometry.to_bytes())
        .with(format!("mod/WAD/Map11.wad.client/{TREE}{BIN}"), Arena::new().bin())
        .with(format!("mod/WAD/Other.wad.client/{MAP_BIN}"), skins(&[LOWER]));
    assert_eq!(verdicts(&files), [["error[skin-unresolved]"]]);
}
