//! Makes a League project on disk, from a map of the game or from a mod.

use std::collections::HashSet;
use std::io::{BufRead, Seek};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use mapwright_author::project::{
    Archives, Error as ProjectError, Extracted, GameMap, Listing, Sink, extract_map, extract_mod,
};
use mapwright_core::{LimitError, Slashed};
use mapwright_diagnostic::{list, quote};
use mapwright_league::container::modpkg::Modpkg;
use mapwright_league::{Game, Limits, Mod, Names};
use mapwright_source::write::{self, NewFiles};
use mapwright_source::{File, Source, ZipEntry};

use super::beside::Beside;
use super::install::ensure_outside;
use super::tree::DiskTree;
use crate::read::league::fantome_zip;
use crate::tree::Links;
use crate::{Error, Options};

const CONFIGS: [&str; 2] = ["mod.config.json", "mod.config.toml"];

/// What a League project can be made from. It is only read.
#[derive(Debug)]
pub enum Extractable {
    /// An install, or one of its archives.
    Maps(GameMaps),
    /// A `.fantome`, a `.modpkg`, or a folder that holds one mod.
    Mod(WholeMod),
}

/// The maps of an install or an archive.
#[derive(Debug)]
pub struct GameMaps(Box<Archives>);

/// An existing mod.
pub struct WholeMod {
    source: Box<dyn Source>,
    found: Box<Mod>,
    title: String,
    /// The entries of its zip that cannot be read by their names.
    unread: Vec<String>,
}

impl Extractable {
    /// Tells what is at `path`: a file by its first bytes, and a folder by what it holds.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let (path, limits) = (path.as_ref(), &options.limits.league);
        let game = || Game::is_at(path).then(|| Game::open(path, limits)).transpose();
        let maps = |archives| Ok(Self::Maps(GameMaps(Box::new(archives))));
        if path.is_dir() {
            return match game()? {
                Some(game) => maps(Archives::of_game(game, limits)),
                None => {
                    let folder = DiskTree::new(path).list("", Links::Followed)?;
                    WholeMod::at_top(Mod::find_all(&folder, limits)?, folder, path).map(Self::Mod)
                }
            };
        }
        let (shown, mut file) = (path.slashed(), File::open(path)?);
        let start = file.fill_buf().map_err(|cause| mapwright_source::Error::io(&*shown, cause))?;
        if start.starts_with(b"RW") {
            let name = path.file_name().and_then(|name| name.to_str());
            let name = name.ok_or_else(|| Error::NotUnicode(path.to_owned()))?;
            let folder = Beside::new(path.parent().unwrap_or(path).to_owned(), options.inputs.clone());
            maps(Archives::of_wad(folder, name, game()?, limits))
        } else if start.starts_with(b"PK") {
            WholeMod::zipped(file, path, limits).map(Self::Mod)
        } else if start.starts_with(Modpkg::MAGIC.as_bytes()) {
            let package = Modpkg::open(file, &limits.container).map_err(ProjectError::archive(&shown))?;
            WholeMod::at_top(Mod::of_modpkg(&package, limits)?, package, path).map(Self::Mod)
        } else {
            Err(Error::NotExtractable(path.to_owned()))
        }
    }
}

impl GameMaps {
    /// Every map, with a short name that picks it.
    pub fn list(&mut self) -> Listing {
        self.0.list()
    }

    /// The one map whose path ends in `name`, in any case.
    pub fn pick(&mut self, name: &str, names: &Names) -> Result<GameMap, Error> {
        Ok(self.0.pick(name, names)?)
    }

    /// Writes a project with that map into `folder`, or adds the map to the project that is there. No file is
    /// overwritten, and a failure leaves nothing behind.
    pub fn extract(
        &mut self,
        map: &GameMap,
        with_textures: bool,
        names: &Names,
        folder: impl AsRef<Path>,
    ) -> Result<Extracted, Error> {
        let folder = folder.as_ref();
        let is_project = CONFIGS.iter().any(|config| folder.join(config).is_file());
        let mut extracted =
            save(folder, is_project, |sink| extract_map(&mut self.0, map, with_textures, names, sink))?;
        extracted.files.retain(|name| !is_project || name != CONFIGS[0]);
        Ok(extracted)
    }
}

impl WholeMod {
    fn at_top(mods: Vec<Mod>, source: impl Source + 'static, path: &Path) -> Result<Self, Error> {
        let found = mods.into_iter().find(|own| own.top.is_empty());
        let found = Box::new(found.ok_or_else(|| Error::NotExtractable(path.to_owned()))?);
        Ok(Self { source: Box::new(source), found, title: title_of(path), unread: Vec::new() })
    }

    fn zipped(mut file: File<'static>, path: &Path, limits: &Limits) -> Result<Self, Error> {
        let (shown, room) = (path.slashed(), u128::from(file.len()) * u128::from(limits.max_unpack_ratio));
        file.rewind().map_err(|cause| mapwright_source::Error::io(&*shown, cause))?;
        let zip = fantome_zip(&shown, file)?;
        let claimed: u128 = zip.entries().iter().map(|entry| u128::from(entry.declared_len)).sum();
        if claimed > room + u128::from(limits.max_map_bytes) {
            let limit = LimitError::new(limits.max_unpack_ratio, "unpacked bytes for each packed one");
            return Err(limit.named("max_unpack_ratio").in_file(shown).into());
        }
        let found = Box::new(Mod::of_fantome(&zip, limits)?);
        if found.description.is_none() && found.layers.iter().all(|layer| layer.parts.is_empty()) {
            return Err(Error::NotExtractable(path.to_owned()));
        }
        let leads_out =
            |entry: &&ZipEntry| entry.is_link || entry.name.split(['/', '\\']).any(|step| step == "..");
        let unread = zip.entries().iter().filter(leads_out).map(|entry| quote(&entry.name)).collect();
        Ok(Self { source: Box::new(zip), found, title: title_of(path), unread })
    }

    /// Writes a project with all of the mod into `folder`. No file is overwritten, and a failure leaves nothing behind.
    pub fn extract(
        &self,
        names: &Names,
        folder: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Extracted, Error> {
        let make = |sink: Sink<'_>| {
            extract_mod(&self.source, &self.found, &self.title, names, &options.limits.league, sink)
        };
        let mut extracted = save(folder.as_ref(), false, make)?;
        if !self.unread.is_empty() {
            extracted.notes.push(format!("links and names with \"..\" are left out: {}", list(&self.unread)));
        }
        Ok(extracted)
    }
}

impl fmt::Debug for WholeMod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WholeMod").field("title", &self.title).finish_non_exhaustive()
    }
}

fn save(
    folder: &Path,
    keeps_description: bool,
    make: impl FnOnce(Sink<'_>) -> Result<Extracted, ProjectError>,
) -> Result<Extracted, Error> {
    ensure_outside(folder)?;
    let (mut files, mut seen) = (NewFiles::new(folder), HashSet::<PathBuf>::new());
    let extracted = make(&mut |name, content| {
        // A link that was in the folder before could lead anywhere.
        let path = folder.join(name);
        let new =
            path.ancestors().take_while(|above| *above != folder).filter(|above| seen.insert(above.into()));
        if let Some(link) =
            new.into_iter().find(|above| fs::symlink_metadata(above).is_ok_and(|held| held.is_symlink()))
        {
            return Err(write::Error::at(link)(std::io::Error::other(
                "it is a link, which may lead out of the project",
            )));
        }
        if keeps_description && name == CONFIGS[0] { Ok(()) } else { files.add(name, content) }
    })?;
    files.commit()?;
    Ok(extracted)
}

/// The name of a file without its ending, or of a folder.
pub(super) fn title_of(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    name.map_or("mod".into(), |name| name.to_string_lossy()).into_owned()
}
