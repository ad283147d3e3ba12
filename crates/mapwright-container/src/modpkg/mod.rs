//! LeagueToolkit's mod packages (`.modpkg`).

mod config;
mod names;
mod table;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Mutex, PoisonError};

use mapwright_source::{Error as SourceError, File, Source};
use xxhash_rust::xxh3::xxh3_64;

use crate::wad::unpack::{self, Output};
use crate::{Error, Limits};
use table::{Chunk, Table};

const CONFIG: &str = "mod.config.json";
/// Any number of files can share one small frame, so what they unpack to together is bounded by the package's size.
const FREE_BYTES: u64 = 1 << 30;
const MAX_RATIO: u64 = 100;

/// A package as a [`Source`] with the names of a project: `content/<layer>/<archive>/<game path>`, `README.md` and
/// so on, and a `mod.config.json` that is made from its layers and its metadata.
///
/// A file with no archive lies in its layer's folder `raw`, and one with no layer in `base`. One whose path does not
/// give its hash is named by the hash, since that is what the game goes by. Both checksums of a file are compared
/// whenever it is opened.
pub struct Modpkg<'a> {
    file: Mutex<File<'a>>,
    chunks: BTreeMap<String, Chunk>,
    names: Vec<String>,
    config: Vec<u8>,
    limits: Limits,
}

impl<'a> Modpkg<'a> {
    /// The bytes with which a package starts.
    pub const MAGIC: &'static str = "_modpkg_";

    /// Reads the tables and the metadata.
    pub fn open(mut file: File<'a>, limits: &Limits) -> Result<Self, Error> {
        let table = Table::read(&mut file, limits)?;
        let (chunks, metadata) = names::of(&table)?;
        let claimed: u128 = chunks.values().map(|chunk| u128::from(chunk.size.max(chunk.stored_size))).sum();
        if claimed > u128::from(FREE_BYTES) + u128::from(file.len()) * u128::from(MAX_RATIO) {
            return Err(crate::LimitError::new(MAX_RATIO, "unpacked bytes for each packed one").into());
        }
        let mut names: Vec<_> = chunks.keys().cloned().chain([CONFIG.to_owned()]).collect();
        names.sort_unstable();
        let mut package =
            Self { file: Mutex::new(file), chunks, names, config: Vec::new(), limits: limits.clone() };
        let metadata =
            metadata.map(|chunk| config::parse(&package.content(&chunk, config::MAX_BYTES)?, chunk.offset));
        package.config = config::to_json(metadata.transpose()?.unwrap_or_default(), &table.layers);
        Ok(package)
    }

    fn content(&self, chunk: &Chunk, limit: u64) -> Result<Vec<u8>, Error> {
        let limit = limit.min(self.limits.max_entry_bytes);
        if chunk.size.max(chunk.stored_size) > limit {
            return Err(Error::limit("max_entry_bytes", limit, "bytes in one entry"));
        }
        let invalid = |problem: String| Error::Invalid {
            offset: chunk.offset,
            reading: "a file of the package",
            problem,
        };
        let mut stored = Vec::new();
        {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(chunk.offset))?;
            file.by_ref().take(chunk.stored_size).read_to_end(&mut stored)?;
        }
        let damaged = || invalid("it does not match its checksum, so the package is damaged".to_owned());
        let mut checksum = xxh3_64(&stored);
        if checksum != chunk.stored_checksum {
            return Err(damaged());
        }
        if chunk.is_zstd {
            // One byte more than the whole shows a file that is larger than it says.
            let mut output = Output::new((chunk.size as usize).saturating_add(1));
            unpack::zstd(&mut stored.as_slice().take(chunk.stored_size), &mut output)
                .map_err(|_| invalid("its zstd data is damaged".to_owned()))?;
            stored = output.bytes;
            checksum = xxh3_64(&stored);
        }
        if stored.len() as u64 != chunk.size {
            return Err(invalid(format!("it does not have the declared {} bytes", chunk.size)));
        }
        if checksum == chunk.checksum { Ok(stored) } else { Err(damaged()) }
    }
}

impl Source for Modpkg<'_> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        name == CONFIG || self.chunks.contains_key(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, SourceError> {
        self.open_owned(name, u64::MAX)
    }

    fn len_of(&self, name: &str) -> Result<u64, SourceError> {
        match self.chunks.get(name) {
            Some(chunk) => Ok(chunk.size),
            None if name == CONFIG => Ok(self.config.len() as u64),
            None => Err(SourceError::not_found(name)),
        }
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, SourceError> {
        if self.len_of(name)? > limit {
            return Err(crate::LimitError::new(limit, "bytes").in_file(name).into());
        }
        let Some(chunk) = self.chunks.get(name) else { return Ok(Cow::Borrowed(&self.config)) };
        self.content(chunk, u64::MAX).map(Cow::Owned).map_err(|error| match error {
            Error::Limit(limit) => limit.in_file(name).into(),
            Error::Io(cause) => SourceError::io(name, cause),
            damage => SourceError::io(name, io::Error::new(io::ErrorKind::InvalidData, damage)),
        })
    }
}

impl fmt::Debug for Modpkg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Modpkg").field("names", &self.names).finish_non_exhaustive()
    }
}
