//! A Coilbox map's other files, its paint and its links.

use super::Case;
use super::isle::{ENDS, after, birch, edited, isle, painted, square, with, with_model};
use crate::input::Input;
use crate::picture::Picture;

const TOWER: &str =
    r#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "Tower.bin", "byteLength": 1 }] }"#;

pub(super) const CASES: &[Case] = &[
    ("file-missing", || edited("picture.png", "./Picture.png")),
    ("file-missing", || edited("picture.png", "pictrue.png")),
    ("file-missing", || isle().without("provinces.png")),
    ("file-missing", || with_model("file", "tower.gltf").file("tower.gltf", TOWER).file("tower.bin", [0])),
    ("image-unreadable", || isle().file("picture.png", "8BPS, as Photoshop starts a file")),
    ("image-unreadable", || isle().file("picture.png", &square().png()[..60])),
    ("size-mismatch", || isle().file("picture.png", Picture::new("--- ---", 12).png())),
    ("size-mismatch", || isle().file("picture.png", turned_picture())),
    ("color-not-listed", || painted(Picture::new("ABX CD.", 6))),
    ("color-not-listed", || painted(Picture::new("AB. CDd", 6))),
    ("province-not-painted", || painted(Picture::new("AB. Cd.", 6))),
    ("province-not-painted", || painted(Picture::new("A.. CD.", 6))),
    ("specks-never-settle", || painted(square().with(4, 10, "AAAA BBBB"))),
    ("blocked-border-not-touching", || with(r#""blockedBorders": [["alder", "dale"]]"#)),
    ("blocked-border-not-touching", || with(r#""blockedBorders": [["birch", "dale"], ["dale", "birch"]]"#)),
    ("unreachable", || with(r#""locations": [{ "name": "Gull Rock", "pos": [150, 30] }]"#)),
    ("warpath-route", || with(r#""blockedBorders": [["birch", "dale"], ["cedar", "dale"]]"#)),
    ("surround-unusable", lopsided_surround),
    ("anchor-outside-province", || birch(r#""anchor": [9, 3]"#)),
    ("speck-absorbed", || painted(square().with(2, 2, "DD DD"))),
    ("strip-absorbed", || painted(square().with(5, 0, "XX XX XX XX"))),
    ("narrow-border", || painted(square().with(6, 5, "A")).edit("map.json", ENDS, "")),
    ("warpath-no-choice", || with(r#""blockedBorders": [["alder", "birch"]]"#)),
    ("kind-never-played", || birch(r#""warpath": { "kind": "shop" }"#).edit("map.json", ENDS, "")),
    ("heightmap-not-grey", || {
        after("provinces.png", r#""heightmap": "height.png""#).file("height.png", square().png())
    }),
    ("heightmap-flat", flat_heightmap),
    ("city-at-sea", || {
        with(r#""locations": [{ "name": "Atlantis", "pos": [175, 30] }], "roads": [["atlantis", "birch"]]"#)
    }),
    ("faction-color-repeated", || {
        birch(r#""owner": "ash", "capital": true"#).edit(
            "map.json",
            r##""#ff0000" }"##,
            "\"#ff0000\" },\n    { \"id\": \"ash\", \"name\": \"Ash\", \"color\": \"#ff0000\" }",
        )
    }),
    ("color-profile", || linear(isle())),
    ("color-profile", || {
        linear(edited("#c80000", "#e50000").edit("map.json", "#00c800", "#00e500"))
            .edit("map.json", "#c8c800", "#e5e500")
            .edit("map.json", "#640000", "#a80000")
    }),
    ("nested-map", || isle().and(isle().at("isle/backup"))),
];

fn lopsided_surround() -> Input {
    let keys = r#""heightmap": "height.png",
    "surround": { "picture": "wide.png", "heightmap": "wide.png" }"#;
    after("provinces.png", keys)
        .file("height.png", Picture::new("--- ---", 6).png())
        .file("wide.png", Picture::new("----- ----- -----", 6).png())
}

/// With a gamma of 1 in the province image.
fn linear(map: Input) -> Input {
    map.file("provinces.png", square().png_with(|png| png.set_source_gamma(png::ScaledFloat::new(1.0))))
}

fn turned_picture() -> Vec<u8> {
    let mut info = png::Info::with_size(18, 12);
    info.exif_metadata = Some(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into());
    grey(info, &[0; 18 * 12])
}

fn flat_heightmap() -> Input {
    let mut info = png::Info::with_size(3, 1);
    info.bit_depth = png::BitDepth::Sixteen;
    after("provinces.png", r#""heightmap": "height.png""#)
        .file("height.png", grey(info, &[0, 2, 0, 90, 0, 240]))
}

fn grey(info: png::Info<'_>, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::with_info(&mut bytes, info)
        .unwrap()
        .write_header()
        .unwrap()
        .write_image_data(samples)
        .unwrap();
    bytes
}
