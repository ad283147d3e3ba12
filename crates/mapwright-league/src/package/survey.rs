//! The first pass over a package: which files hold geometry, containers and skins.

use std::collections::{BTreeMap, HashMap};

use mapwright_container::prop::{Bin, LazyBin};
use mapwright_container::{NameHash, PathHash};

use super::files::{FileId, Files};
use crate::kind::base_name;
use crate::limits::Budget;
use crate::model::{class, map_bin_file};
use crate::{ContainerPath, Error, FileKind, Limits, MapSkin};

/// Bytes that hold the whole list of classes of nearly any bin, and then those that hold any bin's.
const HEADER_LENS: [usize; 2] = [8 << 10, 4 << 20];
/// The map numbers and LOD levels that are tried against the hashes of nameless files.
const MAP_NUMBERS: std::ops::Range<u32> = 0..1000;
const LOD_LEVELS: std::ops::Range<u8> = 0..10;
/// Containers of one bin that are noted. More than one is an error already.
const NOTED_CONTAINERS: usize = 16;

/// A container as others see it.
#[derive(Clone, Debug)]
pub(super) struct Registered {
    pub(super) file: FileId,
    pub(super) map_path: ContainerPath,
    /// Where its `mapPath` is, or the container if it has none.
    pub(super) offset: u64,
}

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// The files that show by their content that they are geometry.
    pub(super) geometry: Vec<FileId>,
    /// The bins that should hold a container, with those that could be read.
    pub(super) containers: BTreeMap<FileId, Vec<Registered>>,
    /// The container that answers to each `mapPath`.
    pub(super) first_with_path: HashMap<ContainerPath, Registered>,
    /// The bins with skins. `None` for one that cannot be read.
    pub(super) skins: BTreeMap<FileId, Option<Vec<MapSkin>>>,
    /// The nameless files whose start could not be read, and why the first could not.
    pub(super) unseen: Option<(usize, Error)>,
}

/// What the start of a file shows.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Geometry,
    Container,
    Skins,
    Other,
}

impl Survey {
    pub(super) fn take(files: &mut Files<'_>, limits: &Limits) -> Result<Self, Error> {
        let mut survey = Self::default();
        let sorted = survey.sort_out(files, limits);
        // Going by the declared sizes first refuses an oversized archive before any bin is unpacked.
        let (mut declared, mut search) = (Budget::for_search(limits), Budget::for_search(limits));
        for (id, _) in sorted.iter().filter(|(_, content)| *content != Content::Geometry) {
            declared.spend(&files[*id].name, files.declared_len(*id).unwrap_or(0))?;
        }
        for (id, content) in sorted {
            match content {
                Content::Geometry => survey.geometry.push(id),
                Content::Container => survey.note_containers(files, id, limits, &mut search)?,
                Content::Skins => survey.note_skins(files, id, limits, &mut search)?,
                Content::Other => {}
            }
        }
        survey.reveal_names(files);
        for container in
            survey.containers.values().flatten().filter(|each| !each.map_path.as_str().is_empty())
        {
            survey.first_with_path.entry(container.map_path.clone()).or_insert_with(|| container.clone());
        }
        Ok(survey)
    }

    /// Says what each file is. Archives are read forwards, as one inside a zip is slow to seek backwards.
    fn sort_out(&mut self, files: &Files<'_>, limits: &Limits) -> Vec<(FileId, Content)> {
        let mut ids: Vec<_> = files.ids().map(|id| (files.data_place(id), id)).collect();
        ids.sort_unstable();
        let mut sorted = Vec::new();
        for sharing in ids.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
            let id = sharing[0].1;
            let path = &files[id].path;
            let content = match FileKind::of_name(path) {
                Some(FileKind::Materials) => Ok(Content::Container),
                Some(FileKind::Bin) if is_map_bin(files, id) => match sniff(files, id, limits) {
                    Ok(None) | Err(_) => Ok(Content::Skins),
                    Ok(Some(content)) => Ok(content),
                },
                Some(FileKind::Bin) | None => {
                    sniff(files, id, limits).map(|content| content.unwrap_or(Content::Other))
                }
                Some(_) => Ok(Content::Other),
            };
            match content {
                Ok(Content::Other) => {}
                // Copies of geometry that no bin asks for would all get the same report.
                Ok(Content::Geometry) => sorted.push((id, Content::Geometry)),
                Ok(content) => sorted.extend(sharing.iter().map(|(_, id)| (*id, content))),
                Err(error) if path.is_empty() => self.unseen.get_or_insert((0, error)).0 += 1,
                Err(_) => {}
            }
        }
        sorted
    }

    /// What keeps a bin from being read here is reported when its own entry is read.
    fn note_containers(
        &mut self,
        files: &Files<'_>,
        id: FileId,
        limits: &Limits,
        search: &mut Budget,
    ) -> Result<(), Error> {
        let bytes = read_for_search(files, id, limits, search)?.unwrap_or_default();
        let noted = self.containers.entry(id).or_default();
        let Ok(bin) = LazyBin::parse(&bytes, &limits.container) else { return Ok(()) };
        let entries = bin.entries().flatten().filter(|entry| entry.class() == class::CONTAINER);
        for object in entries.take(NOTED_CONTAINERS).flat_map(|entry| bin.read(entry)) {
            let value = object.get(NameHash::of("mapPath"));
            let map_path =
                ContainerPath::new(value.and_then(|path| path.as_str()).unwrap_or_default().to_str());
            noted.push(Registered {
                file: id,
                map_path,
                offset: value.map_or(object.offset(), |path| path.offset()),
            });
        }
        Ok(())
    }

    fn note_skins(
        &mut self,
        files: &Files<'_>,
        id: FileId,
        limits: &Limits,
        search: &mut Budget,
    ) -> Result<(), Error> {
        let bytes = read_for_search(files, id, limits, search)?.unwrap_or_default();
        let bin = Bin::parse(&bytes, &limits.container).ok().filter(|bin| {
            let skins = bin.objects().filter(|object| object.class() == class::SKIN);
            limits.admit(&files[id].name, bytes.len(), skins).is_ok()
        });
        self.skins.insert(id, bin.map(|bin| MapSkin::all_in(&bin).collect()));
        Ok(())
    }

    /// An archive stores only hashes, so the paths that containers and skins imply are tried against them.
    fn reveal_names(&self, files: &mut Files<'_>) {
        let mut nameless: HashMap<PathHash, Vec<FileId>> = HashMap::new();
        for id in files.ids().filter(|id| files[*id].path.is_empty()) {
            nameless.entry(files[id].hash.unwrap_or(PathHash(0))).or_default().push(id);
        }
        if nameless.is_empty() {
            return;
        }
        let own = self.containers.values().flatten().map(|container| container.map_path.clone());
        let linked = self.skins.values().flatten().flatten().map(|skin| skin.container.clone());
        let placed: Vec<_> = files.ids().filter_map(|id| super::pairs::request_for(&files[id])).collect();
        let pair_files = own.chain(linked).chain(placed).flat_map(|path| {
            let halves = [path.materials_file(), path.geometry_file()];
            halves.into_iter().chain(LOD_LEVELS.map(move |level| path.lod(level).geometry_file()))
        });
        for path in pair_files.chain(MAP_NUMBERS.map(map_bin_file)) {
            for id in nameless.remove(&PathHash::of(&path)).unwrap_or_default() {
                files.reveal(id, &path);
            }
        }
    }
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
    let bytes = files.read(id, &mut budget).ok();
    if files.is_one_mod {
        search.spend(&files[id].name, limits.max_map_bytes - budget.left)?;
    }
    Ok(bytes)
}

/// Reads as little of a file as shows what it is. `None` if it is neither geometry nor a readable bin.
fn sniff(files: &Files<'_>, id: FileId, limits: &Limits) -> Result<Option<Content>, Error> {
    for len in HEADER_LENS {
        let start = files.start(id, len)?;
        match FileKind::of_content(&start) {
            Some(FileKind::Geometry) if files[id].path.is_empty() => return Ok(Some(Content::Geometry)),
            Some(FileKind::Bin) => {}
            _ => break,
        }
        match LazyBin::parse(&start, &limits.container) {
            Ok(bin) if bin.classes().any(|class| class == class::SKIN) => return Ok(Some(Content::Skins)),
            Ok(bin) if bin.classes().any(|class| class == class::CONTAINER) => {
                return Ok(Some(Content::Container));
            }
            Ok(_) => return Ok(Some(Content::Other)),
            Err(_) if start.len() < len => break,
            Err(_) => {}
        }
    }
    Ok(None)
}

/// Whether a file is a map's own bin even if damaged. A glTF buffer can be named `map11.bin` too, so it
/// must also lie in the game's tree or start like a bin.
fn is_map_bin(files: &Files<'_>, id: FileId) -> bool {
    let number = base_name(&files[id].path).strip_prefix("map").and_then(|rest| rest.strip_suffix(".bin"));
    let starts_like_one =
        || files.start(id, 4).is_ok_and(|start| FileKind::of_content(&start) == Some(FileKind::Bin));
    number.is_some_and(|number| number.parse::<u32>().is_ok())
        && (files[id].hash.is_some() || starts_like_one())
}
