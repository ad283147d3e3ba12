use mapwright_source::{Error, Memory, Overlay, Source};

#[test]
fn the_topmost_layer_that_has_a_file_gives_it() {
    let game = Memory::new().with("b", "game").with("c", "game").with("d", "game");
    let base = Overlay::new(&game, Memory::new().with("a", "base").with("c", "base").with("d", "base"));
    let layered = Overlay::new(base, Memory::new().with("d", "layer"));
    assert_eq!(layered.names(), ["a", "b", "c", "d"]);
    let text = |name| String::from_utf8(layered.read(name, 9).unwrap().into_owned()).unwrap();
    assert_eq!(["a", "b", "c", "d"].map(text), ["base", "game", "base", "layer"]);
    assert_eq!([layered.len_of("d").unwrap(), layered.open_owned("b", 9).unwrap().len()], [5, 4]);
    assert!(matches!(layered.open("e"), Err(Error::NotFound { .. })));
    assert!(matches!(layered.open_owned("d", 4), Err(Error::Limit(_))));
}

#[cfg(unix)]
#[test]
fn a_file_hides_a_link() {
    let folder = tempfile::tempdir().unwrap();
    for link in ["hidden", "seen"] {
        std::os::unix::fs::symlink("elsewhere", folder.path().join(link)).unwrap();
    }
    let folder = mapwright_source::Folder::new(folder.path()).unwrap();
    let overlay = Overlay::new(folder, Memory::new().with("hidden", ""));
    assert_eq!(["hidden", "seen"].map(|name| overlay.is_link(name)), [false, true]);
}
