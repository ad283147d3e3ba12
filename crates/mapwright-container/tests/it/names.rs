use mapwright_container::{NameHash, Names, PathHash, TagHash};

#[test]
fn hashes_match_known_values() {
    assert_eq!(NameHash::of(""), NameHash(0x811c_9dc5));
    assert_eq!(NameHash::of("Maps/MapGeometry/Map11/Base_SRX"), NameHash(0x09e8_f830));
    assert_eq!(PathHash::of("data/maps/mapgeometry/map11/Base_SRX.mapgeo"), PathHash(0xf906_e4fc_ae07_efa9));
    assert_eq!(TagHash::of("A"), TagHash(0x050c_5d7e));
}

#[test]
fn lists_are_read_as_people_save_them() {
    let mut names = Names::new();
    names
        .add_list(
            "\u{feff}0000000A first\r\n\r\n# note\n0xa\tsecond\n000000000000000a a path.tex\n811c9dc5 \n",
        )
        .unwrap();
    assert_eq!(names.name(NameHash(10)), Some("first"));
    assert_eq!(names.path(PathHash(10)), Some("a path.tex"));
    assert_eq!(names.name(NameHash(11)), None);
    let error = names.add_list("0b fine\nmapPath\n").unwrap_err();
    assert_eq!((error.offset(), error.to_string().contains("line 2")), (Some(8), true));
}

#[test]
fn a_list_in_utf_16_is_named_as_such() {
    let error = Names::new().add_list(&String::from_utf8_lossy(b"\xff\xfec\0c\0 \0a\0")).unwrap_err();
    assert!(error.to_string().contains("UTF-16"), "{error}");
}
