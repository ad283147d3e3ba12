//! How paint becomes provinces, at each of the game's thresholds. A pixel is 10 map units.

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
