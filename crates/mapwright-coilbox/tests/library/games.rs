use std::sync::Arc;

use mapwright_coilbox::Limits;
use mapwright_coilbox::game::{self, Error, Fate};
use mapwright_source::{Memory, Source};
use serde_json::json;
use sevenz_rust2::encoder_options::Lzma2Options;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};

use crate::build::{archive, codes_of, game, halves, map, plain, reading, write};

const ONLY_OWN: &str = r#"{"onlyOwnMaps": true}"#;

#[test]
fn the_three_kinds_of_archive_read_alike() {
    let files = archive("2.4", &[("Isle", plain("isle"))]).with("coilbox/maps/index.json", ONLY_OWN);
    let scratch = tempfile::tempdir().unwrap();
    let paths = ["qw.sdd", "qw.SDZ", "qw.sd7"].map(|name| scratch.path().join(name));
    write(&paths[0], &files);
    mapwright_zip::pack(&files, files.names(), "", &paths[1]).unwrap();
    let mut writer = ArchiveWriter::create(&paths[2]).unwrap();
    writer.set_content_methods(vec![Lzma2Options::from_level(0).into()]);
    let (entries, readers) =
        files.iter().map(|(name, bytes)| (ArchiveEntry::new_file(name), SourceReader::new(bytes))).unzip();
    writer.push_archive_entries(entries, readers).unwrap();
    writer.finish().unwrap();

    for path in paths {
        assert!(game::is_archive(&path));
        let game = game::open(path, None, &game::Limits::default()).unwrap().game.unwrap();
        let expected = json!({
            "name": "Quarry Wars 2.4", "shortname": "QW", "version": "2.4", "modtype": 1, "depend": [],
            "onlyOwnMaps": true, "unreadable": [], "unlisted": [],
            "maps": [{"folder": "Isle", "id": "isle", "title": "Isle", "game": {"shortname": "QW"}, "warpath": false,
                      "diagnostics": []}],
        });
        assert_eq!(json!(game), expected);
        assert!(game.maps[0].read(&Limits::default()).unwrap().map.is_some());
    }
}

#[test]
fn case_matters_only_from_the_map_folder_on() {
    let manifest = map("isle", json!({"game": {"shortname": " qw "}})).remove("map.json").unwrap();
    let game = game(
        archive("1", &[])
            .with("Coilbox/MAPS/isle/map.json", manifest.clone())
            .with("coilbox/maps/isle/picture.png", halves())
            .with("coilbox/maps/ISLE/Map.json", manifest)
            .with("coilbox/Maps/INDEX.json", ONLY_OWN),
    );
    assert!(game.only_own_maps);
    assert_eq!(game.maps[0].source().names(), ["map.json", "picture.png"]);
    assert_eq!((game.unlisted[0].folder.as_str(), game.unlisted[0].fate), ("ISLE", Fate::PassedOver));
}

#[test]
fn one_bad_folder_does_not_affect_the_others() {
    let maps = [
        ("a", map("isle", json!({"title": 7}))),
        ("b", map("isle", json!({"game": {"shortname": "OTHER"}}))),
        ("c", plain("isle")),
        ("d", plain("isle")),
    ];
    let reading = reading(archive("1", &maps).with("coilbox/maps/index.json", "[]"));
    let codes = ["settings-ignored", "manifest-field", "carried-wrong-game", "map-hidden"];
    assert_eq!(codes_of(&reading.report.findings), codes);
    assert_eq!(reading.report.findings[2].place.file, "coilbox/maps/b/map.json");
    let game = reading.game.unwrap();
    assert_eq!(game.unreadable, ["index.json", "a", "b"]);
    assert_eq!(game.maps.iter().map(|map| map.path()).collect::<Vec<_>>(), ["coilbox/maps/c"]);
}

#[test]
fn the_flag_needs_a_map() {
    assert!(!game(archive("1", &[]).with("coilbox/maps/index.json", ONLY_OWN)).only_own_maps);
}

#[test]
fn an_index_with_a_hidden_extension_is_named() {
    let files = archive("1", &[("isle", plain("isle"))]).with("coilbox/maps/index.json.txt", ONLY_OWN);
    let misnamed = reading(files.clone());
    assert_eq!(codes_of(&misnamed.report.findings), ["settings-ignored"]);
    assert!(!misnamed.game.unwrap().only_own_maps);
    assert_eq!(reading(files.with("coilbox/maps/index.json", ONLY_OWN)).report.findings, []);
}

#[test]
fn coilbox_does_not_search_its_own_games() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("coilbox-mission-test.sdd");
    write(&path, &archive("1", &[("isle", plain("isle"))]));
    let reading = game::open(&path, None, &game::Limits::default()).unwrap();
    assert_eq!(codes_of(&reading.report.findings), ["game-not-searched"]);
    assert!(reading.game.unwrap().maps.is_empty());
    assert!(matches!(
        game::open(path.join("modinfo.lua"), None, &Default::default()),
        Err(Error::UnknownKind(_))
    ));
}

/// The errors of a carried map with a model of `len` bytes, where a file may have 2000.
pub(crate) fn with_model_of(len: usize) -> Vec<&'static str> {
    let placed = map("isle", json!({"models": [{"model": {"file": "a.glb"}, "pos": [1, 1]}]}));
    let files = placed.with("a.glb", vec![0; len]).with("unused.bin", [0; 5000]);
    let mut limits = game::Limits::default();
    limits.max_file_bytes = 2000;
    let game = game::read(Arc::new(archive("1", &[("isle", files)])), None, &limits).unwrap().game.unwrap();
    game.maps[0].read(&Limits::default()).unwrap().report.errors().map(|error| error.code).collect()
}

#[test]
fn only_a_needed_file_can_be_too_large() {
    assert_eq!(with_model_of(2000), [""; 0]);
    assert_eq!(with_model_of(2001), ["carried-file-too-large"]);
}

#[test]
fn the_manifests_together_are_bounded() {
    let mut limits = game::Limits::default();
    limits.max_total_bytes = 150;
    let blank = || Memory::new().with("map.json", [b' '; 100]);
    let outcome = game::read(Arc::new(archive("1", &[("a", blank()), ("b", blank())])), None, &limits);
    assert!(matches!(outcome, Err(Error::Limit(limit)) if limit.name == Some("max_total_bytes")));

    let mut limits = game::Limits::default();
    limits.manifest.max_errors = 1;
    let outcome = game::read(Arc::new(archive("1", &[("a", blank()), ("b", blank())])), None, &limits);
    assert!(
        matches!(outcome, Err(Error::Limit(limit)) if limit.file.as_deref() == Some("coilbox/maps/b/map.json"))
    );
}
