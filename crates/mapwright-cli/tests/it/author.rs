use crate::sandbox::{IRONLARK_MAP, Sandbox};

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::isle();
    let before = sandbox.read("isle/map.json");
    sandbox.run("new coilbox isle").exits(2).complains("nothing is overwritten");
    assert_eq!(sandbox.read("isle/map.json"), before);
    sandbox.run("new ironlark loose").exits(0).prints("workshop/");
    sandbox.run("new ironlark workshop/me/yard").exits(0).prints("no warnings");
}

#[test]
fn fix_changes_every_map_below_a_folder_and_says_so() {
    let sandbox = Sandbox::isle().with_sample("ironlark", "game");
    let files = ["isle/map.json".to_owned(), format!("game/{IRONLARK_MAP}/map.toml")];
    let valid = files.each_ref().map(|file| sandbox.read(file));
    sandbox.edit(&files[0], "{", "\u{feff}{");
    sandbox.edit(&files[1], "spawn_points", "spawns");
    sandbox.run("check").exits(1);
    sandbox.run("check --fix").exits(0).prints("removed the byte order mark").prints("renamed `spawns`");
    assert_eq!(files.each_ref().map(|file| sandbox.read(file)), valid);
}

#[test]
fn a_broken_map_is_drawn_but_never_over_its_own_files() {
    let sandbox = Sandbox::isle();
    sandbox.run("preview isle -o isle/picture.png").exits(2).complains("the map's own files");
    sandbox.edit("isle/map.json", "\"formatVersion\": 1", "\"formatVersion\": 2");
    sandbox.run("preview isle -o isle/picture.png").exits(2).complains("the map's own files");
    sandbox.run("preview isle -o out/isle.svg").exits(1).prints("1 error");
    assert!(sandbox.read("out/isle.svg").contains("manifest-field"));
}

#[test]
fn diff_exits_by_whether_two_maps_play_the_same() {
    let sandbox = Sandbox::isle().with_sample("coilbox", "next").with_sample("league", "league");
    sandbox.edit("next/map.json", r#"["windrest", "cinder-gate"]"#, r#"["cinder-gate", "windrest"]"#);
    sandbox.run("diff isle next").exits(0).prints("turned round").prints("the fingerprint changed");
    sandbox.edit("next/scenarios/the-landing.json", "\"mapName\": \"", "\"mapName\": \"New ");
    assert_eq!(
        sandbox.run("diff isle next --format json").exits(1).prints("scenario's setup").json()["playsTheSame"],
        false
    );
    sandbox.run("diff isle league").exits(2).complains("different games");
}

#[test]
fn a_conversion_is_not_written_under_another_formats_ending() {
    let sandbox = Sandbox::isle();
    sandbox.run("convert isle --to glb -o isle.gltf").exits(2).complains("another format");
    sandbox.run("convert isle --to ironlark -o isle.glb").exits(2).complains("another format");
    sandbox.run("convert isle --to geojson -o isle.json").exits(0);
}
