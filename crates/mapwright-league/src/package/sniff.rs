//! Tells what each file is, by its name where that can, and else by as little of its start as will do.

use std::collections::BTreeMap;

use mapwright_container::prop::LazyBin;

use super::files::{FileId, Files};
use super::stored::{Origin, Stored};
use super::texture::{self, Verdict};
use crate::game::Reach;
use crate::kind::map_number;
use crate::limits::Budget;
use crate::model::class;
use crate::{AssetPath, Error, FileKind, Limits};

/// Bytes that hold the whole list of classes of nearly any bin, and those that hold a million classes.
const USUAL_HEADER_LEN: usize = 8 << 10;
const LONGEST_HEADER_LEN: usize = 4 << 20;
/// zstd unpacks a whole block, of up to this size, however few bytes are wanted.
const BLOCK_LEN: usize = 128 << 10;

/// What a file holds that concerns a map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Geometry,
    /// Geometry in a file that is named like a bin.
    Misnamed,
    Container,
    Skins,
    Texture,
    Other,
}

#[derive(Default)]
pub(super) struct Sorted {
    /// The bins that concern a map, and the geometry that has no name.
    pub(super) sorted: Vec<(FileId, Content)>,
    pub(super) unreadable: Unreadable,
    /// Each texture, where all are checked.
    pub(super) textures: BTreeMap<FileId, Verdict>,
}

/// The nameless files whose start could not be read, and why not.
pub(super) type Unreadable = Vec<(FileId, Error)>;

pub(super) fn sort_out(files: &Files<'_>, limits: &Limits, unpacking: &mut Budget) -> Result<Sorted, Error> {
    // Archives are read forwards, as one inside a zip is slow to seek backwards.
    // An empty file has the offset of the next, so that alone does not show two files to be the same.
    let place = |id: FileId| files[id].data.extent().map(|extent| (files[id].root, extent));
    let is_searched = |id: &FileId| {
        files.searched.as_ref().zip(files[*id].hash).is_none_or(|(only, hash)| only.contains(&hash))
    };
    let mut ids: Vec<_> = files.ids().filter(is_searched).map(|id| (place(id), id)).collect();
    ids.sort_unstable();
    let (mut sniffer, mut found) = (Sniffer { files, limits, unpacking }, Sorted::default());
    for sharing in ids.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
        let id = sharing[0].1;
        match sniffer.content(id) {
            Ok(Content::Texture) if files.checks_all_textures => {
                let verdict = texture::inspect(
                    &files[id],
                    files.is_compressed || files[id].data.extent().is_some(),
                    limits,
                    sniffer.unpacking,
                )?;
                found.textures.extend(sharing.iter().map(|(_, id)| (*id, verdict.clone())));
            }
            Ok(Content::Other | Content::Texture) => {}
            // Copies of geometry that no bin asks for would all get the same report.
            Ok(Content::Geometry) => found.sorted.push((id, Content::Geometry)),
            Ok(content) => found.sorted.extend(sharing.iter().map(|(_, id)| (*id, content))),
            Err(error) if sniffer.unpacking.raised(&error) => return Err(error),
            Err(error) if files[id].path.is_empty() => found.unreadable.push((id, error)),
            // It may hold skins, so it gets an entry, which says what is wrong with it.
            Err(_) => found.sorted.push((id, Content::Skins)),
        }
    }
    Ok(found)
}

struct Sniffer<'s> {
    files: &'s Files<'s>,
    limits: &'s Limits,
    unpacking: &'s mut Budget,
}

impl Sniffer<'_> {
    fn content(&mut self, id: FileId) -> Result<Content, Error> {
        let file = &self.files[id];
        match FileKind::of_name(&file.path) {
            Some(FileKind::Materials) => Ok(Content::Container),
            _ if FileKind::of_name(&file.name) == Some(FileKind::Texture) => Ok(Content::Texture),
            // Only compiling shows what a text holds, and one that does not compile needs a report.
            _ if file.is_text => {
                let bytes = file.read(&mut Budget::for_map(self.limits), self.limits)?;
                let bin = LazyBin::parse(&bytes, &self.limits.container);
                Ok(bin.map_or(Content::Skins, |bin| content_of(&bin)))
            }
            // A mod has many files that are named as something else.
            None if !file.path.is_empty() => Ok(Content::Other),
            Some(FileKind::Bin) if self.is_map_bin(id) => Ok(match self.sniff(file)? {
                Some(Content::Other) if self.files.below.game.is_none() => Content::Other,
                Some(Content::Container) => Content::Container,
                _ => Content::Skins,
            }),
            Some(FileKind::Bin) => Ok(self.sniff(file)?.unwrap_or(Content::Other)),
            None => match self.sniff(file) {
                Ok(None | Some(Content::Other)) => self.replaced_by(file),
                Ok(Some(content)) => Ok(content),
                Err(error) if self.unpacking.raised(&error) => Err(error),
                Err(error) => {
                    Some(self.replaced_by(file)?).filter(|should| *should != Content::Other).ok_or(error)
                }
            },
            Some(_) => Ok(Content::Other),
        }
    }

    /// What a nameless file should hold, by the game's file that it replaces.
    fn replaced_by(&mut self, file: &Stored<'_>) -> Result<Content, Error> {
        let hash = file.hash.filter(|_| !self.files.is_shipped).map(AssetPath::Hash);
        let shipped = hash.map(|hash| self.files.below.in_game(&hash, Reach::Maps)).transpose()?.flatten();
        // What keeps the game's from being read is not the fault of the mod.
        Ok(shipped.and_then(|shipped| self.sniff(&shipped).ok()?).unwrap_or(Content::Other))
    }

    /// `None` if the file is neither geometry nor a bin. A bin whose header cannot be read may hold anything.
    fn sniff(&mut self, file: &Stored<'_>) -> Result<Option<Content>, Error> {
        let limits = &self.limits.container;
        let mut start = self.start(file, USUAL_HEADER_LEN)?;
        match FileKind::of_content(&start) {
            Some(FileKind::Geometry) if file.path.is_empty() => return Ok(Some(Content::Geometry)),
            Some(FileKind::Geometry) => return Ok(Some(Content::Misnamed)),
            Some(FileKind::Bin) => {}
            Some(FileKind::Texture) => return Ok(Some(Content::Texture)),
            _ => return Ok(None),
        }
        if start.len() == USUAL_HEADER_LEN && LazyBin::parse(&start, limits).is_err() {
            start = self.start(file, LONGEST_HEADER_LEN)?;
        }
        let bin = LazyBin::parse(&start, limits).map_err(|cause| Error::file(&file.name, cause))?;
        Ok(Some(content_of(&bin)))
    }

    fn start(&mut self, file: &Stored<'_>, len: usize) -> Result<Vec<u8>, Error> {
        let start = file.start(len);
        if let Some(extent) =
            file.data.extent().filter(|extent| extent.effort > 0 && file.origin != Origin::Game)
        {
            // Only an entry that came to its end has shown that it is as small as it declares.
            let whole = start.as_ref().ok().map(Vec::len).filter(|found| *found < len);
            let unpacked = whole.unwrap_or(len.max(BLOCK_LEN)) as u64;
            self.unpacking.spend(&file.name, unpacked + extent.effort)?;
        }
        start
    }

    /// Whether a file is a map's own bin even if damaged. A glTF buffer can be named `map11.bin` too, so it
    /// must also lie in the game's tree or start like a bin.
    fn is_map_bin(&self, id: FileId) -> bool {
        let file = &self.files[id];
        map_number(&file.path).is_some() && (file.hash.is_some() || file.starts_like_a_bin())
    }
}

fn content_of(bin: &LazyBin<'_>) -> Content {
    let telling = [(class::SKIN, Content::Skins), (class::CONTAINER, Content::Container)];
    let found = telling.into_iter().find(|(wanted, _)| bin.classes().any(|class| class == *wanted));
    found.map_or(Content::Other, |(_, content)| content)
}
