use mapwright_open::source::Memory;
use mapwright_open::{Error, Format, NESTED_MAP, Options, Results, find, find_at, find_in};

use crate::maps::{GRASS, QUAY, coilbox, edited, ironlark, league, open, packed, tree, zipped};

fn check(files: Memory) -> Results {
    let mut results = Results::default();
    results.check(&find_in(files, "all"), &Options::default(), || {});
    results
}

fn renamed(mut files: Memory, from: &str, to: &str) -> Memory {
    let bytes = files.remove(from).unwrap();
    files.with(to, bytes)
}

#[test]
fn maps_of_all_formats_are_found_in_order() {
    let files = tree([("b", coilbox()), ("c", league(GRASS)), (QUAY, ironlark()), (".git/old", coilbox())]);
    let results = check(files.with("a.zip", packed(&open(ironlark(), QUAY))));
    let formats: Vec<Format> = results.maps.iter().map(|map| map.format).collect();
    assert_eq!(formats, [Format::League, Format::Ironlark, Format::Coilbox, Format::Ironlark]);
    assert!(results.is_ok() && results.skipped.is_empty(), "{results:?}");
}

#[test]
fn a_misnamed_manifest_beside_a_good_map_is_never_ok() {
    let coilbox_names = [
        "Map.json",
        "MAP.JSON",
        "map.json.txt",
        "map.json.json",
        "map.json.rtf",
        "map (1).json",
        "map - Copy (2).json",
        "map copy.json",
        "map.jsonc",
        "map.json ",
    ];
    let misnamed = coilbox_names.map(|name| renamed(coilbox(), "map.json", name));
    let without_mod_toml = Memory::new().with("Map.toml.TXT", "");
    for files in
        misnamed.into_iter().chain([renamed(ironlark(), "map.toml", "map.toml.txt"), without_mod_toml])
    {
        let results = check(tree([("good", coilbox()), (QUAY, files)]));
        assert!(!results.is_ok() && results.maps[0].report.is_ok(), "{results:?}");
        assert_eq!(serde_json::to_value(&results).unwrap()["ok"], false);
    }
    assert!(check(tree([("good", coilbox())]).with("tiled/map 2.json", "")).is_ok());
    assert!(check(coilbox().with("map.json.txt", "an old copy")).is_ok());
}

#[test]
fn league_files_that_are_not_read_are_named() {
    let misnamed = renamed(league(GRASS), "arena.mapgeo", "arena.mapgeo.txt");
    let misnamed = renamed(misnamed, "arena.materials.bin", "arena.materials.bin.txt");
    let results = check(tree([("good", coilbox()), ("other", misnamed)]).with("mod.modpkg", ""));
    assert!(results.failures[0].message.contains("other/arena."), "{results:?}");
    assert!(results.failures[1].path.ends_with("mod.modpkg"));
}

#[test]
fn a_map_inside_another_is_checked_and_warned_of() {
    let broken = coilbox().with("map.json", "{");
    let files =
        tree([("isle", coilbox()), ("isle/old", broken), ("isle/x/quay", ironlark()), ("isle2", coilbox())]);
    let results = check(files.clone());
    let verdicts = results.maps.iter().map(|map| &map.report);
    let verdicts: Vec<_> =
        verdicts.map(|it| (it.is_ok(), it.findings.iter().any(|found| found.is(&NESTED_MAP)))).collect();
    assert_eq!(verdicts, [(true, false), (false, true), (true, true), (true, false)]);

    let options = Options::default();
    let search = find_in(files, "all");
    assert!(
        matches!(search.open(None, &options), Err(Error::SeveralMaps { maps, .. }) if maps == ["isle", "isle2"])
    );
    assert!(!search.open(Some("old"), &options).unwrap().report().is_ok());
}

#[test]
fn a_file_that_a_map_uses_is_not_a_second_map() {
    let files = edited(&coilbox(), "map.json", "picture.png", "art/map.json");
    let results = check(renamed(files, "picture.png", "art/map.json"));
    assert_eq!((results.maps.len(), results.failures.len()), (1, 0), "{results:?}");
}

#[test]
fn an_archive_inside_a_map_is_named_as_skipped() {
    let results = check(coilbox().with("isle.zip", packed(&open(coilbox(), ""))));
    assert_eq!(serde_json::to_value(&results).unwrap()["skipped"].as_array().unwrap().len(), 1);
    assert!(results.is_ok() && results.skipped[0].path.ends_with("isle.zip"));
}

#[test]
fn a_game_has_the_same_verdict_as_a_folder_and_as_an_archive() {
    let game =
        tree([("coilbox/maps/isle", coilbox()), ("coilbox/maps/isle/old", coilbox().with("map.json", "{"))])
            .with("modinfo.lua", "return { name = 'Tides', shortname = 'MYGAME', modtype = 1 }");
    let verdicts = |files| Vec::from_iter(check(files).maps.into_iter().map(|map| map.report.is_ok()));
    assert_eq!(verdicts(Memory::new().with("tides.sdz", zipped(&game))), [true, true, false]);
    assert_eq!(verdicts(tree([("tides.sdd", game)])), [true, true, false]);
}

#[test]
fn what_the_reader_of_an_archive_leaves_alone_is_named() {
    let fantome = tree([("WAD/Map11.wad.client/data/maps/mapgeometry/map11", league(GRASS))])
        .with("META/info.json", r#"{"Name": "a", "Author": "b", "Version": "1.0.0", "Description": ""}"#);
    for (name, files) in
        [("a.zip", tree([("isle", coilbox())])), ("a.zip", fantome.clone()), ("a.fantome", fantome)]
    {
        let alone = check(Memory::new().with(name, zipped(&files)));
        assert!(alone.is_ok() && alone.skipped.is_empty(), "{alone:?}");
        for other in ["two.zip", "x/game.sdz", "x/y.fantome"] {
            let results = check(Memory::new().with(name, zipped(&files.clone().with(other, ""))));
            assert!(!results.is_ok() || results.skipped[0].path.ends_with(other), "{name}: {results:?}");
        }
    }
}

#[test]
fn a_game_without_its_modinfo_is_refused() {
    let results =
        check(tree([("tides.sdd/coilbox/maps/isle", coilbox()), ("loose/coilbox/maps/isle", coilbox())]));
    let verdicts =
        Vec::from_iter(results.maps.iter().map(|map| map.report.errors().next().map(|error| error.code)));
    assert_eq!(verdicts, [None, Some("modinfo-missing")]);
}

#[test]
fn a_misnamed_server_toml_is_named() {
    let files =
        tree([(QUAY, ironlark())]).with("config/server.toml.txt", "").with("web/config/Server.toml", "");
    assert!(matches!(&check(files.clone()).skipped[..], [only] if only.path.ends_with("server.toml.txt")));
    assert_eq!(check(files.with("config/server.toml", "")).skipped, []);
}

#[test]
fn no_map_is_a_failure() {
    let results = check(Memory::new().with("notes.txt", ""));
    assert!(matches!(results.failures[..], [ref only] if matches!(only.cause, Error::NoMap { .. })));
}

#[test]
fn a_path_into_a_source_means_what_it_does_on_disk() {
    let dangling = league("Maps/Materials/Gone_MAT");
    let files = tree([
        ("isle", coilbox()),
        (QUAY, ironlark()),
        ("bare", renamed(ironlark(), "map.toml", "notes.txt")),
        ("pair", league(GRASS)),
        ("pair/old", dangling.clone()),
        ("pair/__MACOSX", dangling),
    ]);
    let files =
        files.with("isle.zip", zipped(&coilbox())).with("empty.zip", zipped(&Memory::new().with("a", "b")));
    let scratch = tempfile::tempdir().unwrap();
    for (name, bytes) in files.iter() {
        let path = scratch.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let verdicts = |search| {
        let mut results = Results::default();
        results.check(&search, &Options::default(), || {});
        let reports = Vec::from_iter(results.maps.into_iter().map(|map| map.report));
        (reports, results.failures.len(), results.skipped.len())
    };
    let folders = [".", "./isle", "isle/", "bare", "pair", "workshop", QUAY];
    for path in folders.into_iter().chain(files.iter().map(|(name, _)| name)) {
        let on_disk = verdicts(find(scratch.path().join(path)).unwrap());
        assert_eq!(verdicts(find_at(files.clone(), path).unwrap()), on_disk, "{path}");
    }
    for path in ["isl", "../isle", "/isle", "isle/gone.png"] {
        assert!(matches!(find_at(files.clone(), path), Err(Error::Source(_))), "{path}");
    }
}
