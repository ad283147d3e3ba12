use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use mapwright::coilbox::Limits;
use mapwright::coilbox::library::{self, ImportOutcome};
use mapwright::diagnostic::quote;
use mapwright::source::Slashed;
use mapwright::{Format, instead_of_import};
use serde::Serialize;

use crate::findings::{self, tally};
use crate::options::{Coilbox, Style};
use crate::terminal::{BAD, CAUTION, GOOD, Screen, aside, progress};
use crate::{Verdict, summary};

/// Install a map's zip into Coilbox, as its own import would
#[derive(Args)]
#[command(after_help = "Example:
  mapwright import my-map.zip --replace")]
pub(super) struct Import {
    /// The map's zip
    zip: PathBuf,
    /// Replace an imported map of the same id without asking
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    coilbox: Coilbox,
}

#[derive(Serialize)]
struct Imported {
    path: String,
    format: Format,
    #[serde(flatten)]
    import: library::Import,
}

impl Import {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        if self.zip.is_dir() {
            let help =
                instead_of_import(&self.zip).unwrap_or("make one of a Coilbox map with `mapwright pack`");
            bail!("{} is a folder, and Coilbox imports a zip; {help}", self.zip.slashed());
        }
        let library = self.coilbox.library()?;
        let attempt =
            |replace| progress("importing", 1, |_| library.import(&self.zip, replace, &Limits::default()));
        let mut import = attempt(self.replace)?;
        let id = quote(import.report.id.as_deref().unwrap_or_default());
        if import.outcome == ImportOutcome::NeedsConsent && !self.style.is_json() && agrees_to_replace(&id)? {
            import = attempt(true)?;
        }
        if import.outcome == ImportOutcome::Refused
            && let Some((refusal, help)) =
                import.report.findings.first_mut().zip(instead_of_import(&self.zip))
        {
            refusal.help = help.to_owned();
        }

        let verdict = Verdict::of(import.report.is_ok());
        if self.style.is_json() {
            screen.json(&Imported { path: self.zip.slashed(), format: Format::Coilbox, import });
            return Ok(verdict);
        }
        findings::show_brief(screen, &self.zip, &import.report);
        match (import.outcome, &import.folder) {
            (ImportOutcome::Installed | ImportOutcome::Replaced, Some(folder)) => {
                summary::left_out(screen, &import.left_out);
                let word = if import.outcome == ImportOutcome::Replaced { "replaced" } else { "installed" };
                screen.status(GOOD, word, format_args!("{id} in {}", folder.slashed()));
            }
            (ImportOutcome::NeedsConsent, _) => {
                screen.status(BAD, "failed", "the installed map was kept; --replace replaces it");
            }
            _ => screen.status(
                BAD,
                "failed",
                format_args!("nothing was installed: {}", tally([&import.report])),
            ),
        }
        Ok(verdict)
    }
}

/// Asks at a terminal. Anywhere else the answer is no.
fn agrees_to_replace(id: &str) -> io::Result<bool> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(false);
    }
    aside(CAUTION, "question", format_args!("{id} is installed already. Replace it? [y/N]"));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
