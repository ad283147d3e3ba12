//! Resolves a map from its bin and the bins that this links.

use std::collections::HashSet;

use mapwright_container::prop::{Bin, Object};

use super::Job;
use crate::check;
use crate::check::links::Loaded;
use crate::model::class;
use crate::model::fields::TypeLog;
use crate::package::files::FileId;
use crate::package::pairs::Pair;
use crate::reading::Role;
use crate::{AssetPath, Controller, Error, MapContainer, MapFile, Material, Summary};

/// Linked bins that are looked for. The game's own maps link none.
const LINKED_BINS: usize = 64;

/// The linked bins of a pair's bin: the files of those at hand, and the paths of the others.
#[derive(Default)]
pub(super) struct Linked {
    files: Vec<MapFile>,
    absent: Vec<String>,
}

impl Job<'_> {
    pub(super) fn fetch_linked(&mut self, from: FileId, bin: &Bin<'_>) -> Result<Linked, Error> {
        let (mut linked, mut seen) = (Linked::default(), HashSet::from([self.view.files[from].name.clone()]));
        for (number, path) in bin.linked().take(LINKED_BINS + 1).map(|path| path.to_string()).enumerate() {
            let found = self.view.files.locate(from, &AssetPath::Text(path.clone()))?;
            match found.filter(|_| number < LINKED_BINS) {
                Some(file) if !seen.insert(file.name.clone()) => {}
                Some(file) => linked.files.extend(self.fetch_named(&file, Role::Bin)?),
                None => linked.absent.push(path),
            }
        }
        Ok(linked)
    }

    /// Checks all that needs no geometry.
    pub(super) fn check_bins<'f>(
        &mut self,
        pair: &Pair,
        file: &MapFile,
        bin: Bin<'f>,
        linked: &'f Linked,
    ) -> Result<Loaded<'f>, Error> {
        let mut loaded = Loaded { bins: Vec::new(), absent: linked.absent.clone() };
        self.add_objects(file, &bin)?;
        let offset = self.add_container(pair, file, &bin);
        self.check_outdated(pair, file, &bin)?;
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

    /// Takes a bin's materials, controllers and textures into the map.
    fn add_objects(&mut self, file: &MapFile, bin: &Bin<'_>) -> Result<(), Error> {
        self.view.limits.admit(&file.name, file.bytes.len(), bin, |_| true)?;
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
        self.uses.extend(check::textures::in_bin(&file.name, bin, &self.map, &mut self.items)?);
        Ok(())
    }

    /// Takes the container that fits the files, or else the first, and tells where its components are.
    fn add_container(&mut self, pair: &Pair, file: &MapFile, bin: &Bin<'_>) -> Option<u64> {
        let (view, findings) = (self.view, &mut self.report.findings);
        let offsets: Vec<u64> = MapContainer::objects(bin).map(Object::offset).collect();
        findings.extend(check::container::miscounted(&file.name, &offsets, bin.patch().is_some()));
        let noted = view.containers_of(pair);
        let number = noted.iter().position(|each| view.leads_to(&each.map_path, pair)).unwrap_or(0);
        findings.extend(noted.get(number).and_then(|container| view.path_mismatch(pair, container)));

        let log = TypeLog::default();
        let fields = MapContainer::objects(bin).nth(number).map(|object| log.fields(object.body));
        let offset = fields.map(|fields| fields.offset_of("components"));
        self.map.container = fields.map(|fields| MapContainer::read(fields, bin));
        check::container::mistyped(&file.name, log.into_entries(), findings);
        let first = self.map.container.as_ref().filter(|_| number == 0);
        self.map.files.insert(file.key.clone(), Summary::of_bin(bin, first));
        offset
    }
}
