//! Finds the maps among a package's files, and reads each.

#[cfg(feature = "archives")]
mod archive;
mod files;
mod identity;
mod layout;
mod pairs;
mod read;
mod root;
mod skins;
mod skipped;
mod sniff;
mod survey;

use std::collections::HashMap;
use std::fmt;

use mapwright_source::Source;

use crate::limits::Budget;
use crate::{Error, FileKind, Limits, Reading};
use files::{FileId, Files, Root};
use pairs::Pair;
pub use root::FileRoot;
use skins::SkinIndex;
use survey::Survey;

/// Reads and checks the map that the file `name` belongs to: either file of a pair, a LOD file, or a bin
/// with skins. The other files of `source` are its surroundings.
pub fn read(source: &dyn Source, name: &str, limits: &Limits) -> Result<Reading, Error> {
    if !source.contains(name) {
        return Err(mapwright_source::Error::not_found(name).into());
    }
    let package = Package::new(source, limits)?;
    package.entry(name).ok_or_else(|| Error::NoMap { name: name.to_owned() })?.read()
}

/// Reads and checks every map among the files of `source`. To hold fewer at once, use a [`Package`].
pub fn read_all(source: &dyn Source, limits: &Limits) -> Result<Vec<Reading>, Error> {
    Package::new(source, limits)?.entries().map(Entry::read).collect()
}

/// The League maps of a folder or an archive.
///
/// Opening one finds the pairs, and notes each `mapPath` and skin. After that every [`Entry`] is read by
/// itself, on any thread, and its report already holds the findings that involve other maps. The first
/// entry's report also names the files that were skipped. With no entry, a skipped file is an [`Error`].
///
/// A folder may hold many mods. Each game tree, each unpacked mod and each other folder is checked by its own files.
pub struct Package<'a> {
    files: Files<'a>,
    survey: Survey,
    pairs: Vec<Pair>,
    pairs_by_scope: HashMap<Root, Vec<usize>>,
    skins: SkinIndex,
    /// What [`entries`](Self::entries) gives.
    listed: Vec<Subject>,
    /// What each entry may unpack besides the files of its pair.
    share: Budget,
    limits: Limits,
}

/// One thing to check in a [`Package`]: a pair, half of one, or a bin with skins.
#[derive(Clone, Copy)]
pub struct Entry<'p> {
    package: &'p Package<'p>,
    subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Pair(usize),
    Skins(FileId),
}

impl<'a> Package<'a> {
    /// Finds the maps among loose files. Archives among them are not opened.
    pub fn new(source: &'a dyn Source, limits: &Limits) -> Result<Self, Error> {
        Self::with_ancestors(source, &[], limits)
    }

    /// As [`new`](Self::new), for a folder whose own name and those of the folders above it are `ancestors`.
    ///
    /// If one is named like an archive, such as `Map11.wad.client`, the files are part of a mod, which may leave
    /// half of a pair to the game.
    pub fn with_ancestors(
        source: &'a dyn Source,
        ancestors: &[&str],
        limits: &Limits,
    ) -> Result<Self, Error> {
        let in_mod = ancestors.iter().any(|name| FileKind::of_name(name) == Some(FileKind::Wad));
        Self::open(Files::of_source(source, in_mod), limits)
    }

    fn open(mut files: Files<'a>, limits: &Limits) -> Result<Self, Error> {
        let mut unpacking = Budget::for_unpacking(limits, files.packed_len);
        let survey = Survey::take(&mut files, limits, &mut unpacking)?;
        files.skipped.sort_by(|a, b| (a.reason, &a.name).cmp(&(b.reason, &b.name)));
        let pairs = pairs::find(&files, &survey);
        let skins = SkinIndex::new(&files, &survey);
        let mut pairs_by_scope: HashMap<_, Vec<_>> = HashMap::new();
        for (number, pair) in pairs.iter().enumerate() {
            pairs_by_scope.entry(files[pair.main].scope).or_default().push(number);
        }
        // What is wrong with a skin is told with the pair that it loads, so a valid bin needs no entry.
        let is_lone = |id: FileId| !pairs_by_scope.contains_key(&files[id].scope);
        let is_own = |id: &FileId| !survey.containers.contains_key(id);
        let lone_skins =
            survey.skins.iter().filter(|(id, skins)| is_own(id) && (skins.is_none() || is_lone(**id)));
        let listed = (0..pairs.len()).map(Subject::Pair).chain(lone_skins.map(|(id, _)| Subject::Skins(*id)));
        let listed: Vec<_> = listed.collect();
        // Paying in advance keeps the outcome of each entry free of the order in which they are read.
        for id in pairs.iter().flat_map(Pair::files) {
            files.pay(id, limits.container.max_entry_bytes, &mut unpacking)?;
        }
        unpacking.left /= listed.len().max(1) as u64;
        let package = Self {
            files,
            survey,
            pairs,
            pairs_by_scope,
            skins,
            listed,
            share: unpacking,
            limits: limits.clone(),
        };
        package.unless_all_skipped()
    }

    /// The pairs and half pairs in the order of their names. Then each bin with skins that is damaged, or
    /// that has no pair in its own mod or folder.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        self.listed.iter().map(|&subject| Entry { package: self, subject })
    }

    /// The entry that the file of exactly that name belongs to. Any bin with skins has one.
    pub fn entry(&self, name: &str) -> Option<Entry<'_>> {
        let id = self.files.ids().find(|id| self.files[*id].name == name)?;
        let pair = self.pairs.iter().position(|pair| pair.files().any(|own| own == id)).map(Subject::Pair);
        let subject = pair.or_else(|| self.survey.skins.contains_key(&id).then_some(Subject::Skins(id)))?;
        Some(Entry { package: self, subject })
    }
}

impl<'p> Entry<'p> {
    /// The name of its main file in the package: the bin, or the geometry where that is all there is.
    pub fn name(self) -> &'p str {
        let id = match self.subject {
            Subject::Pair(pair) => self.package.pairs[pair].main,
            Subject::Skins(id) => id,
        };
        &self.package.files[id].name
    }

    /// Reads its files and checks them.
    pub fn read(self) -> Result<Reading, Error> {
        let is_first = self.package.listed.first() == Some(&self.subject);
        match self.subject {
            Subject::Pair(pair) => read::pair(self.package, &self.package.pairs[pair], is_first),
            Subject::Skins(id) => read::skins(self.package, id, is_first),
        }
    }
}

impl fmt::Debug for Package<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.name()).finish()
    }
}
