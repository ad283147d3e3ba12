//! Finds the paths of a mod's nameless files in what its other files say.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::Bin;
use mapwright_container::wad::Wad;
use mapwright_container::{Archive, PathHash};
use mapwright_core::LimitError;
use mapwright_league::{ContainerPath, Limits, MapSkin, Mod, Part};
use mapwright_source::{File, Source};

use super::mentions::Mentions;
use crate::project::Error;
use crate::project::names::ending_of;

/// The paths in lower case of all the files that a map may have. The bin is first.
pub(super) fn files_of(container: &str) -> impl Iterator<Item = String> + use<> {
    ContainerPath::new(container).files().map(|file| file.to_ascii_lowercase())
}

struct Recovery {
    wanted: HashSet<PathHash>,
    found: HashMap<PathHash, String>,
}

impl Recovery {
    fn new(wanted: HashSet<PathHash>) -> Self {
        let mut recovery = Self { wanted, found: HashMap::new() };
        MapSkin::bin_files().for_each(|path| recovery.try_path(&path));
        recovery
    }

    fn is_done(&self) -> bool {
        self.wanted.is_empty()
    }

    fn try_path(&mut self, path: &str) {
        let hash = PathHash::of(path);
        if self.wanted.remove(&hash) {
            self.found.insert(hash, path.to_owned());
        }
    }

    /// Tries the strings of a bin or of geometry: as paths, and as the paths of maps.
    fn try_file(&mut self, bytes: &[u8], limits: &Limits) {
        let mut mentions = Mentions::default();
        if let Ok(bin) = Bin::parse(bytes, &limits.container) {
            bin.linked().for_each(|path| mentions.add_text(path));
            bin.objects().for_each(|object| mentions.add_struct(object.body));
        } else if let Ok(geometry) = MapGeo::parse(bytes, &limits.container) {
            mentions.add_geometry(&geometry);
        }
        for text in mentions.0.into_values().flatten() {
            self.try_path(&text);
            if !text.contains('.') {
                files_of(&text).for_each(|path| self.try_path(&path));
            }
        }
    }
}

pub(super) fn packed<'s>(
    source: &'s dyn Source,
    part: &Part,
    limits: &Limits,
) -> Result<Option<Wad<File<'s>>>, Error> {
    let open = || Wad::open(source.open(&part.name)?, &limits.container).map_err(Error::archive(&part.name));
    part.is_packed().then(open).transpose()
}

/// The paths of the entries of packed archives, and of the files that are named by their hashes.
pub(super) fn paths(
    source: &dyn Source,
    own: &Mod,
    lists: &[&String],
    limits: &Limits,
) -> Result<HashMap<PathHash, String>, Error> {
    let parts = || own.layers.iter().flat_map(|layer| &layer.parts);
    let files = || parts().flat_map(|part| &part.files);
    let mut nameless: HashSet<_> = files().filter_map(|file| PathHash::from_file_name(&file.path)).collect();
    // Each entry is unpacked to the disk, so archives that claim too much are refused first.
    let mut room = limits.max_map_bytes;
    for part in parts() {
        let Some(wad) = packed(source, part, limits)? else { continue };
        room = room.saturating_add(source.len_of(&part.name)?.saturating_mul(limits.max_unpack_ratio));
        room = room.checked_sub(wad.entries().iter().map(|entry| u64::from(entry.size)).sum()).ok_or_else(
            || {
                let limit = LimitError::new(limits.max_unpack_ratio, "unpacked bytes for each packed one");
                limit.named("max_unpack_ratio").in_file(&part.name)
            },
        )?;
        nameless.extend(wad.paths());
    }
    let (mut recovery, most) = (Recovery::new(nameless), limits.container.max_entry_bytes);
    files().for_each(|file| recovery.try_path(&file.path));
    for name in lists {
        String::from_utf8_lossy(&source.read(name, most)?)
            .lines()
            .for_each(|path| recovery.try_path(path.trim()));
    }
    let may_name = |start: &[u8]| matches!(ending_of(start), "bin" | "mapgeo");
    for part in parts() {
        if let Some(mut wad) = packed(source, part, limits)? {
            // Two passes forwards, since going back in a deflated archive means unpacking it from its start.
            let mut telling = wad.paths();
            telling.retain(|hash| {
                !recovery.is_done()
                    && wad.peek(*hash, 4).is_ok_and(|start| may_name(&start.unwrap_or_default()))
            });
            for hash in telling {
                recovery.try_file(
                    &wad.read(hash).map_err(Error::archive(&part.name))?.unwrap_or_default(),
                    limits,
                );
            }
        }
        for file in &part.files {
            let mut start = [0; 4];
            if !recovery.is_done()
                && source.open(&file.name)?.read_exact(&mut start).is_ok()
                && may_name(&start)
            {
                recovery.try_file(&source.read(&file.name, most)?, limits);
            }
        }
    }
    Ok(recovery.found)
}
