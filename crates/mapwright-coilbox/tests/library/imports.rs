use std::fs;

use mapwright_coilbox::game::Game;
use mapwright_coilbox::library::{Error, Import, ImportOutcome, RemovalOutcome, open_zip, pack};
use mapwright_coilbox::{Limits, read};
use mapwright_source::Memory;
use serde_json::json;

use crate::build::{Install, archive, game, halves, map, plain, titled};

pub(crate) fn import(install: &Install, files: &Memory, replace: bool, games: &[Game]) -> Import {
    install.library(games).import(install.zip(files), replace, &Limits::default()).unwrap()
}

fn with_bmp() -> Memory {
    map("isle", json!({"files": {"picture": "picture.bmp", "provinces": "provinces.png"}}))
        .with("picture.bmp", halves())
}

#[test]
fn a_map_is_installed_then_replaced_with_consent_then_removed() {
    let install = Install::new().with("data/conquest", &Memory::new().with("state.json", "saved"));
    let title = || install.library(&[]).find("isle").map(|map| map.summary.title.clone());
    let first = json!(import(&install, &titled("isle", "first").with("README.txt", ""), false, &[]));
    assert_eq!(
        [&first["ok"], &first["outcome"], &first["leftOut"]],
        [&json!(true), &json!("installed"), &json!(1)]
    );

    assert_eq!(import(&install, &titled("isle", "second"), false, &[]).outcome, ImportOutcome::NeedsConsent);
    assert_eq!(
        import(&install, &plain("isle").with("picture.png", ""), true, &[]).outcome,
        ImportOutcome::Refused
    );
    assert_eq!(title().unwrap(), "first");
    assert_eq!(import(&install, &titled("isle", "second"), true, &[]).outcome, ImportOutcome::Replaced);
    assert_eq!(title().unwrap(), "second");

    assert_eq!(install.library(&[]).remove("isle").unwrap().outcome, RemovalOutcome::Removed);
    let again = install.library(&[]).remove("isle").unwrap();
    assert!(again.outcome == RemovalOutcome::NotImported && again.report.is_ok() && title().is_none());
    assert_eq!(fs::read(install.path("data/conquest/state.json")).unwrap(), b"saved");
}

#[test]
fn a_zip_inside_the_map_that_it_would_replace_is_kept() {
    let install = Install::new().holding("isle", &titled("isle", "first").with("old/notes.txt", ""));
    let (outside, inside) =
        (install.zip(&plain("isle")), install.path("data/conquest/maps/isle/old/isle.zip"));
    fs::copy(&outside, &inside).unwrap();
    fs::hard_link(&inside, install.path("hard.zip")).unwrap();
    let spellings = [
        "data/conquest/maps/isle/old/isle.zip",
        "data/../data/conquest/maps/isle/./old/isle.zip",
        "hard.zip",
    ];
    #[cfg(unix)]
    let spellings = {
        std::os::unix::fs::symlink(&inside, install.path("soft.zip")).unwrap();
        std::os::unix::fs::symlink("data/conquest/maps/isle", install.path("door")).unwrap();
        spellings.into_iter().chain(["soft.zip", "door/old/isle.zip"])
    };
    let import = |zip, replace| install.library(&[]).import(zip, replace, &Limits::default());
    for spelling in spellings {
        assert!(
            matches!(import(install.path(spelling), true), Err(Error::ZipInsideMap { .. })),
            "{spelling}"
        );
        assert_eq!(import(install.path(spelling), false).unwrap().outcome, ImportOutcome::NeedsConsent);
        assert_eq!(fs::read(&inside).unwrap(), fs::read(&outside).unwrap());
        assert_eq!(install.library(&[]).find("isle").unwrap().summary.title, "first");
    }
    // A copy is another file.
    assert_eq!(import(outside, true).unwrap().outcome, ImportOutcome::Replaced);
}

#[test]
fn a_refused_zip_writes_nothing() {
    let install =
        Install::new().bundling("a", &plain("both")).bundling("b", &map("broken", json!({"size": 0})));
    let games = [game(archive("1", &[("a", plain("both")), ("b", plain("carried"))]))];
    for (files, code) in [
        (Memory::new(), "zip-no-manifest"),
        (plain("isle").with("map.json", "{"), "manifest-json"),
        (plain("carried").with("picture.png", ""), "image-unreadable"),
        (plain("carried"), "id-carried"),
        (plain("both"), "id-bundled"),
        (plain("broken"), "id-bundled"),
    ] {
        let import = import(&install, &files, true, &games);
        assert_eq!((import.outcome, import.report.findings[0].code), (ImportOutcome::Refused, code));
        assert!(!install.path("data").exists());
    }
}

#[test]
fn removing_takes_a_hidden_copy_and_never_the_bundled_map() {
    let install = Install::new().bundling("a", &plain("isle")).holding("isle", &plain("isle"));
    let removal = install.library(&[]).remove("isle").unwrap();
    assert!(removal.outcome == RemovalOutcome::Removed && removal.remaining.is_some());
    let removal = install.library(&[]).remove("isle").unwrap();
    assert!(removal.outcome == RemovalOutcome::Refused && !removal.report.is_ok());
    assert!(install.library(&[]).find("isle").is_some());
}

#[test]
fn a_zip_and_its_folder_get_one_report() {
    let install = Install::new();
    for files in [plain("isle"), map("isle", json!({"roads": [["west", "nowhere"]]}))] {
        let zipped = open_zip(install.zip(&files), &Limits::default()).unwrap();
        assert_eq!(zipped.report(), &read(&files, &Limits::default()).unwrap().report);
    }
}

#[test]
fn a_file_that_the_import_leaves_out_is_explained() {
    let reading = open_zip(Install::new().zip(&with_bmp()), &Limits::default()).unwrap();
    assert!(reading.report().findings[0].help.contains("the import leaves it out"));
}

#[test]
fn packing_takes_what_the_map_needs() {
    let install = Install::new();
    let files = map("isle", json!({"models": [{"model": {"file": "art/a.gltf"}, "pos": [1, 1]}]}))
        .with("art/a.gltf", r#"{"buffers": [{"uri": "a%20b.bin"}]}"#)
        .with("art/a b.bin", "")
        .with("draft.png", "");
    let packed = pack(&files, install.path("isle.zip"), &Limits::default()).unwrap().packed.unwrap();
    assert_eq!(packed.files, ["art/a b.bin", "art/a.gltf", "map.json", "picture.png", "provinces.png"]);
    assert_eq!(json!(packed.left_out), json!([{"name": "draft.png", "reason": "unused"}]));
    let import = install.library(&[]).import(install.path("isle.zip"), false, &Limits::default()).unwrap();
    assert_eq!((import.outcome, import.left_out.len()), (ImportOutcome::Installed, 0));
}

#[test]
fn a_map_that_would_not_import_is_not_packed() {
    let install = Install::new();
    for (files, code) in [
        (plain("isle").with("picture.png", ""), "image-unreadable"),
        (with_bmp(), "zip-needed-file-left-out"),
    ] {
        let packing = pack(&files, install.path("isle.zip"), &Limits::default()).unwrap();
        assert_eq!(packing.report.errors().next().unwrap().code, code);
        assert!(packing.packed.is_none() && !install.path("isle.zip").exists());
    }
}
