//! The caller's files as a source. Their bytes stay where they are until a reader asks for them.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::sync::Arc;

use mapwright::diagnostic::quote;
use mapwright::source::{Error, File, Source};

use crate::Failure;

/// Each read of a dropped file is a round trip to another process.
const BUFFER_BYTES: u64 = 64 << 10;

/// Holds the bytes of numbered files.
pub trait Store: Send + Sync + 'static {
    /// Fills `buffer` from that offset of a file. The range lies within the file.
    fn read(&self, file: usize, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

/// The files of one call.
pub struct Files {
    /// Sorted.
    names: Vec<String>,
    /// The number and the length of each.
    entries: Vec<(usize, u64)>,
    store: Arc<dyn Store>,
}

impl Files {
    /// Takes each file's path and length, in the order of their numbers. Either kind of slash parts a path, and one
    /// that ends in a slash is a folder, as in the list of a zip.
    pub fn new(files: impl IntoIterator<Item = (String, u64)>, store: impl Store) -> Result<Self, Failure> {
        let mut sorted = Vec::new();
        for (number, (path, len)) in files.into_iter().enumerate() {
            if !path.ends_with(SLASHES) {
                sorted.push((name_of(&path)?, (number, len)));
            }
        }
        sorted.sort_unstable();
        if let Some([(name, _), _]) = sorted.array_windows().find(|[a, b]| a.0 == b.0) {
            return Err(Failure::invalid(format_args!("two of the paths stand for {}", quote(name))));
        }
        let (names, entries) = sorted.into_iter().unzip();
        Ok(Self { names, entries, store: Arc::new(store) })
    }

    /// The one file or folder that holds all the others, or else `.`.
    pub(crate) fn top(&self) -> &str {
        let mut tops = self.names.iter().filter_map(|name| name.split('/').next());
        tops.next().filter(|first| tops.all(|top| top == *first)).unwrap_or(".")
    }

    fn entry(&self, name: &str) -> Option<(usize, u64)> {
        self.names.binary_search_by(|own| own.as_str().cmp(name)).ok().map(|at| self.entries[at])
    }
}

const SLASHES: [char; 2] = ['/', '\\'];

/// The path with one `/` between its steps, and none before them.
pub(crate) fn name_of(path: &str) -> Result<String, Failure> {
    let steps = Vec::from_iter(path.split(SLASHES).filter(|step| !matches!(*step, "" | ".")));
    if steps.contains(&"..") {
        return Err(Failure::invalid(format_args!("the path {} has a step \"..\"", quote(path))));
    }
    Ok(if steps.is_empty() { ".".to_owned() } else { steps.join("/") })
}

pub(crate) fn has_extension(name: &str, known: [&str; 2]) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| known.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

impl Source for Files {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.entry(name).is_some()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.open_owned(name, u64::MAX)
    }

    fn open_owned(&self, name: &str, _limit: u64) -> Result<File<'static>, Error> {
        let (number, len) = self.entry(name).ok_or_else(|| Error::not_found(name))?;
        let reader = Reader { store: self.store.clone(), number, len, position: 0 };
        Ok(File::new(BufReader::with_capacity(len.min(BUFFER_BYTES) as usize, reader), len))
    }
}

struct Reader {
    store: Arc<dyn Store>,
    number: usize,
    len: u64,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.len.saturating_sub(self.position).min(buffer.len() as u64);
        if len > 0 {
            self.store.read(self.number, self.position, &mut buffer[..len as usize])?;
        }
        self.position += len;
        Ok(len as usize)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
