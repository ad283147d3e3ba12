use mapwright_coilbox::{Error, LimitError, Limits, read};
use mapwright_source::Memory;
use serde_json::json;

use crate::fixture::{Fixture, SCENARIO, grey, text};

#[test]
fn a_misspelt_name_gets_its_cause() {
    for (written, real, cause) in [
        ("Art.PNG", "art.png", "Letter case"),
        ("./art.png", "art.png", "\"./\""),
        ("\u{e9}.png", "e\u{301}.png", "Unicode"),
        ("art.png ", "art.png", "A space"),
    ] {
        let finding = Fixture::new().set("files/picture", written).file(real, "").first();
        assert_eq!(text(&finding, "found"), Some(real));
        assert!(finding.help.contains(cause), "{}", finding.help);
    }
}

#[test]
fn a_guess_is_never_a_certain_fix() {
    let twins = Fixture::new().set("files/picture", "PICTURE.png").file("Picture.png", "");
    for fixture in [twins, Fixture::new().set("files/picture", "art/picture.jpg")] {
        let finding = fixture.first();
        assert!(finding.help.starts_with("did you mean") && finding.get("found").is_none());
    }
}

#[test]
fn a_file_of_another_kind_is_not_a_guess() {
    let fixture = Fixture::new().model("lighthouse.gltf", r#"{"buffers":[{"uri":"lighthouse.bin"}]}"#);
    assert!(fixture.first().help.starts_with("put the file"));
    assert!(fixture.file("data/lighthouse.bin", "").first().help.contains("data/lighthouse.bin"));
    let saved_by_notepad = Fixture::new().set("provinces/1/scenario", "s.json").file("s.json.txt", "");
    assert!(saved_by_notepad.first().help.contains("s.json.txt"));
}

#[test]
fn an_overlooked_manifest_is_a_finding_and_none_is_an_error() {
    let reading = read(&Memory::new().with("Map.json", "{}"), &Limits::default()).unwrap();
    assert!(reading.report.findings[0].help.starts_with("rename"));
    assert!(matches!(read(&Memory::new(), &Limits::default()), Err(Error::Source(_))));
}

#[test]
fn side_files_are_resolved_as_the_game_resolves_them() {
    let gltf = "\u{feff}".to_owned()
        + r#"{ "images": [{ "uri": "../../up.png" }, { "uri": "data:,x" }, 7, { "uri": "/100%.png" }],
               "buffers": [{ "uri": "old.bin" }], "\ud800": 1e999,
               "buffers": [{ "uri": "a%20b.bin" }, { "uri": "../gone.bin" }, { "uri": ".././gone.bin" }] }"#;
    let report = Fixture::new().model("m/t.GLTF", &gltf).file("m/a b.bin", "").read().report;
    let missing: Vec<_> = report.errors().filter_map(|finding| text(finding, "file")).collect();
    assert_eq!(missing, ["gone.bin", "../../up.png", "m/100%.png"]);
    assert_eq!(Fixture::new().model("t.gltf", r#"{"buffers":[{"uri":"x"}]} junk"#).errors(), [""; 0]);
}

fn surrounded(picture: (u32, u32), heightmap: (u32, u32)) -> Fixture {
    (Fixture::new().set("files/heightmap", "h.png").file("h.png", grey(9, 8)))
        .set("files/surround", json!({ "picture": "wp.png", "heightmap": "wh.png" }))
        .file("wp.png", grey(picture.0, picture.1))
        .file("wh.png", grey(heightmap.0, heightmap.1))
}

#[test]
fn a_surround_must_fit_with_halves_rounded_up() {
    assert_eq!(surrounded((22, 16), (11, 10)).codes(), [""; 0]);
    assert!(surrounded((22, 14), (11, 10)).first().help.contains("22 by 16"));
    assert!(surrounded((22, 16), (11, 12)).first().help.contains("11 by 10"));
    assert_eq!(
        surrounded((1, 1), (1, 1)).file("wp.png", "").file("wh.png", "").codes(),
        ["surround-unusable"; 2]
    );
}

#[test]
fn needed_files_are_all_and_only_those_named() {
    let fixture =
        surrounded((22, 16), (11, 10)).model("t.gltf", r#"{"buffers":[{"uri":"t.bin"}]}"#).file("t.bin", "");
    let map =
        fixture.set("provinces/1/scenario", "s.json").file("s.json", SCENARIO).file("notes.json", "").map();
    assert_eq!(
        map.needed_files().join(" "),
        "h.png map.json picture.png provinces.png s.json t.bin t.gltf wh.png wp.png"
    );
}

#[test]
fn a_bad_scenario_is_reported_for_each_location() {
    let fixture = Fixture::new().set("provinces/1/scenario", "s.json").set("provinces/2/scenario", "s.json");
    let report = fixture.file("s.json", "{}").read().report;
    let errors: Vec<_> = report.errors().map(|error| (error.code, text(error, "id").unwrap())).collect();
    assert_eq!(errors, [("scenario-invalid", "b"), ("scenario-invalid", "c")]);
}

#[test]
fn each_limit_is_an_error_that_names_it() {
    let fixture =
        Fixture::new().model("t.gltf", r#"{"buffers":[{"uri":"x"}]}"#).set("provinces/1/scenario", "s.json");
    let source = fixture.file("s.json", SCENARIO).source();
    type Tighten = fn(&mut Limits);
    let cases: [(&str, Tighten); 9] = [
        ("max_bytes", |limits| limits.manifest.max_bytes = 9),
        ("max_pixels", |limits| limits.trace.max_pixels = 9),
        ("max_runs", |limits| limits.trace.max_runs = 1),
        ("max_locations", |limits| limits.manifest.max_locations = 1),
        ("max_file_bytes", |limits| limits.max_file_bytes = 9),
        ("max_total_bytes", |limits| limits.max_total_bytes = 9),
        ("max_repeated_bytes", |limits| limits.max_repeated_bytes = 9),
        ("max_uri_bytes", |limits| limits.max_uri_bytes = 2),
        ("max_findings", |limits| limits.max_findings = 0),
    ];
    for (name, tighten) in cases {
        let mut limits = Limits::default();
        tighten(&mut limits);
        let Err(Error::Limit(limit)) = read(&source, &limits) else { panic!("{name} is not passed") };
        assert!(limit.name.unwrap().ends_with(name) && limit.file.is_some(), "{limit}");
    }
}

#[test]
fn embedded_data_is_not_a_uri_and_escapes_hide_nothing() {
    let gltf = r#"{"\u0062uffers":[{"uri":"data:,0123456789abcdef"},{"uri":"c\u003a"},{"uri":"x"}]}"#;
    let mut limits = Limits::default();
    limits.max_uri_bytes = 12;
    let report = read(&Fixture::new().model("t.gltf", gltf).source(), &limits).unwrap().report;
    assert_eq!(report.errors().map(|error| text(error, "file")).collect::<Vec<_>>(), [Some("x")]);
}

#[test]
fn every_kind_of_error_counts_towards_the_limit() {
    let base = Fixture::new;
    let mut limits = Limits::default();
    limits.max_findings = 0;
    for fixture in [
        base().paint("abx cd.", &[]),
        base().set("provinces/1/color", "#123456").paint("a.. cd.", &[]),
        base().set("provinces/1/scenario", "none.json"),
        base().set("models", json!([{ "model": { "file": "none.glb" }, "pos": [1, 1] }])),
        base().set("blockedBorders", json!([["a", "d"]])),
        base().set("locations", json!([{ "name": "Far", "pos": [0, 0] }])),
    ] {
        assert!(matches!(
            read(&fixture.source(), &limits),
            Err(Error::Limit(LimitError { name: Some("max_findings"), .. }))
        ));
    }
}

#[test]
fn an_id_counts_again_for_each_border() {
    let mut limits = Limits::default();
    limits.max_repeated_bytes = 150;
    let source = Fixture::new().set("provinces/1/id", "b".repeat(100)).source();
    assert!(matches!(
        read(&source, &limits),
        Err(Error::Limit(LimitError { name: Some("max_repeated_bytes"), .. }))
    ));
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_is_named_as_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in Fixture::new().set("files/picture", "link.png").source().iter() {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    std::os::unix::fs::symlink("picture.png", folder.path().join("link.png")).unwrap();
    let reading = read(&mapwright_source::Folder::new(folder.path()).unwrap(), &Limits::default()).unwrap();
    assert!(reading.report.findings[0].help.contains("symbolic links"));
}
