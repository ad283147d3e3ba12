//! `META/info.json`, and how it translates to a project's description and back.

use std::collections::BTreeMap;

use mapwright_container::ModName;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::config::{Author, Config, ConfigLayer, Distributor, HashList, License, Strings};
use super::{Extra, slug};

/// The keys that [`Info`] and [`InfoLayer`] write by themselves.
const OWN_KEYS: [&str; 14] = [
    "Name",
    "Author",
    "Version",
    "Description",
    "License",
    "Tags",
    "Champions",
    "Maps",
    "Layers",
    "Hashtables",
    "Distributor",
    "DisplayName",
    "Priority",
    "StringOverrides",
];

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "PascalCase", expecting = "an object with the mod's keys")]
pub(super) struct Info {
    name: String,
    author: String,
    /// Old mods give a number, and mod managers take anything.
    #[serde(default)]
    version: Value,
    description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    license: Option<InfoLicense>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    champions: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    maps: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    layers: BTreeMap<String, InfoLayer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hashtables: Vec<InfoHashList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distributor: Option<InfoDistributor>,
    #[serde(flatten)]
    extra: Extra,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "PascalCase", expecting = "a layer, with a \"Name\" and a \"Priority\"")]
struct InfoLayer {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    display_name: Option<String>,
    priority: i32,
    #[serde(default, skip_serializing_if = "Strings::is_empty")]
    string_overrides: Strings,
    #[serde(flatten)]
    extra: Extra,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields, rename_all_fields = "PascalCase")]
#[serde(expecting = "a license is a string, or an object with only a \"Name\" and a \"Url\"")]
enum InfoLicense {
    Id(String),
    Custom {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        url: Option<String>,
    },
}

#[derive(Deserialize, Serialize)]
#[serde(
    rename_all = "PascalCase",
    expecting = "an object with a \"Path\", a \"Category\", an \"Algorithm\" and \"Bits\""
)]
struct InfoHashList {
    path: String,
    category: String,
    algorithm: String,
    bits: u8,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "PascalCase", expecting = "an object that names the site")]
struct InfoDistributor {
    site_id: String,
    site_name: String,
    site_url: String,
    mod_id: String,
}

/// Other tools add keys to `info.json`, such as `Home`. A project keeps them as they are spelled, for the way back.
pub(super) fn is_carried(key: &str) -> bool {
    key.starts_with(|first: char| first.is_ascii_uppercase()) && !OWN_KEYS.contains(&key)
}

fn carried(mut extra: Extra) -> Extra {
    extra.retain(|key, _| is_carried(key) && key != "Generator");
    extra
}

impl From<Info> for Config {
    fn from(info: Info) -> Self {
        let layer = |(key, layer): (String, InfoLayer)| {
            let InfoLayer { name, display_name, priority, string_overrides, extra } = layer;
            let name = if name.is_empty() { key } else { name };
            // Mod managers reset the base, whatever it declares.
            let is_base = name.eq_ignore_ascii_case(ModName::BASE);
            let (name, priority) = if is_base { (ModName::BASE.to_owned(), 0) } else { (name, priority) };
            ConfigLayer {
                name,
                display_name,
                priority,
                description: None,
                string_overrides,
                extra: carried(extra),
            }
        };
        let list = |InfoHashList { path, category, algorithm, bits }| {
            let in_meta = path.split_once('/').filter(|(folder, _)| folder.eq_ignore_ascii_case("META"));
            HashList { path: in_meta.map_or(&*path, |(_, rest)| rest).to_owned(), category, algorithm, bits }
        };
        Self {
            name: slug(&info.name),
            display_name: info.name,
            version: match info.version {
                Value::String(text) => text,
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            },
            description: info.description,
            authors: vec![Author::Name(info.author)],
            license: info.license.map(|license| match license {
                InfoLicense::Id(id) => License::Id(id),
                InfoLicense::Custom { name, url } => License::Custom { name, url },
            }),
            tags: info.tags,
            champions: info.champions,
            maps: info.maps,
            layers: info.layers.into_iter().map(layer).collect(),
            thumbnail: None,
            hashtables: info.hashtables.into_iter().map(list).collect(),
            distributor: info.distributor.map(|InfoDistributor { site_id, site_name, site_url, mod_id }| {
                Distributor { site_id, site_name, site_url, mod_id }
            }),
            extra: carried(info.extra),
        }
    }
}

impl From<Config> for Info {
    fn from(config: Config) -> Self {
        let layer = |ConfigLayer { name, display_name, priority, string_overrides, extra, .. }| {
            let layer = InfoLayer { name, display_name, priority, string_overrides, extra: carried(extra) };
            let is_plain =
                layer.string_overrides.is_empty() && layer.extra.is_empty() && layer.display_name.is_none();
            (!is_plain || layer.name != ModName::BASE).then(|| (layer.name.clone(), layer))
        };
        let list = |HashList { path, category, algorithm, bits }| InfoHashList {
            path: format!("META/{}", path.replace('\\', "/").trim_start_matches("./")),
            category,
            algorithm,
            bits,
        };
        let authors: Vec<_> = config.authors.iter().map(Author::name).collect();
        Self {
            name: config.display_name,
            author: if authors.is_empty() { "Unknown".to_owned() } else { authors.join(", ") },
            version: config.version.into(),
            description: config.description,
            license: config.license.map(|license| match license {
                License::Id(id) => InfoLicense::Id(id),
                License::Custom { name, url } => InfoLicense::Custom { name, url },
            }),
            tags: config.tags,
            champions: config.champions,
            maps: config.maps,
            layers: config.layers.into_iter().filter_map(layer).collect(),
            hashtables: config.hashtables.into_iter().map(list).collect(),
            distributor: config.distributor.map(|Distributor { site_id, site_name, site_url, mod_id }| {
                InfoDistributor { site_id, site_name, site_url, mod_id }
            }),
            extra: carried(config.extra),
        }
    }
}
