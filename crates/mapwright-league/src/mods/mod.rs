//! Mods as packages: their descriptions, their layers, and the game file that each of their files stands for.

mod clashes;
mod description;
mod find;
mod ignore;
mod layers;
mod no_info;
mod spare;
mod strays;

use mapwright_container::{ModName, PathHash};
use mapwright_core::WindowsFault;
use mapwright_diagnostic::{Finding, Report, windows_names};
use mapwright_source::Source;

use crate::limits::Budget;
use crate::{Error, FileKind, Limits};
pub use description::Description;
use find::Found;
pub use spare::Spare;

/// One mod: a `.fantome`, a `.modpkg`, or the folder that either is packed from.
///
/// ```
/// use mapwright_league::source::Memory;
/// use mapwright_league::{Limits, Mod};
///
/// let files = Memory::new().with("dusk/content/night/Map11.wad.client/assets/sky.tex", "TEX\0");
/// let found = Mod::find_all(&files, &Limits::default())?;
/// let night = &found[0].layers[1];
/// assert_eq!((&*found[0].top, &*night.name), ("dusk/", "night"));
/// assert_eq!(night.parts[0].files[0].path, "assets/sky.tex");
/// # Ok::<(), mapwright_league::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mod {
    /// Its folder in the source: empty, or ending in `/`.
    pub top: String,
    /// How it is laid out.
    pub form: ModForm,
    /// The base, which is always there, then the other layers by rising priority and name.
    pub layers: Vec<Layer>,
    /// The findings and notes on its description and layout.
    pub report: Report,
    /// What it says about itself, if it has a description that can be read.
    pub description: Option<Description>,
    /// The files below its `WAD` or `content` folders that are in no [`Part`]: those of undeclared layers, and
    /// those beside the archives.
    pub strays: Vec<String>,
    /// The files that a project's `.modignore` excludes.
    pub ignored: Vec<String>,
}

/// The layout of a [`Mod`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ModForm {
    /// `META/info.json`, `WAD/`, `WAD_<layer>/` and `RAW/`.
    Fantome,
    /// `mod.config.json` or `.toml`, and `content/<layer>/`. A `.modpkg` is read in this form.
    Project,
}

/// Files that a player switches on together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, which is `base` for the one that is always on.
    pub name: String,
    /// Of two layers with the same file, the higher wins.
    pub priority: i32,
    /// Its archives, sorted by name.
    pub parts: Vec<Part>,
}

/// A packed archive, a folder that stands for one, or the `RAW` folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Its name in the source.
    pub name: String,
    /// The game's archive that it is meant for, such as `Map11.wad.client`. `RAW` names none.
    pub archive: Option<String>,
    /// The game files of a folder, and the texts that compile to some, sorted by name.
    pub files: Vec<ModFile>,
    /// The other files of a folder.
    pub spare: Vec<(ModFile, Spare)>,
}

/// A loose file of a [`Part`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModFile {
    /// Its name in the source.
    pub name: String,
    /// Its path below the part, with `/` between folders.
    pub path: String,
    /// The hash of that path, or the one that its name spells. For a text this is not the hash of its bin's path.
    pub hash: PathHash,
}

impl Mod {
    /// Every mod among the files, with or without a description, sorted by folder.
    pub fn find_all(source: &dyn Source, limits: &Limits) -> Result<Vec<Self>, Error> {
        let mut budget = Budget::for_search(limits);
        find::all(source.names(), false).iter().map(|found| Self::read(source, found, &mut budget)).collect()
    }

    /// As [`find_all`](Self::find_all), among the files of a `.modpkg`, none of which is ignored.
    pub fn of_modpkg(source: &dyn Source, limits: &Limits) -> Result<Vec<Self>, Error> {
        let mut budget = Budget::for_search(limits);
        let read = |found| Self::read(source, &Found { is_zipped: true, ..found }, &mut budget);
        find::all(source.names(), false).into_iter().map(read).collect()
    }

    /// Whether a file of that name is a mod's description, or lies in one of its archives or is one.
    pub fn is_shown_by(name: &str) -> bool {
        find::top_shown_by(name).is_some()
    }

    /// The mod in the zip of a `.fantome`, which must have `META/info.json` at its top. If all of the mod lies in one
    /// more folder, that is its [`top`](Self::top), so that its maps can be checked all the same.
    pub fn of_fantome(source: &dyn Source, limits: &Limits) -> Result<Self, Error> {
        let all = find::all(source.names(), true);
        let is_right = |found: &&Found<'_>| found.top.is_empty() && found.form == ModForm::Fantome;
        let likeliest = all
            .iter()
            .min_by_key(|found| (found.names.is_empty(), !is_right(found), found.description.is_none()));
        let empty = Found::new("", ModForm::Fantome);
        let found = all
            .iter()
            .find(is_right)
            .filter(|found| found.description.is_some())
            .or(likeliest)
            .unwrap_or(&empty);
        let mut own = Self::read(source, found, &mut Budget::for_search(limits))?;
        if is_right(&found) {
            own.report.findings.extend(strays::outside_folders(source, found));
        }
        if !is_right(&found) || found.description.is_none() {
            own.report.findings.insert(0, no_info::finding(source, found));
        }
        Ok(own)
    }

    fn read(source: &dyn Source, found: &Found<'_>, budget: &mut Budget) -> Result<Self, Error> {
        let mut report = Report::default();
        let description = match found.description {
            Some(name) => Description::read(source, name, found.form)?.drain_into(&mut report.findings),
            None => None,
        };
        let (top, form, layers) = (found.top.clone(), found.form, Vec::new());
        let mut own =
            Self { top, form, layers, report, description, strays: Vec::new(), ignored: Vec::new() };
        let rules = ignore::Rules::read(source, found)?;
        layers::sort_out(&mut own, found, &rules);
        strays::explain(&mut own, found);
        let repeated = clashes::repeated(source, &own, found.is_zipped, budget)?;
        own.report.findings.extend(repeated.into_iter().chain(clashes::hidden(&own)).collect::<Vec<_>>());
        own.report.findings.extend(own.names_not_for_windows(found));
        Ok(own)
    }

    /// A mod manager unpacks a `.fantome`, but not a `.modpkg`. The game ignores case, so two spellings of a folder do
    /// no harm, and two of a file have a code of their own.
    fn names_not_for_windows(&self, found: &Found<'_>) -> Option<Finding> {
        let names = match (self.form, found.is_zipped) {
            (ModForm::Project, true) => return None,
            (ModForm::Fantome, true) => found.names.clone(),
            (_, false) => self.layers.iter().flat_map(Layer::files).map(|file| &*file.name).collect(),
        };
        let names = names.into_iter().map(|name| name.replace('\\', "/"));
        windows_names(names.filter(|name| WindowsFault::in_path(found.own(name)).is_some()))
    }
}

impl Layer {
    /// Whether this is the layer that is always on.
    pub fn is_base(&self) -> bool {
        self.name == ModName::BASE
    }

    /// The loose game files and texts of all its parts.
    pub fn files(&self) -> impl Iterator<Item = &ModFile> {
        self.parts.iter().flat_map(|part| &part.files)
    }
}

impl Part {
    /// Whether it is one WAD file rather than a folder.
    pub fn is_packed(&self) -> bool {
        self.files.is_empty() && self.spare.is_empty()
    }

    /// All files of a folder: the game files, then the others.
    pub fn loose_files(&self) -> impl Iterator<Item = &ModFile> {
        self.files.iter().chain(self.spare.iter().map(|(file, _)| file))
    }
}

impl ModFile {
    /// For a text, the path of the bin that it compiles to.
    pub fn compiled_path(&self) -> Option<String> {
        FileKind::compiled_name(&self.path)
    }

    /// The hash of the game file that it replaces, which for a text is its bin.
    pub fn target(&self) -> PathHash {
        self.compiled_path().map_or(self.hash, |path| ModName::hash(&path))
    }
}
