use mapwright_testkit::league::install::{GROUND, Install, texture};

use crate::sandbox::Sandbox;

fn installed() -> Sandbox {
    let sandbox = Sandbox::new();
    Install::small()
        .to_files()
        .into_iter()
        .for_each(|(name, bytes)| sandbox.write(&format!("LoL/Game/{name}"), bytes));
    sandbox.write(&format!("moss/content/base/Map11.wad.client/{GROUND}"), texture([0, 90, 0, 255]));
    sandbox
}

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

#[test]
fn the_game_is_found_from_any_of_its_folders_and_never_written_to() {
    let sandbox = installed();
    for game in
        ["LoL", "LoL/Game", "LoL/Game/DATA/FINAL", "LoL/Game/DATA/FINAL/Maps/Shipping/Map11.wad.client"]
    {
        sandbox.run(&format!("check moss --game {game}")).exits(0).prints("Base_SRX");
    }
    sandbox.run("check moss --game moss").exits(2).complains("neither a League install");
    for command in
        ["preview moss -o LoL/Game/DATA/new/a.png", "convert moss --to glb -o LoL/Game/DATA/FINAL/a.glb"]
    {
        sandbox.run(&format!("{command} --game LoL")).exits(2).complains("only read");
    }
    assert!(!sandbox.path("LoL/Game/DATA/new").exists());
}

#[test]
fn every_name_that_is_offered_picks_one_map() {
    let sandbox = installed();
    sandbox
        .run("inspect LoL/Game")
        .exits(2)
        .complains("4 maps: base_srx, bloom, sr/base and map12/base; pick");
    sandbox.run("inspect LoL/Game --map base").exits(2).complains("2 maps: sr/base and map12/base; pick");
    sandbox.run("inspect LoL/Game --map blom").exits(2).complains("did you mean \"bloom\"?");
    for (name, id) in [("BLOOM", "Map11/Bloom"), ("sr/base", "SR/Base"), ("map12/base", "Map12/Base")] {
        sandbox.run(&format!("inspect LoL/Game --map {name}")).exits(0).prints(id);
    }
}

#[test]
fn a_file_of_a_layer_is_checked_with_its_whole_mod() {
    let sandbox = installed();
    sandbox.run("extract LoL --map bloom -o dusk").exits(0);
    let text = "Map11.wad.client/data/maps/mapgeometry/map11/bloom.materials.py";
    sandbox.write(
        &format!("dusk/content/night/{text}"),
        sandbox.read(&format!("dusk/content/base/{text}")).replace("= StaticMaterialDef", "= Other"),
    );
    std::fs::remove_file(sandbox.path("dusk/mod.config.json")).unwrap();
    sandbox.run(&format!("check dusk/content/night/{text}")).exits(1).prints("with the layer \"night\" on");
    sandbox.run("inspect dusk").exits(0);
    assert_eq!(sandbox.run("inspect dusk --map night --format json").exits(1).json()["layer"], "night");
}
