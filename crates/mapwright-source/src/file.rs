use std::fmt;
use std::io::{self, BufRead, Read, Seek, SeekFrom};

trait Reader: BufRead + Seek + Send {}

impl<R: BufRead + Seek + Send> Reader for R {}

/// An open file of a [`Source`](crate::Source): a buffered, seekable reader that knows its length.
pub struct File<'a> {
    reader: Box<dyn Reader + 'a>,
    len: u64,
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
}

impl fmt::Debug for File<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("File").field("len", &self.len).finish_non_exhaustive()
    }
}
