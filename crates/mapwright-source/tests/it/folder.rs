use std::fs;

use mapwright_source::{Error, Folder, FolderOptions, LimitError, Memory, Source, Subfolder, Subfolders};

fn scratch() -> tempfile::TempDir {
    let top = tempfile::tempdir().unwrap();
    fs::create_dir_all(top.path().join("map/art")).unwrap();
    fs::write(top.path().join("secret"), "outside").unwrap();
    fs::write(top.path().join("map/map.json"), "{}").unwrap();
    fs::write(top.path().join("map/art/é p.png"), "12345").unwrap();
    top
}

#[test]
fn only_listed_names_open() {
    let top = scratch();
    let folder = Folder::new(top.path().join("map")).unwrap();
    assert_eq!(folder.names(), ["art/é p.png", "map.json"]);
    for name in ["../secret", "./map.json", "MAP.json", "art", ""] {
        assert!(matches!(folder.open(name), Err(Error::NotFound { .. })), "{name}");
    }
}

#[test]
fn limits_hold_at_their_edge() {
    let top = scratch();
    let folder = Folder::new(top.path().join("map")).unwrap();
    assert_eq!(&*folder.read("art/é p.png", 5).unwrap(), b"12345");
    assert!(matches!(folder.read("art/é p.png", 4), Err(Error::Limit(LimitError { value: 4, .. }))));

    let mut options = FolderOptions::default();
    options.max_entries = 2;
    assert!(matches!(
        Folder::with_options(folder.path(), &options),
        Err(Error::Limit(LimitError { name: Some("max_entries"), .. }))
    ));
    options.max_depth = 0;
    assert_eq!(Folder::with_options(folder.path(), &options).unwrap().names(), ["map.json"]);
}

#[cfg(unix)]
#[test]
fn links_are_passed_over_unless_asked_for() {
    let top = scratch();
    let map = top.path().join("map");
    std::os::unix::fs::symlink("map.json", map.join("copy.json")).unwrap();
    std::os::unix::fs::symlink(".", map.join("loop")).unwrap();
    let folder = Folder::new(&map).unwrap();
    assert_eq!(folder.names(), ["art/é p.png", "map.json"]);
    assert!(folder.is_link("copy.json") && folder.is_link("loop/map.json") && !folder.is_link("map.json"));

    let mut options = FolderOptions::default();
    options.follow_file_links = true;
    assert_eq!(
        Folder::with_options(&map, &options).unwrap().names(),
        ["art/é p.png", "copy.json", "map.json"]
    );
}

/// Permissions do not stop the superuser, but a path that is too long does.
#[cfg(unix)]
#[test]
fn a_file_in_an_unreadable_subfolder_is_a_failure_and_not_absent() {
    let (top, step) = (scratch(), "x".repeat(250));
    let (map, outer) = (top.path().join("map"), top.path().join("outer"));
    for _ in 0..20 {
        fs::create_dir(&outer).unwrap();
        fs::rename(map.join("art"), outer.join(&step)).unwrap();
        fs::rename(&outer, map.join("art")).unwrap();
    }
    let folder = Folder::new(&map).unwrap();
    let name = format!("art/{}é p.png", format!("{step}/").repeat(20));
    assert_eq!(folder.names(), ["map.json"]);
    assert!(folder.contains(&name) && !folder.contains("art/é p.png"));
    assert!(matches!(folder.open(&name), Err(Error::Io { .. })));
}

#[test]
fn both_ways_to_a_subfolder_agree() {
    let whole: Memory =
        ["a", "a-b/c", "a/b", "a/b/c", "a0/b", "é/b"].into_iter().map(|name| (name, "")).collect();
    let folders = Subfolders::new(&whole);
    assert_eq!(folders.get("a").names(), ["b", "b/c"]);
    for folder in ["", "a/", "a/b", "a-b", "b", "é", "ü"] {
        assert_eq!(folders.get(folder).names(), Subfolder::new(&whole, folder).names(), "{folder}");
    }
}

#[test]
fn steps_are_spelt_as_on_disk() {
    let top = tempfile::tempdir().unwrap();
    fs::create_dir_all(top.path().join("Work/Остров")).unwrap();
    let ignores_case = top.path().join("work").exists();
    let steps = mapwright_source::steps_to(top.path().join("work/остров/New")).unwrap();
    let expected =
        if ignores_case { ["Work", "Остров", "New"] } else { ["work", "остров", "New"] };
    assert_eq!(steps[steps.len() - 3..], expected);
    let exists = |name| mapwright_source::exists_exactly(top.path(), name);
    assert_eq!(["Work/Остров", "work/Остров", "Work/остров"].map(exists), [true, false, false]);
}
