//! `ok` means that everything was looked at.

use std::fs;

use crate::sandbox::{IRONLARK_MAP, Sandbox};

fn beside_a_good_map(sample: &str, folder: &str) -> Sandbox {
    Sandbox::new().with_sample("coilbox", "maps/good").with_sample(sample, folder)
}

/// The exit code is `code`, and `word` is in the output of every format.
#[track_caller]
fn tells(sandbox: &Sandbox, code: i32, word: &str) {
    for format in ["json", "github"] {
        sandbox.run(&format!("check maps --deny-warnings --format {format}")).exits(code).prints(word);
    }
    let run = sandbox.run("check maps --deny-warnings").exits(code);
    assert!(run.out.contains(word) || run.err.contains(word), "{run:?}");
}

#[test]
fn a_misnamed_manifest_is_named() {
    for name in ["Map.json", "map.json.txt"] {
        let sandbox = beside_a_good_map("coilbox", "maps/other");
        sandbox.rename("maps/other/map.json", &format!("maps/other/{name}"));
        tells(&sandbox, 2, name);
    }
    let sandbox = beside_a_good_map("ironlark", "maps");
    let folder = sandbox.path("maps").join(IRONLARK_MAP);
    fs::rename(folder.join("map.toml"), folder.join("map.toml.txt")).unwrap();
    tells(&sandbox, 1, "map.toml.txt");
    fs::remove_file(folder.join("mod.toml")).unwrap();
    tells(&sandbox, 2, "map.toml.txt");
}

#[test]
fn a_nested_map_is_a_finding() {
    let sandbox = beside_a_good_map("coilbox", "maps/good/backup");
    tells(&sandbox, 1, "nested-map");
    sandbox.run("check maps/good/map.json --deny-warnings").exits(1).prints("nested-map");
    sandbox.run("inspect maps").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_whose_name_is_not_unicode_is_a_failure_if_it_holds_a_map() {
    use std::os::unix::ffi::OsStrExt;

    let sandbox = beside_a_good_map("coilbox", "other");
    let latin = sandbox.path("maps").join(std::ffi::OsStr::from_bytes(b"caf\xe9"));
    fs::create_dir(&latin).unwrap();
    sandbox.run("check maps --deny-warnings").exits(0);
    fs::rename(sandbox.path("other"), latin.join("isle")).unwrap();
    tells(&sandbox, 2, "not valid Unicode");
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_a_failure() {
    let sandbox = Sandbox::new().with_sample("coilbox", "maps/good");
    // Permissions do not stop root, but nobody can list a path this long.
    fs::create_dir(sandbox.path("maps/deep")).unwrap();
    for _ in 0..20 {
        sandbox.rename("maps/deep", &format!("maps/deep/{}", "d".repeat(250)));
    }
    tells(&sandbox, 2, "cannot read");
}

#[cfg(unix)]
#[test]
fn a_link_that_is_not_searched_is_named() {
    let sandbox = beside_a_good_map("coilbox", "elsewhere/isle");
    std::os::unix::fs::symlink("../elsewhere", sandbox.path("maps/more")).unwrap();
    tells(&sandbox, 0, "maps/more");
}
