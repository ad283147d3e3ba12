//! The first pass over a package: which files hold geometry, containers and skins.

use std::collections::{BTreeMap, HashMap};

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, LazyBin};
use mapwright_diagnostic::Finding;

use super::files::{FileId, Files};
use super::skipped::{Reason, Skipped};
use super::sniff::{self, Content, Unreadable};
use super::stored::{Origin, Root};
use super::texture::Verdict;
use crate::check::damage;
use crate::check::edits::StoredText;
use crate::limits::Budget;
use crate::model::class;
use crate::{ContainerPath, Error, FileKind, Limits, MapSkin};

/// Containers of one bin that are noted. More than one is an error already.
const NOTED_CONTAINERS: usize = 16;
/// What the search pays for each byte that it keeps, as later steps copy those several times.
const KEPT_BYTE_COST: usize = 32;

/// A container as others see it.
#[derive(Clone, Debug)]
pub(super) struct Registered {
    pub(super) file: FileId,
    pub(super) map_path: ContainerPath,
    /// Where its `mapPath` is, or the container if it has none.
    pub(super) offset: u64,
    /// Its `mapPath` as stored.
    pub(super) text: Option<StoredText>,
}

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The files that show by their content that they are geometry.
    pub(super) geometry: Vec<FileId>,
    /// The bins that should hold a container, with those that could be read.
    pub(super) containers: BTreeMap<FileId, Vec<Registered>>,
    /// The first container with each `mapPath`, in each scope and in all together.
    by_path: HashMap<ContainerPath, HashMap<Option<Root>, Registered>>,
    /// The first container with each `mapPath` in lower case.
    by_lower_path: HashMap<String, Registered>,
    /// The bins with skins. `None` for one that cannot be read.
    pub(super) skins: BTreeMap<FileId, Option<Vec<MapSkin>>>,
    /// The bins with skins that go on after their content. Most such bins get no report of their own.
    pub(super) trailing: Vec<(FileId, Finding)>,
    /// The bins with skins that have a container too, without being half of a pair.
    pub(super) stray_containers: Vec<FileId>,
    pub(super) unreadable: Unreadable,
    /// Each texture, where all are checked.
    pub(super) textures: BTreeMap<FileId, Verdict>,
}

impl Survey {
    pub(super) fn take(
        files: &mut Files<'_>,
        limits: &Limits,
        unpacking: &mut Budget,
    ) -> Result<Self, Error> {
        let sniff::Sorted { sorted, unreadable, textures } = sniff::sort_out(files, limits, unpacking)?;
        let mut survey = Self { unreadable, textures, ..Self::default() };
        // Going by the declared sizes first refuses an oversized archive before any bin is unpacked.
        let (mut declared, mut search) = (Budget::for_search(limits), Budget::for_search(limits));
        for (id, _) in sorted.iter().filter(|(_, content)| *content != Content::Geometry) {
            declared.spend(&files[*id].name, files[*id].data.extent().map_or(0, |extent| extent.len))?;
            files[*id].pay(limits.container.max_entry_bytes, unpacking)?;
        }
        for (id, content) in sorted {
            match content {
                Content::Geometry => survey.geometry.push(id),
                Content::Misnamed => {
                    files.skipped.push(Skipped { reason: Reason::Misnamed, name: files[id].name.clone() });
                }
                Content::Container | Content::Skins => {
                    survey.note_bin(files, id, content, limits, &mut search)?
                }
                Content::Other | Content::Texture => {}
            }
        }
        survey.geometry.sort_unstable();
        Ok(survey)
    }

    /// Makes the containers searchable, once all bins have been noted.
    pub(super) fn finish(&mut self, files: &Files<'_>) {
        self.stray_containers =
            self.containers.keys().copied().filter(|id| self.is_stray(files, *id)).collect();
        self.stray_containers.iter().for_each(|id| _ = self.containers.remove(id));
        for container in self.containers.values().flatten().filter(|each| !each.map_path.as_str().is_empty())
        {
            let (path, first) = (&container.map_path, || container.clone());
            for scope in [Some(files[container.file].scope), None] {
                self.by_path.entry(path.clone()).or_default().entry(scope).or_insert_with(first);
            }
            self.by_lower_path.entry(path.as_str().to_ascii_lowercase()).or_insert_with(first);
        }
    }

    /// Whether a bin with a container has skins too, without being half of a pair.
    pub(super) fn is_stray(&self, files: &Files<'_>, id: FileId) -> bool {
        self.skins.contains_key(&id) && FileKind::of_name(&files[id].path) != Some(FileKind::Materials)
    }

    pub(super) fn is_of_a_pair(&self, files: &Files<'_>, id: FileId) -> bool {
        self.containers.contains_key(&id)
            || self.geometry.binary_search(&id).is_ok()
            || FileKind::of_name(&files[id].path) == Some(FileKind::Geometry)
    }

    /// The container that answers to a request: within one scope, or among all the files.
    pub(super) fn answering(&self, scope: Option<Root>, request: &ContainerPath) -> Option<&Registered> {
        self.by_path.get(request)?.get(&scope)
    }

    /// A container that would answer to a request but for its case, if none among all the files does.
    pub(super) fn missed_by_case(&self, request: &ContainerPath) -> Option<&Registered> {
        let twin = self.by_lower_path.get(&request.as_str().to_ascii_lowercase());
        twin.filter(|_| !self.by_path.contains_key(request))
    }

    /// What keeps a bin from being read here is reported when its own entry is read.
    pub(super) fn note_bin(
        &mut self,
        files: &Files<'_>,
        id: FileId,
        content: Content,
        limits: &Limits,
        search: &mut Budget,
    ) -> Result<(), Error> {
        let bytes = read_for_search(files, id, limits, search)?.unwrap_or_default();
        let header = LazyBin::parse(&bytes, &limits.container).ok();
        let has = |wanted| header.as_ref().is_some_and(|bin| bin.classes().any(|class| class == wanted));
        if content == Content::Container || has(class::CONTAINER) {
            self.note_containers(files, id, &bytes, limits, search)?;
        }
        if content == Content::Skins || has(class::SKIN) {
            self.note_skins(files, id, &bytes, limits, search)?;
        }
        Ok(())
    }

    /// A file that has turned out to lie where a map's own bin does must be a bin.
    pub(super) fn note_map_bin(
        &mut self,
        files: &Files<'_>,
        id: FileId,
        limits: &Limits,
        unpacking: &mut Budget,
    ) -> Result<(), Error> {
        if self.skins.contains_key(&id) || files[id].is_text {
            return Ok(());
        }
        files[id].pay(limits.container.max_entry_bytes, unpacking)?;
        if !files[id].starts_like_a_bin() {
            self.skins.insert(id, None);
        }
        Ok(())
    }

    fn note_containers(
        &mut self,
        files: &Files<'_>,
        id: FileId,
        bytes: &[u8],
        limits: &Limits,
        search: &mut Budget,
    ) -> Result<(), Error> {
        let noted = self.containers.entry(id).or_default();
        let Ok(bin) = LazyBin::parse(bytes, &limits.container) else { return Ok(()) };
        let entries = bin.entries().flatten().filter(|entry| entry.class() == class::CONTAINER);
        for object in entries.take(NOTED_CONTAINERS).flat_map(|entry| bin.read(entry)) {
            let value = object.get(NameHash::of("mapPath"));
            let (path, offset) =
                (value.and_then(|path| path.as_str()), value.map_or(object.offset(), |path| path.offset()));
            let map_path = ContainerPath::new(path.unwrap_or_default().to_str());
            let text = path
                .and_then(|path| StoredText::of_field(bytes, object.offset(), offset, path.as_bytes().len()));
            keep(files, id, size_of::<Registered>() + map_path.as_str().len(), search)?;
            noted.push(Registered { file: id, map_path, offset, text });
        }
        Ok(())
    }

    fn note_skins(
        &mut self,
        files: &Files<'_>,
        id: FileId,
        bytes: &[u8],
        limits: &Limits,
        search: &mut Budget,
    ) -> Result<(), Error> {
        let fits = |bin: &Bin<'_>| limits.admit(&files[id].name, bytes.len(), bin, MapSkin::is_one).is_ok();
        let bin = Bin::parse(bytes, &limits.container).ok().filter(fits);
        let trailing =
            bin.as_ref().and_then(|bin| damage::trailing(&files[id].name, bytes, bin.trailing_bytes()));
        self.trailing
            .extend(trailing.filter(|_| files[id].origin == Origin::Own).map(|finding| (id, finding)));
        let kept = |skin: MapSkin| keep(files, id, skin.size(), search).map(|()| skin);
        self.skins.insert(id, bin.map(|bin| MapSkin::all_in(&bin).map(kept).collect()).transpose()?);
        Ok(())
    }
}

/// Pays for what is kept of a bin until the whole package has been read.
fn keep(files: &Files<'_>, id: FileId, bytes: usize, search: &mut Budget) -> Result<(), Error> {
    let cost = if files.is_one_mod { bytes.saturating_mul(KEPT_BYTE_COST) } else { 0 };
    search.spend(&files[id].name, cost as u64)
}

/// A bin's bytes if they can be had. Only an archive can hold more than it takes on disk, so only its
/// bins count against `search`.
fn read_for_search(
    files: &Files<'_>,
    id: FileId,
    limits: &Limits,
    search: &mut Budget,
) -> Result<Option<Vec<u8>>, Error> {
    let mut budget = Budget::for_map(limits);
    let bytes = files[id].read(&mut budget, limits).ok();
    if files.is_one_mod {
        search.spend(&files[id].name, limits.max_map_bytes - budget.left)?;
    }
    Ok(bytes)
}
