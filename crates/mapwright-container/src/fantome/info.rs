use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Error;

/// What a mod says about itself. Mod managers require its name, author and description.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all(deserialize = "PascalCase"))]
#[non_exhaustive]
pub struct Info {
    /// Its title.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// Its version, in any form.
    #[serde(default, deserialize_with = "any_version")]
    pub version: String,
    /// What it does.
    pub description: String,
    /// Words to find it by.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The champions that it changes.
    #[serde(default)]
    pub champions: Vec<String>,
    /// The maps that it changes.
    #[serde(default)]
    pub maps: Vec<String>,
}

/// Old mods give a number.
fn any_version<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    let value = Value::deserialize(json)?;
    Ok(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

impl Info {
    pub(super) fn parse(file: &[u8]) -> Result<Self, Error> {
        let invalid = |offset: usize, problem| Error::Invalid {
            offset: offset as u64,
            reading: "META/info.json",
            problem,
        };
        if mapwright_core::is_utf16(file) {
            return Err(invalid(0, "it is saved as UTF-16, and must be UTF-8".to_owned()));
        }
        let json = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        serde_json::from_slice(json).map_err(|error| {
            let lines = json.split_inclusive(|byte| *byte == b'\n').take(error.line().saturating_sub(1));
            let line_start = file.len() - json.len() + lines.map(<[u8]>::len).sum::<usize>();
            invalid(line_start + error.column().saturating_sub(1), error.to_string())
        })
    }
}
