//! Whether a challenge starts on the map that a player has.

use std::fmt;

use mapwright_diagnostic::quote;
use serde::Serialize;

use super::{Challenge, MapName, Mode};
use crate::Reading;

/// What Coilbox does with a challenge that it could decode.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Which way it goes.
    pub outcome: Outcome,
    /// The same in a sentence, with what to do.
    pub message: String,
}

/// The kinds of [`Verdict`], in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// The challenge is on a generated map, and needs no hand-made one.
    Generated,
    /// No map has the id.
    NotInstalled,
    /// The map is there, but Coilbox refuses it.
    Unreadable,
    /// The map's fingerprint is not the one asked for.
    DifferentVersion,
    /// It is a Warpath challenge, and the map has no start and goal.
    ConquestOnly,
    /// It starts on that map.
    Accepted,
}

impl Verdict {
    /// Whether the challenge starts.
    pub fn is_ok(&self) -> bool {
        matches!(self.outcome, Outcome::Generated | Outcome::Accepted)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Challenge {
    /// Whether the challenge starts, given the reading of the map that is listed under its id, if any.
    ///
    /// The reading of a map with another id counts as none.
    pub fn judge(&self, listed: Option<&Reading>) -> Verdict {
        let (outcome, message) = match &self.map {
            Some(wanted) => self.verdict_on(wanted, listed),
            None => {
                (Outcome::Generated, "the challenge is on a generated map, and needs no hand-made one".into())
            }
        };
        Verdict { outcome, message }
    }

    fn verdict_on(&self, wanted: &MapName, listed: Option<&Reading>) -> (Outcome, String) {
        let label = quote(wanted.label());
        let is_wanted = |reading: &&Reading| reading.report.id.as_ref().is_none_or(|id| *id == wanted.id);
        let Some(reading) = listed.filter(is_wanted) else {
            let game = quote(self.game.pinned_name.as_ref().unwrap_or(&self.game.shortname));
            let id = quote(&wanted.id);
            let message = format!("no map has the id {id}: install {label}, a map for the game {game}");
            return (Outcome::NotInstalled, message);
        };
        let Some(map) = &reading.map else {
            let cause = reading.report.errors().next().map_or("it has errors", |first| &first.message);
            return (Outcome::Unreadable, format!("Coilbox refuses the map {label}: {cause}"));
        };
        let ours = map.fingerprint().to_string();
        if let Some(theirs) = wanted.fingerprint.as_ref().filter(|&theirs| *theirs != ours) {
            let message = format!(
                "the challenge is for version {} of {label}, and this is \"{ours}\": get the same copy as its sender",
                quote(theirs)
            );
            (Outcome::DifferentVersion, message)
        } else if self.mode() == Mode::Warpath && map.manifest().warpath.is_none() {
            (
                Outcome::ConquestOnly,
                format!("{label} has no Warpath start and goal, so it is for Conquest alone"),
            )
        } else {
            (Outcome::Accepted, format!("the {} challenge starts on {label}", self.mode()))
        }
    }
}
