//! Finds the maps among a package's files, and reads each.

mod archive;
mod assets;
mod below;
mod changes;
mod entry;
mod files;
mod identity;
mod layers;
mod layout;
mod loading;
mod loose;
mod open;
mod pairs;
mod pull;
mod read;
mod reveal;
mod root;
mod skins;
mod skipped;
mod sniff;
mod stored;
mod survey;
mod texture;
mod view;

use std::fmt;
use std::sync::Arc;

use mapwright_source::{File, Source};

use crate::limits::Budget;
use crate::{ContainerPath, Error, Limits, Reading};
pub use assets::Assets;
pub use changes::Change;
pub use entry::Entry;
pub use open::OpenOptions;
pub use root::FileRoot;
use view::View;

/// Reads and checks the map that the file `name` belongs to: either file of a pair, the bin's text, a LOD file,
/// or a bin with skins. The other files of `source` are its surroundings.
pub fn read(source: &dyn Source, name: &str, limits: &Limits) -> Result<Reading, Error> {
    if !source.contains(name) {
        return Err(mapwright_source::Error::not_found(name).into());
    }
    let package = OpenOptions::new(limits).for_file(Some(name)).folder(source, &[])?;
    package.entry(name).ok_or_else(|| Error::NoMap { name: name.to_owned() })?.read()
}

/// Reads and checks every map among the files of `source`. To hold fewer at once, use a [`Package`].
pub fn read_all(source: &dyn Source, limits: &Limits) -> Result<Vec<Reading>, Error> {
    Package::new(source, limits)?.entries().map(Entry::read).collect()
}

/// The League maps of a folder or an archive. [`OpenOptions`] has every way to open one.
///
/// Opening one finds the pairs, and notes each `mapPath` and skin. After that every [`Entry`] is read by
/// itself, on any thread, and its report already holds the findings that involve other maps. The first
/// report of a mod, a layer or a folder also tells what concerns no map in particular, such as the files that
/// were skipped. With no entry, a skipped file is an [`Error`].
///
/// A folder may hold many mods. Each game tree, each unpacked mod and each other folder is checked by its own files.
pub struct Package<'a> {
    views: Vec<View<'a>>,
    /// The mods of a folder that could not be opened, by their top.
    failures: Vec<(String, Arc<Error>)>,
    /// What each entry may unpack besides the files of its pair.
    share: Budget,
}

impl<'a> Package<'a> {
    /// Finds the maps among loose files, and in the unpacked mods and projects that they make up.
    pub fn new(source: &'a dyn Source, limits: &Limits) -> Result<Self, Error> {
        OpenOptions::new(limits).folder(source, &[])
    }

    /// Finds the maps in a `.wad.client`, as [`OpenOptions::wad`] does.
    pub fn from_wad(name: &str, file: File<'a>, limits: &Limits) -> Result<Self, Error> {
        OpenOptions::new(limits).wad(name, file)
    }

    /// Finds the maps in a `.fantome`, as [`OpenOptions::fantome`] does.
    pub fn from_fantome(source: &'a dyn Source, limits: &Limits) -> Result<Self, Error> {
        OpenOptions::new(limits).fantome(source)
    }

    /// The pairs and half pairs in the order of their names. Then each bin with skins that is damaged, or
    /// that has no pair in its own mod or folder. A mod's base comes before its layers, each of which has an entry
    /// for every map that it changes.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> {
        let of_view = |(number, view): (usize, &View<'_>)| {
            Vec::from_iter(view.listed.iter().map(|&subject| Entry::new(self, number, subject)))
        };
        let failed = (0..self.failures.len()).map(|number| Entry::failed(self, number));
        Vec::from_iter(self.views.iter().enumerate().flat_map(of_view).chain(failed)).into_iter()
    }

    /// The entry of exactly that name, or the one that the file of that name belongs to. Any bin with skins has one.
    pub fn entry(&self, name: &str) -> Option<Entry<'_>> {
        let mut views = self.views.iter().enumerate();
        let of_file = views.find_map(|(number, view)| Some(Entry::new(self, number, view.subject_of(name)?)));
        let is_failed = |(top, _): &(String, _)| name.starts_with(top);
        (of_file.or_else(|| self.entries().find(|entry| entry.name() == name)))
            .or_else(|| Some(Entry::failed(self, self.failures.iter().position(is_failed)?)))
    }

    pub(crate) fn requests(&self) -> Vec<ContainerPath> {
        self.views.iter().flat_map(View::requests).collect()
    }

    /// The files that the map of one of its entries can name. They outlive the package.
    pub fn assets(&self, entry: Entry<'_>) -> Assets<'a> {
        let Some((view, subject)) = entry.place() else { return Assets::default() };
        let (view, later) = (&self.views[view], &self.views[view + 1..]);
        let layers = later.iter().map_while(|layer| Some((layer.layer.clone()?, layer.files.clone())));
        Assets {
            layers: layers.take_while(|_| view.layer.is_none()).collect(),
            seen: view.main_file(subject).map(|id| (view.files.clone(), id)),
            limits: view.limits.clone(),
        }
    }
}

impl fmt::Debug for Package<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.entries()).finish()
    }
}
