use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use mapwright::Inputs;
use mapwright::league::Game;

use crate::Verdict;
use crate::options::{self, Games, Style, explained};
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
    #[command(flatten)]
    games: Games,
}

impl Diff {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let (mut options, name) = (self.games.options(Inputs::default())?, self.map.as_deref());
        // What a mod leaves to the install that it is compared with has not been removed.
        if options.league_game.is_none() && Game::is_at(&self.old) && !Game::is_at(&self.new) {
            options.add_game(&self.old)?;
        }
        let new = options::open(&self.new, name, &options)?;
        let old = progress("reading", 1, |_| mapwright::find(&self.old)?.open_like(&new, name, &options));
        let old = old.map_err(explained)?;
        let diff = progress("comparing", 1, |_| old.diff(&new, &options.limits)).map_err(explained)?;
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
