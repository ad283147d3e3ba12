use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mapwright::Options;
use mapwright::diagnostic::count;

use crate::files::{self, Output};
use crate::findings::{self, tally};
use crate::options::{OneMap, Style, explained};
use crate::terminal::{BAD, GOOD, Screen, progress};
use crate::{Verdict, summary};

/// Check a Coilbox or Ironlark map and zip the files that it needs
#[derive(Args)]
#[command(after_help = "Example:
  mapwright pack my-map -o my-map.zip")]
pub(super) struct Pack {
    #[command(flatten)]
    map: OneMap,
    /// The zip to write
    #[arg(short, long, value_name = "FILE.zip")]
    output: PathBuf,
    #[command(flatten)]
    style: Style,
}

impl Pack {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        ensure!(files::extension(&self.output) == "zip", "{} must end in .zip", self.output.display());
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
                    format_args!("{files} into {} ({size})", self.output.display()),
                );
            }
            None => screen.status(BAD, "failed", format_args!("nothing was packed: {}", tally([report]))),
        }
        Ok(verdict)
    }
}
