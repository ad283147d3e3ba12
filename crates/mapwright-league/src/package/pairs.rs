//! Puts each bin together with its geometry.

use std::collections::{BTreeMap, HashSet};

use super::files::{FileId, Files};
use super::stored::{Root, Stored};
use super::survey::Survey;
use crate::kind::base_name;
use crate::model::{GEOMETRY_SUFFIX, MATERIALS_SUFFIX};
use crate::{AssetPath, ContainerPath, PathHash};

/// The files of one map. At least one is there.
#[derive(Debug)]
pub(super) struct Pair {
    /// What its entry is called: after a file of the package's own, if it has one.
    pub(super) name: String,
    /// The bin, or else the geometry.
    pub(super) main: FileId,
    pub(super) bin: Option<FileId>,
    pub(super) geometry: Option<FileId>,
    pub(super) lods: Vec<FileId>,
    /// In lower case, the string that makes the game load these files, if their place shows it.
    pub(super) request: Option<ContainerPath>,
    /// In lower case, the last part of that string. `None` for a file that is known only by its hash.
    pub(super) stem: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Bin,
    Geometry,
    Lod,
}

impl Pair {
    pub(super) fn new(files: &Files<'_>, id: FileId, part: Part) -> Self {
        let stem = split(&files[id].path).map(|(stem, _)| base_name(stem).to_owned());
        let request = request_for(&files[id]);
        let name = files[id].name.clone();
        let mut pair = Self { name, main: id, bin: None, geometry: None, lods: Vec::new(), request, stem };
        pair.add(id, part);
        pair
    }

    /// Takes a file, unless it has one for that part already.
    pub(super) fn add(&mut self, id: FileId, part: Part) -> bool {
        match part {
            Part::Bin if self.bin.is_none() => self.bin = Some(id),
            Part::Geometry if self.geometry.is_none() => self.geometry = Some(id),
            Part::Lod => self.lods.push(id),
            _ => return false,
        }
        self.main = self.bin.or(self.geometry).unwrap_or(self.main);
        true
    }

    pub(super) fn files(&self) -> impl Iterator<Item = FileId> {
        self.bin.into_iter().chain(self.geometry).chain(self.lods.iter().copied())
    }

    /// The string that makes the game load it: by its place, or else by a `mapPath` that fits its name.
    pub(super) fn request_by<'s>(
        &'s self,
        files: &Files<'_>,
        survey: &'s Survey,
    ) -> Option<&'s ContainerPath> {
        let stated = self.bin.and_then(|bin| survey.containers.get(&bin)).into_iter().flatten();
        self.request
            .as_ref()
            .or_else(|| stated.map(|each| &each.map_path).find(|path| self.is_at(path, files)))
    }

    /// Whether a request for `path` would load its files, as far as their place shows.
    pub(super) fn is_at(&self, path: &ContainerPath, files: &Files<'_>) -> bool {
        match (files[self.main].hash, &self.stem) {
            (Some(hash), _) => hash == PathHash::of(&path.materials_file()),
            (None, Some(stem)) => path.name().eq_ignore_ascii_case(stem),
            // A bin of another name is reported as half a pair.
            (None, None) => true,
        }
    }

    /// The game lays the archives of a mod over each other, so a half may lie in another of them.
    fn complete(&mut self, files: &Files<'_>) {
        let Some(request) = self.request.clone() else { return };
        for (path, part) in [(request.materials_file(), Part::Bin), (request.geometry_file(), Part::Geometry)]
        {
            if let Some(id) =
                files.find(self.main, &AssetPath::Text(path)).filter(|id| files[*id].hash.is_some())
            {
                self.add(id, part);
            }
        }
    }
}

/// The pairs and half pairs.
pub(super) fn find(files: &Files<'_>, survey: &Survey) -> Vec<Pair> {
    let mut pairs: Vec<Pair> = Vec::new();
    let mut by_stem: BTreeMap<(Root, &str), usize> = BTreeMap::new();
    for id in files.ids() {
        let Some((stem, part)) = split(&files[id].path) else { continue };
        // Where the disk tells cases apart, two files can claim one part. The second starts another pair.
        if !by_stem.get(&(files[id].root, stem)).is_some_and(|pair| pairs[*pair].add(id, part)) {
            by_stem.insert((files[id].root, stem), pairs.len());
            pairs.push(Pair::new(files, id, part));
        }
    }
    let unpaired = |id: &&FileId| split(&files[**id].path).is_none();
    pairs.extend(
        survey
            .containers
            .keys()
            .filter(unpaired)
            .filter(|id| !survey.is_stray(files, **id))
            .map(|id| Pair::new(files, *id, Part::Bin)),
    );
    pairs.extend(survey.geometry.iter().filter(unpaired).map(|id| Pair::new(files, *id, Part::Geometry)));
    pairs.iter_mut().filter(|pair| files[pair.main].in_mod).for_each(|pair| pair.complete(files));
    let mut seen = HashSet::new();
    pairs.retain(|pair| seen.insert(pair.files().collect::<Vec<_>>()));
    pairs.iter_mut().for_each(|pair| pair.name.clone_from(&files[pair.main].name));
    pairs
}

/// The string, in lower case, that makes the game load this file of a pair, if its place shows that.
pub(super) fn request_for(file: &Stored<'_>) -> Option<ContainerPath> {
    let (stem, _) = file.hash.and(split(&file.path))?;
    stem.strip_prefix("data/").map(ContainerPath::new)
}

/// A path in lower case without the ending that makes it part of a pair.
fn split(path: &str) -> Option<(&str, Part)> {
    if let Some(stem) = path.strip_suffix(MATERIALS_SUFFIX) {
        return Some((stem, Part::Bin));
    }
    let stem = path.strip_suffix(GEOMETRY_SUFFIX)?;
    match stem.rsplit_once(".lod") {
        Some((stem, level)) if !level.is_empty() && level.bytes().all(|digit| digit.is_ascii_digit()) => {
            Some((stem, Part::Lod))
        }
        _ => Some((stem, Part::Geometry)),
    }
}
