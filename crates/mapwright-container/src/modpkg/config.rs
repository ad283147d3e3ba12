//! A package's metadata as the description of a project.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Error, ModName};

pub(super) const MAX_BYTES: u64 = 1 << 20;
const MAX_DEPTH: usize = 64;

pub(super) fn parse(bytes: &[u8], offset: u64) -> Result<Map<String, Value>, Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_DEPTH);
    Map::deserialize(&mut reader).map_err(|_| Error::Invalid {
        offset,
        reading: "the package's metadata",
        problem: "it is not a valid MessagePack map".to_owned(),
    })
}

/// The table's `layers` count, and the metadata only adds to them.
pub(super) fn to_json(metadata: Map<String, Value>, layers: &[(String, i32)]) -> Vec<u8> {
    let metadata = Value::Object(metadata);
    let list = |key: &str| metadata[key].as_array().into_iter().flatten();
    let mut config = pick(&metadata, &["tags", "champions", "maps", "distributor"]);
    for key in ["name", "display_name", "version", "description"] {
        config[key] = metadata[key].as_str().unwrap_or_default().into();
    }
    let author =
        |author: &Value| if author["role"].is_string() { author.clone() } else { author["name"].clone() };
    config["authors"] = list("authors").map(author).collect();
    let license = &metadata["license"];
    match license["type"].as_str() {
        Some("spdx") => config["license"] = license["spdx_id"].clone(),
        Some("custom") => config["license"] = pick(license, &["name", "url"]),
        _ => {}
    }
    let table = |table: &Value| {
        let mut own = pick(table, &["category", "algorithm", "bits"]);
        own["path"] = table["path"].as_str().map(|path| path.trim_start_matches("_meta_/")).into();
        own
    };
    config["hashtables"] = list("hashtables").map(table).collect();
    let more: HashMap<_, _> =
        list("layers").filter_map(|layer| Some((layer["name"].as_str()?, layer))).collect();
    let layer = |(name, priority): &(String, i32)| {
        let more = more.get(name.as_str()).copied().unwrap_or(&Value::Null);
        let mut layer = pick(more, &["display_name", "description", "string_overrides"]);
        layer["name"] = name.as_str().into();
        layer["priority"] = if name == ModName::BASE { 0 } else { *priority }.into();
        if !more["game_data"].is_null() {
            layer["GameData"] = more["game_data"].clone();
        }
        layer
    };
    let mut seen = HashSet::new();
    config["layers"] =
        layers.iter().filter(|(name, _)| !name.is_empty() && seen.insert(name)).map(layer).collect();
    config.sort_all_objects();
    config.to_string().into_bytes()
}

/// An object with those of the keys that have a value.
fn pick(from: &Value, keys: &[&str]) -> Value {
    let mut picked = json!({});
    for &key in keys.iter().filter(|&&key| !from[key].is_null() && from[key] != "") {
        picked[key] = from[key].clone();
    }
    picked
}
