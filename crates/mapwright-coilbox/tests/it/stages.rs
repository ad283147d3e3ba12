use mapwright_coilbox::{Limits, read};
use mapwright_manifest::coilbox::LocationIndex;
use serde_json::{Value, json};

use crate::fixture::{Fixture, grey, text};

#[test]
fn each_stage_hides_the_later_ones_and_says_so() {
    let last = Fixture::new().set("provinces/0/capital", false).file("picture.png", grey(2, 2));
    assert_eq!(last.codes(), ["capital-count", "size-mismatch"]);
    assert!(last.read().report.unchecked.is_empty());

    let unreadable = last.file("picture.png", "");
    let missing = unreadable.clone().set("files/provinces", "none.png");
    let shape = missing.clone().set("title", 1);
    for (fixture, code) in
        [(&unreadable, "image-unreadable"), (&missing, "file-missing"), (&shape, "manifest-field")]
    {
        assert_eq!(fixture.codes(), [code]);
        let report = fixture.read().report;
        assert_eq!((report.id.as_deref(), report.unchecked.len()), (Some("square"), 1));
    }
    assert!(unreadable.read().layout().unwrap().position(LocationIndex(3)).is_some());
    assert!(missing.read().layout().unwrap().trace().is_none());
    assert!(shape.read().layout().is_none());
}

#[test]
fn a_heightmap_that_is_missing_comes_last_and_one_that_does_not_open_comes_alone() {
    let fixture = Fixture::new().set("provinces/0/capital", false).set("files/heightmap", "h.png");
    assert_eq!(fixture.errors(), ["capital-count", "file-missing"]);
    assert_eq!(fixture.clone().file("h.png", "text").errors(), ["image-unreadable"]);
    assert_eq!(fixture.file("h.png", grey(3, 50)).errors(), ["capital-count"]);
}

#[test]
fn reach_waits_while_the_paint_is_in_doubt() {
    let report =
        Fixture::new().paint("ab. cD.", &[]).set("blockedBorders", json!([["b", "d"]])).read().report;
    let nearest: Vec<_> =
        report.findings.iter().map(|finding| (finding.code, text(finding, "nearest"))).collect();
    assert_eq!(nearest, [("color-not-listed", Some("#640000")), ("province-not-painted", Some("#650000"))]);
    assert_eq!(report.unchecked.len(), 1);
}

#[test]
fn a_border_blocked_twice_is_told_as_such() {
    let finding = Fixture::new().set("blockedBorders", json!([["a", "b"], ["b", "a"]])).first();
    assert!(finding.message.ends_with("blocked already"), "{finding}");
    assert_eq!(text(&finding, "a"), Some("b"));
}

#[test]
fn a_large_group_that_is_cut_off_gives_short_messages() {
    let points: Value = (0..2000).map(|n| json!({ "name": format!("p{n}"), "pos": [0, 0] })).collect();
    let roads: Value = (2..2000).map(|n| json!([format!("p{}", n - 2), format!("p{n}")])).collect();
    let source = Fixture::new().set("locations", points).set("roads", roads).source();
    let report = read(&source, &Limits::default()).unwrap().report;
    assert_eq!(report.errors().count(), 1004);
    assert!(report.findings[4].message.ends_with(r#""p3", "p5", "p7", "p9", "p11" and 994 more"#));
}

#[test]
fn a_map_owns_the_files_that_it_names_however_early_the_reader_stops() {
    let valid =
        Fixture::new().set("files/heightmap", "h.png").file("h.png", grey(2, 2)).file("preview.png", "");
    for fixture in [valid.clone(), valid.clone().set("title", 1), valid.set("files/picture", "./picture.png")]
    {
        let source = fixture.source();
        let mut own = fixture.read().own_files(&source, &Limits::default());
        own.sort_unstable();
        assert_eq!(own, ["h.png", "map.json", "picture.png", "provinces.png"]);
    }
}
