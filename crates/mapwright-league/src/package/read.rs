//! Reads the files of one entry and runs the checks on them.

use std::collections::{BTreeSet, HashSet};

use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::{Bin, Object};
use mapwright_diagnostic::{Report, list, quote};

use super::Package;
use super::files::FileId;
use super::pairs::Pair;
use crate::check::links::Loaded;
use crate::check::{self, damage};
use crate::kind::base_name;
use crate::limits::Budget;
use crate::model::class;
use crate::model::fields::TypeLog;
use crate::reading::Role;
use crate::{
    AssetPath, Controller, Error, FileKind, Map, MapContainer, MapFile, MapSkin, Material, Reading, Summary,
};

/// Linked bins that are looked for. The game's own maps link none.
const LINKED_BINS: usize = 64;

pub(super) fn pair(package: &Package<'_>, pair: &Pair, is_first: bool) -> Result<Reading, Error> {
    let mut job = Job::new(package);
    job.report.findings.extend(package.missing_halves(pair));
    job.map.skins = package.skins_of(pair).map(|found| found.skin.clone()).collect();

    let bin_file = pair.bin.map(|id| job.fetch(id, Role::Bin)).transpose()?.flatten();
    let bin = bin_file.as_ref().map(|file| job.parse(file, Bin::parse)).transpose()?.flatten();
    let linked = bin.as_ref().map(|bin| job.fetch_linked(pair.main, bin)).transpose()?.unwrap_or_default();
    let loaded =
        bin_file.as_ref().zip(bin).map(|(file, bin)| job.check_bins(pair, file, bin, &linked)).transpose()?;
    job.report
        .findings
        .extend(package.duplicates(pair).into_iter().chain(package.unresolved_skins(pair, None)));

    let geometry = pair.geometry.map(|id| (id, Role::Geometry));
    for (id, role) in geometry.into_iter().chain(pair.lods.iter().map(|id| (*id, Role::Lod))) {
        job.check_geometry(id, role, loaded.as_ref())?;
    }
    job.check_navigation(pair.main)?;
    job.note_gaps(pair, loaded.as_ref());
    job.report.unchecked.extend(package.unused_navigation(pair, &job.fetched));
    job.files.extend(bin_file);
    Ok(job.finish(is_first))
}

/// Reads a bin with skins by itself.
pub(super) fn skins(package: &Package<'_>, id: FileId, is_first: bool) -> Result<Reading, Error> {
    let mut job = Job::new(package);
    let Some(file) = job.fetch(id, Role::Bin)? else { return Ok(job.finish(is_first)) };
    if let Some(bin) = job.parse(&file, Bin::parse)? {
        let has_container = MapContainer::objects(&bin).next().is_some();
        let wanted = |object: &Object<'_>| has_container || MapSkin::is_one(object);
        package.limits.admit(&file.name, file.bytes.len(), &bin, wanted)?;
        job.map.skins = MapSkin::all_in(&bin).collect();
        job.map.files.insert(file.key.clone(), Summary::of_bin(&bin, None));
        job.note_trailing(&file, bin.trailing_bytes());
        let (findings, absent) = package.follow_skins(id, &job.map.skins);
        job.report.findings.extend(findings);
        if !absent.is_empty() {
            let links = list(absent.into_iter().map(quote));
            job.report.unchecked.push(format!("links whose files are not here were not followed: {links}"));
        }
    }
    job.files.push(file);
    Ok(job.finish(is_first))
}

/// The linked bins of a pair's bin: the files of those at hand, and the paths of the others.
#[derive(Default)]
struct Linked {
    files: Vec<MapFile>,
    absent: Vec<String>,
}

/// A reading in the making.
struct Job<'p> {
    package: &'p Package<'p>,
    budget: Budget,
    unpacking: Budget,
    report: Report,
    map: Map,
    files: Vec<MapFile>,
    fetched: HashSet<FileId>,
}

type Parser<'f, T> = fn(&'f [u8], &mapwright_container::Limits) -> Result<T, mapwright_container::Error>;

impl<'p> Job<'p> {
    fn new(package: &'p Package<'p>) -> Self {
        let budget = Budget::for_map(&package.limits);
        Self {
            package,
            budget,
            unpacking: package.share,
            report: Report::default(),
            map: Map::default(),
            files: Vec::new(),
            fetched: HashSet::new(),
        }
    }

    /// A file's bytes, or `None` after a finding that says why they do not unpack.
    fn fetch(&mut self, id: FileId, role: Role) -> Result<Option<MapFile>, Error> {
        let stored = &self.package.files[id];
        self.fetched.insert(id);
        match self.package.files.read(id, &mut self.budget) {
            Ok(bytes) => Ok(Some(MapFile { name: stored.name.clone(), key: stored.key(), bytes, role })),
            Err(error) => {
                self.report.findings.push(damage::unpackable(role, error)?);
                Ok(None)
            }
        }
    }

    /// A file that a bin names, and that the package has therefore not paid for in advance.
    fn fetch_named(&mut self, id: FileId, role: Role) -> Result<Option<MapFile>, Error> {
        self.package.files.pay(id, self.package.limits.container.max_entry_bytes, &mut self.unpacking)?;
        self.fetch(id, role)
    }

    fn note_trailing(&mut self, file: &MapFile, extra: usize) {
        self.report.findings.extend(damage::trailing(&file.name, &file.bytes, extra));
    }

    /// A file's content, or `None` after a finding that says where it is damaged.
    fn parse<'f, T>(&mut self, file: &'f MapFile, parser: Parser<'f, T>) -> Result<Option<T>, Error> {
        self.unless_damaged(file, parser(&file.bytes, &self.package.limits.container))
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

    fn fetch_linked(&mut self, from: FileId, bin: &Bin<'_>) -> Result<Linked, Error> {
        let (mut linked, mut seen) = (Linked::default(), BTreeSet::from([from]));
        for (number, path) in bin.linked().take(LINKED_BINS + 1).map(|path| path.to_string()).enumerate() {
            let found = self.package.files.find(from, &AssetPath::Text(path.clone()));
            match found.filter(|_| number < LINKED_BINS) {
                Some(id) if !seen.insert(id) => {}
                Some(id) => linked.files.extend(self.fetch_named(id, Role::Bin)?),
                None => linked.absent.push(path),
            }
        }
        Ok(linked)
    }

    /// Resolves the map from its bin and the linked ones, and checks all that needs no geometry.
    fn check_bins<'f>(
        &mut self,
        pair: &Pair,
        file: &MapFile,
        bin: Bin<'f>,
        linked: &'f Linked,
    ) -> Result<Loaded<'f>, Error> {
        let mut loaded = Loaded { bins: Vec::new(), absent: linked.absent.clone() };
        self.add_objects(file, &bin)?;
        let offset = self.add_container(pair, file, &bin);
        loaded.bins.push(bin);
        let own_controllers = self.map.controllers.len();
        for file in &linked.files {
            let Some(bin) = self.parse(file, Bin::parse)? else {
                loaded.absent.push(file.name.clone());
                continue;
            };
            self.add_objects(file, &bin)?;
            // Links are followed one step, so what this bin links in turn may hold anything.
            loaded.absent.extend(bin.linked().take(LINKED_BINS).map(|path| path.to_string()));
            loaded.bins.push(bin);
        }
        if let Some((container, offset)) = self.map.container.as_ref().zip(offset) {
            let (findings, controllers) =
                (&mut self.report.findings, &self.map.controllers[..own_controllers]);
            check::container::check(&file.name, offset, container, findings);
            check::links::check_bin(&file.name, container, controllers, &loaded, findings);
        }
        Ok(loaded)
    }

    /// Takes a bin's materials and controllers into the map.
    fn add_objects(&mut self, file: &MapFile, bin: &Bin<'_>) -> Result<(), Error> {
        self.package.limits.admit(&file.name, file.bytes.len(), bin, |_| true)?;
        self.note_trailing(file, bin.trailing_bytes());
        let log = TypeLog::default();
        for Object { path, body } in bin.objects() {
            if body.class() == class::MATERIAL {
                self.map.materials.entry(path).or_insert_with(|| Material::read(path, log.fields(body)));
            } else {
                self.map.controllers.extend(Controller::read(path, log.fields(body)));
            }
        }
        check::container::mistyped(&file.name, log.into_entries(), &mut self.report.findings);
        Ok(())
    }

    /// Takes the container that fits the files, or else the first, and tells where its components are.
    fn add_container(&mut self, pair: &Pair, file: &MapFile, bin: &Bin<'_>) -> Option<u64> {
        let (package, findings) = (self.package, &mut self.report.findings);
        let offsets: Vec<u64> = MapContainer::objects(bin).map(Object::offset).collect();
        findings.extend(check::container::miscounted(&file.name, &offsets, bin.patch().is_some()));
        let noted = package.containers_of(pair);
        let number = noted.iter().position(|each| package.leads_to(&each.map_path, pair)).unwrap_or(0);
        findings.extend(noted.get(number).and_then(|container| package.path_mismatch(pair, container)));

        let log = TypeLog::default();
        let fields = MapContainer::objects(bin).nth(number).map(|object| log.fields(object.body));
        let offset = fields.map(|fields| fields.offset_of("components"));
        self.map.container = fields.map(|fields| MapContainer::read(fields, bin));
        check::container::mistyped(&file.name, log.into_entries(), findings);
        let first = self.map.container.as_ref().filter(|_| number == 0);
        self.map.files.insert(file.key.clone(), Summary::of_bin(bin, first));
        offset
    }

    fn check_geometry(&mut self, id: FileId, role: Role, loaded: Option<&Loaded<'_>>) -> Result<(), Error> {
        let Some(file) = self.fetch(id, role)? else { return Ok(()) };
        if let Some(geometry) = self.parse(&file, MapGeo::parse)? {
            let summary = Summary::of_geometry(&file.name, &geometry, &self.package.limits)?;
            self.note_trailing(&file, geometry.trailing_bytes());
            let findings = &mut self.report.findings;
            check::geometry::check(&file.name, file.bytes.len(), &geometry, findings);
            if let Some(loaded) = loaded {
                check::materials::check(&file.name, &geometry, &self.map, loaded, findings);
                check::links::check_geometry(
                    &file.name,
                    &geometry,
                    self.map.container.as_ref(),
                    loaded,
                    findings,
                );
            }
            self.map.files.insert(file.key.clone(), summary);
        }
        self.files.push(file);
        Ok(())
    }

    /// Reads the grid and the overlays that the container names, where they are among the files.
    fn check_navigation(&mut self, from: FileId) -> Result<(), Error> {
        let (mut seen, mut absent_overlays) = (BTreeSet::new(), Vec::new());
        for (path, kind) in self.map.container.iter().flat_map(navigation_files).collect::<Vec<_>>() {
            let role = if kind == FileKind::NavGrid { Role::NavGrid } else { Role::Overlay };
            let found = self.package.files.find(from, &path);
            match (found, role) {
                (Some(_), _) => {}
                (None, Role::NavGrid) => self.report.unchecked.push(format!(
                    "the navigation grid {} is not among these files, so it was not read",
                    quote(&path.to_string())
                )),
                (None, _) => absent_overlays.push(quote(&path.to_string())),
            }
            let Some(id) = found.filter(|id| seen.insert(*id)) else { continue };
            let Some(mut file) = self.fetch_named(id, role)? else { continue };
            file.key = base_name(&path.to_string()).to_ascii_lowercase();
            let summary = Summary::of_navigation(kind, &file.bytes, &self.package.limits);
            if let Some((summary, extra)) = self.unless_damaged(&file, summary)? {
                self.note_trailing(&file, extra);
                self.map.files.insert(file.key.clone(), summary);
            }
            self.files.push(file);
        }
        if !absent_overlays.is_empty() {
            let paths = list(absent_overlays);
            self.report
                .unchecked
                .push(format!("overlays that are not among these files were not read: {paths}"));
        }
        Ok(())
    }

    /// Says which checks lacked what they need.
    fn note_gaps(&mut self, pair: &Pair, loaded: Option<&Loaded<'_>>) {
        let geometry = pair.geometry.map(|id| self.package.files[id].key());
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

    /// The first entry of a package also tells what concerns none in particular.
    fn finish(mut self, is_first: bool) -> Reading {
        if is_first {
            self.package.report_skipped(&self.fetched, &mut self.report);
        }
        for finding in &mut self.report.findings {
            finding.fixes.retain(|fix| fix.edits.iter().all(|edit| self.package.files.is_loose(&edit.file)));
        }
        let map_path = self.map.container.as_ref().map(|container| container.map_path.to_string());
        self.report.id = map_path.filter(|path| !path.is_empty());
        self.files.sort_by(|a, b| a.key.cmp(&b.key));
        let map = Some(self.map).filter(|map| !map.files.is_empty());
        Reading { report: self.report, map, files: self.files, limits: self.package.limits.container.clone() }
    }
}

fn navigation_files(container: &MapContainer) -> impl Iterator<Item = (AssetPath, FileKind)> {
    let components = &container.components;
    let grid = components.nav_grid.iter().map(|grid| (&grid.path, FileKind::NavGrid));
    let overlays = components.nav_grid_overlays.iter().flat_map(|all| &all.overlays);
    let overlays = overlays
        .flat_map(|each| [(&each.flags, FileKind::FlagOverlay), (&each.regions, FileKind::RegionOverlay)]);
    grid.chain(overlays).filter_map(|(path, kind)| Some((path.clone()?, kind)))
}
