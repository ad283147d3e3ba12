use crate::sandbox::{IRONLARK_MAP, Sandbox};

fn paths(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let results = sandbox.run(&format!("check --format json {arguments}")).exits(0).json();
    results["maps"]
        .as_array()
        .unwrap()
        .iter()
        .map(|map| map["path"].as_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn folders_and_archives_are_found_in_order() {
    let sandbox = Sandbox::new().with_sample("coilbox", "all/é b").with_sample("ironlark", "all/c");
    sandbox.run("pack 'all/é b' -o all/a.zip").exits(0);
    sandbox.run("pack all/c -o all/d/mod.zip").exits(0);
    let (unpacked, packed) = (format!("all/c/{IRONLARK_MAP}"), format!("all/d/mod.zip/{IRONLARK_MAP}"));
    assert_eq!(paths(&sandbox, "all"), ["all/a.zip", &unpacked, &packed, "all/é b"]);

    sandbox.run("inspect all").exits(2).complains("holds 4 maps").complains("--map");
    sandbox.run("inspect all --map a.zip").exits(0).prints("Kestrel Sound");
    sandbox.run("inspect all --map nowhere").exits(2).complains("holds no map \"nowhere\"");
}

#[test]
fn either_file_of_a_pair_is_the_same_map() {
    let sandbox = Sandbox::new().with_sample("league", ".");
    assert_eq!(paths(&sandbox, "millrace.mapgeo millrace.materials.bin"), ["millrace.materials.bin"]);
}

#[test]
fn a_game_is_checked_with_the_maps_that_it_carries() {
    let sandbox = Sandbox::new().with_sample("coilbox", "tides.sdd/coilbox/maps/isle");
    sandbox.write("tides.sdd/modinfo.lua", "return { name = 'Tides', shortname = 'TIDES', modtype = 1 }");
    assert_eq!(paths(&sandbox, "tides.sdd"), ["tides.sdd", "tides.sdd/coilbox/maps/isle"]);
    sandbox.run("inspect tides.sdd").exits(0).prints("Tides (Coilbox game)");
    sandbox.run("inspect tides.sdd --map kestrel-sound").exits(0).prints("fingerprint");

    sandbox.write("tides.sdd/modinfo.lua", "return { name = 'Tides', shortname = short(), modtype = 1 }");
    sandbox.run("check tides.sdd").exits(2).complains("--shortname");
    sandbox.run("check tides.sdd --shortname TIDES").exits(0);

    sandbox.write("tides.sdd/coilbox/maps/isle/picture.png", "\0\0\0 ftypavif");
    sandbox.run("check tides.sdd --shortname TIDES").exits(2).complains("AVIF");
    sandbox.run("inspect tides.sdd --shortname TIDES").exits(0).prints("Tides (Coilbox game)");
}

#[test]
fn no_map_is_no_verdict() {
    let sandbox = Sandbox::isle();
    sandbox.write("other/notes.txt", "");
    sandbox.run("check other").exits(2).complains("looked for map.json");
    sandbox.write("other/Map.json.txt", "{}");
    sandbox.run("inspect other").exits(2).complains("Map.json.txt is not named");
    sandbox
        .run("check nowhere isle")
        .exits(2)
        .complains("nowhere")
        .prints("1 other path could not be checked");
}

#[cfg(unix)]
#[test]
fn loops_and_pipes_do_not_stop_a_search() {
    let sandbox = Sandbox::new().with_sample("coilbox", "all/isle");
    sandbox.write("all/trap/readme", "");
    for (target, link) in [("..", "all/trap/up"), ("self", "all/trap/self"), ("../isle", "all/trap/linked")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let pipes = ["map.json", "a.zip", "b.mapgeo"].map(|name| sandbox.path("all/trap").join(name));
    assert!(std::process::Command::new("mkfifo").args(pipes).status().unwrap().success());
    assert_eq!(paths(&sandbox, "all"), ["all/isle", "all/trap/linked"]);
    sandbox.run("check all/trap/a.zip").exits(2);
    sandbox.run("dump all/trap/b.mapgeo").exits(2);
}
