//! Takes from below what a mod's own files need: skins, the other halves of pairs, and the maps that they change.

mod links;
mod users;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use mapwright_diagnostic::Report;

use super::files::{FileId, Files};
use super::pairs::{self, Pair, Part};
use super::reveal::reveal_names;
use super::sniff::Content;
use super::stored::{Origin, Root, Stored};
use super::survey::Survey;
use crate::game::Reach;
use crate::kind::map_number;
use crate::limits::Budget;
use crate::model::{LOD_LEVELS, map_bin_file};
use crate::{AssetPath, ContainerPath, Error, Limits};

pub(super) struct Puller<'p, 'a> {
    files: &'p mut Files<'a>,
    survey: &'p mut Survey,
    limits: &'p Limits,
    unpacking: &'p mut Budget,
    search: Budget,
    pairs: Vec<Pair>,
    /// The bins of those pairs.
    paired: HashSet<FileId>,
    report: Report,
}

impl<'p, 'a> Puller<'p, 'a> {
    pub(super) fn new(
        files: &'p mut Files<'a>,
        survey: &'p mut Survey,
        limits: &'p Limits,
        unpacking: &'p mut Budget,
    ) -> Self {
        let (search, pairs, paired, report) =
            (Budget::for_search(limits), Vec::new(), HashSet::new(), Report::default());
        Self { files, survey, limits, unpacking, search, pairs, paired, report }
    }

    /// Every pair that the files have or change, and what is wrong with the links of their skins.
    pub(super) fn all(mut self, beneath: &[ContainerPath]) -> Result<(Vec<Pair>, Report), Error> {
        if !self.files.below.is_empty() {
            self.skins_of_own_maps()?;
        }
        for id in reveal_names(self.files, self.survey, beneath) {
            self.survey.note_map_bin(self.files, id, self.limits, self.unpacking)?;
        }
        self.name_geometry()?;
        for mut pair in pairs::find(self.files, self.survey) {
            self.complete(&mut pair)?;
            self.keep(pair);
        }
        self.follow_links()?;
        if self.files.checks_all_textures {
            self.users(beneath)?;
        }
        Ok((self.pairs, self.report))
    }

    /// The pair of that path, with the skins of its map.
    pub(super) fn one(mut self, path: &ContainerPath) -> Result<(Vec<Pair>, Report), Error> {
        self.take(path)?;
        Ok((self.pairs, self.report))
    }

    fn keep(&mut self, pair: Pair) {
        if self.paired.insert(pair.main) {
            self.pairs.push(pair);
        }
    }

    /// Adds the file at `path` to a scope, if it is below and the scope lacks it.
    fn file(&mut self, scope: Root, path: String, content: Content) -> Result<Option<FileId>, Error> {
        let path = AssetPath::Text(path);
        if let Some(id) = self.files.in_scope(scope, path.path_hash()) {
            return Ok(Some(id));
        }
        let Some(file) = self.files.below.find(&path, Reach::Maps)? else { return Ok(None) };
        let id = self.files.add(Stored { root: scope, scope, ..file });
        if content != Content::Geometry {
            self.files[id].pay(self.limits.container.max_entry_bytes, self.unpacking)?;
            self.survey.note_bin(self.files, id, content, self.limits, &mut self.search)?;
        }
        Ok(Some(id))
    }

    /// Takes the skins of a map for the scope of the file `from`.
    fn skins(&mut self, from: FileId, map: Option<u32>) -> Result<(), Error> {
        let absent = map
            .map(map_bin_file)
            .filter(|path| self.files.find(from, &AssetPath::Text(path.clone())).is_none());
        absent.map(|path| self.file(self.files[from].scope, path, Content::Skins)).transpose().map(drop)
    }

    /// Takes the skins of each map that the pairs, or else the names of the archives, show the files to be for.
    fn skins_of_own_maps(&mut self) -> Result<(), Error> {
        let mut maps = BTreeMap::new();
        for id in self.files.ids().filter(|id| self.survey.is_of_a_pair(self.files, *id)) {
            let stated =
                self.survey.containers.get(&id).and_then(|all| all.first()).map(|first| &first.map_path);
            maps.entry((self.files[id].scope, self.files.map_of(id, stated)?)).or_insert(id);
        }
        maps.into_iter().try_for_each(|((_, map), id)| self.skins(id, map))
    }

    /// Geometry that a mod has only by its hash, and that no skin links, has its name from the game's container.
    fn name_geometry(&mut self) -> Result<(), Error> {
        let Some(game) = self.files.below.game.clone() else { return Ok(()) };
        let mut archives = BTreeSet::new();
        for file in self.survey.geometry.iter().map(|id| &self.files[*id]).filter(|file| file.path.is_empty())
        {
            let found = file.hash.map(|hash| game.find(hash, Reach::Maps)).transpose()?.flatten();
            archives.extend(found.map(|(archive, _)| archive));
        }
        for archive in archives {
            reveal_names(self.files, self.survey, &game.containers(archive)?);
        }
        Ok(())
    }

    /// Gives a pair the half and the LOD files that it leaves to what is below.
    fn complete(&mut self, pair: &mut Pair) -> Result<(), Error> {
        if self.files.below.is_empty() {
            return Ok(());
        }
        let Some(request) = self.request_of(pair)? else { return Ok(()) };
        let scope = self.files[pair.main].scope;
        if pair.geometry.is_none() {
            pair.geometry = self.file(scope, request.geometry_file(), Content::Geometry)?;
        }
        if pair.bin.is_none() {
            if let Some(id) = self.file(scope, request.materials_file(), Content::Container)? {
                pair.add(id, Part::Bin);
                pair.request.get_or_insert(request);
            }
            return Ok(());
        }
        // A LOD file takes its materials from the mod's bin too.
        for level in LOD_LEVELS {
            let lod = self.file(scope, request.lod(level).geometry_file(), Content::Geometry)?;
            pair.lods.extend(lod.filter(|id| self.files[*id].origin != Origin::Own));
        }
        Ok(())
    }

    /// Geometry outside any tree is taken for the one map of its name that a skin of the game links.
    fn request_of(&mut self, pair: &Pair) -> Result<Option<ContainerPath>, Error> {
        let known = pair.request_by(self.files, self.survey).cloned();
        let (None, None, None, Some(stem), Some(game)) =
            (&known, pair.bin, self.files[pair.main].hash, &pair.stem, self.files.below.game.clone())
        else {
            return Ok(known);
        };
        let mut links = BTreeSet::new();
        for map in game.map_archives().filter_map(map_number) {
            let skins = game.skins(map)?;
            let named = skins.iter().filter(|skin| skin.container.name().eq_ignore_ascii_case(stem));
            links.extend(named.map(|skin| (skin.container.as_str().to_ascii_lowercase(), map)));
        }
        let Some((link, map)) = links.pop_first().filter(|_| links.is_empty()) else { return Ok(None) };
        self.skins(pair.main, Some(map))?;
        Ok(Some(ContainerPath::new(link)))
    }

    /// The pair of that path, of which the scope has no file of its own.
    fn pair(&mut self, scope: Root, path: &ContainerPath) -> Result<Option<Pair>, Error> {
        let Some(bin) = self.file(scope, path.materials_file(), Content::Container)? else { return Ok(None) };
        let mut pair = Pair::new(self.files, bin, Part::Bin);
        pair.name = format!("{}{}", self.files.prefix.as_deref().unwrap_or_default(), self.files[bin].path);
        self.complete(&mut pair)?;
        Ok(Some(pair))
    }
}
