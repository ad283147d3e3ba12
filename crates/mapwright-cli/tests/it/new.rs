//! `new coilbox --from`.

use std::fs;

use mapwright::trace::Image;

use crate::sandbox::Sandbox;

fn pixels(sandbox: &Sandbox, name: &str) -> Image {
    Image::parse(&fs::read(sandbox.path(name)).unwrap(), &Default::default()).unwrap()
}

fn provinces(sandbox: &Sandbox, folder: &str) -> Vec<[String; 3]> {
    let json: serde_json::Value = serde_json::from_str(&sandbox.read(&format!("{folder}/map.json"))).unwrap();
    let keys =
        |it: &serde_json::Value| ["id", "name", "color"].map(|key| it[key].as_str().unwrap().to_owned());
    json["provinces"].as_array().unwrap().iter().map(keys).collect()
}

#[test]
fn our_own_exports_come_back_as_they_were() {
    let sandbox = Sandbox::isle();
    sandbox.run("new coilbox first --from isle/provinces.png --colors isle/map.json").exits(0);
    sandbox.run("trace first/provinces.png --colors first/map.json --tolerance 0 -o traced.geojson").exits(0);
    sandbox.run("new coilbox second --from traced.geojson").exits(0);
    assert_eq!(provinces(&sandbox, "second"), provinces(&sandbox, "first"));
    assert!(pixels(&sandbox, "second/provinces.png") == pixels(&sandbox, "first/provinces.png"));

    sandbox.run("convert first --to geojson -o map.json").exits(0);
    sandbox
        .run("new coilbox third --from map.json --picture isle/picture.png")
        .exits(0)
        .prints("points or lines");
    assert_eq!(provinces(&sandbox, "third"), provinces(&sandbox, "first"));
    let trace = |folder| sandbox.run(&format!("trace {folder}/provinces.png --format json")).json();
    let (first, third) = (trace("first"), trace("third"));
    assert_eq!(first["borders"], third["borders"]);
    let y = |trace: &serde_json::Value| trace["provinces"][0]["centroid"][1].as_f64().unwrap();
    assert!((y(&first) - y(&third)).abs() < 1.0);
}

#[test]
fn inputs_in_the_new_folder_stay_as_they_are() {
    let sandbox = Sandbox::isle();
    fs::rename(sandbox.path("isle/map.json"), sandbox.path("old.json")).unwrap();
    let before = fs::read(sandbox.path("isle/provinces.png")).unwrap();
    let color = pixels(&sandbox, "isle/provinces.png").flat_colors()[0];
    sandbox
        .run(&format!(
            "new coilbox isle --from ./isle/provinces.png --background '{color}' --picture isle/picture.png"
        ))
        .exits(0)
        .prints("created: map.json and provinces-2.png");
    assert_eq!(fs::read(sandbox.path("isle/provinces.png")).unwrap(), before);
    sandbox.run("check isle").exits(0);
}

#[test]
fn a_table_in_another_encoding_is_refused_until_that_is_named() {
    let sandbox = Sandbox::isle();
    let [red, green, blue] = pixels(&sandbox, "isle/provinces.png").flat_colors()[0].rgb();
    sandbox.write("table.csv", [format!("1;{red};{green};{blue};").as_bytes(), b"\xcele\r\n"].concat());
    let new = "new coilbox made --from isle/provinces.png --colors table.csv";
    sandbox.run(new).exits(2).prints("--encoding windows-1252");
    assert!(!sandbox.path("made").exists());
    sandbox.run(&format!("{new} --encoding windows-1252")).exits(0);
    assert_eq!(provinces(&sandbox, "made")[0][..2], ["1", "Île"]);
}

#[test]
fn a_failure_makes_nothing_and_a_files_text_stays_text() {
    let sandbox = Sandbox::isle();
    let geometry = r#"{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1]]]}"#;
    sandbox.write(
        "a.json",
        format!(r#"{{"type": "Feature", "properties": {{"\u001b[2J": "x"}}, "geometry": {geometry}}}"#),
    );
    for (arguments, message) in [
        ("a.json --name-property name", "the properties are"),
        ("a.json --colors isle/map.json", "for an image"),
        ("isle/provinces.png --size 100", "for GeoJSON"),
        ("isle/provinces.png --heightmap a.json", "the heightmap does not open"),
        ("isle/provinces.png --picture missing.png", "missing.png"),
    ] {
        let run = sandbox.run(&format!("new coilbox made --from {arguments}")).exits(2).complains(message);
        assert!(!run.err.contains('\u{1b}') && !sandbox.path("made").exists());
    }
}
