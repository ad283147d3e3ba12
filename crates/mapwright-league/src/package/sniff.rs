//! Tells what each file is, by its name where that can, and else by as little of its start as will do.

use mapwright_container::prop::LazyBin;

use super::files::{FileId, Files};
use crate::kind::base_name;
use crate::limits::Budget;
use crate::model::class;
use crate::{Error, FileKind, Limits};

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
    Other,
}

#[derive(Default)]
pub(super) struct Sorted {
    /// The bins that concern a map, and the geometry that has no name.
    pub(super) sorted: Vec<(FileId, Content)>,
    pub(super) unreadable: Unreadable,
}

/// The nameless files whose start could not be read, and why not.
pub(super) type Unreadable = Vec<(FileId, Error)>;

pub(super) fn sort_out(files: &Files<'_>, limits: &Limits, unpacking: &mut Budget) -> Result<Sorted, Error> {
    // Archives are read forwards, as one inside a zip is slow to seek backwards.
    let mut ids: Vec<_> = files.ids().map(|id| (files.data_place(id), id)).collect();
    ids.sort_unstable();
    let (mut sniffer, mut found) = (Sniffer { files, limits, unpacking }, Sorted::default());
    for sharing in ids.chunk_by(|a, b| a.0.is_some() && a.0 == b.0) {
        let id = sharing[0].1;
        match sniffer.content(id) {
            Ok(Content::Other) => {}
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
        match FileKind::of_name(&self.files[id].path) {
            Some(FileKind::Materials) => Ok(Content::Container),
            Some(FileKind::Bin) if self.is_map_bin(id) => {
                Ok(self.sniff(id)?.filter(|content| *content != Content::Misnamed).unwrap_or(Content::Skins))
            }
            Some(FileKind::Bin) | None => Ok(self.sniff(id)?.unwrap_or(Content::Other)),
            Some(_) => Ok(Content::Other),
        }
    }

    /// `None` if the file is neither geometry nor a bin. A bin whose header cannot be read may hold anything.
    fn sniff(&mut self, id: FileId) -> Result<Option<Content>, Error> {
        let (file, limits) = (&self.files[id], &self.limits.container);
        let mut start = self.start(id, USUAL_HEADER_LEN)?;
        match FileKind::of_content(&start) {
            Some(FileKind::Geometry) if file.path.is_empty() => return Ok(Some(Content::Geometry)),
            Some(FileKind::Geometry) => return Ok(Some(Content::Misnamed)),
            Some(FileKind::Bin) => {}
            _ => return Ok(None),
        }
        if start.len() == USUAL_HEADER_LEN && LazyBin::parse(&start, limits).is_err() {
            start = self.start(id, LONGEST_HEADER_LEN)?;
        }
        let bin = LazyBin::parse(&start, limits).map_err(|cause| Error::file(&file.name, cause))?;
        let telling = [(class::SKIN, Content::Skins), (class::CONTAINER, Content::Container)];
        let found = telling.into_iter().find(|(wanted, _)| bin.classes().any(|class| class == *wanted));
        Ok(Some(found.map_or(Content::Other, |(_, content)| content)))
    }

    fn start(&mut self, id: FileId, len: usize) -> Result<Vec<u8>, Error> {
        let start = self.files.start(id, len);
        if let Some(extent) = self.files.extent(id).filter(|extent| extent.effort > 0) {
            // Only an entry that came to its end has shown that it is as small as it declares.
            let whole = start.as_ref().ok().map(Vec::len).filter(|found| *found < len);
            let unpacked = whole.unwrap_or(len.max(BLOCK_LEN)) as u64;
            self.unpacking.spend(&self.files[id].name, unpacked + extent.effort)?;
        }
        start
    }

    /// Whether a file is a map's own bin even if damaged. A glTF buffer can be named `map11.bin` too, so it
    /// must also lie in the game's tree or start like a bin.
    fn is_map_bin(&self, id: FileId) -> bool {
        let file = &self.files[id];
        let number = base_name(&file.path).strip_prefix("map").and_then(|rest| rest.strip_suffix(".bin"));
        let starts_like_one =
            || self.files.start(id, 4).is_ok_and(|start| FileKind::of_content(&start) == Some(FileKind::Bin));
        number.is_some_and(|number| number.parse::<u32>().is_ok())
            && (file.hash.is_some() || starts_like_one())
    }
}
