//! A WAD that several threads read in turn.

use std::sync::{Mutex, PoisonError};

use mapwright_container::wad::{Entry, Storage, Wad};
use mapwright_container::{Archive as _, Error, Limits};
use mapwright_source::File;

use super::{Archive, Extent};

/// The unpacked bytes that take as long as one stored byte can, in a stream of empty frames.
const EFFORT_PER_STORED_BYTE: u64 = 8;

pub(super) fn open<'a>(file: File<'a>, limits: &Limits) -> Result<Archive<'a>, Error> {
    let len = file.len();
    let mut wad = Wad::open(file, limits)?;
    let mut listed = wad.entries().to_vec();
    let content = |entry: &Entry| (entry.size, entry.checksum, (entry.checksum == 0).then_some(entry.offset));
    let differing = |same: &&[Entry]| same.iter().any(|entry| content(entry) != content(&same[0]));
    let repeated = listed.chunk_by(|a, b| a.path == b.path).filter(differing).map(|same| same[0].path);
    let repeated = repeated.collect();
    listed.dedup_by_key(|entry| entry.path);

    let entries = listed.into_iter().filter_map(|entry| {
        // A redirection to a file of another archive leaves that file to the game.
        let Entry { offset, stored_size, size, checksum, .. } = match entry.storage {
            Storage::Redirect => wad.resolve(entry.path).unwrap_or(Some(entry))?,
            _ => entry,
        };
        let effort = EFFORT_PER_STORED_BYTE * u64::from(stored_size).min(len.saturating_sub(offset));
        Some((entry.path, Extent { offset, len: size.into(), effort, checksum }))
    });
    let (entries, wad) = (entries.collect(), Mutex::new(wad));
    let unpack = move |path, len| {
        wad.lock().unwrap_or_else(PoisonError::into_inner).peek(path, len).map(Option::unwrap_or_default)
    };
    Ok(Archive { len, entries, repeated, unpack: Box::new(unpack) })
}
