//! What an author on Windows types, and the names that a player there can have.

use std::fs;

use crate::sandbox::{IRONLARK_MAP, Run, Sandbox};

/// Whether the sandbox's disk ignores letter case, as those of Windows and macOS do.
fn ignores_case(sandbox: &Sandbox) -> bool {
    sandbox.write("probe", "");
    sandbox.path("PROBE").exists()
}

#[test]
fn paths_have_slashes_however_they_were_typed() {
    let sandbox = Sandbox::new().with_sample("coilbox", "maps/isle").with_sample("coilbox", "maps/cove");
    sandbox.write("maps/isle/old.zip", "");
    sandbox.write("maps/odd/map.json.txt", "");
    let run = |command: &str, separator: &str| {
        sandbox
            .write("maps/isle/map.json", sandbox.read("maps/cove/map.json").replace("picture.", "Picture."));
        let run = sandbox.run(&command.replace('/', separator));
        run.out + &run.err
    };
    for (command, path) in [
        ("check './maps/' --format github", "file=maps/isle/map.json,"),
        ("check 'maps/isle/map.json'", "--> maps/isle/map.json:"),
        ("check './maps' --fix --format json", r#""fixes":[{"path":"./maps/isle/map.json""#),
        ("inspect .", "maps/cove and maps/isle"),
        ("pack maps --map 'maps/cove' -o 'out/cove.zip'", "into out/cove.zip"),
        ("check 'out/cove.zip' --format json", r#""path":"out/cove.zip""#),
    ] {
        let printed = run(command, std::path::MAIN_SEPARATOR_STR);
        assert!(
            printed.contains(path) && !printed.replace("\\\"", "").contains('\\'),
            "{command}: {printed}"
        );
        assert_eq!(printed, run(command, "/"));
    }
    let imported = sandbox.run("import out/cove.zip --data-dir data --format json").json();
    assert_eq!(imported["folder"], "data/conquest/maps/kestrel-sound");

    // On Windows this starts with `\\?\`.
    let whole = sandbox.path("maps/isle").canonicalize().unwrap();
    let json = Run::of(sandbox.command("check --format json").arg(whole)).json();
    let path = json["maps"][0]["path"].as_str().unwrap();
    assert!(path.ends_with("/maps/isle") && !path.contains(['\\', '?']), "{path}");
}

#[cfg(unix)]
#[test]
fn a_backslash_in_a_name_stays_on_unix() {
    let sandbox = Sandbox::new().with_sample("coilbox", r"a\b");
    assert_eq!(sandbox.run("check . --format json").json()["maps"][0]["path"], r"./a\b");
}

#[cfg(windows)]
#[test]
fn wildcards_stand_for_paths_and_for_nothing_else() {
    let folders = ["my maps/Cove", "my maps/[WIP] isle", "my maps/.old", "my maps/W isle"];
    let sandbox =
        folders.iter().fold(Sandbox::new(), |sandbox, folder| sandbox.with_sample("coilbox", folder));
    let checked = |paths: &str| {
        let json = sandbox.run(&format!("check {paths} --format json")).exits(0).json();
        Vec::from_iter(
            json["maps"].as_array().unwrap().iter().map(|map| map["path"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(checked(r"'my maps\*'"), ["my maps/Cove", "my maps/W isle", "my maps/[WIP] isle"]);
    assert_eq!(checked(r"'my maps\[WIP] isle'"), ["my maps/[WIP] isle"]);
    assert_eq!(checked(r"'*\[wip]*\map.json' '*/c?ve/'"), ["my maps/[WIP] isle", "my maps/Cove"]);
    sandbox
        .run(r"check 'my maps\x*' 'my maps\Cove'")
        .exits(2)
        .prints("passes")
        .complains("nothing matches my maps/x*");

    sandbox.run("inspect */*").exits(2).complains("it matches my maps/Cove, ");
    sandbox.run("inspect x*").exits(2).complains("nothing matches");
    sandbox.run("rename */c* greyfell *").exits(0);
    assert!(sandbox.read("my maps/Cove/map.json").contains(r#""name": "*""#));
    sandbox.write("kept.zip", "mine");
    sandbox.run("pack */c* -o *.zip").exits(2).complains("no name may have `*`");
    assert_eq!(sandbox.read("kept.zip"), "mine");
}

#[cfg(windows)]
#[test]
fn a_quoted_folder_may_end_in_a_backslash() {
    use std::os::windows::process::CommandExt;

    let sandbox = Sandbox::new().with_sample("coilbox", "my isle");
    let run = |line: &str| Run::of(sandbox.command("").raw_arg(line));
    run(r#"check ".\my isle\""#).exits(0).prints("passes");
    run(r#"pack ".\my isle\" -o isle.zip"#).exits(2).complains("backslash before the closing quote");
}

#[test]
fn the_case_on_disk_decides_an_id() {
    for (on_disk, code) in [
        ("workshop/acme/Quay", "mod-id"),
        ("workshop/Acme/quay", "mod-id"),
        ("Workshop/acme/quay", "outside-workshop"),
    ] {
        let sandbox = Sandbox::new().with_sample(&format!("ironlark/{IRONLARK_MAP}"), on_disk);
        let typed = if ignores_case(&sandbox) { "workshop/acme/quay" } else { on_disk };
        sandbox.run(&format!("check {typed} --deny-warnings")).exits(1).prints(code).prints(on_disk);
        sandbox.run(&format!("pack {typed}/map.toml -o quay.zip")).prints(code);
        Run::of(sandbox.command("check").current_dir(sandbox.path(typed))).prints(code);
        assert!(!sandbox.run("list . --map acme:quay").out.contains("1 map"));
    }
    let sandbox = Sandbox::new().with_sample("ironlark", "game/assets");
    if ignores_case(&sandbox) {
        sandbox.run("check GAME/assets/Workshop/MapWright/Lantern-Isle/MOD.toml --deny-warnings").exits(0);
        sandbox
            .run("join game/Assets/WORKSHOP --host Game --map mapwright:lantern-isle")
            .exits(0)
            .prints("mapwright:lantern-isle");
        fs::create_dir(sandbox.path("game/assets/workshop/Acme")).unwrap();
        sandbox.run("new ironlark game/assets/workshop/acme/quay").exits(2).complains("capital letter");
    }
}

#[test]
fn the_case_on_disk_decides_whether_a_manifest_is_misnamed() {
    let sandbox = Sandbox::isle();
    let ignores_case = ignores_case(&sandbox);
    sandbox.run("check isle/Map.json").exits(if ignores_case { 0 } else { 2 });
    sandbox.rename("isle/map.json", "isle/Map.json");
    for typed in ["isle", "isle/Map.json"].into_iter().chain(ignores_case.then_some("isle/map.json")) {
        let run = sandbox.run(&format!("check {typed}")).exits(2).complains("isle/Map.json is not named");
        run.complains("finds it in a folder on Windows and macOS, but not on Linux");
    }
    // A list is about this machine's Coilbox.
    sandbox.rename("isle", "data/conquest/maps/kestrel-sound");
    sandbox.run("list data").prints(if ignores_case { "Kestrel Sound" } else { "not spelled map.json" });
}

#[test]
fn a_zip_that_windows_cannot_unpack_is_refused_there_and_warned_of_elsewhere() {
    let sandbox = Sandbox::isle();
    sandbox.run("pack isle -o good.zip").exits(0);
    sandbox.run("import good.zip --data-dir data").exits(0);
    let good = sandbox.unzipped("good.zip");
    for name in ["aux.png", "height?.png", "old./a.png", "COM¹/a.png", "Models/a.png"] {
        let name = format!("kestrel-sound/{name}");
        let files = good.iter().map(|(name, bytes)| (&**name, &bytes[..])).chain([(&*name, &b"unused"[..])]);
        sandbox.write_zip("bad.zip", &Vec::from_iter(files));
        sandbox.run("check bad.zip").exits(0).prints("warning[windows-name]");
        let import = sandbox.run("import bad.zip --data-dir data --replace");
        if cfg!(windows) {
            import.exits(1).prints("error[windows-name]").prints("nothing was installed");
            sandbox.run("diff good.zip data/conquest/maps/kestrel-sound").exits(0);
        } else {
            import.exits(0).prints("warning[windows-name]");
        }
    }
}

#[test]
fn an_id_that_names_a_device_matters_only_where_it_becomes_a_folder() {
    let sandbox = Sandbox::new().with_sample("coilbox", "a.sdd/coilbox/maps/isle");
    sandbox.write("a.sdd/modinfo.lua", "return { name = 'A', shortname = 'TIDES', modtype = 1 }");
    sandbox.edit("a.sdd/coilbox/maps/isle/map.json", "kestrel-sound", "Con");
    sandbox.run("check a.sdd --deny-warnings").exits(0);
    sandbox.run("pack a.sdd/coilbox/maps/isle -o con-1.zip").exits(0).prints("warning[windows-name]");
    sandbox.run("import con-1.zip --data-dir data").exits(cfg!(windows).into()).prints("[windows-name]");
    assert_eq!(sandbox.path("data").exists(), !cfg!(windows));
}

#[test]
fn a_fantome_with_such_names_is_extracted_and_packed_under_others() {
    let sandbox = Sandbox::new();
    let info = br#"{"Name": "Dusk", "Author": "Ana", "Version": "1.0.0", "Description": ""}"#;
    let names = ["aux.skn", "a:b.skn", "c./d?.skn"].map(|name| format!("WAD/Map11.wad.client/assets/{name}"));
    let files = names.iter().map(|name| (&**name, name.as_bytes())).chain([("META/info.json", &info[..])]);
    sandbox.write_zip("old.fantome", &Vec::from_iter(files));
    sandbox.run("extract old.fantome -o dusk").exits(0).prints("named by its hash");
    assert!(!sandbox.run("pack dusk -o new.fantome").exits(0).out.contains("windows-name"));
    let packed = sandbox.unzipped("new.fantome");
    for name in names {
        assert!(
            !packed.contains_key(&name) && packed.values().any(|bytes| bytes == name.as_bytes()),
            "{name}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_league_project_with_such_a_name_is_packed_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("dusk/content/base/Map11.wad.client/assets/aux.skn", "skin");
    sandbox.run("pack dusk -o dusk.fantome").exits(0).prints("warning[windows-name]");
}
