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

#[test]
fn what_is_not_a_coilbox_map_is_never_told_to_be_packed() {
    let sandbox = with_game().with_sample("ironlark", "l");
    sandbox.run(&format!("pack l/{IRONLARK_MAP} -o packed.zip")).exits(0);
    sandbox.run("import packed.zip").exits(1).prints("for Ironlark").prints("assets folder");
    for (file, names, words) in [
        ("a.zip", &[r"quay\map.toml", r"quay\mod.toml"][..], "for Ironlark"),
        ("b.zip", &["sounds/mod.toml"], "for Ironlark"),
        ("c.zip", &["META/info.json", "RAW/a.tex"], "for League"),
        ("d.fantome", &["META/info.json", "WAD/Map11.wad.client"], "for League"),
        ("e.zip", &["arena.mapgeo", "arena.materials.bin"], "for League"),
        ("f.sdz", &["modinfo.lua", "coilbox/maps/isle/map.json"], "a game"),
        ("g.zip", &["holiday.png", "data.bin"], "not a Coilbox map"),
        ("h.zip", &[r"photos\holiday.png"], "not a Coilbox map"),
    ] {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path(file)).unwrap());
        names.iter().for_each(|name| zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap());
        zip.finish().unwrap();
        let report = sandbox.run(&format!("import {file} --format json")).exits(1).json();
        let help = report["diagnostics"][0]["help"].as_str().unwrap();
        assert!(help.contains(words) && !help.contains("mapwright pack"), "{file}: {help}");
    }
    sandbox.write("Map11.wad.client", "RW");
    sandbox.run("import Map11.wad.client").exits(1).prints("for League");
    for (folder, words) in [("l", "for Ironlark"), ("game.sdd", "a game")] {
        assert!(
            !sandbox
                .run(&format!("import {folder}"))
                .exits(2)
                .complains(words)
                .err
                .contains("mapwright pack")
        );
    }
}

#[test]
fn a_listed_map_with_errors_is_marked() {
    let sandbox = Sandbox::new()
        .with_sample("coilbox", "app/.coilbox/galaxies/own")
        .with_sample("coilbox", "data/conquest/maps/kestrel-sound");
    sandbox.write("app/.coilbox/profile.json", "{}");
    sandbox.edit("app/.coilbox/galaxies/own/map.json", "\"capital\": true", "\"capital\": false");
    let list = "list --data-dir data --app-dir app";
    sandbox
        .run(list)
        .exits(0)
        .prints("1 map listed (1 with errors)")
        .prints("[capital-count]")
        .prints("[map-hidden]");
    let map = sandbox.run(&format!("{list} --format json")).json()["maps"][0].clone();
    assert_eq!([&map["origin"]["kind"], &map["diagnostics"][0]["code"]], ["bundled", "capital-count"]);
}

#[test]
fn a_texture_beside_a_glb_is_packed_compared_and_protected() {
    let json = br#"{"asset":{"version":"2.0"},"scenes":[{}],"images":[{"uri":"wood.png"}]} "#;
    let lengths = [json.len() + 20, json.len()].map(|len| (len as u32).to_le_bytes());
    let glb = [&b"glTF\x02\0\0\0"[..], &lengths.concat(), b"JSON", json].concat();
    let sandbox = Sandbox::isle().with_sample("ironlark", "l");
    sandbox.edit("isle/map.json", "models/lighthouse.gltf", "tower.glb");
    let level = format!("l/{IRONLARK_MAP}");
    let map_toml = "[map]\ngltf = 'tower.glb'\n";
    sandbox.write(&format!("{level}/map.toml"), map_toml);
    for map in ["isle", &level] {
        let digest =
            || sandbox.run(&format!("inspect {map} --format json")).json()["details"]["digest"].clone();
        sandbox.write(&format!("{map}/tower.glb"), &glb);
        sandbox.write(&format!("{map}/wood.png"), "oak");
        let packed = sandbox.run(&format!("pack {map} -o old.zip --format json")).exits(0).json();
        assert!(packed["packed"]["files"].as_array().unwrap().contains(&"wood.png".into()), "{packed}");
        sandbox.run(&format!("preview {map} -o {map}/wood.png")).exits(2).complains("own files");
        let before = digest();
        sandbox.write(&format!("{map}/wood.png"), "ash");
        assert_ne!(digest(), before);
        sandbox.run(&format!("diff old.zip {map}")).prints("changed: \"wood.png\"");
    }
}
