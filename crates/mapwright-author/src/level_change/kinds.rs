//! The changes as values.

use std::fmt;

use mapwright_diagnostic::list;
use serde::{Deserialize, Serialize};

use super::numbers::{DEGREES, METRES, rounded};

/// One change to `map.toml`. In JSON, `"op"` names the kind: `{ "op": "turnSpawn", "index": 0, "yaw": 45 }`.
///
/// Lengths are in metres with y up, and a yaw is in degrees. An `index` counts the spawn points from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Change {
    /// Adds a last spawn point, on the ground that [`Reading::land`](mapwright_ironlark::Reading::land) finds.
    AddSpawn {
        /// The x and z that are pointed at.
        at: [f64; 2],
        /// The height at which the view is cut. Ground above it is passed over.
        below: Option<f64>,
        /// The way it faces.
        yaw: f64,
    },
    /// Moves a spawn point onto such ground. It keeps to its storey where that continues.
    MoveSpawn {
        /// Which one.
        index: usize,
        /// The x and z that are pointed at.
        to: [f64; 2],
        /// The height at which the view is cut. Ground above it is passed over.
        below: Option<f64>,
    },
    /// Turns a spawn point.
    TurnSpawn {
        /// Which one.
        index: usize,
        /// The way it then faces.
        yaw: f64,
    },
    /// Gives a spawn point a position, whatever is there.
    PlaceSpawn {
        /// Which one.
        index: usize,
        /// Its x, y and z.
        position: [f64; 3],
    },
    /// Removes a spawn point, with the comments on its own lines.
    RemoveSpawn {
        /// Which one.
        index: usize,
    },
    /// Changes the light. What is left out stays.
    SetSun {
        /// The way the sunlight travels.
        direction: Option<[f64; 3]>,
        /// How bright the sun is.
        illuminance: Option<f64>,
        /// Whether it casts shadows.
        shadows: Option<bool>,
    },
}

/// What the change did, in the past tense.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |parts: &[f64]| {
            parts.iter().map(|&part| rounded(part, METRES).to_string()).collect::<Vec<_>>().join(", ")
        };
        let in_blender = |&[x, z]: &[f64; 2]| format!("X {}, Y {}", place(&[x]), place(&[-z]));
        match self {
            Self::AddSpawn { at, .. } => write!(f, "added a spawn point near {}", in_blender(at)),
            Self::MoveSpawn { index, to, .. } => {
                write!(f, "moved spawn_points[{index}] near {}", in_blender(to))
            }
            Self::TurnSpawn { index, yaw } => {
                write!(f, "turned spawn_points[{index}] to {}°", rounded(*yaw, DEGREES))
            }
            Self::PlaceSpawn { index, position } => {
                write!(f, "placed spawn_points[{index}] at {}", place(position))
            }
            Self::RemoveSpawn { index } => write!(f, "removed spawn_points[{index}]"),
            Self::SetSun { direction, illuminance, shadows } => {
                let parts = [
                    direction.map(|_| "direction"),
                    illuminance.map(|_| "brightness"),
                    shadows.map(|_| "shadows"),
                ];
                match &parts.into_iter().flatten().collect::<Vec<_>>()[..] {
                    [] => f.write_str("left the sun as it was"),
                    parts => write!(f, "set the sun's {}", list(parts)),
                }
            }
        }
    }
}
