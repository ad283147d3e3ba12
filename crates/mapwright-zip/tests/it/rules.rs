use std::collections::BTreeSet;

use mapwright_diagnostic::Checked;
use mapwright_source::Source;
use mapwright_zip::{Limits, MapZip, Reason, codes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::build::{Entry, deflated, file, named, zip};

fn check(bytes: Vec<u8>) -> Checked<MapZip> {
    let mut limits = Limits::default();
    limits.max_unpacked_bytes = 1000;
    MapZip::from_bytes("isle.zip", bytes, &limits).unwrap()
}

/// A good map, and then these entries.
fn map_and(entries: &[Entry]) -> Vec<u8> {
    zip(&[&named(&["map.json"]), entries].concat())
}

fn padded(entries: usize) -> Vec<u8> {
    map_and(&(1..entries).map(|number| file(&format!("{number}/"), "")).collect::<Vec<_>>())
}

/// A zip, its one finding's code, and words of that finding's message or help.
fn faults() -> Vec<(Vec<u8>, &'static str, &'static str)> {
    let with = |name| map_and(&named(&[name]));
    let of = |names: &[&str]| zip(&named(names));
    let manifest = |text: &[u8]| zip(&[file("map.json", text)]);
    let (text, picture) = (|| file("a.txt", "text"), || deflated("a.png", &[0; 500]));
    let mut bad_header = map_and(&[]);
    bad_header[2] = 0;
    vec![
        (b"<html>".to_vec(), "zip-unreadable", "not a zip"),
        (map_and(&[])[..60].to_vec(), "zip-unreadable", "not a whole one"),
        (map_and(&[Entry { flags: 1, ..text() }]), "zip-unreadable", "encrypted"),
        (map_and(&[Entry { method: 9, ..text() }]), "zip-unreadable", "Deflate64"),
        (bad_header, "zip-unreadable", "local header"),
        (map_and(&[Entry { crc: 1, ..picture() }]), "zip-unreadable", "CRC-32"),
        (map_and(&[Entry { data: vec![0xff; 9], ..picture() }]), "zip-unreadable", "damaged"),
        (manifest(b"\xff\xfe{\0}\0"), "zip-unreadable", "UTF-16"),
        (manifest(b"{\"id\": \"\xe9\"}"), "zip-unreadable", "not UTF-8"),
        (padded(1025), "zip-too-many-entries", "1025 entries"),
        (map_and(&[Entry { mode: 0o120_777, ..text() }]), "zip-link", "symbolic link"),
        (with("/a.txt"), "zip-absolute-path", "absolute"),
        (with("\\a.txt"), "zip-absolute-path", "absolute"),
        (with("art\\a.png"), "zip-bad-name", "PowerShell"),
        (with("C:/a.png"), "zip-bad-name", "drive letter"),
        (with("12:30.txt"), "zip-bad-name", "colon"),
        (with("Icon\r"), "zip-bad-name", "custom icon"),
        (with("a\u{9f}/"), "zip-bad-name", "U+009F"),
        (with("art/../a.png"), "zip-outside-folder", "\"..\" step"),
        (with("./"), "zip-outside-folder", "bsdtar"),
        (of(&[]), "zip-no-manifest", "called map.json"),
        (of(&["Map.json"]), "zip-no-manifest", "lower case"),
        (of(&["a/b/map.json"]), "zip-no-manifest", "one folder deep"),
        (of(&["a/map.json", "cover.png"]), "zip-no-manifest", "\"cover.png\" lies beside"),
        (of(&["a/map.json", "A/x.png"]), "zip-no-manifest", "lies beside"),
        (of(&[".isle/map.json"]), "zip-no-manifest", "starts with a dot"),
        (of(&["map.json.txt"]), "zip-no-manifest", "hiding the .txt"),
        (of(&["isle.zip"]), "zip-no-manifest", "import that one"),
        (with("map.json"), "zip-duplicate-entry", "two entries"),
        (with("./map.json"), "zip-duplicate-entry", "one file"),
        (of(&["map.json", "É.png", "é.png"]), "zip-duplicate-entry", "only in case"),
        (of(&["map.json", "a.png", "a.png.png", "A.png/b.png"]), "zip-duplicate-entry", "for a folder"),
        (of(&["map.json", "a.png/b.png", "a.png.png", "a.png"]), "zip-duplicate-entry", "for a folder"),
        (map_and(&[Entry { len: 1, ..deflated("a.bin", &[0; 987]) }]), "zip-too-large", "\"a.bin\""),
        (manifest(b"{}"), "zip-bad-id", "no \"id\""),
        (manifest(b"[1]"), "zip-bad-id", "no \"id\""),
        (manifest(br#"{"id": 7}"#), "zip-bad-id", "not text"),
        (manifest(br#"{"id": "isle", "\u0069d": "../up"}"#), "zip-bad-id", "\"../up\""),
        (map_and(&[Entry { flags: 0, ..file("é.png", "") }]), "zip-name-encoding", "├⌐.png"),
        // An earlier entry's fault comes first, and a name's before any of the data.
        (of(&["a/../b", "/c"]), "zip-outside-folder", "a/../b"),
        (map_and(&[Entry { crc: 1, ..picture() }, file("/a", "")]), "zip-absolute-path", "/a"),
        (map_and(&[Entry { crc: 1, ..picture() }, picture()]), "zip-unreadable", "CRC-32"),
    ]
}

#[test]
fn each_fault_is_named_with_its_help() {
    for (bytes, code, words) in faults() {
        let checked = check(bytes);
        let [finding] = &checked.findings[..] else { panic!("{code}, {words}: {:?}", checked.findings) };
        assert_eq!(finding.code, code, "{words}");
        assert!(format!("{} {}", finding.message, finding.help).contains(words), "{finding:?}");
        assert!(!finding.help.is_empty());
        assert_eq!(checked.value.is_none(), finding.is_error());
    }
}

#[test]
fn every_code_has_a_fixture() {
    let of_packing = crate::pack::faults().into_iter().map(|(_, code)| code);
    let raised: BTreeSet<_> = faults().into_iter().map(|(_, code, _)| code).chain(of_packing).collect();
    assert_eq!(raised, codes::ALL.iter().map(|code| code.name).collect());
}

#[test]
fn the_limits_themselves_pass() {
    assert!(check(padded(1024)).is_ok());
    let exact = Entry { len: u32::MAX - 1, ..deflated("a.bin", &[0; 986]) };
    let map = check(map_and(&[exact, Entry { crc: 1, ..file("free.txt", [0; 5000]) }])).value.unwrap();
    assert_eq!(map.read("a.bin", 986).unwrap().len(), 986);
}

#[test]
fn files_are_kept_or_left_out_by_name() {
    let names = [
        "Isle/",
        "./Isle//map.json",
        "Isle/art/draft..2.PNG",
        "Isle/__macosx/map.json",
        "Isle/.git/a.json",
        "Isle/a.png/png",
        "__MACOSX/Isle/a.png",
        "README.txt",
    ];
    let map = check([b"bytes in front".to_vec(), zip(&named(&names))].concat()).value.unwrap();
    assert_eq!(map.id(), Some("isle"));
    assert_eq!(map.names(), ["map.json", "art/draft..2.PNG", "__macosx/map.json"]);
    let left_out: Vec<_> = map.left_out().iter().map(|file| (file.name.as_str(), file.reason)).collect();
    let expected = [
        (".git/a.json", Reason::Hidden),
        ("a.png/png", Reason::FileType),
        ("__MACOSX/Isle/a.png", Reason::MacMetadata),
        ("README.txt", Reason::FileType),
    ];
    assert_eq!(left_out, expected);
}

#[test]
fn names_are_decoded_as_the_zip_says() {
    let cp437 = Entry { name: b"\x82t\x82\xff.png".to_vec(), flags: 0, ..file("", "") };
    let extra =
        [&[0x75, 0x70, 11, 0, 1][..], &crc32fast::hash(b"_.png").to_le_bytes(), "ø.png".as_bytes()].concat();
    let checked = check(map_and(&[cp437, Entry { extra, flags: 0, ..file("_.png", "") }]));
    assert_eq!(checked.findings, []);
    assert_eq!(checked.value.unwrap().names(), ["map.json", "été\u{a0}.png", "ø.png"]);
}

#[test]
fn what_is_not_json_is_left_for_the_map_reader() {
    for text in ["{", "\u{feff}{}", ""] {
        assert_eq!(check(zip(&[file("map.json", text)])).value.unwrap().id(), None);
    }
}

#[test]
fn a_zip_that_is_not_there_is_an_error_and_no_verdict() {
    assert!(MapZip::open(tempfile::tempdir().unwrap().path().join("none.zip"), &Limits::default()).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damage_gets_a_verdict_and_what_passes_can_be_read(changes in any::<[(prop::sample::Index, u8); 2]>()) {
        let mut bytes = map_and(&[deflated("art/a.bin", &[3; 300])]);
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Some(map) = check(bytes).value {
            prop_assert!(map.names().iter().all(|name| map.read(name, 1000).is_ok()));
        }
    }
}
