#![allow(unused_variables, missing_docs, clippy::todo)]
use super::*;
use mapwright_diagnostic::{Checked, Finding, Place};

/// A `map.json` that was read: what it says, and where it says it.
#[derive(Clone, Debug)]
pub struct Document {
    manifest: Manifest,
}

/// The part of a `map.json` from which [`Document::place`] starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    Root,
    Faction(FactionIndex),
    Location(LocationIndex),
    Crossing(usize),
    BlockedBorder(usize),
    Road(usize),
    Model(usize),
}

impl Document {
    /// No value: the game stops at the manifest. With a value, any errors are those across the manifest.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        todo!()
    }
    /// The map's id, if the file is a JSON object with a valid one, whatever else is wrong.
    pub fn peek_id(bytes: &[u8], limits: &Limits) -> Option<String> {
        todo!()
    }
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }
    pub fn into_manifest(self) -> Manifest {
        self.manifest
    }
    /// The value at dotted `keys` below `entry` (`""` is the entry), or the nearest thing around it.
    pub fn place(&self, entry: Entry, keys: &str) -> Place {
        todo!()
    }
    /// Whether the file has that key, whatever its value.
    pub fn has(&self, entry: Entry, keys: &str) -> bool {
        todo!()
    }
}

impl Manifest {
    pub fn to_json(&self) -> String {
        todo!()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ScenarioForm {
    Bare,
    Export,
    ShareCode,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {}
impl Scenario {
    /// No value: exactly one `scenario-invalid`. With a value, only warnings.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        todo!()
    }
    pub fn check_game(&self, game: &Game) -> Option<Finding> {
        todo!()
    }
    /// The rebuilt document as the fingerprint covers it.
    pub fn content(&self) -> &Json {
        todo!()
    }
    pub fn form(&self) -> ScenarioForm {
        todo!()
    }
    pub fn name(&self) -> &str {
        todo!()
    }
    pub fn game_name(&self) -> &str {
        todo!()
    }
    pub fn map_name(&self) -> &str {
        todo!()
    }
    pub fn depends_on_difficulty(&self) -> bool {
        todo!()
    }
    pub fn clips(&self) -> Vec<&str> {
        todo!()
    }
}

/// `index.json` or `profile.json`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    pub only_own_maps: bool,
}
impl Settings {
    /// Always has a value; findings are warnings.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        todo!()
    }
    pub fn to_json(&self) -> String {
        todo!()
    }
}
