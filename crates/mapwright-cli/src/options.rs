//! Options that several commands share, so that each has one name and one meaning.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, Args, ValueEnum};
use mapwright::author::change;
use mapwright::coilbox::game;
use mapwright::coilbox::library::{Folders, Library};
use mapwright::ironlark::walk::Body;
use mapwright::source::Slashed;
use mapwright::trace::Color;
use mapwright::{Error, Inputs, Opened, Options, with_causes};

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
    /// Which map, where PATH holds several: its id, its short name, a mod's layer, or the end of its path
    #[arg(long, value_name = "NAME")]
    pub(crate) map: Option<String>,
}

impl OneMap {
    pub(crate) fn open(&self, options: &Options) -> Result<Opened> {
        open(&self.path, self.map.as_deref(), options)
    }
}

/// The help on [`OneMap`]'s path, for a command that takes bare geometry too.
pub(crate) fn or_gltf(path: Arg) -> Arg {
    path.help("A map's folder, manifest or archive, either file of a League pair, or a glTF file")
}

/// The one place at which a command picks its map.
pub(crate) fn open(path: &Path, name: Option<&str>, options: &Options) -> Result<Opened> {
    progress("reading", 1, |_| mapwright::open(path, name, options)).map_err(explained)
}

/// An error, with the option that gets past it where there is one.
pub(crate) fn explained(error: Error) -> anyhow::Error {
    anyhow!("{}{}", with_causes(&error), hint(&error))
}

/// What to add to an error's message on the command line.
pub(crate) fn hint(error: &Error) -> &'static str {
    match error {
        Error::SeveralMaps { .. } => "; pick one with --map",
        Error::Game(_) => "; pick one of its maps with --map",
        Error::Change(change::Error::Refused {
            reason: change::Refusal::Unknown { meant: None, .. },
            ..
        }) => "; `mapwright inspect` lists the ids",
        Error::RefusedZip(_) => "; `mapwright check` says why",
        Error::BareGeometry(_) => "; `mapwright new ironlark DIR --from FILE` makes a map of it",
        Error::CoilboxGame(game::Error::Computed(_)) => ", with --shortname",
        _ => "",
    }
}

#[derive(Args)]
pub(crate) struct Games {
    /// The folder of a League install, or a Coilbox game (.sdd, .sdz or .sd7); repeat for that game's dependencies
    #[arg(long = "game", value_name = "GAME")]
    pub(crate) archives: Vec<PathBuf>,
    /// The shortname of a game whose modinfo.lua computes it
    #[arg(long, value_name = "NAME")]
    shortname: Option<String>,
}

impl Games {
    /// Reads the games, and notes them among the `inputs`.
    pub(crate) fn options(&self, inputs: Inputs) -> Result<Options> {
        let mut options = Options::default();
        (options.shortname, options.inputs) = (self.shortname.clone(), inputs);
        for path in &self.archives {
            let cannot = || format!("cannot use the game {}", path.slashed());
            let before = options.games.len();
            let report = options.add_game(path).map_err(explained).with_context(cannot)?;
            if options.games.len() == before && !report.is_ok() {
                bail!(
                    "{}: {}",
                    cannot(),
                    report.errors().next().map_or_else(String::new, ToString::to_string)
                );
            }
        }
        Ok(options)
    }
}

/// The body that walks an Ironlark level.
#[derive(Args)]
#[command(next_help_heading = "Ironlark's body")]
pub(crate) struct BodyArgs {
    /// Half of its width
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, default_value_t = Body::default().radius)]
    body_radius: f64,
    /// The headroom that it needs
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, default_value_t = Body::default().height)]
    body_height: f64,
    /// The highest step that it climbs
    #[arg(long, value_name = "METRES", allow_negative_numbers = true, default_value_t = Body::default().step)]
    body_step: f64,
    /// The steepest slope that it stands on
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, default_value_t = Body::default().slope)]
    body_slope: f64,
}

impl BodyArgs {
    pub(crate) fn body(&self) -> Result<Body> {
        let body = Body {
            radius: self.body_radius,
            height: self.body_height,
            step: self.body_step,
            slope: self.body_slope,
        };
        body.check()?;
        Ok(body)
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
        let options = self.games.options(Inputs::default())?;
        Ok(Library::open(folders, &options.games, &options.limits.coilbox)?)
    }
}

/// A shell takes a bare `#` for a comment, so it may be left out.
pub(crate) fn color(text: &str) -> Result<Color, String> {
    format!("#{}", text.strip_prefix('#').unwrap_or(text)).parse().map_err(|error| format!("{error}"))
}
