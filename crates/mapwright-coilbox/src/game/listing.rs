//! What Coilbox learns of a map folder when it makes its list: the manifest, and nothing else.

use mapwright_core::json::Raw;
use mapwright_diagnostic::{Finding, Place, Text, quote};
use mapwright_manifest::coilbox::codes::{MANIFEST_FIELD, MANIFEST_JSON};
use mapwright_manifest::coilbox::{self as manifest, Document};
use mapwright_source::Source;
use serde::Serialize;

use super::codes;
use crate::MANIFEST;

/// What a list shows of a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The map's id.
    pub id: String,
    /// The map's title.
    pub title: String,
    /// The game that it is for.
    pub game: manifest::Game,
    /// Whether it has a Warpath start and goal.
    pub warpath: bool,
    /// The errors in its manifest. With any, it is listed all the same, and fails when it is opened.
    #[serde(rename = "diagnostics")]
    pub errors: Vec<Finding>,
}

impl Summary {
    /// The modes in which it can be played, as a phrase.
    pub fn modes(&self) -> &'static str {
        if self.warpath { "Conquest, Warpath" } else { "Conquest" }
    }

    fn of(document: &Document, errors: Vec<Finding>) -> Self {
        let manifest = document.manifest();
        let (id, title, game) = (manifest.id.clone(), manifest.title.clone(), manifest.game.clone());
        Self { id, title, game, warpath: manifest.warpath.is_some(), errors }
    }

    /// For a manifest whose keys have the right shapes, but whose locations clash.
    fn of_json(json: Raw, errors: Vec<Finding>) -> Self {
        let text = |value: Raw| value.text_lossy().unwrap_or_default().into_owned();
        let [id, title, game, warpath] = json.pick(["id", "title", "game", "warpath"]);
        let [shortname, pinned_name] = game.pick(["shortname", "pinnedName"]).map(text);
        let [start, goal] = warpath.pick(["start", "goal"]).map(text);
        let mut game = manifest::Game::new(shortname);
        game.pinned_name = Some(pinned_name).filter(|name| !name.is_empty());
        let warpath = start != goal && !start.is_empty() && !goal.is_empty();
        Self { id: text(id), title: text(title), game, warpath, errors }
    }
}

/// A manifest that Coilbox lists.
pub(crate) struct Listed<'a> {
    pub(crate) summary: Summary,
    text: Text<'a>,
}

impl Listed<'_> {
    /// The place of the value below those keys.
    pub(crate) fn place(&self, keys: &[&str]) -> Place {
        let value = keys.iter().fold(Raw::unchecked(self.text.as_str()), |object, key| object.pick([key])[0]);
        self.text.place(value.span_in(self.text.as_str()))
    }
}

/// A folder that Coilbox does not offer as a map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Unlisted {
    /// The folder's name.
    pub folder: String,
    /// The id that its manifest declares, where that can be read.
    pub id: Option<String>,
    /// What Coilbox does with it.
    pub fate: Fate,
    /// Why, and what to do. There is at least one.
    #[serde(rename = "diagnostics")]
    pub findings: Vec<Finding>,
}

/// What Coilbox does with a folder that it does not offer as a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    /// It shows another map with the same id, and says nothing.
    Hidden,
    /// It reports the map as unreadable.
    Unreadable,
    /// It does not take the folder for a map, and says nothing.
    PassedOver,
}

impl Unlisted {
    pub(crate) fn passed_over(folder: &str, place: Place, why: &str, help: &str) -> Self {
        let message = format!("Coilbox skips the folder {}, because {why}", quote(folder));
        let findings = vec![Finding::new(&codes::FOLDER_PASSED_OVER, place, message).with_help(help)];
        Self { folder: folder.to_owned(), id: None, fate: Fate::PassedOver, findings }
    }

    pub(crate) fn unreadable(folder: &str, id: Option<String>, findings: Vec<Finding>) -> Self {
        Self { folder: folder.to_owned(), id, fate: Fate::Unreadable, findings }
    }

    /// `winner` is a noun phrase for the map that is shown.
    pub(crate) fn hidden(folder: &str, place: Place, id: &str, winner: &str) -> Self {
        let message = format!(
            "the map in {} is hidden by {winner}, which also has the id {}",
            quote(folder),
            quote(id)
        );
        let finding = Finding::new(&codes::MAP_HIDDEN, place, message)
            .with_help("to offer both, give one of them another id")
            .with_data("id", id);
        Self {
            folder: folder.to_owned(),
            id: Some(id.to_owned()),
            fate: Fate::Hidden,
            findings: vec![finding],
        }
    }

    /// For a folder whose `files` have no `map.json`. `path` is what places put before their names.
    pub(crate) fn without_manifest(folder: &str, path: &str, files: &dyn Source) -> Self {
        let is_alike =
            |name: &&String| ["map.json", "map.json.txt"].iter().any(|like| name.eq_ignore_ascii_case(like));
        let is_deeper = |name: &&String| name.ends_with("/map.json");
        let names = files.names();
        let (name, why, help) = if files.is_link(MANIFEST) {
            (MANIFEST, "its map.json is a symbolic link", "put the file itself there")
        } else if let Some(name) = names.iter().find(is_alike) {
            (
                name.as_str(),
                "its manifest is not spelled map.json",
                "rename the file to map.json, in lower case",
            )
        } else if let Some(name) = names.iter().find(is_deeper) {
            (name.as_str(), "its map.json is in a subfolder", "move the map's files up")
        } else {
            ("", "it has no map.json", "put the map's map.json in it, or remove it")
        };
        Self::passed_over(folder, Place::file([path, name].concat().trim_end_matches('/')), why, help)
    }
}

/// The manifest of a folder, unless it is not JSON or a key has the wrong shape. `file` is what places call it.
pub(crate) fn parse<'a>(
    folder: &str,
    file: &str,
    bytes: &'a [u8],
    limits: &manifest::Limits,
) -> Result<Result<Listed<'a>, Unlisted>, manifest::Error> {
    let Ok(text) = str::from_utf8(bytes) else {
        let help = "save map.json as UTF-8 without a byte order mark";
        return Ok(Err(Unlisted::passed_over(folder, Place::file(file), "its map.json is not UTF-8", help)));
    };
    let mut errors = Vec::new();
    let document = Document::parse(file, bytes, limits)?.drain_into(&mut errors);
    errors.retain(Finding::is_error);
    if errors.iter().any(|error| error.is(&MANIFEST_JSON) || error.is(&MANIFEST_FIELD)) {
        return Ok(Err(Unlisted::unreadable(folder, Document::peek_id(bytes, limits), errors)));
    }
    let summary = match document {
        Some(document) => Summary::of(&document, errors),
        None => Summary::of_json(Raw::unchecked(text), errors),
    };
    Ok(Ok(Listed { summary, text: Text::new(file, text) }))
}
