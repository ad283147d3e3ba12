mod checksum;
mod entry;
mod method;
mod unpacking;

use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use mapwright_core::Slashed;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use self::checksum::Checksummed;
pub use self::entry::ZipEntry;
use self::method::STORED;
use self::unpacking::Unpacking;
use crate::archive::{Bytes, Index, Window};
use crate::{Error, File, Source};

const LOCAL_HEADER_LEN: usize = 30;
/// The directory's reader seeks before each record, which empties a buffer. So a record's worth is best.
const RECORD_BUFFER: usize = 512;

/// How a [`Zip`] is read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZipOptions {
    /// The most files and folders that it may hold. 1,000,000 by default.
    pub max_entries: usize,
    /// The memory that one open compressed file may take for seeking backwards, and the largest LZMA
    /// dictionary. 256 MiB by default.
    pub max_buffer_bytes: usize,
    /// How often one open compressed file may be unpacked anew, for a backward seek beyond that memory.
    /// 32 by default.
    pub max_rewinds: usize,
    /// Whether a file that is read from start to end must match its CRC-32. On by default.
    pub verify_checksums: bool,
}

impl Default for ZipOptions {
    fn default() -> Self {
        Self { max_entries: 1_000_000, max_buffer_bytes: 256 << 20, max_rewinds: 32, verify_checksums: true }
    }
}

/// A zip archive, read in place.
///
/// A stored file is a window on the archive, so seeking in it is free. A compressed file is unpacked as
/// it is read. Damaged data is an [`io::Error`] of kind [`InvalidData`](io::ErrorKind::InvalidData).
///
/// As a [`Source`] it is lenient, like the tools that unpack zips: `\` separates steps, a name is UTF-8
/// if it can be, names with a `..` step are left out, and of two files with one name the later is opened.
/// [`entries`](Self::entries) shows the archive as it was written.
#[derive(Debug)]
pub struct Zip {
    bytes: Bytes,
    entries: Vec<ZipEntry>,
    index: Index,
    options: ZipOptions,
}

impl Zip {
    /// Reads the list of files of the archive at `path`.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::with_options(path, &ZipOptions::default())
    }

    /// As [`new`](Self::new), but as `options` say.
    pub fn with_options(path: impl AsRef<Path>, options: &ZipOptions) -> Result<Self, Error> {
        Self::from_file(path.as_ref().slashed(), File::open(&path)?, options)
    }

    /// Reads an archive that is open already, such as one of [another source](Source::open_owned). Errors call it
    /// `name`.
    pub fn from_file(
        name: impl Into<String>,
        file: File<'static>,
        options: &ZipOptions,
    ) -> Result<Self, Error> {
        Self::list(Bytes::new(name, file), options)
    }

    /// Reads an archive held in memory. Errors call it `name`.
    pub fn from_bytes(
        name: impl Into<String>,
        bytes: impl Into<Vec<u8>>,
        options: &ZipOptions,
    ) -> Result<Self, Error> {
        Self::list(Bytes::in_memory(name.into(), bytes.into()), options)
    }

    fn list(bytes: Bytes, options: &ZipOptions) -> Result<Self, Error> {
        let entries = read_directory(&bytes, options.max_entries)?;
        let mut index = Index::with_capacity(entries.len());
        for (number, entry) in entries.iter().enumerate().filter(|(_, entry)| !entry.is_folder()) {
            index.add(entry.unflagged_name.as_ref().unwrap_or(&entry.name), number, entry.is_link);
        }
        Ok(Self { bytes, entries, index, options: options.clone() })
    }

    /// Every record of the central directory in order: folders, links and repeated names too.
    pub fn entries(&self) -> &[ZipEntry] {
        &self.entries
    }

    /// Opens one of this archive's [`entries`](Self::entries).
    pub fn open_entry(&self, entry: &ZipEntry) -> Result<File<'_>, Error> {
        self.reader(entry).map_err(|cause| Error::io(&entry.name, cause))
    }

    fn reader(&self, entry: &ZipEntry) -> io::Result<File<'static>> {
        if entry.is_encrypted {
            return Err(io::Error::new(io::ErrorKind::Unsupported, "it is encrypted"));
        }
        let packed = self.packed(entry)?;
        let crc = self.options.verify_checksums.then_some(entry.crc);
        if entry.method == STORED {
            let len = packed.len;
            return Ok(buffered(packed, crc, len));
        }
        Ok(buffered(Unpacking::new(packed, entry, &self.options)?, crc, entry.declared_len))
    }

    /// The entry's data, which follows its local header.
    fn packed(&self, entry: &ZipEntry) -> io::Result<Window> {
        let mut header = [0; LOCAL_HEADER_LEN];
        let mut window = self.bytes.window(entry.header_start, LOCAL_HEADER_LEN as u64);
        window.read_exact(&mut header).map_err(as_damage)?;
        if !header.starts_with(b"PK\x03\x04") {
            return Err(damage("its local header is damaged"));
        }
        let length_at = |at: usize| u64::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let start = entry.header_start + LOCAL_HEADER_LEN as u64 + length_at(26) + length_at(28);
        Ok(self.bytes.window(start, entry.packed_len))
    }
}

impl Source for Zip {
    fn names(&self) -> &[String] {
        &self.index.names
    }

    fn contains(&self, name: &str) -> bool {
        self.index.get(name).is_some()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.open_owned(name, u64::MAX)
    }

    fn open_owned(&self, name: &str, _limit: u64) -> Result<File<'static>, Error> {
        let number = self.index.get(name).ok_or_else(|| Error::not_found(name))?;
        self.reader(&self.entries[number]).map_err(|cause| Error::io(name, cause))
    }

    fn len_of(&self, name: &str) -> Result<u64, Error> {
        Ok(self.entries[self.index.get(name).ok_or_else(|| Error::not_found(name))?].declared_len)
    }

    fn is_link(&self, name: &str) -> bool {
        self.index.is_link(name)
    }
}

fn read_directory(bytes: &Bytes, limit: usize) -> Result<Vec<ZipEntry>, Error> {
    let name = || bytes.name.to_string();
    let failed = |error: ZipError| match error {
        ZipError::Io(cause) if cause.raw_os_error().is_some() => Error::io(name(), cause),
        ZipError::InvalidArchive(reason) if reason.contains("EOCD") => {
            let cause = "the list of files that ends a zip is missing or damaged".into();
            Error::BadArchive { name: name(), kind: "zip", cause }
        }
        error => Error::BadArchive { name: name(), kind: "zip", cause: error.into() },
    };
    let reader = BufReader::with_capacity(RECORD_BUFFER, bytes.whole());
    let mut directory = ZipIterable::try_new(reader, zip::read::Config::default()).map_err(failed)?;
    if directory.len() > limit {
        return Err(Error::too_many_files(name(), limit));
    }
    directory.files().map_err(failed)?.map(|record| Ok(ZipEntry::new(&record.map_err(failed)?))).collect()
}

fn buffered<'a>(data: impl Read + Seek + Send + 'a, crc: Option<u32>, len: u64) -> File<'a> {
    File::new(BufReader::new(Checksummed::new(data, crc)), len)
}

fn damage(what: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.into())
}

/// Gives every failure that is not the system's the one kind that means damaged data.
fn as_damage(error: io::Error) -> io::Error {
    if error.raw_os_error().is_some() { error } else { damage(format!("its data is damaged ({error})")) }
}
