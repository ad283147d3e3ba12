//! The packages that a search found, and picking one map among them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use mapwright_source::Source;

use crate::recognise::{Found, implied_manifests, last_resort, recognise};
use crate::tree::{SourceTree, Tree};
use crate::{Error, Opened, Options, Package};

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
    let source: Arc<dyn Source> = Arc::new(source);
    let above = place.split('/').filter(|step| !step.is_empty()).map(String::from).collect();
    let top = if place.is_empty() { "." } else { place };
    let tree = Arc::new(SourceTree::new(source.clone(), top, above));
    Search::new(Path::new(top), packages(tree, source.names()))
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
    /// Where there are several, `name` picks one by its id or by the end of its [path](Opened::path). A map inside
    /// a game or inside another map is picked only by name, and only if that fits no outer one.
    pub fn open(&self, name: Option<&str>, options: &Options) -> Result<Opened, Error> {
        // The first that fits among the outer maps, and among the inner ones. No others are held in memory.
        let firsts = Mutex::new([None, None]);
        let consider = |map: Opened| {
            let fits = match name {
                Some(name) => map.report().id.as_deref() == Some(name) || map.path().ends_with(name),
                None => !map.is_inner,
            };
            let (rank, label) = (usize::from(map.is_inner), self.label(&map));
            if fits {
                firsts.lock().unwrap_or_else(PoisonError::into_inner)[rank].get_or_insert(map);
            }
            (fits.then_some(rank), label)
        };
        let (mut seen, mut failures) = (Vec::new(), Vec::new());
        let packages = self.packages.iter().filter(|package| !package.is_config());
        for outcome in packages.flat_map(|package| package.read(options, consider)) {
            match outcome {
                Ok(map) => seen.push(map),
                Err(unchecked) => failures.push(unchecked),
            }
        }

        let path = self.path.clone();
        let labels = |rank| -> Vec<String> {
            seen.iter().filter(|(fit, _)| *fit == rank).map(|(_, label)| label.clone()).collect()
        };
        let Some(map) =
            firsts.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().next()
        else {
            return Err(match (failures.into_iter().next(), name) {
                (Some(failure), _) => failure.cause,
                (None, Some(name)) if !seen.is_empty() => {
                    Error::NoSuchMap { path, name: name.to_owned(), maps: labels(None) }
                }
                (None, _) => Error::NoMap { path },
            });
        };
        let fitting = labels(Some(usize::from(map.is_inner)));
        if fitting.len() > 1 {
            return Err(Error::SeveralMaps { path, maps: fitting });
        }
        // What could not be read might be the map that is meant, unless it lies inside the one that was.
        let is_rival = |path: &Path| name.is_none() && (path == map.path() || !path.starts_with(map.path()));
        match failures.into_iter().find(|failure| is_rival(&failure.path)) {
            Some(failure) => Err(failure.cause),
            None => Ok(map),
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

    /// A name that picks the map.
    fn label(&self, map: &Opened) -> String {
        match map.path().strip_prefix(&self.path).unwrap_or(map.path()).to_string_lossy() {
            below if below.is_empty() => {
                map.report().id.clone().unwrap_or_else(|| format!("the {} one", map.format()))
            }
            below => below.into_owned(),
        }
    }
}
