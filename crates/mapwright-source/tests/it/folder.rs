use std::fs;

use mapwright_source::{Error, Folder, FolderOptions, Source};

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
    assert!(matches!(folder.read("art/é p.png", 4), Err(Error::TooLarge { limit: 4, .. })));

    let mut options = FolderOptions::default();
    options.max_entries = 2;
    assert!(matches!(Folder::with_options(folder.path(), &options), Err(Error::TooManyFiles { .. })));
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
