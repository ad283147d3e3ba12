//! Mistakes that the game accepts without a word, and the good maps that resemble them.

use serde_json::json;

use crate::fixture::Fixture;

/// The sea starts at x = 120, and a pixel is 10 units wide.
pub(crate) fn city(x: u32, link: &str) -> Fixture {
    Fixture::new()
        .set("locations", json!([{ "name": "Port", "pos": [x, 30] }]))
        .set(link, json!([["port", "b"]]))
}

pub(crate) fn rival(color: &str) -> Fixture {
    let factions = [("red", "#ff0000"), ("rival", color)]
        .map(|(id, color)| json!({ "id": id, "name": id, "color": color }));
    Fixture::new()
        .set("factions", factions.to_vec())
        .set("provinces/3/owner", "rival")
        .set("provinces/3/capital", true)
}

/// With a 16-bit heightmap of one row.
pub(crate) fn deep(color: png::ColorType, samples: impl IntoIterator<Item = u16>) -> Fixture {
    let samples: Vec<u8> = samples.into_iter().flat_map(u16::to_be_bytes).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, (samples.len() / 2 / color.samples()) as u32, 1);
    encoder.set_color(color);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    Fixture::new().set("files/heightmap", "h.png").file("h.png", bytes)
}

#[test]
fn a_city_is_at_sea_only_well_off_the_coast_and_on_a_road() {
    assert_eq!(city(175, "roads").codes(), ["city-at-sea"]);
    for fixture in [city(100, "roads"), city(135, "roads"), city(175, "crossings")] {
        assert_eq!(fixture.codes(), [""; 0]);
    }
}

#[test]
fn a_map_that_is_mostly_cities_needs_no_paint_under_them() {
    let names = ["e", "f", "g", "h", "i"];
    let fixture = Fixture::new()
        .set("locations", names.map(|name| json!({ "name": name, "pos": [175, 30] })).to_vec())
        .set("roads", names.map(|name| json!([name, "b"])).to_vec());
    assert_eq!(fixture.codes(), [""; 0]);
}

#[test]
fn factions_of_one_colour_are_named() {
    assert_eq!(
        rival("#FF0000").first().message,
        r#"the factions "red" and "rival" both have the colour #ff0000"#
    );
    assert_eq!(rival("#0000ff").codes(), [""; 0]);
}

#[test]
fn a_deep_heightmap_is_flat_only_where_its_heights_are_lost() {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb};
    assert!(deep(Grayscale, 0..250).first().message.contains("is flat"));
    assert!(deep(Rgb, (0..1000).flat_map(|height| [height; 3])).first().message.contains("only 4 heights"));
    let beside_a_hole = (0..250).flat_map(|height| [height, u16::MAX]).chain([u16::MAX, 0]);
    assert!(deep(GrayscaleAlpha, beside_a_hole).first().message.contains("from 0 to 249"));
    for fixture in
        [deep(Grayscale, [700; 9]), deep(Grayscale, [0, 30_000, u16::MAX]), deep(Grayscale, 0..4000)]
    {
        assert_eq!(fixture.codes(), [""; 0]);
    }
}
