//! Builds a Coilbox `map.json` in code, and prints it.
//!
//! `cargo run -p mapwright-manifest --example build_manifest`

use std::error::Error;
use std::io::{Write, stdout};

use mapwright_manifest::Color;
use mapwright_manifest::coilbox::{Battle, Faction, LocationBuilder, Manifest, WarpathKind};

fn main() -> Result<(), Box<dyn Error>> {
    let province = |name, rgb| LocationBuilder::province(name, Color::from_u32(rgb));
    let mut map = Manifest::builder("fens", "The Fens", "QW", [400.0, 200.0])
        .faction(Faction::new("red", "The Reds", "#cc4433".parse()?))
        .faction(Faction::new("blue", "The Blues", "#3344cc".parse()?))
        .location(province("Alder Fen", 0x3a7bd5).capital_of("red"))
        .location(province("Birch Isle", 0xd5a03a).capital_of("blue").difficulty(5))
        .location(province("Carr", 0x5ad53a).owner("blue").battle(Battle::new("Dry Gulch 1.2")))
        .crossing("carr", "birch-isle")
        .warpath("alder-fen", "birch-isle");
    for (id, name, y) in [("mill", "Old Mill", 40.0), ("weir", "The Weir", 160.0)] {
        let stop = LocationBuilder::point(name, [200.0, y]).id(id).kind(WarpathKind::Shop);
        map = map.location(stop).road("alder-fen", id).road(id, "carr");
    }
    Ok(stdout().write_all(map.build()?.to_json().as_bytes())?)
}
