//! Finding the mods of a workshop, on disk or in a source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mapwright_core::{Slashed, with_causes};
use mapwright_diagnostic::{Finding, Severity};
use mapwright_manifest::ironlark::{MapManifest, ModManifest};
use mapwright_source::{Folder, FolderOptions, Source, Subfolders, exists_exactly};

use super::{InstalledMap, InstalledMod, Refused, Unchecked, Workshop};
use crate::files::Files;
use crate::layout::{Layout, WORKSHOP};
use crate::read::read_map;
use crate::{Digest, Error, Limits, Options, Reading, mod_check};

const MANIFESTS: [&str; 2] = [ModManifest::FILE, MapManifest::FILE];

impl Workshop {
    /// Checks every mod below `workshop/` in a content root, such as an archive.
    pub fn read(source: &dyn Source, limits: &Limits) -> Self {
        let is_manifest = |name: &str| MANIFESTS.iter().any(|file| name.eq_ignore_ascii_case(file));
        let folders: BTreeSet<Vec<&str>> = (source.names().iter())
            .filter_map(|name| match name.splitn(4, '/').collect::<Vec<_>>()[..] {
                [WORKSHOP, author, name, _] => Some(vec![WORKSHOP, author, name]),
                [WORKSHOP, author, file] if is_manifest(file) => Some(vec![WORKSHOP, author]),
                _ => None,
            })
            .collect();
        let (mut workshop, subfolders) = (Self::default(), Subfolders::new(source));
        for steps in folders {
            workshop.add(&steps, &subfolders.get(&steps.join("/")), limits);
        }
        workshop.sorted()
    }

    /// As [`read`](Self::read), for a content root on disk. An author's or a mod's folder may be a link.
    pub fn open(root: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = root.as_ref().join(WORKSHOP);
        if !has_workshop(root.as_ref()) {
            return Err(Error::NoWorkshop { root: root.as_ref().to_owned() });
        }
        let authors =
            subfolders(&path).map_err(|cause| mapwright_source::Error::io(path.slashed(), cause))?;
        let mut workshop = Self::default();
        for (author, path) in authors {
            workshop.add_folder(&[WORKSHOP, &author], &path, 0, limits);
            for (name, path) in subfolders(&path).unwrap_or_default() {
                workshop.add_folder(&[WORKSHOP, &author, &name], &path, usize::MAX, limits);
            }
        }
        Ok(workshop.sorted())
    }

    fn sorted(mut self) -> Self {
        self.maps.sort_by(|a, b| a.id.cmp(&b.id));
        self.mods.sort_by(|a, b| a.id.cmp(&b.id));
        self.refused.sort_by(|a, b| a.folder.cmp(&b.folder));
        self.unchecked.sort_by(|a, b| a.folder.cmp(&b.folder));
        self
    }

    fn add_folder(&mut self, steps: &[&str], path: &Path, depth: usize, limits: &Limits) {
        let mut options = FolderOptions::default();
        options.max_depth = depth;
        match Folder::with_options(path, &options) {
            Ok(folder) => self.add(steps, &folder, limits),
            Err(error) => self.give_up(steps, &error.into()),
        }
    }

    fn add(&mut self, steps: &[&str], source: &dyn Source, limits: &Limits) {
        let has = |file: &str| source.names().iter().any(|name| name.eq_ignore_ascii_case(file));
        let [is_mod, is_map] = MANIFESTS.map(has);
        if is_mod || is_map {
            match steps.len() {
                3 => self
                    .add_mod(steps, source, is_map, limits)
                    .unwrap_or_else(|error| self.give_up(steps, &error)),
                _ => self.refuse_place(steps, is_map),
            }
            return;
        }
        // Not a mod, so perhaps an addon that holds maps.
        for folder in source.names().iter().filter_map(|name| name.strip_suffix("/map.toml")) {
            self.refuse_place(&steps.iter().copied().chain(folder.split('/')).collect::<Vec<_>>(), true);
        }
    }

    fn add_mod(
        &mut self,
        steps: &[&str],
        source: &dyn Source,
        is_map: bool,
        limits: &Limits,
    ) -> Result<(), Error> {
        let layout = Layout::of(steps);
        let mut files = Files::new(source, limits);
        let about = mod_check::check(&mut files, &layout, is_map)?;
        let accepted = layout.id.clone().zip(about.clone()).filter(|_| files.report.is_ok());
        let reading = match is_map {
            true => read_map(&mut files, layout.id.clone(), about.as_ref(), Options::default()),
            false => Ok(Reading::unresolved(&mut files)),
        };
        if let Some((id, ModManifest { version, is_pack, needs, .. })) = accepted {
            let digest =
                reading.as_ref().ok().and_then(|reading| digest(source, &reading.needed_files, limits));
            self.mods.push(InstalledMod { id, version, is_pack, needs, digest });
        }
        let Reading { report, map, .. } = reading?;
        if let (Some(id), Some(map)) = (layout.id, map) {
            self.maps.push(InstalledMap {
                id,
                version: map.version,
                description: map.description,
                spawn_points: map.spawn_points.len(),
                colliders: map.colliders.len(),
                warnings: report.warnings().count(),
            });
        } else if !report.is_ok() {
            self.refuse(steps, layout.name, is_map, report.findings);
        }
        Ok(())
    }

    /// A mod that is checked alone may lie anywhere, but here its place is why it drops out.
    fn refuse_place(&mut self, steps: &[&str], is_map: bool) {
        if let Some(finding) = Layout::of(steps).finding {
            self.refuse(steps, None, is_map, vec![finding.with_severity(Severity::Error)]);
        }
    }

    fn refuse(&mut self, steps: &[&str], id: Option<String>, is_map: bool, mut reasons: Vec<Finding>) {
        let folder = steps.join("/");
        reasons.retain(Finding::is_error);
        for Finding { place, related, fixes, .. } in &mut reasons {
            let places = related.iter_mut().map(|other| &mut other.place).chain([place]);
            let edited = fixes.iter_mut().flat_map(|fix| &mut fix.edits).map(|edit| &mut edit.file);
            for file in places.map(|place| &mut place.file).chain(edited) {
                *file = if file == "." { folder.clone() } else { format!("{folder}/{file}") };
            }
        }
        self.refused.push(Refused { folder, id, is_map, reasons });
    }

    fn give_up(&mut self, steps: &[&str], error: &Error) {
        self.unchecked.push(Unchecked { folder: steps.join("/"), reason: with_causes(error) });
    }
}

/// An author's folder also holds sources, which a player's copy lacks and the game never opens.
fn digest(source: &dyn Source, needed: &[String], limits: &Limits) -> Option<Digest> {
    let is_needed = |name: &str| needed.binary_search_by(|file| file.as_str().cmp(name)).is_ok();
    Digest::of_matching(source, is_needed, &limits.digest).ok()
}

/// Even where the system ignores case, `Workshop` does not count: its mods would have no id on Linux.
pub(super) fn has_workshop(root: &Path) -> bool {
    exists_exactly(root, WORKSHOP) && root.join(WORKSHOP).is_dir()
}

/// The folders in a folder, by name, without the links that lead back up.
fn subfolders(path: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let real = path.canonicalize()?;
    let leads_on =
        |path: &Path| path.is_dir() && !path.canonicalize().is_ok_and(|target| real.starts_with(target));
    let entries = fs::read_dir(path)?.flatten().filter(|entry| leads_on(&entry.path()));
    Ok(entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect())
}
