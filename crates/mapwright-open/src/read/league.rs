use std::path::Path;

use mapwright_core::Slashed;
use mapwright_league::{Entry, FileKind, OpenOptions, Package};
use mapwright_source::{File, Source, Zip, ZipOptions};

use super::{Keep, Outcome, Outcomes, Reader, each, passed_over};
use crate::pick::Candidate;
use crate::recipe::{Recipe, borrowed};
use crate::recognise::{Found, is_pair_file};
use crate::tree::Links;
use crate::{Content, Error, Opened};

/// Some packers of League mods write wrong checksums, and the mod managers take them.
pub(crate) fn fantome_zip(name: &str, file: File<'static>) -> Result<Zip, mapwright_source::Error> {
    let mut lenient = ZipOptions::default();
    lenient.verify_checksums = false;
    Zip::from_file(name, file, &lenient)
}

impl Reader<'_> {
    /// Every map among the tree's loose files, or `only` the one that a file belongs to.
    pub(super) fn league_files<T: Send>(
        &self,
        found: &Found,
        only: Option<&str>,
        keep: Keep<'_, T>,
    ) -> Result<Outcomes<T>, Error> {
        let source = self.tree.folder("", Links::Followed, self.options)?;
        let steps = self.tree.steps("", Links::Followed)?;
        let package = self.options.league().for_file(only).folder(source.clone(), &borrowed(&steps))?;
        let entries =
            only.map_or_else(|| package.entries().collect(), |name| Vec::from_iter(package.entry(name)));
        Ok(self.entries(self.tree.top(), found, (&package, entries), |map, entry| {
            let recipe = Recipe::League {
                steps: steps.clone(),
                name: entry.name().to_owned(),
                only: only.map(String::from),
            };
            keep(map.made_of(source.clone(), recipe).on_disk(self.tree.is_on_disk()))
        }))
    }

    pub(super) fn wad<T: Send>(&self, found: &Found, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        let guess = self.picker.filter(|picker| picker.is_guessing).and_then(|picker| picker.name);
        self.archive(found, keep, |options, name, file| Ok(options.guessing(guess).wad(name, file)?))
    }

    pub(super) fn modpkg<T: Send>(&self, found: &Found, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        self.archive(found, keep, |options, name, file| Ok(options.modpkg(name, file)?))
    }

    pub(super) fn fantome<T: Send>(&self, found: &Found, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        let mut others = Vec::new();
        let mut outcomes = self.archive(found, keep, |options, name, file| {
            let zip = fantome_zip(name, file)?;
            let is_read = |name: &str| is_pair_file(name) || FileKind::of_name(name) == Some(FileKind::Wad);
            others = passed_over(&self.tree.path(found.name()), zip.names(), is_read);
            Ok(options.fantome(zip)?)
        })?;
        outcomes.extend(others);
        Ok(outcomes)
    }

    fn archive<T: Send>(
        &self,
        found: &Found,
        keep: Keep<'_, T>,
        open: impl FnOnce(OpenOptions<'_>, &str, File<'static>) -> Result<Package<'static>, Error>,
    ) -> Result<Outcomes<T>, Error> {
        let (path, file) = (self.tree.path(found.name()), self.tree.file(found.name(), self.options)?);
        let package = open(self.options.league(), &path.slashed(), file)?;
        Ok(self.entries(&path, found, (&package, package.entries().collect()), |map, _| keep(map)))
    }

    fn entries<T: Send>(
        &self,
        root: &Path,
        found: &Found,
        (package, mut entries): (&Package<'static>, Vec<Entry<'_>>),
        keep: impl Fn(Opened, Entry<'_>) -> T + Sync,
    ) -> Outcomes<T> {
        let (count, has_base) = (entries.len(), entries.iter().any(|entry| entry.layer().is_none()));
        let is_inner = |entry: Entry<'_>| has_base && entry.layer().is_some();
        if let Some(picker) = self.picker {
            entries.retain(|&entry| {
                picker.wants(Candidate {
                    path: root.join(entry.name()),
                    is_inner: found.is_inner || is_inner(entry),
                    is_named: picker.name.is_some_and(|name| entry.is_named(name)),
                    short_names: entry.short_names(),
                    title: "the League one".to_owned(),
                })
            });
        }
        each(&entries, |&entry| {
            let path = entry.name().split_terminator('/').fold(root.to_owned(), |path, step| path.join(step));
            let kept = entry.read().map(|reading| {
                let mut map = Opened::new(&path, root, Content::League(reading)).one_of(count);
                (map.assets, map.is_inner) = (package.assets(entry), is_inner(entry));
                keep(map, entry)
            });
            Outcome::of(path, kept.map_err(Error::from))
        })
    }
}
