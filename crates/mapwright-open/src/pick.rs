//! Picks one map among those that a search found.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use mapwright_core::Slashed;

use crate::{Error, Format, Opened, Unchecked};

/// Holds the first map that fits among the outer ones and among the inner ones, and no others.
pub(crate) struct Picker<'a> {
    /// What was searched.
    top: &'a Path,
    pub(crate) name: Option<&'a str>,
    /// Whether a large archive is only asked for the likely places of that name.
    pub(crate) is_guessing: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    candidates: Vec<Candidate>,
    /// Whether an outer and an inner candidate fit.
    has_fit: [bool; 2],
    firsts: [Option<Opened>; 2],
}

/// A map, which need not have been read.
pub(crate) struct Candidate {
    pub(crate) path: PathBuf,
    /// Whether it lies in a game or another map, or is a mod's optional layer.
    pub(crate) is_inner: bool,
    /// Whether the name asked for is one of its own.
    pub(crate) is_named: bool,
    /// What it is called where no other is, the shortest first.
    pub(crate) short_names: Vec<String>,
    /// What it is called if its path is the one that was searched.
    pub(crate) title: String,
}

impl<'a> Picker<'a> {
    pub(crate) fn new(top: &'a Path, name: Option<&'a str>, is_guessing: bool) -> Self {
        Self { top, name, is_guessing, state: Mutex::default() }
    }

    /// Notes a map, and says whether it may be the one to give.
    pub(crate) fn wants(&self, candidate: Candidate) -> bool {
        let (mut state, rank) = (self.lock(), usize::from(candidate.is_inner));
        let is_first = self.fits(&candidate) && !std::mem::replace(&mut state.has_fit[rank], true);
        state.candidates.push(candidate);
        is_first
    }

    /// A League map is asked about before it is read, since an archive may hold hundreds.
    pub(crate) fn offer(&self, map: Opened) {
        let id = map.report().id.as_deref();
        let candidate = || Candidate {
            path: map.path().to_owned(),
            is_inner: map.is_inner,
            is_named: id.is_some() && id == self.name,
            short_names: Vec::new(),
            title: id.map_or_else(|| format!("the {} one", map.format()), String::from),
        };
        if map.format() == Format::League || self.wants(candidate()) {
            self.lock().firsts[usize::from(map.is_inner)].get_or_insert(map);
        }
    }

    pub(crate) fn has_fit(&self) -> bool {
        self.lock().has_fit.contains(&true)
    }

    pub(crate) fn finish(self, failures: Vec<Unchecked>) -> Result<Opened, Error> {
        let State { mut candidates, has_fit, firsts } = std::mem::take(&mut *self.lock());
        candidates.sort_by(|a, b| (a.is_inner, &a.path).cmp(&(b.is_inner, &b.path)));
        let (path, is_inner) = (self.top.to_owned(), !has_fit[0]);
        let is_fitting = |each: &Candidate| each.is_inner == is_inner && self.fits(each);
        if candidates.iter().filter(|each| is_fitting(each)).count() > 1 {
            return Err(Error::SeveralMaps { path, maps: self.labels(&candidates, is_fitting) });
        }
        let Some(map) = firsts.into_iter().nth(is_inner.into()).flatten() else {
            return Err(match (failures.into_iter().next(), self.name) {
                (Some(failure), _) => failure.cause,
                (None, Some(name)) if !candidates.is_empty() => {
                    Error::no_such_map(path, name, self.labels(&candidates, |_| true))
                }
                (None, _) => Error::NoMap { path },
            });
        };
        // What could not be read might be the map that is meant, unless it lies inside the one that was.
        let is_rival =
            |path: &Path| self.name.is_none() && (path == map.path() || !path.starts_with(map.path()));
        failures
            .into_iter()
            .find(|failure| is_rival(&failure.path))
            .map_or(Ok(map), |failure| Err(failure.cause))
    }

    fn fits(&self, candidate: &Candidate) -> bool {
        self.name.map_or(!candidate.is_inner, |name| candidate.is_named || candidate.path.ends_with(name))
    }

    /// A name that picks it for each candidate that is `wanted`.
    fn labels(&self, all: &[Candidate], wanted: impl Fn(&Candidate) -> bool) -> Vec<String> {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for candidate in all {
            let last = candidate.path.file_name().and_then(|name| name.to_str());
            candidate
                .short_names
                .iter()
                .map(String::as_str)
                .chain(last)
                .for_each(|name| *uses.entry(name).or_default() += 1);
        }
        let label = |candidate: &Candidate| {
            let below = candidate.path.strip_prefix(self.top).unwrap_or(&candidate.path).slashed();
            match candidate.short_names.iter().find(|name| uses[name.as_str()] == 1) {
                Some(name) => name.clone(),
                None if below.is_empty() => candidate.title.clone(),
                None => below,
            }
        };
        all.iter().filter(|each| wanted(each)).map(label).collect()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
