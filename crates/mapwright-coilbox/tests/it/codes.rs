use mapwright_coilbox::codes;
use serde_json::json;

use crate::advice::{city, deep, rival};
use crate::fixture::{Fixture, SCENARIO, SQUARE, grey, png};

fn raising(code: &str) -> Fixture {
    let base = Fixture::new();
    match code {
        "file-missing" => base.set("files/picture", "none.png"),
        "image-unreadable" => base.file("picture.png", "text"),
        "size-mismatch" => base.file("picture.png", grey(2, 2)),
        "color-not-listed" => base.paint("abx cd.", &[]),
        "province-not-painted" => base.set("provinces/1/color", "#123456").paint("a.. cd.", &[]),
        "specks-never-settle" => base.paint(
            SQUARE,
            &(0..4).flat_map(|step| [(4 + step, 10, 'a'), (4 + step, 11, 'b')]).collect::<Vec<_>>(),
        ),
        "scenario-missing" => base.set("provinces/1/scenario", "none.json"),
        "blocked-border-not-touching" => base.set("blockedBorders", json!([["a", "d"]])),
        "unreachable" => base.set("locations", json!([{ "name": "Far", "pos": [0, 0] }])),
        "warpath-route" => base.set("blockedBorders", json!([["a", "b"], ["a", "c"]])),
        "surround-unusable" => base.set("files/surround", true),
        "model-unreadable" => base.model("t.glb", ""),
        "anchor-outside-province" => base.set("provinces/3/anchor", json!([9, 9])),
        "speck-absorbed" => base.paint(SQUARE, &[(2, 2, 'd')]),
        "strip-absorbed" => base.paint(SQUARE, &[(5, 1, 'x'), (5, 2, 'x'), (5, 3, 'x')]),
        "narrow-border" => base.paint(SQUARE, &[(6, 5, 'a')]),
        "warpath-no-choice" => base.set("blockedBorders", json!([["a", "b"]])),
        "kind-never-played" => base.set("warpath", json!({})).set("provinces/1/warpath/kind", "shop"),
        "scenario-never-played" => base
            .set("provinces/1/warpath/kind", "shop")
            .set("provinces/1/scenario", "s.json")
            .file("s.json", SCENARIO),
        "heightmap-not-grey" => base
            .set("files/heightmap", "h.png")
            .file("h.png", png(1, png::ColorType::Rgb, &[200, 0, 0], |_| {})),
        "heightmap-flat" => deep(png::ColorType::Grayscale, 0..9),
        "city-at-sea" => city(175, "roads"),
        "faction-color-repeated" => rival("#ff0000"),
        "color-profile" => {
            let gamma = png::ScaledFloat::new(1.0);
            base.file(
                "provinces.png",
                png(1, png::ColorType::Rgb, &[200, 0, 0], |png| png.set_source_gamma(gamma)),
            )
        }
        code => panic!("{code} has no fixture"),
    }
}

#[test]
fn every_code_is_raised_and_explained() {
    assert_eq!(Fixture::new().codes(), [""; 0]);
    for code in codes::ALL {
        let reading = raising(code.name).read();
        let finding = reading.report.findings.iter().find(|finding| finding.is(code));
        let finding = finding.unwrap_or_else(|| panic!("{} is not in {:?}", code.name, reading.report));
        assert!(!finding.help.is_empty() && !finding.message.ends_with('.'), "{finding}");
        assert!([code.what, code.why, code.bad, code.good].iter().all(|text| !text.is_empty()));
        assert_eq!(reading.map.is_some(), reading.report.is_ok());
    }
}

#[test]
fn repeats_are_one_finding() {
    let specks: Vec<_> = [1, 3, 7, 9].into_iter().flat_map(|x| [(x, 1, 'd'), (x, 3, 'd')]).collect();
    let fixture = Fixture::new().paint(SQUARE, &specks);
    assert_eq!(fixture.codes(), ["speck-absorbed"]);
    assert_eq!(fixture.first().get("count"), Some(&8u32.into()));
}

#[test]
fn a_narrow_border_that_is_blocked_is_fine() {
    assert_eq!(raising("narrow-border").set("blockedBorders", json!([["d", "a"]])).codes(), [""; 0]);
}
