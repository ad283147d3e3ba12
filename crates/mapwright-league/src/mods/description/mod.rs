//! What a mod says about itself, in either of its two spellings.

mod config;
mod info;
mod parse;

use std::collections::BTreeMap;

use mapwright_container::ModName;
use serde::Serialize;
use serde_json::Value;

use config::{Author, Config, ConfigLayer};
use info::Info;

pub(super) const INFO_KEYS: &str = r#"the strings "Name", "Author", "Version" and "Description""#;
const CONFIG_KEYS: &str =
    r#"the strings "name", "display_name", "version" and "description", and the list "authors""#;

/// The keys that no tool that we know of defines.
type Extra = BTreeMap<String, Value>;

/// A mod's `META/info.json`, `mod.config.json` or `mod.config.toml`.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    /// The name in the source of the file that it was read from. Empty for a new one.
    pub file: String,
    config: Config,
}

impl Description {
    /// The description of a new mod with only a base layer.
    pub fn new(title: &str, summary: &str) -> Self {
        let config = Config {
            name: slug(title),
            display_name: title.to_owned(),
            version: "1.0.0".to_owned(),
            description: summary.to_owned(),
            ..Config::default()
        };
        Self { file: String::new(), config }.with_layer(ModName::BASE, 0)
    }

    /// Declares a layer, unless it is declared.
    #[must_use]
    pub fn with_layer(mut self, name: &str, priority: i32) -> Self {
        if !self.layers().any(|(own, _)| own.eq_ignore_ascii_case(name)) {
            self.config.layers.push(ConfigLayer {
                name: name.to_owned(),
                priority,
                ..ConfigLayer::default()
            });
        }
        self
    }

    /// Names the project's thumbnail.
    #[must_use]
    pub fn with_thumbnail(mut self, path: &str) -> Self {
        self.config.thumbnail = Some(path.to_owned());
        self
    }

    /// Gives a title and a version to a description that lacks them, as that of a `.modpkg` without metadata does.
    #[must_use]
    pub fn or_titled(mut self, title: &str) -> Self {
        let Config { name, display_name, version, .. } = &mut self.config;
        for (own, default) in [(name, &*slug(title)), (display_name, title), (version, "1.0.0")] {
            if own.is_empty() {
                default.clone_into(own);
            }
        }
        self
    }

    /// The name that players see.
    pub fn title(&self) -> &str {
        &self.config.display_name
    }

    /// Its version, in any form.
    pub fn version(&self) -> &str {
        &self.config.version
    }

    /// That version as [`to_config_json`](Self::to_config_json) writes it, with three numbers.
    pub fn project_version(&self) -> String {
        three_numbers(&self.config.version)
    }

    /// Who made it.
    pub fn authors(&self) -> impl Iterator<Item = &str> {
        self.config.authors.iter().map(Author::name)
    }

    /// The name and the priority of each layer that it declares.
    pub fn layers(&self) -> impl Iterator<Item = (&str, i32)> {
        self.config.layers.iter().map(|layer| (layer.name.as_str(), layer.priority))
    }

    /// The path of the picture that it names, from the top of the project.
    pub fn thumbnail(&self) -> Option<&str> {
        self.config.thumbnail.as_deref()
    }

    /// The paths of the lists of names that it declares, from the top of the project. A `.fantome` has them in `META`.
    pub fn hash_lists(&self) -> impl Iterator<Item = &str> {
        self.config.hashtables.iter().map(|table| table.path.as_str())
    }

    /// The keys of a project's description that `META/info.json` has no place for.
    pub fn keys_not_in_info(&self) -> Vec<String> {
        let Config { extra, layers, authors, .. } = &self.config;
        let own = extra.keys().filter(|key| !info::is_carried(key) && !key.starts_with('$')).cloned();
        let of_layer = |layer: &ConfigLayer| {
            let described =
                layer.description.iter().filter(|_| layer.name != ModName::BASE).map(|_| "description");
            let keys =
                layer.extra.keys().map(String::as_str).filter(|key| !info::is_carried(key)).chain(described);
            keys.map(|key| format!("layers.{}.{key}", layer.name)).collect::<Vec<_>>()
        };
        let roles = authors.iter().any(|author| matches!(author, Author::WithRole { .. }));
        own.chain(layers.iter().flat_map(of_layer)).chain(roles.then(|| "authors.role".to_owned())).collect()
    }

    /// The text of its `META/info.json`.
    pub fn to_info_json(&self) -> String {
        pretty(&Info::from(self.config.clone()))
    }

    /// The text of its `mod.config.json`.
    pub fn to_config_json(&self) -> String {
        pretty(&Config { version: self.project_version(), ..self.config.clone() })
    }

    /// Whether it changes the game by itself, through a layer's strings or edits.
    pub fn has_edits(&self) -> bool {
        self.has_game_data() || self.config.layers.iter().any(|layer| !layer.string_overrides.is_empty())
    }

    pub(super) fn has_game_data(&self) -> bool {
        self.config.layers.iter().any(|layer| layer.extra.get("GameData").is_some_and(|data| !data.is_null()))
    }
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

/// A title as LeagueToolkit wants the name of a project: ASCII in lower case, digits and dashes.
fn slug(title: &str) -> String {
    let title = deunicode::deunicode(title);
    let words: Vec<_> =
        title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "mod".to_owned() } else { words.join("-").to_ascii_lowercase() }
}

/// LeagueToolkit packs only a project whose version starts with three numbers, where old mods have `v2` or `1.1`.
fn three_numbers(version: &str) -> String {
    let version = version.trim().trim_start_matches(['v', 'V']);
    let (core, rest) =
        version.split_at(version.find(|c| !matches!(c, '0'..='9' | '.')).unwrap_or(version.len()));
    let label = if rest.starts_with(['-', '+']) && !rest.contains(' ') { rest } else { "" };
    let mut numbers: Vec<u64> = core.split('.').map_while(|number| number.parse().ok()).collect();
    if numbers.is_empty() {
        return "1.0.0".to_owned();
    }
    numbers.resize(3, 0);
    format!("{}.{}.{}{label}", numbers[0], numbers[1], numbers[2])
}
