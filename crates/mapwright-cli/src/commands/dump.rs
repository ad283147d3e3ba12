use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use mapwright::league::{self, Limits, Names};
use mapwright::source::File;
use mapwright::with_causes;

use crate::Verdict;
use crate::terminal::{BAD, Screen, aside};

/// Print one League file as JSON
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright dump base.mapgeo --summary
  mapwright dump base.materials.bin --hashes hashes.binentries.txt")]
pub(super) struct Dump {
    /// A .bin, a .mapgeo, a navigation grid or overlay, or a .wad.client
    file: PathBuf,
    /// Print only its main figures
    #[arg(long)]
    summary: bool,
    /// A list of `hash name` lines, to print names in place of hashes; repeat for more
    #[arg(long, value_name = "FILE", conflicts_with = "summary")]
    hashes: Vec<PathBuf>,
}

impl Dump {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let mut names = Names::new();
        for path in &self.hashes {
            let cannot = || format!("cannot read {}", path.display());
            names
                .add_list(&String::from_utf8_lossy(&fs::read(path).with_context(cannot)?))
                .with_context(cannot)?;
        }
        let file = File::open(&self.file)?;
        let printed =
            league::Dump::open(&self.file.to_string_lossy(), file, &Limits::default()).and_then(|dump| {
                if self.summary {
                    screen.json(&dump.summary()?)
                } else {
                    screen.json(&dump.whole(names)?)
                }
                Ok(Verdict::Passed)
            });
        match printed {
            Err(error) if error.is_damage() => {
                aside(BAD, "error", with_causes(&error));
                Ok(Verdict::Failed)
            }
            printed => Ok(printed?),
        }
    }
}
