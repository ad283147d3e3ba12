//! `mod.config.json` and `mod.config.toml`, with the keys and types that LeagueToolkit requires.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Extra;

/// By language, then by key.
pub(super) type Strings = BTreeMap<String, BTreeMap<String, String>>;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "an object with the project's keys")]
pub(super) struct Config {
    pub(super) name: String,
    pub(super) display_name: String,
    pub(super) version: String,
    pub(super) description: String,
    pub(super) authors: Vec<Author>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) license: Option<License>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) tags: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) champions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) maps: Vec<String>,
    #[serde(default)]
    pub(super) layers: Vec<ConfigLayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) thumbnail: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) hashtables: Vec<HashList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) distributor: Option<Distributor>,
    #[serde(flatten)]
    pub(super) extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "a layer, with a \"name\" and a \"priority\"")]
pub(super) struct ConfigLayer {
    pub(super) name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) display_name: Option<String>,
    pub(super) priority: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) description: Option<String>,
    #[serde(default, skip_serializing_if = "Strings::is_empty")]
    pub(super) string_overrides: Strings,
    #[serde(flatten)]
    pub(super) extra: Extra,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "an author is a name, or an object with a \"name\" and a \"role\"")]
pub(super) enum Author {
    Name(String),
    WithRole { name: String, role: String },
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a license is a string, or an object with only a \"name\" and a \"url\"")]
pub(super) enum License {
    Id(String),
    Custom {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        url: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "an object with a \"path\", a \"category\", an \"algorithm\" and \"bits\"")]
pub(super) struct HashList {
    pub(super) path: String,
    pub(super) category: String,
    pub(super) algorithm: String,
    pub(super) bits: u8,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(expecting = "an object that names the site")]
pub(super) struct Distributor {
    pub(super) site_id: String,
    pub(super) site_name: String,
    pub(super) site_url: String,
    pub(super) mod_id: String,
}

impl Author {
    pub(super) fn name(&self) -> &str {
        let (Self::Name(name) | Self::WithRole { name, .. }) = self;
        name
    }
}

impl Config {
    /// Whether serde_json keeps the order of keys depends on the other crates of a build.
    pub(super) fn sort_extra(&mut self) {
        let of_layers = self.layers.iter_mut().flat_map(|layer| layer.extra.values_mut());
        self.extra.values_mut().chain(of_layers).for_each(Value::sort_all_objects);
    }
}
