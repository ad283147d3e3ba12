use std::{fs, thread};

use mapwright_source::{Folder, Memory, Source};
use mapwright_zip::{Error, Installed, Store};

fn version(number: u8) -> Memory {
    Memory::new().with("map.json", [number]).with(format!("art/{number}.png"), [number])
}

fn installed(store: &Store) -> Memory {
    let folder = Folder::new(store.maps_dir().join("isle")).unwrap();
    folder.names().iter().map(|name| (name, folder.read(name, 9).unwrap())).collect()
}

#[test]
fn a_map_is_replaced_only_when_told_and_never_merged() {
    let data = tempfile::tempdir().unwrap();
    let store = Store::new(&data);
    assert_eq!(store.install("isle", &version(1), true).unwrap(), Installed::New);
    assert_eq!(store.install("isle", &version(2), false).unwrap(), Installed::Occupied);
    assert_eq!(installed(&store), version(1));
    assert_eq!(store.install("isle", &version(2), true).unwrap(), Installed::Replaced);
    assert_eq!(installed(&store), version(2));
    assert!(store.remove("isle").unwrap());
    assert_eq!(Folder::new(data.path()).unwrap().names(), ["conquest/import.lock"]);
}

#[test]
fn nothing_outside_the_maps_is_touched() {
    let data = tempfile::tempdir().unwrap();
    let store = Store::new(&data);
    assert!(matches!(store.install("../isle", &version(1), true), Err(Error::BadId { .. })));
    assert!(matches!(store.install("isle", &version(1).with("../a", ""), true), Err(Error::BadName { .. })));
    assert!(!store.remove("isle").unwrap());
    store.tidy().unwrap();
    assert_eq!(fs::read_dir(&data).unwrap().count(), 0);

    assert_eq!(store.install("isle", &version(1), false).unwrap(), Installed::New);
    for name in ["", ".", "..", "isle/art", "../maps", "ISLE"] {
        assert!(!store.remove(name).unwrap(), "{name}");
    }
    assert_eq!(installed(&store), version(1));
}

#[cfg(unix)]
#[test]
fn a_linked_folder_loses_only_its_link() {
    let data = tempfile::tempdir().unwrap();
    let (store, draft) = (Store::new(&data), data.path().join("draft"));
    fs::create_dir_all(store.maps_dir()).unwrap();
    fs::create_dir(&draft).unwrap();
    fs::write(draft.join("map.json"), "mine").unwrap();
    for id in ["isle", "other"] {
        std::os::unix::fs::symlink(&draft, store.maps_dir().join(id)).unwrap();
    }
    assert_eq!(store.install("isle", &version(1), true).unwrap(), Installed::Replaced);
    assert!(store.remove("other").unwrap());
    assert_eq!(fs::read(draft.join("map.json")).unwrap(), b"mine");
}

#[test]
fn installs_at_the_same_time_take_turns() {
    for replace in [false, true] {
        let data = tempfile::tempdir().unwrap();
        let store = &Store::new(&data);
        let outcomes = thread::scope(|scope| {
            let install =
                |number| scope.spawn(move || store.install("isle", &version(number), replace).unwrap());
            [0, 1, 2, 3, 4, 5].map(install).map(|thread| thread.join().unwrap())
        });
        assert_eq!(outcomes.iter().filter(|&&outcome| outcome == Installed::New).count(), 1);
        assert_eq!(outcomes.contains(&Installed::Replaced), replace);
        assert!((0..6).any(|number| installed(store) == version(number)));
    }
}

#[cfg(windows)]
#[test]
fn a_name_that_windows_cannot_create_changes_nothing() {
    let data = tempfile::tempdir().unwrap();
    let store = Store::new(&data);
    assert_eq!(store.install("isle", &version(1), true).unwrap(), Installed::New);
    for (id, name) in [("isle", "nul.png"), ("isle", "art./a.png"), ("con", "a.png")] {
        assert!(
            matches!(store.install(id, &version(2).with(name, ""), true), Err(Error::Write(_))),
            "{name}"
        );
        assert_eq!(installed(&store), version(1));
    }
}
