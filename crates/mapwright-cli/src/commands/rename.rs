use anyhow::Result;
use clap::Args;
use mapwright::author::change::{self, Target};
use mapwright::diagnostic::quote;
use mapwright::{Error, Options};

use super::changing::{self, Changed};
use crate::options::{OneMap, Style, explained};
use crate::terminal::{BOLD, GOOD, Screen};
use crate::{Verdict, findings};

/// Rename a Coilbox location or faction without breaking saved games
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright rename my-map aldermere \"Lower Saxony\"
  mapwright rename my-map --faction red \"Ember Court\"")]
pub(super) struct Rename {
    #[command(flatten)]
    map: OneMap,
    /// The id of a location or a faction, or its present name
    id: String,
    /// The new name
    name: String,
    /// Take ID for a faction's, even if a location has it too
    #[arg(long)]
    faction: bool,
    #[command(flatten)]
    style: Style,
}

impl Rename {
    pub(super) fn run(self, screen: &mut Screen) -> Result<Verdict> {
        let options = Options::default();
        let map = self.map.open(&options)?;
        let target = if self.faction { Target::Faction(self.id) } else { Target::Location(self.id) };
        let renamed = match map.rename(&target, &self.name, &options.limits) {
            Err(Error::Change(change::Error::Malformed(_))) => {
                return Ok(findings::refuse(screen, &map, &self.style, "nothing was renamed"));
            }
            other => other.map_err(explained)?,
        };
        let changed = changing::checked(&map, &renamed.fixed, &options)?;
        changing::save(&map, &renamed.fixed)?;

        let (written, map) = (changed.is_some(), changed.unwrap_or(map));
        let verdict = Verdict::of(map.report().is_ok());
        if self.style.is_json() {
            screen.json(&Changed { map: (&map).into(), changes: &renamed, written });
            return Ok(verdict);
        }
        // The map's warnings are no news to someone who names one province after another.
        if !map.report().is_ok() {
            findings::show_brief(screen, map.root(), map.report());
        }
        let (target, old, new) = (&renamed.target, quote(&renamed.old_name), quote(&renamed.name));
        match written {
            true => screen.status(GOOD, "renamed", format_args!("{old} to {new}, which is still {target}")),
            false => screen.status(BOLD, "note", format_args!("{target} is named {new} already")),
        }
        changing::verdict(screen, &map, "");
        Ok(verdict)
    }
}
