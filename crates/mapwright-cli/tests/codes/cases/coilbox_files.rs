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
    ("size-mismatch", || isle().file("picture.png", Picture::new("--- ---", 12).png())),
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
    ("color-profile", || {
        isle()
            .file("provinces.png", square().png_with(|png| png.set_source_gamma(png::ScaledFloat::new(1.0))))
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
