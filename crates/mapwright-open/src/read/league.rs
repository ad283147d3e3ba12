use std::path::Path;

use mapwright_league::{Entry, FileKind, Package};
use mapwright_source::{Source, Zip, ZipOptions};

use super::{Keep, Outcome, Outcomes, Reader, each, passed_over};
use crate::recipe::{Recipe, borrowed};
use crate::recognise::is_pair_file;
use crate::tree::Links;
use crate::{Content, Error, Opened};

impl Reader<'_> {
    /// Every map among the tree's loose files, or `only` the one that a file belongs to.
    pub(super) fn league_files<T: Send>(
        &self,
        only: Option<&str>,
        keep: Keep<'_, T>,
    ) -> Result<Outcomes<T>, Error> {
        let source = self.tree.folder("", Links::Followed, self.options)?;
        let steps = self.tree.steps("", Links::Followed)?;
        let package = Package::with_ancestors(&source, &borrowed(&steps), &self.options.limits.league)?;
        let entries: Vec<Entry<'_>> = match only {
            Some(name) => package.entry(name).into_iter().collect(),
            None => package.entries().collect(),
        };
        Ok(read(self.tree.top(), &entries, |map, entry| {
            let recipe = Recipe::League { steps: steps.clone(), name: entry.name().to_owned() };
            keep(map.made_of(source.clone(), recipe).on_disk(self.tree.is_on_disk()))
        }))
    }

    pub(super) fn wad<T: Send>(&self, name: &str, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        let (path, file) = (self.tree.path(name), self.tree.file(name, self.options)?);
        let package = Package::from_wad(&path.to_string_lossy(), file, &self.options.limits.league)?;
        Ok(read(&path, &Vec::from_iter(package.entries()), |map, _| keep(map)))
    }

    pub(super) fn fantome<T: Send>(&self, name: &str, keep: Keep<'_, T>) -> Result<Outcomes<T>, Error> {
        let (path, file) = (self.tree.path(name), self.tree.file(name, self.options)?);
        // Some packers of League mods write wrong checksums, and the mod managers take them.
        let mut lenient = ZipOptions::default();
        lenient.verify_checksums = false;
        let zip = Zip::from_file(path.to_string_lossy(), file, &lenient)?;
        let package = Package::from_fantome(&zip, &self.options.limits.league)?;
        let mut outcomes = read(&path, &Vec::from_iter(package.entries()), |map, _| keep(map));
        let is_read = |name: &str| is_pair_file(name) || FileKind::of_name(name) == Some(FileKind::Wad);
        outcomes.extend(passed_over(&path, zip.names(), is_read));
        Ok(outcomes)
    }
}

fn read<T: Send>(
    root: &Path,
    entries: &[Entry<'_>],
    keep: impl Fn(Opened, Entry<'_>) -> T + Sync,
) -> Outcomes<T> {
    each(entries, |&entry| {
        let path = root.join(entry.name());
        let kept = entry.read().map(|reading| {
            keep(Opened::new(&path, root, Content::League(reading)).one_of(entries.len()), entry)
        });
        Outcome::of(path, kept.map_err(Error::from))
    })
}
