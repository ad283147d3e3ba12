use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use mapwright::Options;
use mapwright::author::new;
use mapwright::diagnostic::list;
use mapwright::source::{File, Memory};
use mapwright::trace::Color;

use crate::findings::{self, tally};
use crate::terminal::{BOLD, GOOD, Screen, progress};
use crate::{Verdict, interrupt};

/// Make a map that passes, from nothing or from a painted image
#[derive(Args)]
#[command(after_help = "Examples:
  mapwright new coilbox my-map --from provinces.png --shortname BYAR
  mapwright new ironlark assets/workshop/me/my-map")]
pub(super) struct New {
    /// The game that it is for
    game: Game,
    /// Its folder, whose name also names the map. No file in it is overwritten
    dir: PathBuf,
    /// Coilbox: a PNG or BMP in which each province is one flat colour
    #[arg(long, value_name = "IMAGE")]
    from: Option<PathBuf>,
    /// Coilbox: a colour of IMAGE that is not a province, such as the sea
    #[arg(long, value_name = "#rrggbb", requires = "from")]
    background: Option<Color>,
    /// Coilbox: the shortname of the game that the map is played in
    #[arg(long, value_name = "NAME")]
    shortname: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Game {
    Coilbox,
    Ironlark,
}

impl New {
    pub(super) fn run(self, screen: &mut Screen) -> Result<Verdict> {
        let is_for_coilbox = self.from.is_some() || self.shortname.is_some();
        ensure!(
            self.game == Game::Coilbox || !is_for_coilbox,
            "--from and --shortname are for a Coilbox map"
        );
        let name =
            std::path::absolute(&self.dir)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut options = new::Options::new(name);
        (options.shortname, options.background) = (self.shortname, self.background);

        let scaffold = match (self.game, &self.from) {
            (Game::Ironlark, _) => new::ironlark(&options)?,
            (Game::Coilbox, None) => new::coilbox(&options)?,
            (Game::Coilbox, Some(path)) => {
                let mut image = Vec::new();
                File::open(path)?.read_to_end(&mut image)?;
                progress("tracing", 1, |_| new::coilbox_from(&image, &options, &Default::default()))
                    .with_context(|| format!("cannot make a map of {}", path.display()))?
            }
        };
        create(screen, &scaffold.files, &self.dir, &scaffold.notes)
    }
}

/// Writes a new map, and prints its verdict.
pub(super) fn create(screen: &mut Screen, files: &Memory, dir: &Path, notes: &[String]) -> Result<Verdict> {
    let deferred = interrupt::defer();
    let map = mapwright::create(files, dir, &Options::default())?;
    drop(deferred);
    findings::show_brief(screen, map.root(), map.report());
    for note in notes {
        screen.status(BOLD, "note", note);
    }
    let names = list(files.iter().map(|(name, _)| name).collect::<Vec<_>>());
    screen.status(
        GOOD,
        "created",
        format_args!("{names} in {}, with {}", dir.display(), tally([map.report()])),
    );
    Ok(Verdict::of(map.report().is_ok()))
}
