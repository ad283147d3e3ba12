//! Finds the maps that a mod changes only through the files that they name, such as textures.

use std::collections::{BTreeSet, HashSet};

use mapwright_container::prop::Bin;
use mapwright_texture::Shape;

use super::Puller;
use crate::check::textures::Verdict;
use crate::game::Reach;
use crate::kind::map_number;
use crate::limits::Budget;
use crate::model::references;
use crate::package::files::FileId;
use crate::package::pairs::Pair;
use crate::package::stored::{Origin, Root, Stored};
use crate::{AssetPath, ContainerPath, Error, FileKind, Limits, PathHash};

impl Puller<'_, '_> {
    /// Takes the first map that names each file: of those `beneath`, and then of those that the game's skins load.
    /// The Rift's many variants share their textures, so one of them stands for the others.
    pub(super) fn users(&mut self, beneath: &[ContainerPath]) -> Result<(), Error> {
        let mut unused = self.not_named_by_own_maps();
        let linked = self.linked_by_the_game(&unused)?;
        let mut seen: HashSet<_> = self.pairs.iter().filter_map(|pair| self.files[pair.bin?].hash).collect();
        for path in beneath.iter().chain(&linked) {
            if unused.is_empty() {
                break;
            }
            let bin = AssetPath::Text(path.materials_file());
            let Some(file) = self.files.below.find(&bin, Reach::Maps)? else { continue };
            if !seen.insert(bin.path_hash()) {
                continue;
            }
            if strike_named(&mut unused, &file, &mut self.search, self.limits) {
                self.take(path)?;
            }
        }
        self.users_by_meshes(&unused, beneath, &linked)
    }

    /// Beside a map of the mod's own, another is worth reading only for what cannot be judged by itself: cube maps,
    /// which must be alike, and navigation files.
    fn not_named_by_own_maps(&mut self) -> HashSet<PathHash> {
        let paired: HashSet<_> = self.pairs.iter().flat_map(Pair::files).collect();
        let needs_a_map = |id: &FileId| {
            let file = &self.files[*id];
            match (self.survey.textures.get(id), FileKind::of_name(&file.path)) {
                (_, Some(FileKind::Bin)) => false,
                _ if self.pairs.is_empty() => true,
                (Some(verdict), _) => {
                    matches!(verdict, Verdict::Valid(header) if header.shape == Shape::Cube)
                }
                (None, Some(_)) => !paired.contains(id),
                (None, None) => file.path.is_empty() && !paired.contains(id),
            }
        };
        let own = self.files.ids().filter(|id| self.files[*id].origin == Origin::Own);
        let mut unused: HashSet<_> = own.filter(needs_a_map).filter_map(|id| self.files[id].hash).collect();
        for file in self.pairs.iter().filter_map(|pair| pair.bin).map(|id| &self.files[id]) {
            strike_named(&mut unused, file, &mut self.search, self.limits);
        }
        unused
    }

    /// Meshes name their baked paint and lightmaps themselves, but geometry is too large to search. The path of such
    /// a texture holds that of its map. Failing that, the likeliest map stands in.
    fn users_by_meshes(
        &mut self,
        unused: &HashSet<PathHash>,
        beneath: &[ContainerPath],
        linked: &[ContainerPath],
    ) -> Result<(), Error> {
        let textures = self.survey.textures.keys().map(|id| &self.files[*id]);
        let left: Vec<_> =
            textures.filter(|file| file.hash.is_some_and(|hash| unused.contains(&hash))).collect();
        let own_maps = left.iter().filter_map(|file| {
            let folder = file.path.rsplit_once('/')?.0;
            Some(folder[folder.find("maps/mapgeometry/")?..].to_owned())
        });
        let (has_any, own_maps) = (!left.is_empty(), BTreeSet::from_iter(own_maps));
        own_maps.into_iter().try_for_each(|path| self.take(&ContainerPath::new(path)))?;
        let is_for_a_map = has_any && !(beneath.is_empty() && self.files.maps.is_empty());
        let mut likely = beneath.iter().chain(linked).filter(|_| is_for_a_map);
        while let Some(path) = likely.next().filter(|_| self.pairs.is_empty()) {
            self.take(path)?;
        }
        Ok(())
    }

    pub(super) fn take(&mut self, path: &ContainerPath) -> Result<(), Error> {
        if let Some(pair) = self.pair(Root::default(), path)? {
            self.skins(pair.main, self.files.map_of(pair.main, Some(path))?)?;
            self.keep(pair);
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

/// Takes out the files that a bin names, and says whether there were any. A bin that cannot be read names none.
fn strike_named(
    unused: &mut HashSet<PathHash>,
    bin: &Stored<'_>,
    search: &mut Budget,
    limits: &Limits,
) -> bool {
    let before = unused.len();
    if before > 0
        && let Ok(bytes) = bin.read(search, limits)
        && let Ok(bin) = Bin::parse(&bytes, &limits.container)
    {
        references::each(&bin, |reference| _ = unused.remove(&reference.path.path_hash()));
    }
    unused.len() < before
}
