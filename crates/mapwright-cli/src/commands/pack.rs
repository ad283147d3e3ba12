use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::Args;
use mapwright::coilbox::library;
use mapwright::diagnostic::count;
use mapwright::ironlark::ModId;
use mapwright::zip::Packed;
use mapwright::{Content, Options};
use serde::Serialize;

use crate::findings::{self, MapReport, tally};
use crate::options::{OneMap, Style};
use crate::terminal::{BAD, GOOD, Screen, progress};
use crate::{Verdict, files, summary};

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

#[derive(Serialize)]
struct Packing {
    #[serde(flatten)]
    report: MapReport,
    packed: Option<Packed>,
}

impl Pack {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        ensure!(files::extension(&self.output) == "zip", "{} must end in .zip", self.output.display());
        let options = Options::default();
        let map = self.map.open(&options)?;
        let mut checked = MapReport::new(&map);
        let packed = progress("packing", 1, |_| match map.content() {
            Content::League(_) => bail!("only a Coilbox or an Ironlark map can be packed"),
            Content::CoilboxGame(_) => bail!("this is a game; pick one of its maps with --map"),
            Content::Coilbox(reading) if reading.report.is_ok() => {
                let packing = library::pack(map.source(), &self.output, &options.limits.coilbox)?;
                checked.report = packing.report;
                Ok(packing.packed)
            }
            Content::Ironlark(reading) if reading.report.is_ok() => {
                let id = reading.map.as_ref().and_then(|map| map.id.as_ref());
                let folder = id.map(ModId::folder).unwrap_or_default();
                Ok(Some(mapwright::zip::pack(map.source(), &reading.needed_files, &folder, &self.output)?))
            }
            _ => Ok(None),
        })?;

        let verdict = Verdict::of(packed.is_some());
        if self.style.is_json() {
            screen.json(&Packing { report: checked, packed });
            return Ok(verdict);
        }
        findings::show(screen, &checked.root, &checked.report, false);
        match packed {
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
            None => {
                screen.status(BAD, "failed", format_args!("nothing was packed: {}", tally([&checked.report])))
            }
        }
        Ok(verdict)
    }
}
