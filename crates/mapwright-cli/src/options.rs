//! Options that several commands share, so that each has one name and one meaning.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{Args, ValueEnum};
use mapwright::coilbox::game::{self, Game};
use mapwright::coilbox::library::{Folders, Library};
use mapwright::{Error, Opened, Options};

use crate::terminal::progress;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum OutputFormat {
    #[default]
    Human,
    Json,
}

#[derive(Args)]
pub(crate) struct Style {
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

impl Style {
    pub(crate) fn is_json(&self) -> bool {
        self.format == OutputFormat::Json
    }
}

/// A path with one map, or with several and the name of one.
#[derive(Args)]
pub(crate) struct OneMap {
    /// A map's folder, manifest or archive, or either file of a League pair
    pub(crate) path: PathBuf,
    /// Which map, where PATH holds several: its id or the end of its path
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
}

impl OneMap {
    pub(crate) fn open(&self, options: &Options) -> Result<Opened> {
        open(&self.path, self.map.as_deref(), options)
    }
}

pub(crate) fn open(path: &Path, name: Option<&str>, options: &Options) -> Result<Opened> {
    progress("reading", 1, |_| mapwright::open(path, name, options)).map_err(explained)
}

/// An error, with the option that gets past it where there is one.
pub(crate) fn explained(error: Error) -> anyhow::Error {
    match error {
        Error::SeveralMaps { .. } => anyhow!("{error}; give the path of one, or pick it with --map"),
        Error::CoilboxGame(game::Error::Computed(_)) => anyhow!("{error}, with --shortname"),
        _ => anyhow!("{error}"),
    }
}

#[derive(Args)]
pub(crate) struct Games {
    /// A Coilbox game or one of its dependencies (.sdd, .sdz or .sd7); repeat for more
    #[arg(long = "game", value_name = "ARCHIVE")]
    pub(crate) archives: Vec<PathBuf>,
    /// The shortname of a game whose modinfo.lua computes it
    #[arg(long, value_name = "NAME")]
    shortname: Option<String>,
}

impl Games {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.shortname.clone_from(&self.shortname);
        options
    }

    pub(crate) fn open(&self) -> Result<Vec<Game>> {
        let open = |path: &PathBuf| -> Result<Game> {
            let reading = game::open(path, self.shortname.as_deref(), &game::Limits::default())
                .map_err(|error| explained(error.into()))?;
            let reason = reading.report.errors().next().map_or_else(String::new, ToString::to_string);
            reading.game.with_context(|| reason)
        };
        let named =
            |path: &PathBuf| open(path).with_context(|| format!("cannot use the game {}", path.display()));
        self.archives.iter().map(named).collect()
    }
}

/// Where one install of Coilbox keeps its maps.
#[derive(Args)]
#[command(next_help_heading = "Coilbox's install")]
pub(crate) struct Coilbox {
    /// Coilbox's data folder [default: its own on this platform]
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
    /// The folder of a portable install, for its bundled maps and its data folder
    #[arg(long, value_name = "DIR")]
    pub(crate) app_dir: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) games: Games,
}

impl Coilbox {
    pub(crate) fn library(&self) -> Result<Library> {
        let folders = Folders::locate(self.data_dir.as_deref(), self.app_dir.as_deref())?;
        Ok(Library::open(folders, &self.games.open()?, &mapwright::coilbox::Limits::default())?)
    }
}
