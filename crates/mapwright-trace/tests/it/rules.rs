//! Results that can be worked out by hand.

use mapwright_trace::{Bounds, Color, Options, Pixel, ProvinceId, Trace};
use serde_json::json;

use crate::drawing::{Drawing, color, listing};

fn owners(trace: &Trace) -> String {
    let letter = |owner: Option<ProvinceId>| owner.map_or('.', |id| char::from(b'A' + id.0 as u8));
    let row =
        |y| trace.row(y).flat_map(|run| run.columns.map(move |_| letter(run.owner))).collect::<String>();
    (0..trace.height()).map(row).collect::<Vec<_>>().join(" ")
}

fn borders(trace: &Trace) -> Vec<([u32; 2], u32)> {
    trace.borders().iter().map(|border| (border.provinces.map(|id| id.0), border.length)).collect()
}

#[test]
fn the_json_holds_the_whole_trace() {
    let mut options = listing("ABC").with_background(Color::new(255, 255, 255));
    options.edge_softness = 0;
    let mut text = Vec::new();
    Drawing::new("AAAB.x AAAB.. AAAB..").trace(&options).write_json(&mut text).unwrap();
    let expected = json!({
        "width": 6, "height": 3, "colors": ["#c82828", "#2828c8", color(b'C').to_string()], "background": "#ffffff",
        "provinces": [
            {"pixels": 9, "anchor": [1.5, 1.5], "centroid": [1.5, 1.5], "bounds": [0, 0, 3, 3],
             "pieces": [[[0, 0], [3, 0], [3, 3], [0, 3]]]},
            {"pixels": 3, "anchor": [3.5, 1.5], "centroid": [3.5, 1.5], "bounds": [3, 0, 1, 3],
             "pieces": [[[3, 0], [4, 0], [4, 3], [3, 3]]]},
            null,
        ],
        "borders": [[0, 1]], "borderLengths": [3], "unlisted": [{"color": "#782878", "x": 5, "y": 0}],
        "unlistedPixels": 1, "softEdgePixels": 0, "speckPixels": 0,
    });
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&text).unwrap(), expected);
}

#[test]
fn specks_that_swap_for_ever_are_reported_and_settled_singly() {
    let trace = Drawing::new("ABCAB").trace(&listing("ABC"));
    assert_eq!(trace.unsettled_specks(), [Pixel { x: 3, y: 0 }, Pixel { x: 4, y: 0 }]);
    // The A joins the last B. That pair outranks the first B, which is then a speck itself.
    assert_eq!(owners(&trace), "AACBB");
}

#[test]
fn a_main_piece_can_lose_its_rank_and_vanish() {
    let trace = Drawing::new("A.BBBBBBBBB.CBBBA").trace(&listing("ABC"));
    assert_eq!(trace.owner_at(Pixel { x: 0, y: 0 }), None);
    assert!(trace.province(ProvinceId(0)).is_some());
}

#[test]
fn soft_edges_and_specks_can_be_turned_off() {
    let drawing = Drawing::new("AAaBBBAB");
    let mut options = listing("AB");
    assert_eq!(owners(&drawing.trace(&options)), "AAABBBBB");
    (options.edge_softness, options.speck_size) = (0, 0);
    assert_eq!(owners(&drawing.trace(&options)), "AA.BBBAB");
}

#[test]
fn a_drawn_line_is_a_strip_and_a_blend_is_not() {
    let drawing = Drawing::new("AAAxBBBZAAAA AAAxBBBZAAAA AAAxBBBZAAAA");
    let strips = drawing.trace(&listing("AB")).absorbed_strips(&drawing.image());
    let found: Vec<_> = strips.iter().map(|strip| (strip.pixel, strip.color, strip.pixels)).collect();
    assert_eq!(found, [(Pixel { x: 7, y: 0 }, color(b'Z'), 3)]);
}

#[test]
fn the_rim_of_a_patch_is_not_a_strip() {
    let drawing = Drawing::new("AAAZZZZZBBB");
    let trace = drawing.trace(&listing("AB"));
    assert_eq!((trace.unlisted().len(), trace.absorbed_strips(&drawing.image()).len()), (1, 0));
}

#[test]
fn flat_colors_leave_out_blends_and_strays() {
    let image = Drawing::new(&format!("{} AAAxBBBZBBYB", "AAAxBBBZBBBB ".repeat(9))).image();
    let mut expected = [b'A', b'B', b'Z'].map(color);
    expected.sort();
    assert_eq!(image.flat_colors(), expected);
    assert_eq!(image.colors().len(), 5);
}

#[test]
fn a_world_map_meets_itself() {
    let drawing = Drawing::new("ABBBBAAA ABBBBAAA CCCCDDDD");
    let mut options = listing("ABCD");
    assert_eq!(owners(&drawing.trace(&options)), "BBBBBAAA BBBBBAAA CCCCDDDD");
    options.wrap_x = true;
    let trace = drawing.trace(&options);
    assert_eq!(
        borders(&trace),
        [([0, 1], 4), ([0, 2], 1), ([0, 3], 3), ([1, 2], 3), ([1, 3], 1), ([2, 3], 2)]
    );
    let across = trace.province(ProvinceId(0)).unwrap();
    assert_eq!((across.centroid, across.bounds), ([7.0, 1.0], Bounds { x: 5, y: 0, width: 4, height: 2 }));
}

#[test]
fn outside_the_image_there_is_nothing() {
    let drawing = Drawing::new("AA");
    let trace = drawing.trace(&Options::coilbox());
    for pixel in [Pixel { x: 2, y: 0 }, Pixel { x: u32::MAX, y: u32::MAX }] {
        assert_eq!((trace.owner_at(pixel), drawing.image().color_at(pixel)), (None, None));
    }
    assert_eq!(trace.row(u32::MAX).count(), 0);
}

#[test]
fn colors_are_read_strictly() {
    assert_eq!("#C82828".parse(), Ok(color(b'A')));
    for text in ["c82828", "#c8282", "#+82828", "#c828288", "#c828é"] {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
}

#[test]
fn by_default_every_pixel_stays_what_it_is_painted_as() {
    let listed = Options::default().with_colors(b"ABC".map(color));
    let pairs = |trace: &Trace| -> Vec<_> {
        trace.borders().iter().map(|border| (border.provinces.map(|id| id.0), border.length)).collect()
    };
    // A river of specks of C, and a strait of an unlisted colour.
    let (river, strait) = (Drawing::new("AACBB.CCC AACBB.CCC"), Drawing::new("AAxyBB AAyxBB"));

    let exact = river.trace(&listed);
    assert_eq!((pairs(&exact), exact.speck_pixels()), (vec![([0, 2], 2), ([1, 2], 2)], 0));
    let tidied = river.trace(&listing("ABC"));
    assert_eq!((pairs(&tidied), tidied.speck_pixels()), (vec![([0, 1], 2)], 2));

    let exact = strait.trace(&listed);
    assert_eq!((pairs(&exact), exact.unlisted_pixels(), exact.soft_edge_pixels()), (vec![], 4, 0));
    assert_eq!(exact.unlisted().iter().map(|patch| patch.color).collect::<Vec<_>>(), [color(b'x')]);
    let tidied = strait.trace(&listing("ABC"));
    assert_eq!(
        (pairs(&tidied), tidied.unlisted_pixels(), tidied.soft_edge_pixels()),
        (vec![([0, 1], 2)], 0, 4)
    );
}
