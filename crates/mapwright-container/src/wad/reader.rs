use std::io::{self, Read, Seek, SeekFrom};

use super::pieces::PieceTable;
use super::unpack::{self, Output, Watched};
use super::{Entry, Storage, table};
use crate::cursor::Cursor;
use crate::{Archive, Error, Limits, PathHash};

/// How many redirections in a row are followed.
const MAX_REDIRECTS: usize = 8;

/// The most bytes of a redirection that are read.
const MAX_REDIRECT_SIZE: usize = 4096;

/// A gap up to this size is read through. Seeking would drop what a buffered reader has read ahead, and in a
/// compressed zip entry, going back for that means unpacking from the start.
const MAX_SKIP: u64 = 64 << 10;

/// An open `.wad.client` file.
#[derive(Debug)]
pub struct Wad<R> {
    reader: R,
    /// Where the reader stands, if that is known.
    position: Option<u64>,
    version: (u8, u8),
    /// Sorted by path hash.
    entries: Vec<Entry>,
    /// Set by the first entry that needs it.
    pieces: Option<Option<PieceTable>>,
    limits: Limits,
}

impl<R> Wad<R> {
    /// The major and minor version.
    pub fn version(&self) -> (u8, u8) {
        self.version
    }

    /// Every entry, by ascending path hash. Those with one hash keep their order, and the first is read.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The entry of that path.
    pub fn entry(&self, path: PathHash) -> Option<Entry> {
        let first = self.entries.partition_point(|entry| entry.path < path);
        self.entries.get(first).copied().filter(|entry| entry.path == path)
    }
}

impl<R: Read + Seek> Wad<R> {
    /// Reads the table of the archive that fills `reader`.
    pub fn open(mut reader: R, limits: &Limits) -> Result<Self, Error> {
        reader.rewind()?;
        let (version, mut entries) = table::read(&mut reader, limits)?;
        entries.sort_by_key(|entry| entry.path);
        Ok(Self { reader, position: None, version, entries, pieces: None, limits: limits.clone() })
    }

    /// The path that an entry names in place of content, if it is a [`Storage::Redirect`]. Reading such an
    /// entry gives that file, or `None` when it is not in this archive.
    pub fn redirect(&mut self, path: PathHash) -> Result<Option<String>, Error> {
        let Some(entry) = self.entry(path).filter(|entry| entry.storage == Storage::Redirect) else {
            return Ok(None);
        };
        let stored = self.unpack(&entry, MAX_REDIRECT_SIZE)?;
        let target = Cursor::new(&stored)
            .str32("a path")
            .map_err(|_| entry.invalid("the path it names is cut off"))?;
        Ok(Some(target.to_str().trim_end_matches('\0').to_owned()))
    }

    /// The entry that holds the content of a path, after any redirections.
    pub fn resolve(&mut self, mut path: PathHash) -> Result<Option<Entry>, Error> {
        let first = self.entry(path);
        for _ in 0..=MAX_REDIRECTS {
            match self.redirect(path)? {
                Some(target) => path = PathHash::of(&target),
                None => return Ok(self.entry(path)),
            }
        }
        first.map(|entry| Err(entry.invalid("the redirections do not end"))).transpose()
    }

    /// The first `len` bytes of an entry, all of which it must have if it declares so many.
    fn content(&mut self, entry: &Entry, len: usize) -> Result<Vec<u8>, Error> {
        let size = entry.size as usize;
        let (expected, limit) = (len.min(size), self.limits.max_entry_bytes);
        if expected as u64 > limit {
            return Err(Error::limit("max_entry_bytes", limit, "bytes in one entry"));
        }
        if entry.storage == Storage::Pieces && self.pieces.is_none() {
            self.pieces = Some(self.find_pieces()?);
        }
        // One byte more than the whole shows an entry that is larger than it says.
        let bytes = self.unpack(entry, len.min(size.saturating_add(1)))?;
        match bytes.len() {
            found if found > size => {
                Err(entry.invalid(format_args!("there are more than the declared {size} bytes")))
            }
            found if found < expected => Err(self.cut_short(entry).unwrap_or_else(|| {
                entry.invalid(format_args!("the content ends after {found} of the declared {size} bytes"))
            })),
            _ => Ok(bytes),
        }
    }

    /// The error for an entry that reaches past the end of the archive.
    fn cut_short(&mut self, entry: &Entry) -> Option<Error> {
        self.position = None;
        let missing = (entry.offset + u64::from(entry.stored_size))
            .checked_sub(self.reader.seek(SeekFrom::End(0)).ok()?)?;
        let bytes = if missing == 1 { "byte" } else { "bytes" };
        let problem =
            format!("the archive ends {missing} {bytes} before the end of the entry {}", entry.path);
        (missing > 0).then_some(Error::Invalid { offset: entry.offset, reading: "an archive entry", problem })
    }

    fn find_pieces(&mut self) -> Result<Option<PieceTable>, Error> {
        for candidate in PieceTable::candidates(&self.entries) {
            match self.content(&candidate, usize::MAX).map(|bytes| PieceTable::parse(&bytes, &self.entries)) {
                Ok(Some(table)) => return Ok(Some(table)),
                Err(error @ Error::Io(_)) => return Err(error),
                _ => {}
            }
        }
        Ok(None)
    }

    fn go_to(&mut self, offset: u64) -> io::Result<u64> {
        match self.position.take().and_then(|position| offset.checked_sub(position)) {
            Some(gap @ ..=MAX_SKIP) => io::copy(&mut self.reader.by_ref().take(gap), &mut io::sink()),
            _ => self.reader.seek(SeekFrom::Start(offset)),
        }
    }

    fn unpack(&mut self, entry: &Entry, wanted: usize) -> Result<Vec<u8>, Error> {
        self.go_to(entry.offset)?;
        let mut stored = Watched { reader: &mut self.reader, failure: None }.take(entry.stored_size.into());
        let mut output = Output::new(wanted);
        let outcome = match (entry.storage, &self.pieces) {
            (Storage::Raw | Storage::Redirect, _) => unpack::raw(&mut stored, &mut output),
            (Storage::Gzip, _) => unpack::gzip(&mut stored, &mut output),
            (Storage::Zstd, _) => unpack::zstd(&mut stored, &mut output),
            (Storage::Pieces, Some(Some(table))) => table.unpack(entry, &mut stored, &mut output),
            // With no table, the pieces can still be told apart if all are frames.
            (Storage::Pieces, _) => unpack::zstd(&mut stored, &mut output).map_err(|_| {
                io::Error::new(
                    io::ErrorKind::NotFound,
                    "it is in pieces, and the archive has no table of them",
                )
            }),
            (Storage::Other(number), _) => {
                let (offset, version) = (entry.offset, number.into());
                return Err(Error::Version {
                    offset,
                    format: "WAD entry storage",
                    version,
                    supported: "0 to 4",
                });
            }
        };
        let position = entry.offset + u64::from(entry.stored_size) - stored.limit();
        match (outcome, stored.into_inner().failure) {
            (Ok(()), _) => {
                self.position = Some(position);
                Ok(output.bytes)
            }
            (Err(_), Some(failure)) => Err(failure.into()),
            (Err(error), None) if error.kind() == io::ErrorKind::OutOfMemory => Err(error.into()),
            (Err(error), None) => {
                // A decoder's own words are for programmers.
                let cause = if error.kind() == io::ErrorKind::NotFound {
                    error.to_string()
                } else {
                    "its packed data is damaged".to_owned()
                };
                Err(self.cut_short(entry).unwrap_or_else(|| entry.invalid(cause)))
            }
        }
    }
}

impl<R: Read + Seek> Archive for Wad<R> {
    fn paths(&self) -> Vec<PathHash> {
        let mut entries: Vec<_> = self.entries.iter().map(|entry| (entry.offset, entry.path)).collect();
        entries.dedup_by_key(|(_, path)| *path);
        entries.sort_unstable();
        entries.into_iter().map(|(_, path)| path).collect()
    }

    fn contains(&self, path: PathHash) -> bool {
        self.entry(path).is_some()
    }

    fn read(&mut self, path: PathHash) -> Result<Option<Vec<u8>>, Error> {
        self.peek(path, usize::MAX)
    }

    fn peek(&mut self, path: PathHash, len: usize) -> Result<Option<Vec<u8>>, Error> {
        self.resolve(path)?.map(|entry| self.content(&entry, len)).transpose()
    }
}
