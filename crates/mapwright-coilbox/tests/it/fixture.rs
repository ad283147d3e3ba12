//! A small valid map, and ways to break it.

use mapwright_coilbox::{Limits, Map, Reading, read};
use mapwright_diagnostic::Finding;
use mapwright_source::Memory;
use serde_json::{Value, json};

/// Four provinces in a square, sea to their right. Each letter is a block of 6 by 6 pixels.
pub(crate) const SQUARE: &str = "ab. cd.";
pub(crate) const SCENARIO: &str = r#"{"id":"s","name":"S","setup":{"gameName":"QW 1","mapName":"Gulch"}}"#;

#[derive(Clone)]
pub(crate) struct Fixture {
    pub(crate) manifest: Value,
    pub(crate) files: Memory,
}

impl Fixture {
    pub(crate) fn new() -> Self {
        let manifest = json!({
            "formatVersion": 1, "id": "square", "title": "Square", "game": { "shortname": "QW" },
            "size": { "width": 180, "height": 120 },
            "files": { "picture": "picture.png", "provinces": "provinces.png" },
            "factions": [{ "id": "red", "name": "Red", "color": "#ff0000" }],
            "provinces": [
                { "name": "A", "color": "#c80000", "owner": "red", "capital": true },
                { "name": "B", "color": "#00c800" },
                { "name": "C", "color": "#c8c800" },
                { "name": "D", "color": "#640000" },
            ],
            "warpath": { "start": "a", "goal": "d" },
        });
        Self { manifest, files: Memory::new() }.paint(SQUARE, &[])
    }

    /// Draws both images from rows of blocks, and then sets single pixels.
    pub(crate) fn paint(self, blocks: &str, pixels: &[(usize, usize, char)]) -> Self {
        let widen = |row: &str| row.chars().flat_map(|letter| [letter; 6]).collect::<Vec<_>>();
        let mut rows: Vec<_> = blocks.split(' ').flat_map(|row| vec![widen(row); 6]).collect();
        pixels.iter().for_each(|&(x, y, letter)| rows[y][x] = letter);
        let samples: Vec<u8> = rows.concat().into_iter().flat_map(rgba).collect();
        let image = png(rows[0].len() as u32, png::ColorType::Rgba, &samples, |_| {});
        self.file("picture.png", image.clone()).file("provinces.png", image)
    }

    /// Sets the value at a `/`-separated path.
    pub(crate) fn set(mut self, path: &str, value: impl Into<Value>) -> Self {
        *path.split('/').fold(&mut self.manifest, |at, step| match step.parse::<usize>() {
            Ok(index) => &mut at[index],
            Err(_) => &mut at[step],
        }) = value.into();
        self
    }

    pub(crate) fn file(self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { files: self.files.with(name, bytes), ..self }
    }

    pub(crate) fn model(self, name: &str, gltf: &str) -> Self {
        self.set("models", json!([{ "model": { "file": name }, "pos": [1, 1] }])).file(name, gltf)
    }

    pub(crate) fn source(&self) -> Memory {
        self.files.clone().with("map.json", self.manifest.to_string())
    }

    pub(crate) fn read(&self) -> Reading {
        read(&self.source(), &Limits::default()).unwrap()
    }

    pub(crate) fn map(&self) -> Map {
        let reading = self.read();
        reading.map.unwrap_or_else(|| panic!("{:?}", reading.report))
    }

    /// The resolved map as `inspect` shows it.
    pub(crate) fn details(&self) -> Value {
        serde_json::to_value(self.map()).unwrap()
    }

    pub(crate) fn errors(&self) -> Vec<&'static str> {
        self.read().report.errors().map(|finding| finding.code).collect()
    }

    pub(crate) fn codes(&self) -> Vec<&'static str> {
        self.read().report.findings.iter().map(|finding| finding.code).collect()
    }

    pub(crate) fn first(&self) -> Finding {
        self.read().report.findings.remove(0)
    }
}

fn rgba(letter: char) -> [u8; 4] {
    match letter {
        'a' => [200, 0, 0, 255],
        'b' => [0, 200, 0, 255],
        'c' => [200, 200, 0, 255],
        'd' => [100, 0, 0, 255],
        'D' => [101, 0, 0, 255],
        'e' => [120, 0, 15, 255],
        'h' => [200, 0, 0, 128],
        'f' => [200, 0, 0, 127],
        'x' => [0, 0, 255, 255],
        'y' => [0, 0, 254, 255],
        _ => [0; 4],
    }
}

pub(crate) fn png(
    width: u32,
    color: png::ColorType,
    samples: &[u8],
    more: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, (samples.len() / color.samples()) as u32 / width);
    encoder.set_color(color);
    more(&mut encoder);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

pub(crate) fn grey(width: u32, height: u32) -> Vec<u8> {
    png(width, png::ColorType::Grayscale, &vec![0; (width * height) as usize], |_| {})
}

pub(crate) fn text<'a>(finding: &'a Finding, key: &str) -> Option<&'a str> {
    finding.get(key)?.as_str()
}
