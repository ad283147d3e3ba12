//! Packages that are archives.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use mapwright_container::fantome::{Fantome, Part};
use mapwright_container::wad::{self, Storage, Wad};
use mapwright_container::{Archive as _, Error as Damage};
use mapwright_core::LimitError;
use mapwright_source::{File, Source};

use super::Package;
use super::files::{Archive, Extent, Files};
use super::layout::normal;
use super::skipped::{Reason, Skipped};
use crate::kind::base_name;
use crate::{Error, FileKind, Limits};

/// The unpacked bytes that take as long as one stored byte can, in a stream of empty frames.
const EFFORT_PER_STORED_BYTE: u64 = 8;

impl<'a> Package<'a> {
    /// Finds the maps in a `.wad.client`, which errors call `name`.
    ///
    /// An archive stores no names, so the start of each entry is unpacked to see what it is. Only bins with
    /// containers or skins, and the files that those name, are read whole. A file is named by its game path
    /// in lower case, or by its hash where no bin gives the path away.
    pub fn from_wad(name: &str, file: File<'a>, limits: &Limits) -> Result<Self, Error> {
        let mut files = Files::default();
        add_wad(&mut files, name, "", file, limits)?;
        Self::open(files, limits)
    }

    /// Finds the maps in a `.fantome`, whether its archives are packed or are folders.
    ///
    /// `source` is the zip or the folder that it was unpacked into. Some packers write wrong checksums, so a
    /// zip is best opened without comparing them.
    pub fn from_fantome(source: &'a dyn Source, limits: &Limits) -> Result<Self, Error> {
        let mut files = Files::of_source(source, true);
        let fantome = Fantome::new(source, &limits.container);
        let packed: Vec<_> = fantome.parts().iter().filter(|part| part.is_packed()).map(Part::name).collect();
        for name in &packed {
            add_wad(&mut files, name, &format!("{name}/"), source.open(name)?, limits)?;
        }
        let packed: HashSet<_> = packed.into_iter().collect();
        for name in source.names().iter().filter(|name| is_archive(name) && !packed.contains(name.as_str())) {
            let reason =
                if normal(name).starts_with("wad_") { Reason::Layer } else { Reason::MisplacedArchive };
            files.skipped.push(Skipped { reason, name: name.clone() });
        }
        Self::open(files, limits)
    }
}

fn is_archive(name: &str) -> bool {
    matches!(FileKind::of_name(name), Some(FileKind::Wad | FileKind::Fantome))
        && !base_name(name).starts_with("._")
}

fn add_wad<'a>(
    files: &mut Files<'a>,
    name: &str,
    prefix: &str,
    file: File<'a>,
    limits: &Limits,
) -> Result<(), Error> {
    let len = file.len();
    let mut wad = Wad::open(file, &limits.container).map_err(|cause| Error::file(name, cause))?;
    let mut entries = wad.entries().to_vec();
    for same in entries.chunk_by(|a, b| a.path == b.path) {
        // Some tools leave the checksum at 0.
        let content =
            |entry: &wad::Entry| (entry.size, entry.checksum, (entry.checksum == 0).then_some(entry.offset));
        if same.iter().any(|entry| content(entry) != content(&same[0])) {
            files
                .skipped
                .push(Skipped { reason: Reason::RepeatedHash, name: format!("{prefix}{}", same[0].path) });
        }
    }
    entries.dedup_by_key(|entry| entry.path);
    let limit = limits.container.max_entries;
    if files.ids().len() + entries.len() > limit {
        return Err(LimitError::new(limit as u64, "entries").named("max_entries").in_file(name).into());
    }
    // A redirection to a file of another archive leaves that file to the game.
    let content = |entry: wad::Entry| match entry.storage {
        Storage::Redirect => Some((entry.path, wad.resolve(entry.path).unwrap_or(Some(entry))?)),
        _ => Some((entry.path, entry)),
    };
    let (hashes, entries) = entries.into_iter().filter_map(content).unzip();
    files.add_archive(prefix, len, hashes, Box::new(Shared { entries, len, wad: Mutex::new(wad) }));
    Ok(())
}

/// A WAD that several threads read in turn.
struct Shared<'a> {
    entries: Vec<wad::Entry>,
    len: u64,
    wad: Mutex<Wad<File<'a>>>,
}

impl Archive for Shared<'_> {
    fn extent(&self, entry: usize) -> Extent {
        let wad::Entry { offset, stored_size, size, .. } = self.entries[entry];
        let stored = u64::from(stored_size).min(self.len.saturating_sub(offset));
        Extent { offset, len: size.into(), effort: EFFORT_PER_STORED_BYTE * stored }
    }

    fn start(&self, entry: usize, len: usize) -> Result<Vec<u8>, Damage> {
        let mut wad = self.wad.lock().unwrap_or_else(PoisonError::into_inner);
        wad.peek(self.entries[entry].path, len).map(Option::unwrap_or_default)
    }
}
