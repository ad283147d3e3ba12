//! Scenario files, rebuilt as Coilbox rebuilds them.

mod blueprints;
mod forms;
mod rebuild;
mod references;
mod schema;
mod steps;
mod tables;
mod wrong;

use mapwright_diagnostic::{Checked, Finding, Place, quote};

use super::{Error, Game, Json, Limits, codes, same_game_family};

/// A scenario that Coilbox can play in place of a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    name: String,
    /// The short name that an export gives for its game.
    shortname: Option<(String, Place)>,
    game_place: Place,
    content: Json,
}

impl Scenario {
    /// Reads a scenario file: a bare document, an export, or an export as a [share code](super::share_code).
    /// `file` is the name that places carry.
    ///
    /// Without a value there is exactly one finding, a [`SCENARIO_INVALID`](codes::SCENARIO_INVALID). With
    /// one there are only warnings. As in Coilbox, a byte order mark and bytes that are not UTF-8 do no harm.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        limits.admit(file, bytes)?;
        forms::read(file, bytes, limits)
    }

    /// The [`SCENARIO_WRONG_GAME`](codes::SCENARIO_WRONG_GAME) that a map for `game` gets for this
    /// scenario, if any.
    pub fn check_game(&self, game: &Game) -> Option<Finding> {
        let (place, theirs, ours) = match (&self.shortname, &game.pinned_name) {
            (Some((shortname, place)), _) if shortname.to_lowercase() != game.shortname.to_lowercase() => {
                (place, format!("{} ({})", quote(self.game_name()), quote(shortname)), &game.shortname)
            }
            (_, Some(pinned)) if !same_game_family(self.game_name(), pinned) => {
                (&self.game_place, quote(self.game_name()), pinned)
            }
            _ => return None,
        };
        let message =
            format!("{} is a scenario for {theirs}, but the map is for {}", place.file, quote(ours));
        let finding = Finding::new(&codes::SCENARIO_WRONG_GAME, place.clone(), message)
            .with_help("use a scenario made for the map's game, or correct \"game\" in map.json");
        Some(finding.with_data("game", self.game_name()))
    }

    /// The document as Coilbox rebuilds it, less the keys that the play fingerprint leaves out: its id,
    /// name, description, dates and counters.
    pub fn content(&self) -> &Json {
        &self.content
    }

    /// Its own name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The full name of the game that it was made on.
    pub fn game_name(&self) -> &str {
        self.setup("gameName")
    }

    /// The battle map that it is played on.
    pub fn map_name(&self) -> &str {
        self.setup("mapName")
    }

    /// Whether some actor, group, base or trigger is there on some difficulties only.
    pub fn depends_on_difficulty(&self) -> bool {
        let entries =
            ["actors", "groups", "bases", "triggers"].into_iter().flat_map(|key| self.register(key));
        entries.filter_map(|entry| entry.get("difficulty")).any(|range| {
            let narrows = |key, widest| range.get(key).is_some_and(|level| level.as_str() != Some(widest));
            narrows("atLeast", "easy") || narrows("atMost", "hard")
        })
    }

    fn setup(&self, key: &str) -> &str {
        self.content.get("setup").and_then(|setup| setup.get(key)?.as_str()).unwrap_or_default()
    }

    fn register(&self, key: &str) -> &[Json] {
        self.content.get(key).and_then(Json::as_list).unwrap_or_default()
    }
}
