//! What the other commands make of a project's edits.

use std::fs;

use mapwright_testkit::league::install::{Install, texture};

use super::{BASE, GROUND_FILE, PAIR, SUN, project, text};
use crate::sandbox::Sandbox;

#[test]
fn diff_names_textures_other_files_and_layers() {
    let sandbox = project();
    sandbox.run("diff Game dusk").exits(0).prints("nothing changed");
    sandbox.write(&format!("{BASE}/{GROUND_FILE}"), texture([9, 9, 9, 255]));
    sandbox.write(&format!("{BASE}/assets/sounds/wind.bnk"), "BKHD");
    let night = format!("dusk/content/night/Map11.wad.client/{PAIR}.materials.py");
    sandbox.write(&night, sandbox.read(&text()));
    sandbox.edit("dusk/mod.config.json", "\"layers\": [", r#""layers": [{"name": "night", "priority": 1},"#);
    sandbox
        .run("diff Game dusk")
        .exits(1)
        .prints(&format!("files changed: \"{GROUND_FILE}\""))
        .prints("files added: \"assets/sounds/wind.bnk\"")
        .prints("layers added: \"night\"");

    sandbox.run("pack dusk --game Game -o dusk.fantome").exits(0);
    sandbox.run("diff dusk.fantome dusk --game Game").exits(0);
    sandbox.edit(&night, SUN[0], SUN[1]);
    sandbox.run("diff dusk.fantome dusk --game Game").exits(1).prints("layer \"night\", files changed");
}

#[test]
fn diff_does_not_choose_between_a_bin_and_its_edited_text() {
    let sandbox = project();
    sandbox.run(&format!("convert {} --to bin", text())).exits(0);
    sandbox.edit(&text(), SUN[0], SUN[1]);
    sandbox.run("diff Game dusk").exits(2).complains("does not compile to the same bin");
}

#[test]
fn a_renamed_material_is_not_taken_for_one_of_the_games() {
    let sandbox = project();
    sandbox.write(&text(), sandbox.read(&text()).replace("Material0", "Sand"));
    let json = sandbox.run("check dusk --game Game --format json").exits(1).json();
    let finding = &json["maps"][0]["diagnostics"][0];
    let line = sandbox.read(&text()).lines().position(|line| line.contains("Sand")).unwrap() + 1;
    assert_eq!((&finding["code"], &finding["place"]["line"]), (&"material-missing".into(), &line.into()));
}

#[test]
fn an_edit_that_the_game_would_not_see_is_told() {
    let sandbox = project();
    sandbox.edit(&text(), "NavGridPath:", "fogEnabled: bool = false, NavGridPath:");
    sandbox.run("check dusk --game Game").exits(0).prints("move it into the MapSunProperties");
    fs::rename(sandbox.path(&text()), sandbox.path(&format!("{}.txt", text()))).unwrap();
    sandbox.run("check dusk --game Game --deny-warnings").exits(1).prints("file-skipped");
}

#[test]
fn a_mod_of_textures_is_drawn_only_over_the_game() {
    let sandbox = Sandbox::new().with_install(&Install::small());
    sandbox.write(&format!("{BASE}/{GROUND_FILE}"), texture([9, 9, 9, 255]));
    sandbox.run("preview dusk -o a.png").exits(2).complains("pass --game");
    sandbox.run("convert dusk --to glb -o a.glb").exits(2).complains("pass --game");
    sandbox.run("preview dusk --game Game --size 256 -o a.png").exits(0);
}

#[test]
fn no_command_writes_into_an_install() {
    let sandbox = project();
    let (game, text) = (sandbox.files("Game"), text());
    for command in [
        "convert dusk --to glb -o Game/DATA/FINAL/Maps/Shipping/Common.wad.client",
        "convert dusk --to ironlark --scale 1 -o Game/workshop/me/dusk",
        "preview dusk -o Game/a.png",
        &format!("convert {text} --to bin -o Game/a.bin"),
        &format!("dump {text} -o Game/new/a.json"),
    ] {
        sandbox.run(command).exits(2).complains("inside the game's folder");
    }
    assert_eq!(sandbox.files("Game"), game);
}
