#![doc = include_str!("../README.md")]

mod advice;
mod budget;
mod cache;
pub mod codes;
mod error;
mod files;
mod ground;
mod layout;
mod level;
mod limits;
mod liquid;
mod map;
mod mod_check;
mod options;
mod probe;
mod read;
pub mod rules;
mod sound;
mod spawn;
mod version;
mod workshop;

pub use advice::Aim;
pub use budget::Budget;
pub use cache::Cache;
pub use error::Error;
pub use ground::{Walk, walk_meshes};
pub use limits::Limits;
pub use liquid::is_liquid;
pub use map::{Collider, Map, is_collider};
pub use mapwright_core::LimitError;
pub use mapwright_diagnostic as diagnostic;
pub use mapwright_fingerprint::{Digest, Limits as DigestLimits};
pub use mapwright_gltf::{self as gltf, Bounds, Detail, Node, Scene};
pub use mapwright_manifest::ironlark::{Environment, ModId, ParseError, Requirement, ServerConfig, Version};
pub use mapwright_source as source;
pub use mapwright_walk::{self as walk, Body};
pub use options::Options;
pub use read::{Reading, open, open_with, read, read_cached, read_geometry, read_next, read_with};
pub use spawn::{CheckedSpawn, Spawn, SpawnFault, Spawns};
pub use workshop::{
    AnnouncedMod, Announcement, DecidedBy, Install, InstallOptions, InstalledMap, InstalledMod, Mismatch,
    Refused, Session, Unchecked, Verdict, Workshop,
};
