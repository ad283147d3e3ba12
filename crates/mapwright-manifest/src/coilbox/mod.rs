//! Coilbox's JSON files: `map.json`, scenarios, `index.json` and `profile.json`.

mod builder;
mod check;
pub mod codes;
mod document;
mod extra;
pub(crate) mod json;
mod limits;
mod location;
mod manifest;
pub(crate) mod names;
mod scenario;
mod settings;
pub mod share_code;
mod write;

pub use builder::{BuildError, LocationBuilder, ManifestBuilder};
pub use document::{Document, Entry, ListEnd};
pub use extra::Extra;
pub use json::{Json, JsonNode, JsonTree};
pub use limits::{Error, Limits};
pub use location::{Battle, Location, LocationIndex, MapDownload, Point, Site, WarpathKind};
pub use manifest::{
    Faction, FactionIndex, Files, Game, Manifest, Model, ModelSource, NEUTRAL, Size, Surround,
    UnresolvedLink, WarpathEnds,
};
pub use names::{default_id, is_inherited_name, opens_like_url, same_game_family, trim};
pub use scenario::Scenario;
pub use settings::Settings;

/// A JSON Schema (draft 2020-12) of `map.json`, for completion and hints in editors.
///
/// It passes every manifest that Coilbox takes. It cannot tell what depends on several values, such as a
/// repeated id or an unknown owner.
pub const SCHEMA: &str = include_str!("map.schema.json");
