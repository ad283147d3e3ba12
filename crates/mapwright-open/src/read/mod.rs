//! Hands each thing that was found to its format's reader.

#[cfg(feature = "coilbox")]
mod coilbox;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "league")]
pub(crate) mod league;
mod zip;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use mapwright_core::{LimitError, Slashed};

use crate::pick::Picker;
use crate::recognise::{Found, Kind, searched_names};
use crate::tree::Tree;
use crate::{Error, Opened, Options, Skipped, Unchecked};

pub(crate) enum Outcome<T> {
    Read(T),
    Failed(Unchecked),
    Skipped(Skipped),
}

impl<T> Outcome<T> {
    fn of(path: PathBuf, result: Result<T, Error>) -> Self {
        result.map_or_else(|cause| Self::Failed(Unchecked { path, cause }), Self::Read)
    }
}

type Outcomes<T> = Vec<Outcome<T>>;
type Keep<'a, T> = &'a (dyn Fn(Opened) -> T + Sync);

/// Reads what was found in one tree.
pub(crate) struct Reader<'a> {
    tree: &'a dyn Tree,
    options: &'a Options,
    is_named: bool,
    /// Who is asked before a map is read, if only one is wanted.
    pub(crate) picker: Option<&'a Picker<'a>>,
    /// What the maps of an archive may still cost together. They are read in order, so it runs out at the same one.
    #[cfg(feature = "ironlark")]
    budget: Option<Mutex<mapwright_ironlark::Budget>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(tree: &'a dyn Tree, options: &'a Options, is_named: bool) -> Self {
        Self {
            tree,
            options,
            is_named,
            picker: None,
            #[cfg(feature = "ironlark")]
            budget: None,
        }
    }

    /// For the files of an archive that is `len` bytes long.
    fn of_archive(&self, tree: &'a dyn Tree, len: u64) -> Self {
        Self {
            picker: self.picker,
            #[cfg(feature = "ironlark")]
            budget: Some(mapwright_ironlark::Budget::for_archive(len).into()),
            ..Self::new(tree, self.options, false)
        }
    }

    pub(crate) fn package<T: Send>(&self, found: &Found, keep: Keep<'_, T>) -> Outcomes<T> {
        self.with_nested(found, keep, |keep| self.one(found, keep))
    }

    /// Reads a map with `outer`, and then what lies in its folder, but for the files that a map uses: a scenario
    /// may be called `map.json` too.
    fn with_nested<T: Send>(
        &self,
        found: &Found,
        keep: Keep<'_, T>,
        outer: impl FnOnce(Keep<'_, T>) -> Outcomes<T>,
    ) -> Outcomes<T> {
        if found.nested.is_empty() {
            return outer(keep);
        }
        let used = Mutex::new(HashSet::new());
        let used = || used.lock().unwrap_or_else(PoisonError::into_inner);
        let note = |map: Opened| {
            used().extend(map.own_files(&self.options.limits));
            keep(map.one_of(1 + found.nested.len()))
        };
        let mut outcomes = outer(&note);
        let around = self.tree.path(found.name());
        for nested in &found.nested {
            if !used().contains(&self.tree.path(&nested.file)) {
                outcomes.extend(self.one(nested, &|map| note(map.nested_in(&around))));
            }
        }
        outcomes
    }

    fn one<T: Send>(&self, found: &Found, keep: Keep<'_, T>) -> Outcomes<T> {
        let (name, path) = (found.name(), self.tree.path(found.name()));
        let keep = &|mut map: Opened| {
            map.is_inner |= found.is_inner;
            keep(map)
        };
        let only = |map: Opened| vec![Outcome::Read(keep(map))];
        let outcomes = match found.kind {
            #[cfg(feature = "coilbox")]
            Kind::Coilbox => self.coilbox(name).map(only),
            #[cfg(feature = "coilbox")]
            Kind::GameFolder => self.game_folder(name, keep),
            #[cfg(feature = "coilbox")]
            Kind::GameArchive => self.game_archive(name, keep),
            #[cfg(feature = "ironlark")]
            Kind::Ironlark => self.ironlark(name).map(only),
            #[cfg(feature = "ironlark")]
            Kind::IronlarkConfig => {
                self.ironlark_config(name).map(|config| config.map(only).unwrap_or_default())
            }
            #[cfg(feature = "ironlark")]
            Kind::IronlarkGeometry => self.ironlark_geometry(name).map(only),
            #[cfg(feature = "league")]
            Kind::LeagueFile => self.league_files(found, Some(name), keep),
            #[cfg(feature = "league")]
            Kind::LeagueTree => self.league_files(found, None, keep),
            #[cfg(feature = "league")]
            Kind::Wad => self.wad(found, keep),
            #[cfg(feature = "league")]
            Kind::Fantome => self.fantome(found, keep),
            #[cfg(feature = "league")]
            Kind::Modpkg => self.modpkg(found, keep),
            Kind::Zip => self.zip(found, keep),
            Kind::Misnamed(manifest) => Err(Error::Misnamed { file: path.clone(), manifest }),
            Kind::NotUnicode => Err(Error::NotUnicode(path.clone())),
            Kind::Unreadable(kind) => Err(mapwright_source::Error::io(path.slashed(), kind.into()).into()),
            Kind::NestedPast(depth) => {
                Err(LimitError::new(depth as u64, "maps inside one another").in_file(path.slashed()).into())
            }
            Kind::Skipped(reason) => Ok(vec![Outcome::Skipped(Skipped { path: path.clone(), reason })]),
        };
        outcomes.unwrap_or_else(|cause| vec![Outcome::of(path, Err(cause))])
    }
}

/// Names what a search would act on among an archive's `names`, and what the archive's own reader leaves alone.
fn passed_over<T>(archive: &Path, names: &[String], is_read: impl Fn(&str) -> bool) -> Outcomes<T> {
    let reason = "it lies in the archive of another map, and has to be unpacked first";
    let others = searched_names(names).filter(|name| !is_read(name));
    others.map(|name| Outcome::Skipped(Skipped { path: archive.join(name), reason })).collect()
}

/// `read` of each item, on as many threads as the features allow.
pub(crate) fn each<I: Sync, T: Send>(items: &[I], read: impl Fn(&I) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.par_iter().map(read).collect();
    }
    items.iter().map(read).collect()
}
