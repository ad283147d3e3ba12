//! Finds the maps that a mod changes only through the files that they name, such as textures.

use std::collections::{BTreeSet, HashSet};

use mapwright_container::prop::Bin;

use super::Puller;
use crate::game::Reach;
use crate::kind::map_number;
use crate::model::references;
use crate::package::stored::{Origin, Root};
use crate::{AssetPath, ContainerPath, Error, FileKind, PathHash};

impl Puller<'_, '_> {
    /// Takes the first map that names each file: of those `beneath`, and then of those that the game's skins load.
    /// The Rift's many variants share their textures, so one of them stands for the others.
    pub(super) fn users(&mut self, beneath: &[ContainerPath]) -> Result<(), Error> {
        let own = self.files.ids().map(|id| &self.files[id]).filter(|file| file.origin == Origin::Own);
        let mut unused: HashSet<PathHash> = (own
            .filter(|file| FileKind::of_name(&file.path) != Some(FileKind::Bin)))
        .filter_map(|file| file.hash)
        .collect();
        let mut seen = HashSet::new();
        for path in beneath.iter().cloned().chain(self.linked_by_the_game(&unused)?) {
            if unused.is_empty() {
                break;
            }
            let bin = AssetPath::Text(path.materials_file());
            let Some(file) = self.files.below.find(&bin, Reach::Maps)? else { continue };
            if !seen.insert(bin.path_hash()) {
                continue;
            }
            // What keeps a bin from being read is not the fault of these files.
            let Ok(bytes) = file.read(&mut self.search, self.limits) else { continue };
            let Ok(bin) = Bin::parse(&bytes, &self.limits.container) else { continue };
            let before = unused.len();
            references::each(&bin, |reference| _ = unused.remove(&reference.path.path_hash()));
            if let Some(pair) =
                (unused.len() < before).then(|| self.pair(Root::default(), &path)).transpose()?.flatten()
            {
                self.skins(pair.main, self.files.map_of(pair.main, Some(&path))?)?;
                self.keep(pair);
            }
        }
        Ok(())
    }

    /// The links of the skins of each map whose archive has one of the files, that of `Default` first.
    fn linked_by_the_game(&self, files: &HashSet<PathHash>) -> Result<Vec<ContainerPath>, Error> {
        let Some(game) = &self.files.below.game else { return Ok(Vec::new()) };
        let mut maps = BTreeSet::new();
        for hash in files {
            match game.find(*hash, Reach::Maps)?.map(|(archive, _)| map_number(archive)) {
                Some(Some(map)) => _ = maps.insert(map),
                // An archive that all maps share.
                Some(None) => maps.extend(game.map_archives().filter_map(map_number)),
                None => {}
            }
        }
        if !maps.is_empty() {
            maps.extend(&self.files.maps);
        }
        let mut links = Vec::new();
        for map in maps {
            let rank = |name: &str| (!self.files.maps.contains(&map), name != crate::MapSkin::DEFAULT);
            links.extend(game.skins(map)?.iter().map(|skin| (rank(&skin.name), skin.container.clone())));
        }
        links.sort_by_key(|(rank, _)| *rank);
        Ok(links.into_iter().map(|(_, link)| link).collect())
    }
}
