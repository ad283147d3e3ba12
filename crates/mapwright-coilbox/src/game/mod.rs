//! Game archives: what `modinfo.lua` says, the maps that a game carries, and its models.
//!
//! ```
//! use std::sync::Arc;
//!
//! use mapwright_coilbox::game;
//! use mapwright_source::Memory;
//!
//! let modinfo = "return { name = 'Quarry Wars', version = '2.4', shortName = 'QW', modtype = 1 }";
//! let archive = Memory::new().with("modinfo.lua", modinfo).with("coilbox/maps/isle/Map.json", "{}");
//!
//! let reading = game::read(Arc::new(archive), None, &game::Limits::default())?;
//! assert_eq!(reading.game.unwrap().info.name, "Quarry Wars 2.4");
//! assert_eq!(reading.report.findings[0].code, "folder-passed-over");
//! # Ok::<(), game::Error>(())
//! ```

mod carried;
pub mod codes;
mod error;
mod files;
mod info;
mod limits;
pub(crate) mod listing;
mod lua;
mod models;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::MANIFEST;
use mapwright_core::Slashed;
use mapwright_diagnostic::{Finding, Place, Report, count, quote, windows_names};
use mapwright_manifest::coilbox::codes::SETTINGS_IGNORED;
use mapwright_source::{Folder, FolderOptions, SevenZ, Source, Zip};
use serde::Serialize;

pub use self::carried::CarriedMap;
use self::carried::Search;
pub use self::error::Error;
use self::files::MapFiles;
pub use self::info::{ModInfo, compare_versions};
pub use self::limits::Limits;
pub use self::listing::{Fate, Summary, Unlisted};
pub use self::models::{GameModel, find_models};

const MODINFO: &str = "modinfo.lua";
/// Games that Coilbox writes for itself, and never searches.
const SCRATCH_GAMES: [&str; 4] = [
    "coilbox-lego-test.sdd",
    "coilbox-mission-test.sdd",
    "coilbox-workshop-test.sdd",
    "coilbox-replay-playback.sdd",
];

/// What reading a game archive gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The game's full name as the id, and the findings about `modinfo.lua`, `index.json` and every
    /// [unlisted](Game::unlisted) folder. [`CarriedMap::read`] checks the listed maps.
    pub report: Report,
    /// The game, unless the engine would not list it.
    pub game: Option<Game>,
}

/// A game or a dependency, as Coilbox would see it were it the only one installed.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Game {
    /// What its `modinfo.lua` says.
    #[serde(flatten)]
    pub info: ModInfo,
    /// Whether `index.json` sets `onlyOwnMaps`, and the game has a map to bring that into force.
    pub only_own_maps: bool,
    /// The maps that it carries, in the archive's order.
    pub maps: Vec<CarriedMap>,
    /// What Coilbox reports as unreadable: `index.json`, and folders by name.
    pub unreadable: Vec<String>,
    /// Every other folder of `coilbox/maps/`, with the reason.
    pub unlisted: Vec<Unlisted>,
    /// Why `index.json`, or all of its maps, go unused.
    #[serde(skip)]
    pub(crate) ignored: Vec<Finding>,
    #[serde(skip)]
    archive: Arc<dyn Source>,
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("info", &self.info).field("maps", &self.maps).finish_non_exhaustive()
    }
}

/// Whether the name ends in `.sdd`, `.sdz` or `.sd7`, in any case.
pub fn is_archive(path: impl AsRef<Path>) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    ["sdd", "sdz", "sd7"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// [Reads](read_named) the folder, `.sdz` or `.sd7` at `path`.
pub fn open(path: impl AsRef<Path>, shortname: Option<&str>, limits: &Limits) -> Result<Reading, Error> {
    let path = path.as_ref();
    let mut options = FolderOptions::default();
    options.follow_file_links = true;
    let archive: Arc<dyn Source> = match extension(path).as_str() {
        _ if !path.is_file() => Arc::new(Folder::with_options(path, &options)?),
        "sdz" => Arc::new(Zip::new(path)?),
        "sd7" => Arc::new(SevenZ::new(path)?),
        _ => return Err(Error::UnknownKind(path.slashed())),
    };
    read_named(&path.file_name().unwrap_or_default().to_string_lossy(), archive, shortname, limits)
}

/// [Reads](read) an archive whose file or folder is called `name`, such as `quarry.sdd`.
///
/// Coilbox keeps a few names for games that it writes itself, and lists no maps in those.
pub fn read_named(
    name: &str,
    archive: Arc<dyn Source>,
    shortname: Option<&str>,
    limits: &Limits,
) -> Result<Reading, Error> {
    let is_scratch = SCRATCH_GAMES.iter().any(|own| name.eq_ignore_ascii_case(own));
    read_archive(archive, is_scratch, shortname, limits)
}

/// Reads a game archive's `modinfo.lua` and lists its maps, by their manifests alone.
///
/// `modinfo.lua` is read as data. `shortname` is used only if the file computes its own.
pub fn read(archive: Arc<dyn Source>, shortname: Option<&str>, limits: &Limits) -> Result<Reading, Error> {
    read_archive(archive, false, shortname, limits)
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn read_archive(
    archive: Arc<dyn Source>,
    is_scratch: bool,
    shortname: Option<&str>,
    limits: &Limits,
) -> Result<Reading, Error> {
    let mut report = Report::default();
    let Some(modinfo) = archive.names().iter().find(|name| name.eq_ignore_ascii_case(MODINFO)) else {
        return Ok(Reading { report: Report::new(vec![no_modinfo(&*archive)]), game: None });
    };
    let bytes = archive
        .read(modinfo, limits.max_modinfo_bytes)
        .map_err(|cause| cause.limit_named("max_modinfo_bytes"))?;
    let Some(info) = ModInfo::parse(modinfo, &bytes, shortname, limits, &mut report)? else {
        return Ok(Reading { report, game: None });
    };
    report.id = Some(info.name.clone());

    let folders = MapFiles::all(&archive, limits.max_file_bytes)?;
    let (maps, unreadable, unlisted, ignored) = Default::default();
    let mut game =
        Game { info, only_own_maps: false, maps, unreadable, unlisted, ignored, archive: archive.clone() };
    if game.info.is_playable() && !is_scratch {
        game.search(folders, limits)?;
    } else if !folders.is_empty() {
        game.ignored.push(not_searched(modinfo, &game.info, folders.len()));
    }
    let unlisted = game.unlisted.iter().flat_map(|unlisted| &unlisted.findings);
    report.findings.extend(game.ignored.iter().chain(unlisted).cloned());
    report.findings.extend(windows_names(game.maps.iter().map(|map| format!("{}/{MANIFEST}", map.path()))));
    Ok(Reading { report, game: Some(game) })
}

impl Game {
    fn search(&mut self, folders: Vec<MapFiles>, limits: &Limits) -> Result<(), Error> {
        let mut search = Search::new(&self.info, limits);
        if let Some(name) = files::index_name(&*self.archive) {
            let (flag, faults) = search.index(&*self.archive, name)?;
            if faults.iter().any(|finding| finding.is(&SETTINGS_IGNORED)) {
                self.unreadable.push("index.json".to_owned());
            }
            self.only_own_maps = flag;
            self.ignored.extend(faults);
        } else {
            self.ignored.extend(files::misnamed_index(&*self.archive));
        }
        for files in folders {
            match search.folder(files)? {
                Ok(map) => self.maps.push(map),
                Err(unlisted) => self.unlisted.push(unlisted),
            }
        }
        let unreadable = self.unlisted.iter().filter(|unlisted| unlisted.fate == Fate::Unreadable);
        self.unreadable.extend(unreadable.map(|unlisted| unlisted.folder.clone()));
        self.only_own_maps &= !self.maps.is_empty();
        Ok(())
    }
}

fn no_modinfo(archive: &dyn Source) -> Finding {
    let is_modinfo =
        |name: &&String| name.rsplit('/').next().is_some_and(|last| last.eq_ignore_ascii_case(MODINFO));
    let help = match archive.names().iter().find(is_modinfo) {
        Some(name) => {
            format!("it is at {}: archive the contents of the game's folder, not the folder", quote(name))
        }
        None => "add one that returns the game's name, shortname and modtype".to_owned(),
    };
    Finding::new(&codes::MODINFO_MISSING, Place::file(MODINFO), "the archive has no modinfo.lua at its top")
        .with_help(help)
}

fn not_searched(modinfo: &str, info: &ModInfo, folders: usize) -> Finding {
    let (why, help) = match info.is_playable() {
        true => ("has a name that Coilbox keeps for a game of its own".to_owned(), "rename the archive"),
        false => (format!("has modtype {}", info.modtype), "move them to the archive that has modtype 1"),
    };
    let message = format!("Coilbox ignores {} here, because the archive {why}", count(folders, "map folder"));
    Finding::new(&codes::GAME_NOT_SEARCHED, Place::file(modinfo), message).with_help(help)
}
