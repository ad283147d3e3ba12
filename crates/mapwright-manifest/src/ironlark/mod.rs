//! Ironlark's `map.toml`, `mod.toml` and `server.toml`.
//!
//! ```
//! use mapwright_manifest::ironlark::{MapManifest, SpawnPoint};
//!
//! let mut map = MapManifest::new("quay.glb");
//! map.spawn_points.push(SpawnPoint { position: [0.0, 2.0, 6.0], yaw: 90.0 });
//! let saved = map.to_toml();
//! assert_eq!(MapManifest::parse("map.toml", saved.as_bytes()).value, Some(map));
//!
//! let older = saved.replace("spawn_points", "spawns");
//! let refused = MapManifest::parse("map.toml", older.as_bytes());
//! assert_eq!(refused.findings[0].place.to_string(), "map.toml:3:1");
//! assert_eq!(refused.findings[0].help, "rename it to `spawn_points`; the entries stay as they are");
//! ```
//!
//! # Fixes and data
//!
//! A finding carries its [`Fix`](mapwright_diagnostic::Fix) as byte edits, and an [`Editor`] makes others.
//!
//! A finding about one key has its path as the data `key`, such as `map.spawn_points[1].yaw`. Where the
//! fix is certain, the data `fix` names its kind:
//!
//! | `fix` | What to do |
//! |---|---|
//! | `remove` | Delete the key. |
//! | `move` | Give the key's value to the path in the data `to`, which is free. Its table may not exist yet. |
//! | `move-version` | Delete the key. If `mod.toml` has no version, give it the data `version`. As that takes both files, only `mapwright-ironlark` gives it as certain. |
//! | `add-yaw` | Write `yaw = 0.0` in each spawn point that has none. |

pub mod codes;
mod declares;
mod declares_reader;
mod document;
mod edit;
mod id;
mod map;
mod map_reader;
mod mod_manifest;
mod mod_reader;
mod path;
mod reader;
mod repair;
mod server;
mod stray;
mod syntax;
mod version;
mod write;

pub use declares::{Archetype, Declares, Half, Hook, InputHook, Look, Replication, Shape};
pub use document::{Draft, decode};
pub use edit::Editor;
pub use id::{ModId, ParseError};
pub use map::{Environment, MapManifest, SpawnPoint};
pub use mod_manifest::ModManifest;
pub use path::file_in_mod;
pub use server::ServerConfig;
pub use version::{Requirement, Version};

/// The JSON Schema of `map.toml`, for completion in editors.
pub const MAP_SCHEMA: &str = include_str!("map.schema.json");
/// The JSON Schema of `mod.toml`, for completion in editors.
pub const MOD_SCHEMA: &str = include_str!("mod.schema.json");
