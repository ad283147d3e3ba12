use std::path::Path;

use anyhow::Result;
use clap::Args;
use mapwright::coilbox::library::RemovalOutcome;
use mapwright::diagnostic::{closest, quote};

use crate::options::{Coilbox, Style};
use crate::terminal::{BAD, BOLD, GOOD, Screen};
use crate::{Verdict, findings};

/// Remove an imported map from Coilbox; saved games stay
#[derive(Args)]
#[command(after_help = "Example:
  mapwright remove my-map")]
pub(super) struct Remove {
    /// The map's id, as `mapwright list` shows it
    id: String,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    coilbox: Coilbox,
}

impl Remove {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let library = self.coilbox.library()?;
        let removal = library.remove(&self.id)?;
        let verdict = Verdict::of(removal.report.is_ok());
        if self.style.is_json() {
            screen.json(&removal);
            return Ok(verdict);
        }
        findings::show_brief(screen, Path::new(""), &removal.report);
        let id = quote(&self.id);
        match removal.outcome {
            RemovalOutcome::Removed => screen.status(GOOD, "removed", &id),
            RemovalOutcome::NotImported => {
                let others =
                    library.maps.iter().map(|map| map.summary.id.as_str()).filter(|other| *other != self.id);
                let hint = closest(&self.id, others).map(|meant| format!("; did you mean {}?", quote(meant)));
                screen.status(
                    BOLD,
                    "unchanged",
                    format_args!("no imported map is {id}{}", hint.unwrap_or_default()),
                );
            }
            _ => screen.status(BAD, "failed", "nothing was removed"),
        }
        if let Some(origin) = removal.remaining.filter(|_| verdict == Verdict::Passed) {
            screen.status(BOLD, "note", format_args!("Coilbox still shows the {id} that is {origin}"));
        }
        Ok(verdict)
    }
}
