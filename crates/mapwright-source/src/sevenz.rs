use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use mapwright_core::Slashed;
use sevenz_rust2::{Archive, ArchiveEntry, BlockDecoder, Password};

use crate::archive::{Bytes, Index};
use crate::{Error, File, Source, error};

/// The least that a pass over a solid block decodes beyond the file that it was made for.
const READ_AHEAD: u64 = 4 << 20;
const PACKED_BUFFER: usize = 64 << 10;

/// How a [`SevenZ`] is read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SevenZOptions {
    /// The most files and folders that it may hold. 1,000,000 by default.
    pub max_entries: usize,
    /// The largest file that can be opened, since an open file is held in memory. 256 MiB by default.
    pub max_file_bytes: u64,
    /// The largest header, and the largest dictionary. 272 MiB by default, which 7-Zip's highest level fits.
    pub max_decoder_bytes: usize,
    /// The memory for files that were decoded on the way to another. 128 MiB by default.
    pub max_cache_bytes: u64,
    /// The most that is decoded to reach one file of a solid block, as a multiple of the archive's length and
    /// on top of `max_cache_bytes`. 100 by default.
    pub max_skip_ratio: u64,
}

impl Default for SevenZOptions {
    fn default() -> Self {
        Self {
            max_entries: 1_000_000,
            max_file_bytes: 256 << 20,
            max_decoder_bytes: 272 << 20,
            max_cache_bytes: 128 << 20,
            max_skip_ratio: 100,
        }
    }
}

/// A 7z archive, read in place.
///
/// A solid block can only be decoded from its start. So each pass keeps the files that it meets, and goes
/// on past the wanted file for as long again, within the cache's limit.
#[derive(Debug)]
pub struct SevenZ {
    bytes: Bytes,
    archive: Archive,
    index: Index,
    options: SevenZOptions,
    cache: Mutex<Cache>,
}

impl SevenZ {
    /// Reads the list of files of the archive at `path`.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::with_options(path, &SevenZOptions::default())
    }

    /// As [`new`](Self::new), but as `options` say.
    pub fn with_options(path: impl AsRef<Path>, options: &SevenZOptions) -> Result<Self, Error> {
        Self::from_file(path.as_ref().slashed(), File::open(&path)?, options)
    }

    /// Reads an archive that is open already, such as one of [another source](Source::open_owned). Errors call it
    /// `name`.
    pub fn from_file(
        name: impl Into<String>,
        file: File<'static>,
        options: &SevenZOptions,
    ) -> Result<Self, Error> {
        Self::list(Bytes::new(name, file), options)
    }

    /// Reads an archive held in memory. Errors call it `name`.
    pub fn from_bytes(
        name: impl Into<String>,
        bytes: impl Into<Vec<u8>>,
        options: &SevenZOptions,
    ) -> Result<Self, Error> {
        Self::list(Bytes::in_memory(name.into(), bytes.into()), options)
    }

    fn list(bytes: Bytes, options: &SevenZOptions) -> Result<Self, Error> {
        let name = || bytes.name.to_string();
        let (mut reader, kibibytes) = (BufReader::new(bytes.whole()), options.max_decoder_bytes >> 10);
        let archive = Archive::read_with_memory_limit(&mut reader, &Password::empty(), kibibytes);
        let archive = archive.map_err(as_io).map_err(|cause| match cause.kind() {
            io::ErrorKind::InvalidData => Error::BadArchive { name: name(), kind: "7z", cause: cause.into() },
            _ => Error::io(name(), cause),
        })?;
        if archive.files.len() > options.max_entries {
            return Err(Error::too_many_files(name(), options.max_entries));
        }
        let mut index = Index::default();
        for (number, entry) in archive.files.iter().enumerate() {
            if !entry.is_directory && !entry.is_anti_item {
                index.add(&entry.name, number, is_link(entry));
            }
        }
        Ok(Self { bytes, archive, index, options: options.clone(), cache: Mutex::default() })
    }

    fn within(&self, name: &str, limit: u64) -> Result<Contents, Error> {
        let number = self.index.get(name).ok_or_else(|| Error::not_found(name))?;
        let (size, most) = (self.archive.files[number].size, self.options.max_file_bytes);
        if size > limit.min(most) {
            let error = Error::too_large(name, limit.min(most));
            return Err(if limit <= most { error } else { error.limit_named("max_file_bytes") });
        }
        self.contents(number).map_err(|cause| Error::io(name, cause))
    }

    fn contents(&self, wanted: usize) -> io::Result<Contents> {
        let block = self.archive.stream_map.file_block_index.get(wanted).copied().flatten();
        let Some(block) = block.filter(|_| self.archive.files[wanted].has_stream) else {
            return Ok(Contents::default());
        };
        // Held while decoding, so that two threads never make the same pass.
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        match cache.files.get(&wanted) {
            Some(contents) => Ok(contents.clone()),
            None => self.decode(block, wanted, &mut cache),
        }
    }

    fn decode(&self, block: usize, wanted: usize, cache: &mut Cache) -> io::Result<Contents> {
        let SevenZOptions { max_cache_bytes, max_skip_ratio, max_decoder_bytes, .. } = self.options;
        let first = self.archive.stream_map.block_first_file_index[block];
        let before = self.archive.files.get(first..wanted).unwrap_or_default();
        let skipped = before.iter().fold(0, |sum, entry| entry.size.saturating_add(sum));
        let limit = self.bytes.whole().len.saturating_mul(max_skip_ratio).saturating_add(max_cache_bytes);
        if skipped > limit {
            return Err(error::limit(limit, "bytes before it in a solid block", "max_skip_ratio"));
        }
        let mut ahead = skipped.max(READ_AHEAD).min(max_cache_bytes / 2);
        let (mut next, mut found) = (first, None);
        let mut visit = |entry: &ArchiveEntry, data: &mut dyn Read| {
            let number = next;
            next += 1;
            if number > wanted {
                let Some(left) = ahead.checked_sub(entry.size) else { return Ok(false) };
                ahead = left;
            }
            if number == wanted || entry.size <= max_cache_bytes / 2 && !cache.files.contains_key(&number) {
                let contents = Contents::read(data, entry.size)?;
                if number == wanted {
                    found = Some(contents.clone());
                }
                cache.insert(number, contents, max_cache_bytes);
            }
            Ok(true)
        };
        let (password, kibibytes) = (Password::empty(), max_decoder_bytes >> 10);
        let mut reader = BufReader::with_capacity(PACKED_BUFFER, self.bytes.whole());
        let pass =
            BlockDecoder::new_with_memory_limit(1, kibibytes, block, &self.archive, &password, &mut reader)
                .for_each_entries(&mut visit);
        // Damage further on in the block does not affect this file.
        found.ok_or_else(|| pass.map_or_else(as_io, |_| io::ErrorKind::UnexpectedEof.into()))
    }
}

impl Source for SevenZ {
    fn names(&self) -> &[String] {
        &self.index.names
    }

    fn contains(&self, name: &str) -> bool {
        self.index.get(name).is_some()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        let contents = self.within(name, u64::MAX)?;
        let len = contents.0.len() as u64;
        Ok(File::new(Cursor::new(contents), len))
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        Ok(self.archive.files[self.index.get(name).ok_or_else(|| Error::not_found(name))?].size)
    }

    fn is_link(&self, name: &str) -> bool {
        self.index.is_link(name)
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        Ok(Cow::Owned(Arc::unwrap_or_clone(self.within(name, limit)?.0)))
    }
}

/// One decoded file, shared between the cache and its readers.
#[derive(Clone, Debug, Default)]
struct Contents(Arc<Vec<u8>>);

impl Contents {
    /// The decoder gives no more than the declared `len`, and fails if there is less.
    fn read(data: &mut dyn Read, len: u64) -> io::Result<Self> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len.try_into().unwrap_or(usize::MAX))?;
        data.read_to_end(&mut bytes)?;
        Ok(Self(Arc::new(bytes)))
    }
}

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// Decoded files by entry number. The oldest goes first.
#[derive(Debug, Default)]
struct Cache {
    files: HashMap<usize, Contents>,
    order: VecDeque<usize>,
    bytes: u64,
}

impl Cache {
    fn insert(&mut self, number: usize, contents: Contents, limit: u64) {
        let len = contents.0.len() as u64;
        if len > limit {
            return;
        }
        self.bytes += len;
        self.files.insert(number, contents);
        self.order.push_back(number);
        while self.bytes > limit
            && let Some(oldest) = self.order.pop_front()
        {
            self.bytes -= self.files.remove(&oldest).map_or(0, |contents| contents.0.len() as u64);
        }
    }
}

/// 7-Zip keeps a Unix mode in the upper half of the attributes, and says so with bit 15.
fn is_link(entry: &ArchiveEntry) -> bool {
    entry.has_windows_attributes && entry.windows_attributes & 0xf000_8000 == 0xa000_8000
}

fn as_io(error: sevenz_rust2::Error) -> io::Error {
    use sevenz_rust2::Error::{
        BadSignature, Io, MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod,
    };
    let damage = |what: String| io::Error::new(io::ErrorKind::InvalidData, what);
    let unsupported = |what: String| io::Error::new(io::ErrorKind::Unsupported, what);
    match error {
        Io(cause, _) if cause.raw_os_error().is_some() || cause.kind() == io::ErrorKind::OutOfMemory => cause,
        Io(cause, _) => damage(format!("its data is damaged ({cause})")),
        BadSignature(_) => damage("it does not start as one does".into()),
        MaxMemLimited { max_kb, .. } => {
            error::limit(max_kb as u64, "KiB of memory for decoding", "max_decoder_bytes")
        }
        PasswordRequired => unsupported("it is encrypted".into()),
        UnsupportedCompressionMethod(method) => unsupported(format!("the method {method} is not supported")),
        error => damage(format!("its data is damaged ({error})")),
    }
}
