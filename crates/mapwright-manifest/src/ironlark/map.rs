use mapwright_diagnostic::{Checked, Text};
use serde::Serialize;

use super::document::{accepted, draft};
use super::{Draft, map_reader, write};

/// A `map.toml`, which makes a mod a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MapManifest {
    /// The geometry file, as written. [`file_in_mod`](super::file_in_mod) gives the name to open.
    pub gltf: String,
    /// Where the map suggests that a body appears. There may be none.
    pub spawn_points: Vec<SpawnPoint>,
    /// The light, with defaults filled in.
    pub environment: Environment,
}

/// A place for a body to appear, as `map.toml` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SpawnPoint {
    /// In metres, with y up.
    pub position: [f64; 3],
    /// In degrees. At 0 a body faces -z, and at 90 it faces -x.
    pub yaw: f64,
}

/// The light of a map. The default is the game's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Environment {
    /// The way the sunlight travels, at any length.
    pub sun_direction: [f64; 3],
    /// How bright the sun is.
    pub sun_illuminance: f64,
    /// Whether the sun casts shadows.
    pub shadows: bool,
}

impl Default for Environment {
    fn default() -> Self {
        Self { sun_direction: [-0.8, -0.4, 0.0], sun_illuminance: 10_000.0, shadows: true }
    }
}

impl MapManifest {
    /// The name of the file.
    pub const FILE: &str = "map.toml";

    /// A map of that geometry file, with no spawn points and the default light.
    pub fn new(gltf: impl Into<String>) -> Self {
        Self { gltf: gltf.into(), spawn_points: Vec::new(), environment: Environment::default() }
    }

    /// Reads the file and reports every problem in it. There is a value only if none is an error.
    pub fn parse(file: &str, bytes: &[u8]) -> Checked<Self> {
        accepted(file, bytes, Self::draft)
    }

    /// As [`parse`](Self::parse), but with a value whenever the file names its geometry. Spawn points under
    /// their older name or in the wrong table are kept.
    ///
    /// The draft knows the places of `map.gltf`, `map.spawn_points` and each `map.spawn_points[N]` that it holds.
    pub fn draft<'t>(text: &'t Text<'t>) -> Checked<Draft<'t, Self>> {
        draft(text, map_reader::read)
    }

    /// The file's text, in TOML 1.0, with every key written out.
    pub fn to_toml(&self) -> String {
        write::map(self)
    }
}
