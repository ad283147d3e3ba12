//! An Ironlark mod's manifests, its files and its place.

use super::Case;
use super::quay::quay;
use crate::input::Input;

pub(super) const CASES: &[Case] = &[
    ("manifest-toml", || edited(r#""quay.glb""#, "quay.glb")),
    ("manifest-toml", || in_map(r#"gltf = "pier.glb""#)),
    ("manifest-unknown-key", || edited("spawn_points", "spawns")),
    ("manifest-unknown-key", || edited("gltf", "glft")),
    ("manifest-unknown-key", || in_map("shadows = false")),
    ("manifest-unknown-key", || in_map(r#"id = "acme:quay""#)),
    ("manifest-unknown-key", || in_map(r#"version = "1.0.0""#)),
    ("manifest-unknown-key", || in_map(r#"version = "1.2.0""#).without("mod.toml")),
    ("manifest-unknown-key", || edited("spawn_points", "\n[environment]\nspawn_points")),
    ("manifest-field", || quay().edit("mod.toml", "1.0.0", "1.0")),
    ("manifest-field", || in_map("\n[environment]\nshadows = \"true\"")),
    ("mod-key-ignored", || in_mod(r#"name = "quay""#)),
    ("yaw-omitted", || edited(", yaw = 90.0", "")),
    ("yaw-in-radians", || edited("90.0", "1.5708")),
    ("sun-direction", || in_map("\n[environment]\nsun_direction = [0.8, 0.4, 0.0]")),
    ("sun-illuminance", || in_map("\n[environment]\nsun_illuminance = -10000.0")),
    ("gltf-subfolder", || edited("quay.glb", "export/quay.glb").rename("quay.glb", "export/quay.glb")),
    ("file-missing", || edited("quay.glb", "qauy.glb")),
    ("file-missing", || in_mod("\n[declares]\nsounds = [\"guls\"]").file("gulls.wav", wav(48_000))),
    ("file-missing", || quay().without("mod.toml")),
    ("file-case", || edited("quay.glb", "Quay.glb")),
    ("file-case", || quay().rename("mod.toml", "Mod.toml")),
    ("mod-id", || quay().at("workshop/acme/de_dust")),
    ("outside-workshop", || quay().at("workshop/quay")),
    ("older-layout", || quay().at("workshop/acme/harbour/maps/quay")),
    ("sound-limit", || in_mod("\n[declares]\nsounds = [\"gulls\"]").file("gulls.wav", wav(96_000))),
    ("mod-code-missing", || in_mod("\n[declares.server]")),
    ("pack-with-map", || in_mod(r#"kind = "pack""#)),
];

fn edited(from: &str, to: &str) -> Input {
    quay().edit("map.toml", from, to)
}

fn in_map(lines: &str) -> Input {
    quay().append("map.toml", &format!("{lines}\n"))
}

fn in_mod(lines: &str) -> Input {
    quay().append("mod.toml", &format!("{lines}\n"))
}

/// A moment of silence, in one channel of 8 bits.
fn wav(hertz: u32) -> Vec<u8> {
    let format = [[1, 0, 1, 0], hertz.to_le_bytes(), hertz.to_le_bytes(), [1, 0, 8, 0]].concat();
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &[128; 100])].concat())
}
