//! An archive stores only hashes, so the paths that containers and skins imply are tried against them.

use std::collections::HashMap;
use std::ops::Range;

use super::files::{FileId, Files};
use super::pairs::request_for;
use super::survey::Survey;
use crate::model::map_bin_file;
use crate::{ContainerPath, PathHash};

/// The map numbers and LOD levels that are tried.
pub(super) const MAP_NUMBERS: Range<u32> = 0..1000;
pub(super) const LOD_LEVELS: Range<u8> = 0..10;

/// Names the files of the pairs that the survey knows of, and of `others`. Gives the files that turn out to be a
/// map's own bin.
pub(super) fn reveal_names(files: &mut Files<'_>, survey: &Survey, others: &[ContainerPath]) -> Vec<FileId> {
    let mut nameless: HashMap<PathHash, Vec<FileId>> = HashMap::new();
    for id in files.ids().filter(|id| files[*id].path.is_empty()) {
        nameless.entry(files[id].hash.unwrap_or(PathHash(0))).or_default().push(id);
    }
    if nameless.is_empty() {
        return Vec::new();
    }
    let own = survey.containers.values().flatten().map(|container| &container.map_path);
    let linked = survey.skins.values().flatten().flatten().map(|skin| &skin.container);
    let placed: Vec<_> = files.ids().filter_map(|id| request_for(&files[id])).collect();
    let mut reveal = |path: String| {
        let ids = nameless.remove(&PathHash::of(&path)).unwrap_or_default();
        ids.iter().for_each(|id| files[*id].reveal(&path));
        ids
    };
    own.chain(linked)
        .chain(others)
        .cloned()
        .chain(placed)
        .flat_map(files_of)
        .for_each(|path| _ = reveal(path));
    MAP_NUMBERS.map(map_bin_file).flat_map(reveal).collect()
}

/// The game paths of a pair and of its LOD files.
pub(super) fn files_of(path: ContainerPath) -> impl Iterator<Item = String> {
    let halves = [path.materials_file(), path.geometry_file()];
    halves.into_iter().chain(LOD_LEVELS.map(move |level| path.lod(level).geometry_file()))
}
