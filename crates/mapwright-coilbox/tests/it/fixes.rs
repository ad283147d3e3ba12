//! Each fix is applied, and the map is checked again.

use mapwright_coilbox::{Limits, read};
use mapwright_diagnostic::{Finding, Fix, WINDOWS_NAME, apply_edits};
use mapwright_source::{Memory, Source};
use serde_json::{Value, json};

use crate::fixture::{Fixture, SCENARIO, grey};

fn findings(files: &Memory) -> Vec<Finding> {
    read(files, &Limits::default()).unwrap().report.findings
}

fn applied(files: &Memory, fix: &Fix) -> Memory {
    let file = &fix.edits[0].file;
    files.clone().with(file, apply_edits(&files.read(file, u64::MAX).unwrap(), &fix.edits).unwrap())
}

fn text(files: &Memory, name: &str) -> String {
    String::from_utf8(files.read(name, u64::MAX).unwrap().into_owned()).unwrap()
}

/// The best fix of the first finding with that code, and the files after it, which must be clean.
#[track_caller]
fn resolve(fixture: &Fixture, code: &str) -> (Fix, Memory) {
    let files = fixture.source();
    let finding = findings(&files).into_iter().find(|finding| finding.code == code).unwrap();
    let [fix, ..] = &finding.fixes[..] else { panic!("{finding:?}") };
    let fixed = applied(&files, fix);
    // A name that JSON has to escape is not one for Windows.
    assert_eq!(findings(&fixed).iter().find(|finding| !finding.is(&WINDOWS_NAME)), None, "{fix:?}");
    (fix.clone(), fixed)
}

#[test]
fn a_name_that_differs_only_in_spelling_has_a_certain_fix() {
    let base = Fixture::new;
    let (fix, fixed) = resolve(&base().set("files/picture", "./Picture.png"), "file-missing");
    assert_eq!((fix.title.as_str(), fix.certain), (r#"change "./Picture.png" to "picture.png""#, true));
    assert_eq!(text(&fixed, "map.json"), text(&base().source(), "map.json"));

    for (fixture, code) in [
        (base().set("files/provinces", "PROVINCES.png"), "file-missing"),
        (base().set("files/heightmap", "\"H\".png").file("\"h\".png", grey(2, 2)), "file-missing"),
        (
            base().model("t.glb", r#"{"asset":{"version":"2.0"}}"#).set("models/0/model/file", "T.glb"),
            "file-missing",
        ),
        (base().set("provinces/1/scenario", "S.json").file("s.json", SCENARIO), "scenario-missing"),
    ] {
        assert!(resolve(&fixture, code).0.certain);
    }
}

#[test]
fn every_other_fix_is_suggested() {
    let base = Fixture::new;
    let surrounded = (base().set("files/heightmap", "h.png").file("h.png", grey(9, 8)))
        .set("files/surround", json!({ "picture": "WP.png", "heightmap": "wh.png" }))
        .file("wp.png", grey(22, 16))
        .file("wh.png", grey(11, 10));
    let repainted = base().paint("ab. cD.", &[]);
    for (fixture, code, title) in [
        (
            base().set("files/picture", "pictrue.png"),
            "file-missing",
            r#"change "pictrue.png" to "picture.png""#,
        ),
        (surrounded, "surround-unusable", r#"change "WP.png" to "wp.png""#),
        (repainted.clone(), "color-not-listed", r##"change "#640000" to "#650000""##),
        (repainted, "province-not-painted", r##"change "#640000" to "#650000""##),
        (
            base().paint("abx cdx", &[]).set("background", "#0000fe"),
            "color-not-listed",
            r##"change "#0000fe" to "#0000ff""##,
        ),
        (
            base().set("provinces/3/anchor", json!([9, 9])),
            "anchor-outside-province",
            "move the anchor to [85, 85]",
        ),
        (
            base().set("provinces/3/anchor", json!([9, 9])).set("provinces/1/anchor", json!([9, 9])),
            "anchor-outside-province",
            "move 2 anchors into their provinces",
        ),
    ] {
        let (fix, _) = resolve(&fixture, code);
        assert_eq!((fix.title.as_str(), fix.certain), (title, false));
    }
}

#[test]
fn a_uri_is_fixed_at_each_use_and_escaped() {
    let gltf = |first: &str, second: &str| {
        format!(
            "\u{feff}{{\"asset\": {{\"version\": \"2.0\"}},\r\n\"buffers\": [{{\"uri\": \"{first}\"}}, {{\"uri\": \"{second}\"}}]}}"
        )
    };
    let fixture =
        Fixture::new().model("m/t.gltf", &gltf("100 %.bin", "./100 %.bin")).file("data/100 %.bin", "");
    let (fix, fixed) = resolve(&fixture, "file-missing");
    assert!(!fix.certain);
    assert_eq!(text(&fixed, "m/t.gltf"), gltf("../data/100%20%25.bin", "../data/100%20%25.bin"));
}

#[test]
fn no_fix_trades_one_error_for_another() {
    let base = Fixture::new;
    for fixture in [
        base().set("provinces/1/scenario", "s.json").file("s.json.txt", SCENARIO),
        base().set("files/picture", "art/p.png").file("art\\p.png", ""),
        base()
            .model("t.gltf", "")
            .file("t.gltf", b"{\"\xff\":0,\"buffers\":[{\"uri\":\"T.bin\"}]}")
            .file("t.bin", ""),
        base().paint("abD cd.", &[]),
        base().set("background", "#0000ff").paint("abx cdy", &[]),
    ] {
        let finding = fixture.first();
        let changes_nothing_listed = finding.fixes.iter().all(|fix| fix.title.starts_with("add a province"));
        assert!(finding.is_error() && changes_nothing_listed, "{finding:?}");
    }
    assert_eq!(findings(&Memory::new().with("Map.json", "{}"))[0].fixes, []);
}

#[test]
fn entries_come_and_go_in_the_layout_of_the_file() {
    let base = || Fixture::new().set("warpath", json!({}));
    let blocking = |pairs| base().set("blockedBorders", pairs);
    let (idle, real) = (["a", "d"], ["a", "b"]);
    let sea = || base().paint("xab xcd", &[]);
    let layouts: [fn(&Value) -> String; 2] =
        [Value::to_string, |value| format!("{value:#}").replace('\n', "\r\n")];
    for layout in layouts {
        let files = |fixture: &Fixture| fixture.source().with("map.json", layout(&fixture.manifest));
        let fixed = |fixture: &Fixture| {
            let files = files(fixture);
            applied(&files, &findings(&files)[0].fixes[0])
        };
        for (before, after) in [
            (json!([idle]), json!([])),
            (json!([idle, real]), json!([real])),
            (json!([real, idle]), json!([real])),
            (json!([real, ["b", "a"]]), json!([real])),
        ] {
            let fixed = fixed(&blocking(before));
            assert_eq!(
                (text(&fixed, "map.json"), findings(&fixed)),
                (layout(&blocking(after).manifest), vec![])
            );
        }
        let fixed = fixed(&sea());
        assert_eq!(findings(&fixed), []);
        let lines = |files: &Memory| text(files, "map.json").matches("\r\n  \"").count();
        assert_eq!(lines(&fixed), lines(&files(&sea().set("background", "#0000ff"))));
    }
}
