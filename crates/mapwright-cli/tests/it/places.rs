//! A finding's every place, in each form of output.

use serde_json::json;

use crate::sandbox::Sandbox;

const LAND: [u8; 3] = [200, 60, 60];

/// A map of one province along the top, and what `paint` puts in the white sea below it.
fn map(paint: impl Fn(u32, u32) -> Option<[u8; 3]>) -> Sandbox {
    let color = |x, y| if y < 10 { LAND } else { paint(x, y).unwrap_or([255; 3]) };
    let pixels: Vec<u8> = (0..160 * 30).flat_map(|index| color(index % 160, index / 160)).collect();
    let mut image = Vec::new();
    let mut encoder = png::Encoder::new(&mut image, 160, 30);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    let manifest = json!({
        "formatVersion": 1, "id": "m", "title": "M", "game": { "shortname": "G" }, "background": "#ffffff",
        "size": { "width": 160, "height": 30 }, "files": { "picture": "p.png", "provinces": "p.png" },
        "factions": [{ "id": "red", "name": "Red", "color": "#ff0000" }],
        "provinces": [{ "name": "Fen", "color": "#c83c3c", "owner": "red", "capital": true }],
    });
    let sandbox = Sandbox::new();
    sandbox.write("m/p.png", image);
    sandbox.write("m/map.json", manifest.to_string());
    sandbox
}

#[test]
fn a_few_places_are_shown_with_a_true_count_and_all_on_request() {
    let sandbox = map(|x, y| (y == 20 && x % 2 == 0 && x < 136).then_some(LAND));
    let specks = |arguments| sandbox.run(arguments).exits(0).out.matches("a speck of 1 pixel").count();
    sandbox.run("check m").prints("and 64 more places, which `--all` shows");
    sandbox.run("pack m -o m.zip").prints("and 64 more places, which `mapwright check --all` shows");
    assert_eq!(["check m", "check m --all", "check m --format json"].map(specks), [4, 68, 68]);

    let github = sandbox.run("check m --format github").out;
    assert_eq!(github.lines().filter(|line| line.starts_with("::warning file=")).count(), 68);
    assert!(github.contains("::m/p.png, pixel 134, 20: "), "{github}");
}

#[test]
fn many_patches_of_one_colour_hide_no_other() {
    let sandbox = map(|x, y| {
        (y >= 20 && x % 12 < 8 && x < 156).then_some(if x < 144 { [180, 60, 75] } else { [9; 3] })
    });
    let run =
        sandbox.run("check m").exits(1).prints("has 13 errors from 2 causes").prints("the colour #090909");
    assert_eq!(run.out.matches("error[color-not-listed]").count(), 2);
    assert_eq!(run.out.matches("help: add a province").count(), 2);
    assert!(!run.out.contains("Fen"), "{}", run.out);

    let json = sandbox.run("check m --format json").json();
    assert_eq!(json["maps"][0]["diagnostics"].as_array().unwrap().len(), 13);
    let github = sandbox.run("check m --format github").out;
    let errors: Vec<_> = github.lines().filter(|line| line.starts_with("::error ")).collect();
    assert!(errors.len() == 13 && errors[1].contains("#090909"), "{github}");
}

#[test]
fn a_place_that_only_explains_is_a_notice() {
    let sandbox = map(|_, _| None);
    sandbox.edit(
        "m/map.json",
        r#""provinces":["#,
        "\"provinces\":[\n{\"name\":\"Moor\",\"color\":\"#c83c3c\"},",
    );
    sandbox
        .run("check m --format github")
        .prints(r#",line=2,col=24,title=duplicate-color::m/map.json:2:24: first listed here%0Aabout: "Fen" has the colour"#)
        .prints("::notice file=");
}
