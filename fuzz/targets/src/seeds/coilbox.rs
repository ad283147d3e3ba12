use image::ImageFormat;
use mapwright::coilbox::challenge::{Challenge, Conquest, Warpath};
use mapwright::source::Memory;
use serde_json::json;

use super::images::{halves, tagged};
use super::sample;
use crate::bundle;

const SCENARIO: &str = "scenarios/the-landing.json";

pub(crate) fn manifests() -> Vec<Vec<u8>> {
    vec![
        sample("coilbox/map.json"),
        br#"{"onlyOwnMaps": true}"#.into(),
        b"province;red;green;blue;name\r\n# coast\r\n1;255;0;0;\"West; upper\"\r\n2;0;0;255;East\r\n".into(),
        b"#ff0000\n#0000ff\n".into(),
    ]
}

pub(crate) fn scenarios() -> Vec<Vec<u8>> {
    vec![sample(&format!("coilbox/{SCENARIO}"))]
}

pub(crate) fn modinfos() -> Vec<Vec<u8>> {
    vec![
        b"return { name = 'Tides', shortname = \"TIDES\", version = [[v1.2]], modtype = 1 }".into(),
        b"--[==[ a game ]==]\nlocal v = '1.' .. 0x10\nlocal info = { ['name'] = 'T\\105des\\n', \
          shortName = 'T', version = v; depend = { 'Base', }, onlyLocal = true }\ninfo.modtype = -1e0\nreturn info"
            .into(),
    ]
}

pub(crate) fn challenges() -> Vec<Vec<u8>> {
    let map = mapwright::coilbox::read(&full_map(), &Default::default()).unwrap().map.unwrap();
    let challenges =
        [Challenge::conquest(&map, Conquest::default()), Challenge::warpath(&map, Warpath::new(7)).unwrap()];
    let forms = challenges.iter().flat_map(|one| [one.to_json(), one.to_code(), one.to_link().unwrap()]);
    forms.map(String::into_bytes).collect()
}

pub(crate) fn maps() -> Vec<Vec<u8>> {
    let small = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp]
        .map(small_map);
    let tagged = tagged().map(|image| small_map(ImageFormat::Png).with("p.png", image));
    small.iter().chain(&tagged).chain([&full_map()]).map(bundle::join).collect()
}

/// The sample, with its smallest image in the place of each.
fn full_map() -> Memory {
    let kept = ["map.json", "models/lighthouse.gltf", "models/lighthouse.bin", SCENARIO];
    let images = ["provinces.png", "picture.png", "heightmap.png"];
    let kept = kept.map(|name| (name, sample(&format!("coilbox/{name}"))));
    kept.into_iter().chain(images.map(|name| (name, sample("coilbox/provinces.png")))).collect()
}

pub(super) fn small_map(picture: ImageFormat) -> Memory {
    let picture_name = format!("picture.{}", picture.extensions_str()[0]);
    let manifest = json!({
        "formatVersion": 1, "id": "halves", "title": "Halves", "game": {"shortname": "TIDES"},
        "size": {"width": 160, "height": 80}, "heightScale": 9,
        "files": {"picture": picture_name, "provinces": "p.png", "heightmap": "p.png"},
        "factions": [{"id": "a", "name": "A", "color": "#ff0000"}, {"id": "b", "name": "B", "color": "#0000ff"}],
        "provinces": [
            {"name": "West", "color": "#ff0000", "owner": "a", "capital": true},
            {"name": "East", "color": "#0000ff", "owner": "b", "capital": true},
        ],
    });
    Memory::new()
        .with("map.json", manifest.to_string())
        .with("p.png", halves(ImageFormat::Png))
        .with(picture_name, halves(picture))
}
