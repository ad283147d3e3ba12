//! A valid Coilbox map, and ways to change it.

use crate::input::Input;
use crate::picture::Picture;

const MANIFEST: &str = r##"{
  "formatVersion": 1,
  "id": "isle",
  "title": "The Isle",
  "game": { "shortname": "QW" },
  "size": { "width": 180, "height": 120 },
  "files": { "picture": "picture.png", "provinces": "provinces.png" },
  "factions": [{ "id": "ember", "name": "Ember", "color": "#ff0000" }],
  "provinces": [
    { "name": "Alder", "color": "#c80000", "owner": "ember", "capital": true },
    { "name": "Birch", "color": "#00c800" },
    { "name": "Cedar", "color": "#c8c800" },
    { "name": "Dale", "color": "#640000" }
  ],
  "warpath": { "start": "alder", "goal": "dale" }
}
"##;
/// The Warpath's ends in the manifest.
pub(super) const ENDS: &str = r#""start": "alder", "goal": "dale" "#;

pub(super) fn isle() -> Input {
    painted(square())
}

/// The four provinces, with sea to their right. Each is 6 pixels or 60 map units wide.
pub(super) fn square() -> Picture {
    Picture::new("AB. CD.", 6)
}

pub(super) fn painted(paint: Picture) -> Input {
    Input::new("isle")
        .file("map.json", MANIFEST)
        .file("picture.png", paint.png())
        .file("provinces.png", paint.png())
}

pub(super) fn edited(from: &str, to: &str) -> Input {
    isle().edit("map.json", from, to)
}

/// With a further line at the top level.
pub(super) fn with(line: &str) -> Input {
    edited("\n  \"warpath\"", &format!("\n  {line},\n  \"warpath\""))
}

/// With further keys after a value.
pub(super) fn after(value: &str, keys: &str) -> Input {
    edited(&format!("\"{value}\""), &format!("\"{value}\", {keys}"))
}

/// With further keys in the province Birch.
pub(super) fn birch(keys: &str) -> Input {
    after("#00c800", keys)
}

pub(super) fn with_model(key: &str, name: &str) -> Input {
    with(&format!(r#""models": [{{ "model": {{ "{key}": "{name}" }}, "pos": [30, 30] }}]"#))
}
