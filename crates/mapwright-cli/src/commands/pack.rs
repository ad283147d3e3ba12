use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mapwright::Options;
use mapwright::diagnostic::count;
use mapwright::source::Slashed;

use super::pack_mod;
use crate::files::{self, Output};
use crate::findings::{self, tally};
use crate::options::{OneMap, Style, explained};
use crate::terminal::{BAD, GOOD, Screen, progress};
use crate::{Verdict, summary};

/// Check a map and zip the files that it needs, or a League project as a .fantome
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright pack my-map -o my-map.zip
  mapwright pack my-mod -o my-mod.fantome --game \"C:\\Riot Games\\League of Legends\"")]
pub(super) struct Pack {
    #[command(flatten)]
    map: OneMap,
    /// The .zip to write, or for a League project the .fantome
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A League install to check the project over; files that equal the game's are left out
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    #[command(flatten)]
    style: Style,
}

impl Pack {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let extension = files::extension(&self.output);
        if extension == "fantome" {
            ensure!(self.map.map.is_none(), "a .fantome holds the whole project, so leave out --map");
            return pack_mod::run(&self.map.path, &self.output, self.game.as_deref(), &self.style, screen);
        }
        ensure!(
            extension == "zip",
            "{} must end in .zip, or for a League project in .fantome",
            self.output.slashed()
        );
        ensure!(self.game.is_none(), "--game is for a League project, whose output must end in .fantome");
        let (options, output) = (Options::default(), Output::new(&self.output, screen));
        let map = self.map.open(&options)?;
        map.protect(&self.output, &options)?;
        let (name, mut zip) =
            (self.output.file_name().unwrap_or_default().to_string_lossy(), output.scratch()?);
        let packing = progress("packing", 1, |_| map.pack(&name, &mut zip)).map_err(explained)?;
        if packing.packed.is_some() {
            output.save(zip)?;
        }

        let (verdict, report) = (Verdict::of(packing.packed.is_some()), &packing.map.report);
        if self.style.is_json() {
            screen.json(&packing);
            return Ok(verdict);
        }
        findings::show_brief(screen, map.root(), report);
        match &packing.packed {
            Some(packed) => {
                summary::left_out(screen, &packed.left_out);
                let (files, size) =
                    (count(packed.files.len(), "file"), indicatif::HumanBytes(packed.zip_bytes));
                screen.status(
                    GOOD,
                    "packed",
                    format_args!("{files} into {} ({size})", self.output.slashed()),
                );
            }
            None => screen.status(BAD, "failed", format_args!("nothing was packed: {}", tally([report]))),
        }
        Ok(verdict)
    }
}
