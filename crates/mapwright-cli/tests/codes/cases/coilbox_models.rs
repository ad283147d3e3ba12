//! A Coilbox map's model files.

use super::Case;
use super::isle::with_model;
use crate::input::Input;

const TOWER: &str =
    r#"{ "asset": { "version": "2.0" }, "buffers": [{ "uri": "tower.bin", "byteLength": 96 }] }"#;
const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9000\n";

pub(super) const CASES: &[Case] = &[
    ("model-unreadable", || placing("tower.glb", "")),
    ("model-unreadable", || placing("tower.glb", POINTER)),
    ("model-unreadable", || placing("tower.gltf", TOWER).file("tower.bin", [0; 40])),
    ("model-unreadable", || placing("tower.gltf", &TOWER[..60])),
];

fn placing(name: &str, text: &str) -> Input {
    with_model("file", name).file(name, text)
}
