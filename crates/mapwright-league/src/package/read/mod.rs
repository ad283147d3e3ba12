//! Reads the files of one entry and runs the checks on them.

mod bins;
mod finish;
mod inherited;
mod navigation;
mod outdated;
mod textures;
mod unused;

use std::collections::{HashMap, HashSet};

use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::{Bin, Object};
use mapwright_diagnostic::{Report, list, quote};

use super::files::FileId;
use super::pairs::Pair;
use super::stored::Stored;
use super::view::{Subject, View};
use crate::check::links::Loaded;
use crate::check::textures::Use;
use crate::check::{self, damage};
use crate::limits::Budget;
use crate::reading::Role;
use crate::text::Text;
use crate::{Error, IN_GAME, Map, MapContainer, MapFile, MapSkin, NameHash, PathHash, Reading, Summary};

/// `share` is what the entry may unpack besides the files of its pair.
pub(super) fn subject(view: &View<'_>, subject: Subject, share: Budget) -> Result<Reading, Error> {
    let mut job = Job::new(view, share);
    match subject {
        Subject::Pair(pair) => {
            job.check_pair(&view.pairs[pair], true)?;
            job.drop_inherited(&view.pairs[pair])?;
            view.check_loading(&view.pairs[pair], &mut job.report)?;
        }
        Subject::Skins(id) => job.check_skins(id)?,
        Subject::Rest => {}
    }
    job.finish(subject)
}

/// A reading in the making.
struct Job<'v> {
    view: &'v View<'v>,
    budget: Budget,
    unpacking: Budget,
    items: Budget,
    report: Report,
    map: Map,
    files: Vec<MapFile>,
    /// The names of the files that the report speaks of.
    fetched: HashSet<String>,
    /// The texts that were compiled, by name.
    texts: HashMap<String, Text>,
    /// The textures that are named, and the materials that meshes use.
    uses: Vec<Use>,
    drawn: HashSet<NameHash>,
    /// The textures whose shape has been judged by their use.
    shaped: HashSet<FileId>,
    /// The paths of textures, where a text or a string spells them out.
    spelt: HashMap<PathHash, String>,
    /// Files that another job has read, by name.
    lent: HashMap<String, Vec<u8>>,
    /// Whether it is the game's own files that are checked.
    is_baseline: bool,
}

type Parser<'f, T> = fn(&'f [u8], &mapwright_container::Limits) -> Result<T, mapwright_container::Error>;

impl<'v> Job<'v> {
    fn new(view: &'v View<'v>, unpacking: Budget) -> Self {
        Self {
            view,
            budget: Budget::for_map(&view.limits),
            unpacking,
            items: Budget::for_items(&view.limits),
            report: Report::default(),
            map: Map::default(),
            files: Vec::new(),
            fetched: HashSet::new(),
            texts: HashMap::new(),
            uses: Vec::new(),
            drawn: HashSet::new(),
            shaped: HashSet::new(),
            spelt: HashMap::new(),
            lent: HashMap::new(),
            is_baseline: false,
        }
    }

    fn check_pair(&mut self, pair: &Pair, with_geometry: bool) -> Result<(), Error> {
        let view = self.view;
        self.report.findings.extend(view.missing_halves(pair));
        self.map.skins = view.skins_of(pair).map(|found| found.skin.clone()).collect();

        let bin_file = pair.bin.map(|id| self.fetch(&view.files[id], Role::Bin)).transpose()?.flatten();
        let bin = bin_file.as_ref().map(|file| self.parse(file, Bin::parse)).transpose()?.flatten();
        let linked =
            bin.as_ref().map(|bin| self.fetch_linked(pair.main, bin)).transpose()?.unwrap_or_default();
        let loaded = bin_file
            .as_ref()
            .zip(bin)
            .map(|(file, bin)| self.check_bins(pair, file, bin, &linked))
            .transpose()?;
        self.report
            .findings
            .extend(view.duplicates(pair).into_iter().chain(view.unresolved_skins(pair, None)));

        let geometry = pair.geometry.map(|id| (id, Role::Geometry));
        let all = geometry.into_iter().chain(pair.lods.iter().map(|id| (*id, Role::Lod)));
        for (id, role) in all.filter(|_| with_geometry) {
            self.check_geometry(pair, &view.files[id], role, loaded.as_ref())?;
        }
        self.check_navigation(pair.main)?;
        self.check_textures(pair.main)?;
        self.note_gaps(pair, loaded.as_ref());
        self.report.unchecked.extend(view.unused_navigation(pair, &self.fetched));
        self.files.extend(bin_file);
        Ok(())
    }

    /// Reads a bin with skins by itself.
    fn check_skins(&mut self, id: FileId) -> Result<(), Error> {
        let view = self.view;
        let Some(file) = self.fetch(&view.files[id], Role::Bin)? else { return Ok(()) };
        if let Some(bin) = self.parse(&file, Bin::parse)? {
            let has_container = MapContainer::objects(&bin).next().is_some();
            let wanted = |object: &Object<'_>| has_container || MapSkin::is_one(object);
            view.limits.admit(&file.name, file.bytes.len(), &bin, wanted)?;
            self.map.skins = MapSkin::all_in(&bin).collect();
            self.map.files.insert(file.key.clone(), Summary::of_bin(&bin, None));
            self.note_trailing(&file, bin.trailing_bytes());
            let (findings, absent) = view.follow_skins(id, &self.map.skins);
            self.report.findings.extend(findings);
            // Over a game, each link that the mod changes has been followed.
            if !absent.is_empty() && view.files.below.game.is_none() {
                let links = list(absent.into_iter().map(quote));
                self.report
                    .unchecked
                    .push(format!("links whose files are not here were not followed: {links}"));
            }
        }
        self.files.push(file);
        Ok(())
    }

    /// A file's bytes, or `None` after a finding that says why they do not unpack or compile.
    fn fetch(&mut self, stored: &Stored<'_>, role: Role) -> Result<Option<MapFile>, Error> {
        let name = stored.name.clone();
        self.fetched.insert(name.clone());
        let mut bytes =
            match self.lent.remove(&name).map_or_else(|| stored.data.read(&name, &mut self.budget), Ok) {
                Ok(bytes) => bytes,
                Err(error) => {
                    self.report.findings.push(damage::unpackable(role, error)?);
                    return Ok(None);
                }
            };
        if stored.is_text {
            let (compiled, findings) = Text::compile(&name, &bytes, &self.view.limits)?;
            self.report.findings.extend(findings);
            let Some((text, bin)) = compiled else { return Ok(None) };
            self.texts.insert(name.clone(), text);
            bytes = bin;
        }
        Ok(Some(MapFile { name, key: stored.key(), bytes, role }))
    }

    /// A file that a bin names, and that the package has therefore not paid for in advance.
    fn fetch_named(&mut self, stored: &Stored<'_>, role: Role) -> Result<Option<MapFile>, Error> {
        stored.pay(self.view.limits.container.max_entry_bytes, &mut self.unpacking)?;
        self.fetch(stored, role)
    }

    fn note_trailing(&mut self, file: &MapFile, extra: usize) {
        self.report.findings.extend(damage::trailing(&file.name, &file.bytes, extra));
    }

    /// A file's content, or `None` after a finding that says where it is damaged.
    fn parse<'f, T>(&mut self, file: &'f MapFile, parser: Parser<'f, T>) -> Result<Option<T>, Error> {
        self.unless_damaged(file, parser(&file.bytes, &self.view.limits.container))
    }

    fn unless_damaged<T>(
        &mut self,
        file: &MapFile,
        read: Result<T, mapwright_container::Error>,
    ) -> Result<Option<T>, Error> {
        read.map(Some).or_else(|damage| {
            self.report.findings.push(damage::unreadable(&file.name, file.role, &file.bytes, damage)?);
            Ok(None)
        })
    }

    fn check_geometry(
        &mut self,
        pair: &Pair,
        stored: &Stored<'_>,
        role: Role,
        loaded: Option<&Loaded<'_>>,
    ) -> Result<(), Error> {
        let Some(file) = self.fetch(stored, role)? else { return Ok(()) };
        if let Some(geometry) = self.parse(&file, MapGeo::parse)? {
            let summary = Summary::of_geometry(&file.name, &geometry, &self.view.limits)?;
            self.note_trailing(&file, geometry.trailing_bytes());
            if self.is_judged(&file.name) {
                check::geometry::check(&file.name, file.bytes.len(), &geometry, &mut self.report.findings);
                check::boxes::check(&file.name, file.bytes.len(), &geometry, &mut self.report);
            }
            self.drawn.extend(
                geometry.meshes().flat_map(|mesh| mesh.submeshes()).map(|part| part.material.name_hash()),
            );
            if let Some(loaded) = loaded {
                self.note_shipped_objects(pair)?;
                let (findings, container) = (&mut self.report.findings, self.map.container.as_ref());
                check::materials::check(&file.name, &geometry, &self.map, loaded, findings);
                check::links::check_geometry(&file.name, &geometry, container, loaded, findings);
            }
            self.uses.extend(check::textures::in_geometry(&file.name, &geometry, &mut self.items)?);
            self.map.files.insert(file.key.clone(), summary);
        }
        self.files.push(file);
        Ok(())
    }

    /// They tell a material that a mod has renamed from a typo in its geometry.
    fn note_shipped_objects(&mut self, pair: &Pair) -> Result<(), Error> {
        let lacks_one = self.drawn.iter().any(|material| !self.map.materials.contains_key(material));
        if let (Some(game), Some(request), true) =
            (&self.view.files.below.game, self.view.request_of(pair), lacks_one)
        {
            self.map.shipped = Some(game.objects(PathHash::of(&request.materials_file()))?);
        }
        Ok(())
    }

    /// Whether what a file shows by itself matters. That of a file of the game is never the mod's fault.
    fn is_judged(&self, name: &str) -> bool {
        self.is_baseline || !name.starts_with(IN_GAME)
    }

    /// Says which checks lacked what they need.
    fn note_gaps(&mut self, pair: &Pair, loaded: Option<&Loaded<'_>>) {
        let geometry = pair.geometry.map(|id| self.view.files[id].key());
        let unchecked = &mut self.report.unchecked;
        if !geometry.is_some_and(|key| self.map.files.contains_key(&key)) {
            unchecked.push("without readable geometry, no mesh was checked".to_owned());
        }
        match loaded {
            None => unchecked.push("without a readable bin, the container and the meshes' materials, regions and controllers were not checked".to_owned()),
            Some(_) if self.map.container.is_none() => unchecked.push("without a container, its components and the meshes' regions were not checked".to_owned()),
            Some(_) => {}
        }
        if let Some(absent) = loaded.map(|loaded| &loaded.absent).filter(|absent| !absent.is_empty()) {
            unchecked
                .push(format!("linked bins were not read: {}", list(absent.iter().map(|path| quote(path)))));
        }
    }
}
