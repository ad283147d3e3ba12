//! The ways to open a package.

use std::collections::HashSet;
use std::sync::Arc;

use mapwright_source::{File, Source};

use super::Package;
use super::below::Below;
use super::files::Files;
use super::layers::{self, Packing};
use super::view::View;
use crate::limits::Budget;
use crate::{Error, FileKind, Game, Limits, Mod};

/// How a [`Package`] is opened.
///
/// ```no_run
/// use mapwright_league::source::Folder;
/// use mapwright_league::{Game, Limits, OpenOptions};
///
/// let limits = Limits::default();
/// let game = Game::open("C:/Riot Games/League of Legends", &limits)?;
/// let package = OpenOptions::new(&limits).over(Some(&game)).folder(Folder::new("dusk")?, &[])?;
/// for entry in package.entries() {
///     println!("{}: {}", entry.name(), entry.read()?.report.is_ok());
/// }
/// # Ok::<(), mapwright_league::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct OpenOptions<'o> {
    pub(super) limits: &'o Limits,
    pub(super) game: Option<&'o Game>,
    pub(super) file: Option<&'o str>,
    map: Option<&'o str>,
}

impl<'o> OpenOptions<'o> {
    /// For a package that is checked by its own files.
    pub fn new(limits: &'o Limits) -> Self {
        Self { limits, game: None, file: None, map: None }
    }

    /// Lays the package over a game. What it lacks is then taken from there, and only the findings that the game
    /// does not have by itself are reported.
    pub fn over(self, game: Option<&'o Game>) -> Self {
        Self { game, ..self }
    }

    /// Names the file that the user asked for. If it is the text of a bin that is there too, it takes that bin's place.
    pub fn for_file(self, file: Option<&'o str>) -> Self {
        Self { file, ..self }
    }

    /// Has a large archive list only the maps [of that name](crate::Entry::is_named) that its skins lead to, by
    /// their links or their folders. That unpacks a few entries in place of the start of each, but may find none.
    pub fn guessing(self, map: Option<&'o str>) -> Self {
        Self { map, ..self }
    }

    /// Finds the maps among loose files, and in the unpacked mods and projects that they make up. Other archives
    /// among them are not opened.
    ///
    /// `ancestors` are the folder's own name and those of the folders above it. If one is named like an archive,
    /// such as `Map11.wad.client`, the files are part of a mod, which may leave half of a pair to the game.
    pub fn folder<'a>(self, source: impl Source + 'a, ancestors: &[&str]) -> Result<Package<'a>, Error> {
        let source: Arc<dyn Source + 'a> = Arc::new(source);
        let in_mod = ancestors.iter().any(|name| FileKind::of_name(name) == Some(FileKind::Wad));
        let (mods, mut unpacking) =
            (Mod::find_all(&source, self.limits)?, Budget::for_unpacking(self.limits));
        let taken: HashSet<&str> = mods.iter().flat_map(layers::names).collect();
        let mut files = Files::new(self.below(), in_mod);
        files.add_loose(&source, |name| !taken.contains(name), self.file);

        let (mut views, mut failures) =
            (vec![View::open(files, &[], self.limits, &mut unpacking)?], Vec::new());
        for each in mods {
            let top = each.top.clone();
            match layers::open(&source, each, Packing::Folder, self, &mut unpacking) {
                Ok(layers) => views.extend(layers),
                Err(error) if top.is_empty() => return Err(error),
                Err(error) => failures.push((top, Arc::new(error))),
            }
        }
        assemble(views, failures, unpacking)
    }

    /// Finds the maps in a `.wad.client`, which errors call `name`.
    ///
    /// An archive stores no names, so the start of each entry is unpacked to see what it is. Only bins with
    /// containers or skins, and the files that those name, are read whole. A file is named by its game path
    /// in lower case, or by its hash where no bin gives the path away.
    pub fn wad<'a>(self, name: &str, file: File<'a>) -> Result<Package<'a>, Error> {
        let archive = crate::store::Archive::open(name, file, self.limits)?;
        let (view, unpacking) = super::archive::open(name, &archive, self.map, self)?;
        assemble(vec![view], Vec::new(), unpacking)
    }

    /// Finds the maps in a `.fantome`, whether its archives are packed or are folders.
    ///
    /// `source` is the zip. Some packers write wrong checksums, so it is best opened without comparing them.
    pub fn fantome<'a>(self, source: impl Source + 'a) -> Result<Package<'a>, Error> {
        let found = Mod::of_fantome(&source, self.limits)?;
        self.packed(Arc::new(source), vec![found])
    }

    /// Finds the maps in a `.modpkg`, which errors call `name`. Its files have the names that a project's would.
    #[cfg(feature = "archives")]
    pub fn modpkg<'a>(self, name: &str, file: File<'a>) -> Result<Package<'a>, Error> {
        let source = mapwright_container::modpkg::Modpkg::open(file, &self.limits.container)
            .map_err(|cause| Error::file(name, cause))?;
        let found = Mod::of_modpkg(&source, self.limits)?;
        self.packed(Arc::new(source), found)
    }

    fn packed<'a>(self, source: Arc<dyn Source + 'a>, mods: Vec<Mod>) -> Result<Package<'a>, Error> {
        let (mut views, mut unpacking) = (Vec::new(), Budget::for_unpacking(self.limits));
        for each in mods {
            views.extend(layers::open(&source, each, Packing::Archive, self, &mut unpacking)?);
        }
        assemble(views, Vec::new(), unpacking)
    }

    pub(super) fn below<'a>(self) -> Below<'a> {
        Below { base: None, game: self.game.cloned() }
    }
}

/// Shares what is left to unpack among the entries.
fn assemble(
    mut views: Vec<View<'_>>,
    failures: Vec<(String, Arc<Error>)>,
    mut unpacking: Budget,
) -> Result<Package<'_>, Error> {
    let entries: usize = views.iter().map(|view| view.listed.len()).sum();
    for view in views.iter_mut().filter(|view| view.listed.is_empty()) {
        match entries + failures.len() {
            0 => view.fail_if_skipped()?,
            _ => view.list_if_skipped(),
        }
    }
    unpacking.left /= entries.max(1) as u64;
    Ok(Package { views, failures, share: unpacking })
}
