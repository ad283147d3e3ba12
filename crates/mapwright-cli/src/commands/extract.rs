use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use mapwright::author::project::{self, Extracted};
use mapwright::diagnostic::{count, list};
use mapwright::source::Slashed;
use mapwright::{Error, Extractable, GameMaps, Options, with_causes};

use crate::options::Style;
use crate::terminal::{BAD, BOLD, CAUTION, GOOD, Screen, aside, progress};
use crate::{Verdict, files, interrupt};

/// Make a League mod project from a map of the game, or from a mod
#[derive(Args)]
#[command(after_help = r#"Examples:
  mapwright extract "C:\Riot Games\League of Legends"
  mapwright extract "C:\Riot Games\League of Legends" --map bloom --textures -o my-mod
  mapwright extract old.fantome -o my-mod"#)]
pub(super) struct Extract {
    /// A League install, a .wad.client, a .fantome or a .modpkg
    path: PathBuf,
    /// Which map: the end of its path in any case, such as bloom or map11/base
    #[arg(long, value_name = "NAME", requires = "output")]
    map: Option<String>,
    /// The folder of the project; no file in it is overwritten
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Write the map's textures too
    #[arg(long)]
    textures: bool,
    /// List the maps, as without --map
    #[arg(long, conflicts_with_all = ["map", "output", "textures"])]
    list: bool,
    /// A list of `hash name` lines, to name files and fields; repeat for more
    #[arg(long, value_name = "FILE")]
    hashes: Vec<PathBuf>,
    #[command(flatten)]
    style: Style,
}

impl Extract {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let (options, names) = (Options::default(), files::names(&self.hashes)?);
        let shown = self.path.slashed();
        let (extracted, output) = match (Extractable::open(&self.path, &options)?, &self.output) {
            (Extractable::Maps(mut maps), None) => return Ok(self.list(&mut maps, screen)),
            (Extractable::Maps(mut maps), Some(output)) => {
                let name = match &self.map {
                    Some(name) => name.clone(),
                    None => self.only_map(&mut maps)?,
                };
                let map = progress("searching", 1, |_| maps.pick(&name, &names)).map_err(explained)?;
                let _deferred = interrupt::defer();
                (progress("extracting", 1, |_| maps.extract(&map, self.textures, &names, output)), output)
            }
            (Extractable::Mod(whole), output) => {
                ensure!(
                    self.map.is_none() && !self.list,
                    "{shown} is a mod, which is extracted whole; give only -o DIR"
                );
                let output = output
                    .as_ref()
                    .with_context(|| format!("{shown} is a mod; give -o DIR to make a project of it"))?;
                let _deferred = interrupt::defer();
                (progress("extracting", 1, |_| whole.extract(&names, output, &options)), output)
            }
        };
        self.show(&extracted.map_err(explained)?, output, screen);
        Ok(Verdict::Passed)
    }

    fn only_map(&self, maps: &mut GameMaps) -> Result<String> {
        let listing = progress("searching", 1, |_| maps.list());
        let (shown, names) =
            (self.path.slashed(), Vec::from_iter(listing.maps.into_iter().map(|map| map.name)));
        match (&names[..], listing.failures.first()) {
            ([only], None) => Ok(only.clone()),
            ([], failure) => {
                Err(anyhow!(failure.cloned().unwrap_or_else(|| format!("{shown} holds no map"))))
            }
            _ => Err(anyhow!(
                "{shown} holds {}: {}; pick one with --map, or see all with --list",
                count(names.len(), "map"),
                list(&names)
            )),
        }
    }

    fn list(&self, maps: &mut GameMaps, screen: &mut Screen) -> Verdict {
        let listing = progress("searching", 1, |_| maps.list());
        if self.style.is_json() {
            screen.json(&listing);
        } else {
            screen.heading(format_args!("{} in {}", count(listing.maps.len(), "map"), self.path.slashed()));
            let rows = listing
                .maps
                .iter()
                .map(|map| [map.name.clone(), map.archive.clone(), map.path.clone(), map.skins.join(", ")]);
            if !listing.maps.is_empty() {
                screen
                    .table([["name", "archive", "path", "skins"].map(String::from)].into_iter().chain(rows));
                screen.blank();
                screen.status(BOLD, "next", "add `--map NAME -o DIR` to make a project of one");
            }
        }
        listing.failures.iter().for_each(|failure| aside(BAD, "error", failure));
        if listing.failures.is_empty() { Verdict::Passed } else { Verdict::Unknown }
    }

    fn show(&self, extracted: &Extracted, output: &Path, screen: &mut Screen) {
        if self.style.is_json() {
            return screen.json(extracted);
        }
        extracted.notes.iter().for_each(|note| screen.status(BOLD, "note", note));
        if !extracted.missing.is_empty() {
            let (textures, paths) = (count(extracted.missing.len(), "texture"), list(&extracted.missing));
            screen.status(
                CAUTION,
                "missing",
                format_args!("{textures} of the map, in no archive of {}: {paths}", self.path.slashed()),
            );
        }
        let what = extracted.map.as_ref().map_or_else(|| self.path.slashed(), |map| map.path.clone());
        screen.status(
            GOOD,
            "extracted",
            format_args!("{what} into {} ({})", output.slashed(), count(extracted.files.len(), "file")),
        );
        extracted.texts.iter().for_each(|text| screen.status(BOLD, "edit", output.join(text).slashed()));
    }
}

fn explained(error: Error) -> anyhow::Error {
    let hint = match &error {
        Error::Project(project::Error::NoSuchMap { meant: None, .. }) => "; --list shows the maps",
        Error::Project(project::Error::SeveralMaps { .. }) => "; give one of these to --map",
        Error::Project(project::Error::Write(mapwright::source::write::Error::Exists(_))) => {
            "; extract into another folder"
        }
        _ => "",
    };
    anyhow!("{}{hint}", with_causes(&error))
}
