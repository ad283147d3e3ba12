use crate::sandbox::{IRONLARK_MAP, Sandbox};

#[test]
fn a_map_is_packed_imported_listed_and_removed() {
    let sandbox = Sandbox::isle();
    sandbox.write("isle/notes.txt", "not for players");
    sandbox.run("pack isle -o out/isle.zip").exits(0).prints("notes.txt");
    let imported = sandbox.run("import out/isle.zip --data-dir data --format json").exits(0).json();
    assert_eq!((imported["id"].as_str(), imported["leftOut"].as_u64()), (Some("kestrel-sound"), Some(0)));

    let digest = |path: &str| {
        sandbox.run(&format!("inspect {path} --format json")).json()["details"]["digest"].clone()
    };
    assert!(digest("isle").is_string());
    assert_eq!(
        [digest("out/isle.zip"), digest("data/conquest/maps/kestrel-sound")],
        [digest("isle"), digest("isle")]
    );

    sandbox.run("import out/isle.zip --data-dir data").exits(1).prints("--replace");
    sandbox.run("import out/isle.zip --data-dir data --replace").exits(0).prints("replaced");
    sandbox.run("list data").exits(0).prints("Kestrel Sound");
    sandbox.run("remove kestrel-suond --data-dir data").exits(0).prints("did you mean \"kestrel-sound\"?");
    sandbox.run("remove kestrel-sound --data-dir data").exits(0).prints("removed");
    sandbox.run("list --data-dir data").exits(0).prints("0 maps");
}

#[test]
fn a_map_with_errors_is_not_packed() {
    let sandbox = Sandbox::isle();
    sandbox.run("pack isle -o isle/map.json").exits(2).complains(".zip");
    sandbox.edit("isle/map.json", "picture.png", "none.png");
    sandbox.run("pack isle -o isle.zip").exits(1).prints("error[file-missing]");
    assert!(!sandbox.path("isle.zip").exists());
}

#[test]
fn a_challenge_starts_on_its_own_version_only() {
    let sandbox = Sandbox::isle();
    let code = sandbox.run("challenge make isle --warpath --seed 7").exits(0).out;
    sandbox.run(&format!("challenge read {code} --against isle")).exits(0).prints("seed 7");
    let outcome =
        |rest: &str| sandbox.run(&format!("challenge read {code} --format json {rest}")).exits(1).json();
    assert_eq!(outcome("")["verdict"]["outcome"], "not-installed");
    sandbox.edit("isle/map.json", "\"difficulty\": 5", "\"difficulty\": 4");
    assert_eq!(outcome("--against isle")["verdict"]["outcome"], "different-version");
    sandbox.run("challenge read nonsense").exits(1);
}

#[test]
fn a_workshop_lists_and_a_joiner_is_told_what_it_lacks() {
    let sandbox = Sandbox::new().with_sample("ironlark", "host").with_sample("ironlark", "guest");
    sandbox.run("list host").exits(0).prints("a session opens on mapwright:lantern-isle");
    sandbox.run("join guest --host host").exits(0).prints("can join");
    sandbox.run("join guest --map acme:quay").exits(1).prints("acme:quay");
    sandbox.edit(&format!("guest/{IRONLARK_MAP}/mod.toml"), "1.0.0", "1.1.0");
    sandbox.run("join guest --host host").exits(1).prints("1.1.0");
    sandbox.edit(&format!("guest/{IRONLARK_MAP}/map.toml"), "spawn_points", "spawns");
    sandbox.run("list guest").exits(0).prints("refused map").prints("spawns");
}

/// With the sample carried by `game.sdd`.
fn with_game() -> Sandbox {
    let sandbox = Sandbox::isle().with_sample("coilbox", "game.sdd/coilbox/maps/valid");
    sandbox.write("game.sdd/modinfo.lua", "return { name = 'Tides', shortname = 'TIDES', modtype = 1 }");
    sandbox
}

#[test]
fn a_challenge_finds_its_map_in_a_game_or_among_several() {
    let sandbox = with_game().with_sample("coilbox", "maps/a").with_sample("coilbox", "maps/b");
    sandbox.edit("maps/a/map.json", "kestrel-sound", "other");
    let outcome = |map: &str, against: &str| {
        let code = sandbox.run(&format!("challenge make {map}")).exits(0).out;
        let read = sandbox.run(&format!("challenge read {code} --format json --against {against}"));
        read.json()["verdict"]["outcome"].clone()
    };
    assert_eq!(outcome("isle", "game.sdd"), "accepted");
    assert_eq!(outcome("isle", "maps"), "accepted");
    assert_eq!(outcome("maps/a", "game.sdd"), "not-installed");
}

#[test]
fn the_wrong_kind_of_path_is_told_what_to_do() {
    let sandbox = with_game();
    sandbox.run("import isle").exits(2).complains("mapwright pack");
    sandbox.run("pack game.sdd -o out.zip").exits(2).complains("--map");
    sandbox.run("challenge make game.sdd").exits(2).complains("--map");
    sandbox.run("challenge read none.json").exits(2).complains("cannot read none.json");
    sandbox.run("list isle").exits(2).complains("--data-dir");
    sandbox.run("inspect game.sdd").exits(0).prints("a check reads them");
}

#[test]
fn a_game_is_not_counted_as_a_map() {
    with_game().run("check game.sdd").exits(0).prints("1 game and 1 map pass");
}
