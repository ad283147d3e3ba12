//! A `.wad.client` by itself: one of the game's, or a mod.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use mapwright_container::PathHash;
use mapwright_container::prop::Bin;

use super::OpenOptions;
use super::files::{FEW_ENTRIES, Files};
use super::layout::normal;
use super::view::View;
use crate::kind::{base_name, map_number};
use crate::limits::Budget;
use crate::model::{MAP_NUMBERS, map_bin_file};
use crate::store::Archive;
use crate::{ContainerPath, Error, FileKind, Limits, MapSkin};

pub(super) fn open<'a>(
    name: &str,
    archive: &Arc<Archive<'a>>,
    map: Option<&str>,
    options: OpenOptions<'_>,
) -> Result<(View<'a>, Budget), Error> {
    let limits = options.limits;
    let guess =
        map.filter(|_| archive.entries.len() > FEW_ENTRIES).map(|map| guess(name, archive, map, limits));
    let (mut files, mut unpacking) = (Files::new(options.below(), true), Budget::for_unpacking(limits));
    let copies = files.below.copies_in(archive)?;
    // The game's own archive changes nothing, and is still there to be looked at.
    files.is_shipped = options.game.is_some() && copies.len() == archive.entries.len();
    files.checks_all_textures = options.game.is_some() && !files.is_shipped;
    (files.maps, files.searched) = (BTreeSet::from_iter(map_number(name)), guess);
    files.add_archive((name, ""), archive, if files.is_shipped { HashSet::new() } else { copies }, limits)?;
    let mut view = View::open(files, &[], limits, &mut unpacking)?;
    view.list_if_textured();
    Ok((view, unpacking))
}

/// The files that a map of that name would have, by the skins of the archive, and the bins of those skins.
fn guess(name: &str, archive: &Arc<Archive<'_>>, map: &str, limits: &Limits) -> HashSet<PathHash> {
    let map = normal(FileKind::without_pair_ending(map).unwrap_or(map));
    let (mut folders, mut wanted) = (BTreeSet::new(), HashSet::new());
    let mut search = Budget::for_search(limits);
    for (number, hash) in MAP_NUMBERS.map(|number| (number, PathHash::of(&map_bin_file(number)))) {
        // What keeps a bin from being read here is reported by the search of all entries.
        let Some(Ok(bytes)) = archive.get(hash).map(|data| data.read(name, &mut search)) else { continue };
        wanted.insert(hash);
        folders.insert(format!("maps/mapgeometry/map{number}/"));
        let bin = Bin::parse(&bytes, &limits.container).ok();
        for skin in bin.iter().flat_map(MapSkin::all_in) {
            let link = normal(skin.container.as_str());
            folders.insert(link[..link.len() - base_name(&link).len()].to_owned());
        }
    }
    let paths = folders.iter().map(|folder| format!("{folder}{}", base_name(&map)));
    let fitting = paths.filter(|path| format!("/data/{path}").ends_with(&format!("/{map}")));
    let files = fitting.flat_map(|path| ContainerPath::new(path).files()).map(|path| PathHash::of(&path));
    let files: Vec<_> = files.filter(|hash| archive.get(*hash).is_some()).collect();
    if files.is_empty() { HashSet::new() } else { wanted.into_iter().chain(files).collect() }
}
