//! The packages that a search found, and picking one map among them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright_source::Source;

use crate::pick::Picker;
use crate::read::Outcome;
use crate::recognise::{Found, implied_manifests, last_resort, recognise};
use crate::tree::{SourceTree, Tree};
use crate::{Error, Format, Opened, Options, Package};

/// What a search of one path or source found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Search {
    /// The folders and archives that hold maps or may do so, sorted by path.
    pub packages: Vec<Package>,
    path: PathBuf,
}

/// Finds the maps among the files of any source, in its folders and its archives. Only names are looked at.
///
/// `place` is the `/`-separated path of the folder that the source stands for, such as `workshop/acme/quay`. It
/// begins every report's path, and gives an Ironlark mod its id. It may be `""`.
pub fn find_in(source: impl Source + 'static, place: &str) -> Search {
    let above = place.split('/').filter(|step| !step.is_empty()).map(String::from).collect();
    let top = if place.is_empty() { "." } else { place };
    Search::new(Path::new(top), SourceTree::new(Arc::new(source), top, above).packages())
}

/// The packages among the `names` of a tree whose top the caller named.
pub(crate) fn packages(tree: Arc<dyn Tree>, names: &[String]) -> Vec<Package> {
    let implied = implied_manifests(names, |folder| tree.path(folder));
    let mut found =
        if implied.is_empty() { recognise(names) } else { recognise(&[names, &implied].concat()) };
    if found.is_empty() {
        found.extend(last_resort(names));
    }
    let package = |found: Found| {
        let is_named = found.is_folder() && found.name().is_empty();
        Package::new(tree.clone(), found, is_named)
    };
    found.into_iter().map(package).collect()
}

impl Search {
    pub(crate) fn new(path: &Path, mut packages: Vec<Package>) -> Self {
        packages.sort_by(|a, b| a.path().cmp(b.path()));
        Self { packages, path: path.to_owned() }
    }

    /// What was searched.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the one map that was found.
    ///
    /// Where there are several, `name` picks one by its id or by the end of its [path](Opened::path), and a League
    /// map also by its short name or its layer. A map inside a game or inside another map, or in a mod's optional
    /// layer, is picked only by name, and only if that fits no outer one.
    pub fn open(&self, name: Option<&str>, options: &Options) -> Result<Opened, Error> {
        let search = |is_guessing| {
            let picker = Picker::new(&self.path, name, is_guessing);
            let packages = self.packages.iter().filter(|package| !package.is_beside_maps());
            let outcomes = packages
                .flat_map(|package| package.outcomes(options, Some(&picker), &|map| picker.offer(map)));
            let failures = outcomes.filter_map(|outcome| {
                if let Outcome::Failed(failure) = outcome { Some(failure) } else { None }
            });
            (failures.collect(), picker)
        };
        let guess = (name.is_some() && self.packages.iter().any(Package::is_wad)).then(|| search(true));
        let (failures, picker) =
            guess.filter(|(_, picker)| picker.has_fit()).unwrap_or_else(|| search(false));
        picker.finish(failures)
    }

    /// As [`open`](Self::open), for another version of the map `like`. Among a League game's many, that is the one
    /// with its id.
    pub fn open_like(&self, like: &Opened, name: Option<&str>, options: &Options) -> Result<Opened, Error> {
        let id = like.report().id.as_deref().filter(|_| like.format() == Format::League);
        let (first, second) = if name.is_some() { (name, id) } else { (id, None) };
        match self.open(first, options) {
            Err(Error::NoSuchMap { .. }) if id.is_some() => self.open(second, options),
            opened => opened,
        }
    }

    /// The only map that was found, whatever its id, or else the one with that id in a game or among several.
    pub fn open_only_or(&self, id: &str, options: &Options) -> Result<Option<Opened>, Error> {
        match self.open(None, options) {
            Ok(only) if !only.is_game() => Ok(Some(only)),
            Ok(_) | Err(Error::SeveralMaps { .. }) => match self.open(Some(id), options) {
                Err(Error::NoSuchMap { .. }) => Ok(None),
                named => named.map(Some),
            },
            Err(error) => Err(error),
        }
    }
}
