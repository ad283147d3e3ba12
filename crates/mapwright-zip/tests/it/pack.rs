use std::fs;

use mapwright_source::{Memory, Source, Zip};
use mapwright_zip::{Error, Limits, MapZip, pack, pack_map};

fn map() -> Memory {
    Memory::new().with("map.json", r#"{"id": "isle"}"#).with("art/été.png", "pixels")
}

/// Files that cannot be packed, and why.
pub(crate) fn faults() -> Vec<(Memory, &'static str)> {
    vec![
        (map().with("picture.bmp", ""), "zip-needed-file-left-out"),
        (map().with(".art/a.png", ""), "zip-needed-file-left-out"),
        (map().with("art/a:b.png", ""), "zip-bad-name"),
        (map().with("art/ÉTÉ.png", ""), "zip-duplicate-entry"),
        (map().with("a.bin", [0; 81]), "zip-too-large"),
        (map().with("a.bin", "").with("b.bin", ""), "zip-too-many-entries"),
        (map().with("map.json", "{}"), "zip-bad-id"),
        (Memory::new(), "zip-no-manifest"),
    ]
}

#[test]
fn what_coilbox_would_not_take_whole_is_not_written() {
    let (scratch, mut limits) = (tempfile::tempdir().unwrap(), Limits::default());
    (limits.max_entries, limits.max_unpacked_bytes) = (3, 100);
    for (files, code) in faults() {
        let checked = pack_map(&files, files.names(), scratch.path().join("new/isle.zip"), &limits).unwrap();
        assert_eq!((checked.value, checked.findings[0].code), (None, code));
        assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    }
}

#[test]
fn a_packed_map_imports_with_nothing_left_out() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("new/isle.zip");
    let checked = pack_map(&map().with("notes.txt", ""), map().names(), &path, &Limits::default()).unwrap();
    let packed = checked.value.unwrap();
    assert_eq!(packed.left_out[0].name, "notes.txt");
    assert_eq!((packed.unpacked_bytes, packed.zip_bytes), (20, fs::metadata(&path).unwrap().len()));

    let checked = MapZip::open(&path, &Limits::default()).unwrap();
    assert_eq!(checked.findings, []);
    let zip = checked.value.unwrap();
    assert!(zip.left_out().is_empty());
    assert_eq!(Memory::from_iter(zip.names().iter().map(|name| (name, zip.read(name, 99).unwrap()))), map());
}

#[test]
fn the_bytes_are_the_same_everywhere() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("mod.zip");
    for names in [&["map.json", "art/été.png"][..], &["art/été.png", "map.json", "map.json"]] {
        pack(&map(), names, "workshop/ada/isle", &path).unwrap();
        assert_eq!(crc32fast::hash(&fs::read(&path).unwrap()), 0x8681_44e7);
    }
    assert_eq!(
        Zip::new(&path).unwrap().names(),
        ["workshop/ada/isle/art/été.png", "workshop/ada/isle/map.json"]
    );
}

#[test]
fn a_failure_leaves_the_earlier_zip_and_nothing_else() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("isle.zip");
    fs::write(&path, "earlier").unwrap();
    assert!(matches!(pack(&map(), ["map.json", "z.png"], "", &path), Err(Error::Source(_))));
    assert!(matches!(pack(&map(), ["map.json"], "../up", &path), Err(Error::BadName { .. })));
    assert_eq!(fs::read(&path).unwrap(), b"earlier");
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 1);
}
