//! An archive stores only hashes, so the paths that containers and skins imply are tried against them.

use std::collections::HashMap;

use super::files::{FileId, Files};
use super::pairs::request_for;
use super::survey::Survey;
use crate::{ContainerPath, MapSkin, PathHash};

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
        .chain(&placed)
        .flat_map(ContainerPath::files)
        .for_each(|path| _ = reveal(path));
    MapSkin::bin_files().flat_map(reveal).collect()
}
