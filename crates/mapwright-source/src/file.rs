use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::{fmt, fs};

use mapwright_core::Slashed;

use crate::Error;

trait Reader: BufRead + Seek + Send {}

impl<R: BufRead + Seek + Send> Reader for R {}

/// An open file of a [`Source`](crate::Source): a buffered, seekable reader that knows its length.
pub struct File<'a> {
    reader: Box<dyn Reader + 'a>,
    len: u64,
}

impl File<'static> {
    /// Opens a regular file on disk. Anything else is refused, since a pipe could keep the reader waiting for ever.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let open = || match fs::metadata(path)?.is_file() {
            true => Self::on_disk(path),
            false => Err(io::Error::other("it is not a regular file")),
        };
        open().map_err(|cause| Error::io(path.slashed(), cause))
    }

    pub(crate) fn on_disk(path: &Path) -> io::Result<Self> {
        let file = fs::File::open(path)?;
        let len = file.metadata()?.len();
        Ok(Self::new(BufReader::new(file), len))
    }
}

impl<'a> File<'a> {
    /// Wraps a reader that stands at the first of `len` bytes.
    pub fn new(reader: impl BufRead + Seek + Send + 'a, len: u64) -> Self {
        Self { reader: Box::new(reader), len }
    }

    /// The length in bytes. In an archive this is only what the entry declares.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether the length is 0.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl Read for File<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl BufRead for File<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.reader.consume(amount);
    }
}

impl Seek for File<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn seek_relative(&mut self, offset: i64) -> io::Result<()> {
        self.reader.seek_relative(offset)
    }
}

impl fmt::Debug for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File").field("len", &self.len).finish_non_exhaustive()
    }
}

/// Whether two readers give the same bytes. Neither is held in memory.
pub fn same_content(mut first: impl BufRead, mut second: impl BufRead) -> io::Result<bool> {
    loop {
        let (left, right) = (first.fill_buf()?, second.fill_buf()?);
        let shared = left.len().min(right.len());
        if shared == 0 || left[..shared] != right[..shared] {
            return Ok(left.is_empty() && right.is_empty());
        }
        first.consume(shared);
        second.consume(shared);
    }
}
