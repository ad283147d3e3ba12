//! What the archive formats share: their bytes, and the index of their names.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use crate::File;

/// An archive's bytes, which any number of threads read at positions of their own.
#[derive(Clone)]
pub(crate) struct Bytes {
    /// What errors call the archive.
    pub(crate) name: Arc<str>,
    /// The file, and where it stands if that is known.
    reader: Arc<Mutex<(File<'static>, Option<u64>)>>,
    len: u64,
}

impl Bytes {
    pub(crate) fn new(name: impl Into<String>, file: File<'static>) -> Self {
        Self { name: name.into().into(), len: file.len(), reader: Arc::new(Mutex::new((file, None))) }
    }

    pub(crate) fn in_memory(name: String, bytes: Vec<u8>) -> Self {
        let len = bytes.len() as u64;
        Self::new(name, File::new(Cursor::new(bytes), len))
    }

    pub(crate) fn whole(&self) -> Window {
        self.window(0, self.len)
    }

    /// The `len` bytes from `start`, or as many of them as exist.
    pub(crate) fn window(&self, start: u64, len: u64) -> Window {
        Window { bytes: self.clone(), start, len: len.min(self.len.saturating_sub(start)), position: 0 }
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bytes").field("name", &self.name).field("len", &self.len).finish_non_exhaustive()
    }
}

/// A stretch of an archive, read as a file.
#[derive(Clone)]
pub(crate) struct Window {
    bytes: Bytes,
    start: u64,
    pub(crate) len: u64,
    position: u64,
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.len.saturating_sub(self.position);
        if left == 0 {
            return Ok(0);
        }
        let (file, stands_at) = &mut *self.bytes.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let from = self.start + self.position;
        // A relative seek keeps the file's buffer.
        match stands_at.take().and_then(|at| from.checked_signed_diff(at)) {
            Some(offset) => file.seek_relative(offset)?,
            None => drop(file.seek(SeekFrom::Start(from))?),
        }
        let got = file.take(left).read(buffer)?;
        *stands_at = Some(from + got as u64);
        self.position += got as u64;
        Ok(got)
    }
}

impl Seek for Window {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = target(to, self.position, self.len)?;
        Ok(self.position)
    }
}

/// Where a seek from `position` leads in a file of `len` bytes.
pub(crate) fn target(to: SeekFrom, position: u64, len: u64) -> io::Result<u64> {
    match to {
        SeekFrom::Start(offset) => Some(offset),
        SeekFrom::Current(offset) => position.checked_add_signed(offset),
        SeekFrom::End(offset) => len.checked_add_signed(offset),
    }
    .ok_or_else(|| io::Error::new(io::ErrorKind::InvalidInput, "a seek leads outside the file"))
}

/// An archive's files under the names that a [`Source`](crate::Source) promises.
#[derive(Debug, Default)]
pub(crate) struct Index {
    pub(crate) names: Vec<String>,
    entries: HashMap<String, usize>,
    /// Sorted, since hashing every folder of a very deep name would take quadratic time.
    links: BTreeSet<String>,
}

impl Index {
    pub(crate) fn with_capacity(files: usize) -> Self {
        Self { names: Vec::with_capacity(files), entries: HashMap::with_capacity(files), ..Self::default() }
    }

    /// Lists entry number `entry`. Of two with one name, the later is opened.
    pub(crate) fn add(&mut self, written: &str, entry: usize, is_link: bool) {
        let Some(name) = tidy(written) else { return };
        if is_link {
            self.links.insert(name);
        } else if self.entries.insert(name.clone(), entry).is_none() {
            self.names.push(name);
        }
    }

    pub(crate) fn get(&self, name: &str) -> Option<usize> {
        self.entries.get(name).copied()
    }

    pub(crate) fn is_link(&self, name: &str) -> bool {
        let folders = name.match_indices('/').map(|(end, _)| &name[..end]);
        self.get(name).is_none() && folders.chain([name]).any(|path| self.links.contains(path))
    }
}

/// The name with `/` between its steps and no `.` or empty step, unless it is empty or climbs.
fn tidy(written: &str) -> Option<String> {
    // Nearly every name is tidy as it is written.
    let is_plain = |step: &[u8]| !matches!(step, b"" | b"." | b"..");
    if !written.contains('\\') && written.as_bytes().split(|&byte| byte == b'/').all(is_plain) {
        return Some(written.to_owned());
    }
    let steps: Vec<&str> = written.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect();
    (!steps.is_empty() && !steps.contains(&"..")).then(|| steps.join("/"))
}
