use crate::sandbox::Sandbox;

#[test]
fn half_a_pair_in_an_unpacked_mod_passes_however_it_is_named() {
    const ARCHIVE: &str = "mod/WAD/Map11.wad.client";
    let sandbox = Sandbox::new().with_sample("league", ARCHIVE).with_sample("league", "loose");
    for folder in [ARCHIVE, "loose"] {
        std::fs::remove_file(sandbox.path(folder).join("millrace.materials.bin")).unwrap();
    }
    for path in ["mod", ARCHIVE, &format!("{ARCHIVE}/millrace.mapgeo")] {
        sandbox.run(&format!("check {path}")).exits(0).prints("warning[pair-missing]");
    }
    sandbox.run("check loose").exits(1).prints("error[pair-missing]");
}

#[test]
fn a_file_in_a_game_tree_is_held_to_its_whole_path() {
    const FOLDER: &str = "DATA/Maps/MapGeometry/Elsewhere";
    let sandbox = Sandbox::new().with_sample("league", FOLDER);
    sandbox.run(&format!("check {FOLDER}/millrace.mapgeo")).exits(1).prints("map-path-mismatch");
}
