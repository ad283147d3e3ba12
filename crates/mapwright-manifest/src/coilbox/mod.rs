//! Coilbox's JSON files: `map.json`, scenarios, `index.json` and `profile.json`.

pub mod codes;
mod limits;
mod location;
mod manifest;
mod names;
mod pending;
mod value;

pub use limits::{Error, Limits};
pub use location::{Battle, Location, LocationIndex, MapDownload, Point, Site, WarpathKind};
pub use manifest::{
    Faction, FactionIndex, Files, Game, Manifest, Model, ModelSource, NEUTRAL, Size, Surround, WarpathEnds,
};
pub use names::{default_id, opens_like_url, same_game_family, trim};
pub use pending::*;
pub use value::Json;
