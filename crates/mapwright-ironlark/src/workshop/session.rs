use std::fmt;

use mapwright_diagnostic::{Finding, Fix, Report};
use mapwright_manifest::ironlark::Editor;
use serde::Serialize;

use super::{AnnouncedMod, Announcement, Install, InstalledMod, Wants, needs};
use crate::ModId;
use crate::codes::MAP_NOT_ENABLED;

/// What chose a session's map. Each of these overrides the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DecidedBy {
    /// Nothing did, so it is `ironlark:badgrass`.
    Default,
    /// `[session] map` in `server.toml`.
    Config,
    /// `--map`.
    Flag,
}

impl fmt::Display for DecidedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Default => "the default map",
            Self::Config => "the map that server.toml chooses",
            Self::Flag => "the map that --map chooses",
        })
    }
}

/// The session that a host would open.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Session {
    /// Its map.
    pub map: ModId,
    /// What chose that map.
    pub decided_by: DecidedBy,
    /// Whether the map is a mere guess, because `server.toml` is refused and no choice could be read from it.
    pub is_guess: bool,
    /// The enabled mods, sorted by id.
    pub mods: Vec<InstalledMod>,
    /// What the host tells joiners.
    pub announcement: Announcement,
    /// Whether it starts. Its places lead from the content root, or are absolute.
    #[serde(flatten)]
    pub report: Report,
}

impl Install {
    /// The session that this install would host, given the value of `--map` if there is one.
    pub fn session(&self, map_flag: Option<&ModId>) -> Session {
        let (map, decided_by) = match (map_flag, &self.config.map) {
            (Some(map), _) => (map.clone(), DecidedBy::Flag),
            (None, Some(map)) => (map.clone(), DecidedBy::Config),
            (None, None) => (ModId::default_map(), DecidedBy::Default),
        };
        let mut wants = Wants::new(&self.workshop, &map);
        wants.report.findings.clone_from(&self.config_findings);
        let editor = self.config_text.as_ref().map(Editor::new);
        let is_installed = self.workshop.find_map(&map).is_some();
        // A refused configuration may well choose a map that could not be read from it.
        let is_guess = decided_by == DecidedBy::Default && !wants.report.is_ok();
        if is_guess {
            wants.report.unchecked.push("the session's map is checked once server.toml is fixed".into());
        } else if !is_installed {
            let place = (decided_by == DecidedBy::Config).then(|| self.map_place.clone());
            wants.lacks_map(&map, &decided_by.to_string(), place);
            wants.suggest(&map, editor.as_ref().filter(|_| decided_by == DecidedBy::Config), "session.map");
        }
        let mods = needs::enable(&mut wants, self.config.mods.as_deref(), &self.mods_place, editor.as_ref());
        if is_installed && !mods.iter().any(|enabled| enabled.id == map) {
            let message = format!("{map} is the session's map, but `mods` does not enable it");
            let finding = Finding::new(&MAP_NOT_ENABLED, self.mods_place.clone(), message);
            let edits = editor.and_then(|editor| editor.push_text("session.mods", &map.to_string()));
            let finding = finding
                .with_fixes(edits.map(|edits| Fix::suggested(format!("add \"{map}\" to `mods`"), edits)));
            let help = format!("add \"{map}\" to the list, so that joiners are held to its version");
            wants.report.findings.push(finding.with_help(help).with_data("id", map.to_string()));
        }
        let announced = mods.iter().filter(|enabled| !enabled.is_pack).map(AnnouncedMod::from).collect();
        let mut announcement = Announcement::new(map.clone(), announced);
        announcement.map_digest =
            self.workshop.find_mod(&map).and_then(|found| Some(found.digest?.to_string()));
        Session { map, decided_by, is_guess, mods, announcement, report: wants.report }
    }
}
