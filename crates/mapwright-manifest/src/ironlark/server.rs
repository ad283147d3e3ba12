use mapwright_diagnostic::{Checked, Text};
use serde::Serialize;

use super::document::{accepted, draft};
use super::mod_reader::id_of_key;
use super::reader::{Node, Reader, Table};
use super::repair::Repair;
use super::stray::Stray;
use super::{Draft, ModId};

const SESSION_KEYS: &[&str] = &["map", "gamemode", "mods"];

/// What a `server.toml` says about maps and mods. The default is that of an install without the file.
///
/// In the other sections only the names of the keys are checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ServerConfig {
    /// `[session] map`.
    pub map: Option<ModId>,
    /// `[session] gamemode`.
    pub gamemode: Option<ModId>,
    /// `[session] mods`. Without the key, every installed mod is enabled.
    pub mods: Option<Vec<ModId>>,
    /// `[content] root`, the folder that holds `workshop/`.
    pub content_root: Option<String>,
}

impl ServerConfig {
    /// Where the file lies in an install.
    pub const FILE: &str = "config/server.toml";

    /// Reads the file and reports every problem in it. There is a value only if none is an error.
    pub fn parse(file: &str, bytes: &[u8]) -> Checked<Self> {
        accepted(file, bytes, Self::draft)
    }

    /// As [`parse`](Self::parse), but always with a value.
    ///
    /// The draft knows the places of `session.map` and `session.mods`.
    pub fn draft<'t>(text: &'t Text<'t>) -> Checked<Draft<'t, Self>> {
        draft(text, |reader, root| Some(read(reader, root)))
    }
}

fn read(reader: &mut Reader, root: &Table) -> ServerConfig {
    reader.only_with(root, &["session", "content", "grants", "limits", "audio", "mods"], |node| {
        explain(root, node)
    });
    let section = |reader: &mut Reader, path, known: &[&str]| {
        if let Some(table) = root.find(path).and_then(|node| reader.table(&node)) {
            reader.only_with(&table, known, |node| explain(root, node));
        }
    };
    section(reader, "session", SESSION_KEYS);
    section(reader, "content", &["root"]);
    section(reader, "grants", &["rule"]);
    section(reader, "limits", &["memory_mb"]);
    section(reader, "audio", &["enabled", "muted_mods", "device", "gain"]);
    section(reader, "audio.gain", &["effects", "environment", "music", "interface", "voice"]);
    reader.each(root.find("grants.rule"), |reader, node| {
        reader.table(node).map(|rule| reader.only(&rule, &["to", "verbs", "over"]))
    });
    if let Some(mods) = root.get("mods") {
        read_mod_settings(reader, &mods);
    }
    for node in ["session.map", "session.mods"].iter().filter_map(|path| root.find(path)) {
        reader.mark(&node.path, &node);
    }
    ServerConfig {
        map: root.find("session.map").and_then(|node| reader.parsed(&node)),
        gamemode: root.find("session.gamemode").and_then(|node| reader.parsed(&node)),
        mods: root.find("session.mods").map(|node| reader.each(Some(node), Reader::parsed)),
        content_root: root.find("content.root").and_then(|node| reader.string(&node)).map(String::from),
    }
}

fn read_mod_settings(reader: &mut Reader, node: &Node) -> Option<()> {
    let help = "the list of enabled mods goes below the `[session]` header";
    let mods = node.as_table().or_else(|| reader.mistyped(node, "a table of settings by mod", help))?;
    for node in mods.nodes() {
        id_of_key(reader, &mods, &node);
        if let Some(settings) = reader.table(&node) {
            reader.only(&settings, &["disabled-hooks"]);
        }
    }
    Some(())
}

fn explain(root: &Table, node: &Node) -> Option<Stray> {
    Some(match node.path.as_str() {
        "session.addons" => Stray::new("is retired", "write `mods`, and name each mod as \"author:mod\"")
            .with_repair(Repair::relocate(root, node, "session.mods")),
        "audio.muted_addons" => {
            Stray::new("is retired", "write `muted_mods`, and name each mod as \"author:mod\"")
                .with_repair(Repair::relocate(root, node, "audio.muted_mods"))
        }
        "audio.gain.footsteps" => Stray::new("is retired", "remove it").obsolete(node),
        // This may as well stand for `muted_mods`, so the move is only a guess.
        "audio.mods" => {
            Stray::misplaced(root, node, "session").with_repair(Repair::relocate(root, node, "session.mods"))
        }
        _ if SESSION_KEYS.contains(&node.name) => Stray::misplaced(root, node, "session"),
        _ if node.name == "root" => Stray::misplaced(root, node, "content"),
        _ => return None,
    })
}
