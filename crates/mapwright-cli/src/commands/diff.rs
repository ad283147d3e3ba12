use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use mapwright::author::diff::{self, Version};
use mapwright::{Content, Opened, Options};

use crate::Verdict;
use crate::options::{self, Style};
use crate::terminal::{CAUTION, GOOD, Screen, progress};

/// Say in words what changed between two versions of a map
#[derive(Args)]
#[command(after_help = "Example:
  mapwright diff released.zip my-map

Exits with 0 when the two play the same, and with 1 when they do not.")]
pub(super) struct Diff {
    /// The earlier version: a folder, a manifest or an archive
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// Which map, where the paths hold several: its id or the end of its path
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    #[command(flatten)]
    style: Style,
}

impl Diff {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let open = |path: &PathBuf| options::open(path, self.map.as_deref(), &Options::default());
        let (old, new) = (open(&self.old)?, open(&self.new)?);
        let (old, new) = (version(&old)?, version(&new)?);
        let diff = progress("comparing", 1, |_| diff::compare(old, new, &diff::Limits::default()))?;
        if self.style.is_json() {
            screen.json(&diff);
        } else {
            for section in &diff.sections {
                screen.heading(section.title);
                section.changes.iter().for_each(|change| screen.line(format_args!("  {change}")));
                screen.blank();
            }
            let (style, word) = if diff.plays_the_same { (GOOD, "same") } else { (CAUTION, "different") };
            screen.status(style, word, &diff.summary);
        }
        Ok(Verdict::of(diff.plays_the_same))
    }
}

fn version(map: &Opened) -> Result<Version<'_>> {
    let (path, source) = (map.path().display(), map.source());
    Ok(match map.content() {
        Content::Coilbox(reading) => Version::Coilbox { reading, source },
        Content::Ironlark(reading) => Version::Ironlark { reading, source },
        Content::League(reading) => Version::League(reading),
        Content::CoilboxGame(_) => bail!("{path} is a game; pick one of its maps with --map"),
        _ => bail!("{path} is a zip that Coilbox refuses; `mapwright check` says why"),
    })
}
