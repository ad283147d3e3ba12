//! How paint becomes provinces, at each of the game's thresholds. A pixel is 10 map units.

use mapwright_coilbox::{Limits, read};
use mapwright_diagnostic::{apply_edits, by_cause};
use serde_json::{Value, json};

use crate::fixture::{Fixture, SQUARE};

/// A rectangle of one letter.
fn patch([left, top]: [usize; 2], [width, height]: [usize; 2], letter: char) -> Vec<(usize, usize, char)> {
    (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y, letter))).collect()
}

fn square_with(pixels: &[(usize, usize, char)]) -> Fixture {
    Fixture::new().paint(SQUARE, pixels)
}

fn outline(fixture: &Fixture, province: usize) -> Vec<Value> {
    fixture.details()["locations"][province]["outline"].as_array().unwrap().clone()
}

fn are_neighbours(fixture: &Fixture, a: &str, b: &str) -> bool {
    fixture.details()["links"].as_array().unwrap().contains(&json!([a, b, "border"]))
}

#[test]
fn an_edge_makes_neighbours_and_a_corner_does_not() {
    assert_eq!(["b", "d"].map(|other| are_neighbours(&Fixture::new(), "a", other)), [true, false]);
}

#[test]
fn paint_starts_at_an_alpha_of_128() {
    let pieces = |letter| outline(&square_with(&patch([14, 1], [3, 3], letter)), 0).len();
    assert_eq!(['h', 'f'].map(pieces), [2, 1]);
}

#[test]
fn the_background_is_unpainted() {
    let opaque_sea = Fixture::new().paint("abx cdx", &[]);
    assert_eq!(opaque_sea.errors(), ["color-not-listed"]);
    assert_eq!(outline(&opaque_sea.set("background", "#0000FF"), 1), outline(&Fixture::new(), 1));
}

#[test]
fn a_seam_of_four_pixels_disappears_and_one_of_five_does_not() {
    let seam = |width| square_with(&patch([4, 0], [width, 12], 'x'));
    assert!(are_neighbours(&seam(4), "a", "b"));
    assert_eq!(seam(5).errors(), ["color-not-listed"]);
}

#[test]
fn each_unlisted_patch_is_reported_once_at_a_pixel_that_is_left_of_it() {
    let report =
        square_with(&[patch([1, 1], [5, 5], 'x'), patch([12, 6], [5, 5], 'x')].concat()).read().report;
    let pixels: Vec<_> = report.errors().map(|error| json!([error.get("x"), error.get("y")])).collect();
    assert_eq!(pixels, [json!([3, 3]), json!([14, 8])]);
}

#[test]
fn a_piece_of_nine_pixels_stays_with_its_neighbours_and_one_of_eight_is_a_speck() {
    let [nine, eight] = [[3, 3], [2, 4]].map(|size| square_with(&patch([12, 7], size, 'a')));
    assert_eq!((outline(&nine, 0).len(), are_neighbours(&nine, "a", "d")), (2, true));
    assert_eq!((outline(&eight, 0).len(), are_neighbours(&eight, "a", "d")), (1, false));
}

#[test]
fn a_province_of_one_pixel_is_kept() {
    let islet = Fixture::new().paint("ab. c..", &[(6, 8, 'd')]);
    assert_eq!(islet.details()["locations"][3]["pos"], json!([65.0, 85.0]));
}

#[test]
fn the_marker_is_deep_in_the_largest_piece_unless_the_author_sets_it() {
    let islands = square_with(&patch([12, 0], [3, 3], 'd'));
    assert_eq!(islands.details()["locations"][3]["pos"], json!([85.0, 85.0]));
    let anchored = islands.set("provinces/3/anchor", json!([130, 10.25]));
    assert_eq!(anchored.details()["locations"][3]["pos"], json!([130.0, 10.25]));
}

#[test]
fn a_hole_is_not_traced() {
    assert_eq!(outline(&square_with(&patch([2, 2], [2, 2], '.')), 0), outline(&Fixture::new(), 0));
}

#[test]
fn a_staircase_becomes_a_straight_line() {
    let steps: Vec<_> = (0..6).flat_map(|y| patch([12, y], [y + 1, 1], 'd')).collect();
    let triangle = Fixture::new().paint("ab. c..", &steps);
    assert_eq!(outline(&triangle, 3)[0].as_array().unwrap().len(), 3);
}

#[test]
fn every_speck_has_a_place_and_a_message() {
    let specks: Vec<_> =
        (0..12).map(|index| (13 + index % 2 * 3, index / 2 * 2, ['a', 'b'][index % 2])).collect();
    let finding = square_with(&specks).first();
    assert_eq!((finding.code, finding.related.len()), ("speck-absorbed", 11));
    let last = &finding.related[10];
    assert_eq!(last.place.to_string(), "provinces.png, pixel 16, 10");
    assert_eq!(last.label, r#"a speck of 1 pixel painted as "B" (#00c800) is erased"#);
}

/// Twelve patches of one new colour, and then one of another.
fn with_new_colors() -> Fixture {
    let row = "abx.x.x.x.x.x.x.x.x.x.x.x..";
    Fixture::new().paint(&format!("{row} cd{}y", ".".repeat(row.len() - 3)), &[])
}

#[test]
fn the_patches_of_one_colour_are_many_errors_with_one_cause() {
    let report = with_new_colors().read().report;
    assert_eq!(report.errors().count(), 13);
    let places: Vec<_> = by_cause(report.errors()).iter().map(|error| 1 + error.related.len()).collect();
    assert_eq!(places, [12, 1]);
}

#[test]
fn adding_a_province_for_each_colour_keeps_the_layout_and_takes_no_used_id() {
    let fixture = with_new_colors().set("provinces/1/name", "Province 0000ff");
    let pretty = serde_json::to_string_pretty(&fixture.manifest).unwrap().replace('\n', "\r\n");
    let findings = |manifest: &[u8]| {
        read(&fixture.source().with("map.json", manifest), &Limits::default()).unwrap().report.findings
    };
    let before = findings(pretty.as_bytes());
    assert!(before.iter().all(|finding| finding.fixes[0].title.starts_with("add a province")));
    let edits = [&before[0], &before[12]].map(|finding| &finding.fixes[0].edits[0]);
    let fixed = apply_edits(pretty.as_bytes(), edits).unwrap();
    let added = r##"},
    { "color": "#0000ff", "name": "Province 0000ff 2" },
    { "color": "#0000fe", "name": "Province 0000fe" }
  ]"##;
    assert!(str::from_utf8(&fixed).unwrap().contains(&added.replace('\n', "\r\n")));
    let left: Vec<_> = findings(&fixed).iter().map(|finding| finding.code).collect();
    assert_eq!(left, ["unreachable"], "only the island is left to join");
}

#[test]
fn a_painted_province_is_named_only_where_its_colour_looks_the_same() {
    let [near, alike] = ["abe cd.", "abD cd."].map(|blocks| Fixture::new().paint(blocks, &[]).first());
    assert!(near.help.starts_with("add a province") && !format!("{near:?}").contains("#640000"), "{near:?}");
    assert!(alike.help.starts_with(r#"if this is part of "D", repaint it in exactly #640000"#), "{alike:?}");
    assert_eq!([near.fixes.len(), alike.fixes.len(), alike.related.len()], [1, 1, 0]);
}

#[test]
fn an_island_of_several_provinces_is_one_cause() {
    let mut fixture = Fixture::new().paint("ab.xy cd...", &[]);
    let provinces = fixture.manifest["provinces"].as_array_mut().unwrap();
    provinces
        .extend([json!({ "name": "X", "color": "#0000ff" }), json!({ "name": "Y", "color": "#0000fe" })]);
    let report = fixture.read().report;
    assert_eq!((report.errors().count(), by_cause(report.errors()).len()), (2, 1));
}
