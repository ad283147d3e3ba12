//! Finding the mods of a workshop, on disk or in a source.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use mapwright_diagnostic::{Finding, Severity};
use mapwright_manifest::ironlark::{MapManifest, ModManifest};
use mapwright_source::{File, Folder, FolderOptions, Source, Subfolder};

use super::{InstalledMap, InstalledMod, Refused, Unchecked, Workshop};
use crate::files::Files;
use crate::layout::{Layout, WORKSHOP};
use crate::read::read_map;
use crate::{Digest, Error, Limits, mod_check};

impl Workshop {
    /// Checks every mod below `workshop/` in a content root, such as an archive.
    pub fn read(source: &dyn Source, limits: &Limits) -> Self {
        let mut folders: BTreeMap<Vec<&str>, Vec<String>> = BTreeMap::new();
        for name in source.names() {
            let mut steps: Vec<&str> = name.splitn(4, '/').collect();
            if steps.pop().is_some() && matches!(steps[..], [WORKSHOP, _, ..]) {
                folders.entry(steps).or_default().push(name.clone());
            }
        }
        let mut workshop = Self::default();
        for (steps, names) in folders {
            workshop.add(&steps, &Subfolder::new(Narrowed { source, names }, &steps.join("/")), limits);
        }
        workshop.sorted()
    }

    /// As [`read`](Self::read), for a content root on disk. An author's or a mod's folder may be a link.
    pub fn open(root: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let path = root.as_ref().join(WORKSHOP);
        if !path.is_dir() {
            return Err(Error::NoWorkshop { root: root.as_ref().to_owned() });
        }
        let authors =
            subfolders(&path).map_err(|cause| mapwright_source::Error::io(path.to_string_lossy(), cause))?;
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
        let (is_mod, is_map) = (has(ModManifest::FILE), has(MapManifest::FILE));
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
        if let (Some(id), Some(about), true) = (&layout.id, &about, files.report.is_ok()) {
            self.mods.push(InstalledMod {
                id: id.clone(),
                version: about.version.clone(),
                is_pack: about.is_pack,
                needs: about.needs.clone(),
                digest: Digest::of(source, &limits.digest).ok(),
            });
        }
        let (report, map) = match is_map {
            true => read_map(files, layout.id.clone(), about.as_ref()).map(|read| (read.report, read.map))?,
            false => (files.report, None),
        };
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
            let reasons = report.findings.into_iter().filter(Finding::is_error).collect();
            self.refused.push(Refused { folder: steps.join("/"), id: layout.name, is_map, reasons });
        }
        Ok(())
    }

    /// A mod that is checked alone may lie anywhere, but here its place is why it drops out.
    fn refuse_place(&mut self, steps: &[&str], is_map: bool) {
        if let Some(finding) = Layout::of(steps).finding {
            let reasons = vec![finding.with_severity(Severity::Error)];
            self.refused.push(Refused { folder: steps.join("/"), id: None, is_map, reasons });
        }
    }

    fn give_up(&mut self, steps: &[&str], error: &Error) {
        self.unchecked.push(Unchecked { folder: steps.join("/"), reason: error.to_string() });
    }
}

/// The folders in a folder, by name, without the links that lead back up.
fn subfolders(path: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let real = path.canonicalize()?;
    let leads_on =
        |path: &Path| path.is_dir() && !path.canonicalize().is_ok_and(|target| real.starts_with(target));
    let entries = fs::read_dir(path)?.flatten().filter(|entry| leads_on(&entry.path()));
    Ok(entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path())).collect())
}

/// A source that lists only one mod's names, so that taking each mod's subfolder does not scan them all.
struct Narrowed<'a> {
    source: &'a dyn Source,
    names: Vec<String>,
}

impl Source for Narrowed<'_> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.source.contains(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, mapwright_source::Error> {
        self.source.open(name)
    }

    fn is_link(&self, name: &str) -> bool {
        self.source.is_link(name)
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, mapwright_source::Error> {
        self.source.read(name, limit)
    }
}
