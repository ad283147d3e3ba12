//! What the exports take from a table, and what they say of pixels and entries that they lack.

use mapwright_render::export::{self, Format, Label, Legend, Options};
use mapwright_trace::{self as trace, Image, Layout, Limits, Trace};
use serde_json::{Value, json};

use super::{color, pixels};

fn traced(rows: &[&str], listed: &str, rules: trace::Options) -> Trace {
    let limits = Limits::default();
    let image = Image::from_pixels(&pixels(rows), rows[0].len() as u32, Layout::Rgb, &limits).unwrap();
    Trace::new(&image, &rules.with_colors(listed.bytes().map(color)), &limits).unwrap()
}

fn text(trace: &Trace, format: Format, options: &Options) -> String {
    let mut bytes = Vec::new();
    export::trace(trace, format, options, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn with_ids<'a>(ids: &[&'a str]) -> Options<'a> {
    Options::default().with_labels(ids.iter().map(|&id| (Some(id), None)))
}

/// The notes, which every format must have alike.
fn notes(trace: &Trace, options: &Options) -> Vec<String> {
    let notes = Legend::new(trace, options).notes().to_vec();
    for &format in Format::ALL {
        let file = text(trace, format, options);
        let read: Vec<String> = match format {
            Format::Svg => {
                let document = roxmltree::Document::parse(&file).unwrap();
                let desc = document.descendants().find(|node| node.has_tag_name("desc"));
                desc.and_then(|desc| desc.text())
                    .unwrap_or_default()
                    .trim()
                    .lines()
                    .map(String::from)
                    .collect()
            }
            Format::Csv => {
                let mut table = csv::Reader::from_reader(file.as_bytes());
                assert_eq!(table.records().map(Result::unwrap).count(), trace.borders().len());
                table.headers().unwrap().iter().skip(7).map(|title| title.replacen("note: ", "", 1)).collect()
            }
            _ => {
                let file: Value = serde_json::from_str(&file).unwrap();
                file.get("notes")
                    .map(|notes| serde_json::from_value(notes.clone()).unwrap())
                    .unwrap_or_default()
            }
        };
        assert_eq!(read, notes, "{format:?}");
    }
    notes
}

#[test]
fn pixels_that_are_unlisted_or_reassigned_are_noted() {
    let rows = ["aaaazbbbbb", "aaaazbbabb", "aaaazbbbbb"];
    let noted = |listed, rules| notes(&traced(&rows, listed, rules), &Options::default());
    assert_eq!(noted("abz", trace::Options::default()), [""; 0]);
    assert_eq!(
        noted("ab", trace::Options::default()),
        ["3 pixels of unlisted paint left to no province, in 1 patch: it starts at pixel 4, 0 with #7a0000"]
    );
    let [soft, specks] = &noted("ab", trace::Options::coilbox())[..] else { panic!("both rules apply") };
    assert!(
        soft.starts_with("3 pixels of unlisted paint reassigned") && specks.starts_with("1 pixel in 1 speck")
    );
}

#[test]
fn a_table_without_a_pair_has_its_notes_too() {
    assert_eq!(notes(&traced(&["azb"], "ab", Default::default()), &Options::default()).len(), 1);
}

#[test]
fn entries_that_are_left_out_are_noted() {
    let trace =
        traced(&["ab."], "abad.", trace::Options::default().with_background(Some(color(b'.').into())));
    let options = with_ids(&["1", "2", "3", "<4>", "5"]);
    let expected = [
        "1 entry left out, as a later one has the same colour: id 1 (#610000)",
        "1 entry left out, as the colour is the background: id 5 (#2e0000)",
        "1 entry left out, as the colour is not painted: id \"<4>\" (#640000)",
    ];
    assert_eq!(notes(&trace, &options), expected);
    let file: Value = serde_json::from_str(&text(&trace, Format::GeoJson, &options)).unwrap();
    assert_eq!(
        file["leftOut"][0],
        json!({"index": 0, "id": "1", "name": null, "line": null, "reason": "listed-twice"})
    );
    assert_eq!(file["leftOut"].as_array().unwrap().len(), 3);
}

#[test]
fn no_two_provinces_have_one_id() {
    let (trace, options) =
        (traced(&["abc"], "dabc", Default::default()), with_ids(&["2", "2", "2", "#620000"]));
    let file: Value = serde_json::from_str(&text(&trace, Format::GeoJson, &options)).unwrap();
    let ids = file["features"].as_array().unwrap().iter().map(|feature| feature["id"].as_str().unwrap());
    assert_eq!(Vec::from_iter(ids), ["2", "#620000_2", "#620000"]);
    assert!(notes(&trace, &options)[1].ends_with("an earlier one has the same id: id 2 (#620000)"));
}

#[test]
fn columns_become_properties_beside_our_own() {
    let mut label = Label::default();
    label.values = vec!["=hills", "\"><b>", "", "9", "ja"];
    let columns = ["terrain", "Area", "terrain", "tax rate", "地形"];
    let options = Options::default().with_labels([label]).with_columns(columns);
    let file = |format| text(&traced(&["ab"], "ab", Default::default()), format, &options);

    let geojson: Value = serde_json::from_str(&file(Format::GeoJson)).unwrap();
    let values = ["area", "terrain", "table_Area", "terrain_2", "tax rate"]
        .map(|key| &geojson["features"][0]["properties"][key]);
    assert_eq!(json!(values), json!([1, "=hills", "\"><b>", null, "9"]));

    let svg = file(Format::Svg);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let path = document.descendants().find(|node| node.has_tag_name("path")).unwrap();
    let values =
        ["data-terrain", "data-table_area", "data-tax-rate", "data-column"].map(|key| path.attribute(key));
    assert_eq!(values, ["=hills", "\"><b>", "9", "ja"].map(Some));

    let table = file(Format::Csv);
    assert!(
        table.contains(",to_name,from_terrain,to_terrain,from_table_Area,") && table.contains(",'=hills,,")
    );
}
