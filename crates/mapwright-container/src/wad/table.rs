use std::io::Read;
use std::ops::Range;

use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Error, Limits, PathHash};

const HEADER: &str = "the header of a WAD archive";
const TABLE: &str = "the table of entries";

/// What a [`Wad`](super::Wad)'s table says about one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The hash of its path.
    pub path: PathHash,
    /// Where its stored bytes start in the archive. Entries may share them.
    pub offset: u64,
    /// The number of stored bytes.
    pub stored_size: u32,
    /// The size that it declares once unpacked.
    pub size: u32,
    /// How it is stored.
    pub storage: Storage,
    /// XXH3 of the stored bytes in recent archives. Tools fill it in other ways, so it is not compared.
    pub checksum: u64,
    first_piece: u32,
    piece_count: u8,
}

/// How an [`Entry`] is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Storage {
    /// As it is.
    Raw,
    /// As a gzip stream.
    Gzip,
    /// Not at all: it names another file.
    Redirect,
    /// As zstd.
    Zstd,
    /// As pieces, each raw or one zstd frame, whose sizes are in another entry.
    Pieces,
    /// In a way that has this number, and is not known.
    Other(u8),
}

impl Storage {
    const KNOWN: [Self; 5] = [Self::Raw, Self::Gzip, Self::Redirect, Self::Zstd, Self::Pieces];

    /// The number that the table gives it.
    pub fn number(self) -> u8 {
        match self {
            Self::Raw => 0,
            Self::Gzip => 1,
            Self::Redirect => 2,
            Self::Zstd => 3,
            Self::Pieces => 4,
            Self::Other(number) => number,
        }
    }
}

impl Entry {
    fn read(cursor: &mut Cursor<'_>, version: (u8, u8)) -> Result<Self, Fault> {
        let path = PathHash(u64::from_le_bytes(*cursor.array(TABLE)?));
        let (offset, stored_size, size) = (cursor.u32(TABLE)?.into(), cursor.u32(TABLE)?, cursor.u32(TABLE)?);
        let [kind, extra, low, high] = *cursor.array(TABLE)?;
        let checksum = if version.0 > 1 { u64::from_le_bytes(*cursor.array(TABLE)?) } else { 0 };
        // Before 3.4 the extra byte only says whether the data is shared.
        let first_piece = u32::from_le_bytes([low, high, if version >= (3, 4) { extra } else { 0 }, 0]);
        let storage =
            Storage::KNOWN.get(usize::from(kind & 0xf)).copied().unwrap_or(Storage::Other(kind & 0xf));
        Ok(Self { path, offset, stored_size, size, storage, checksum, first_piece, piece_count: kind >> 4 })
    }

    /// Its rows in the table of pieces.
    pub(super) fn pieces(&self) -> Range<usize> {
        self.first_piece as usize..self.first_piece as usize + usize::from(self.piece_count)
    }

    pub(super) fn invalid(&self, problem: impl std::fmt::Display) -> Error {
        Error::Invalid {
            offset: self.offset,
            reading: "an archive entry",
            problem: format!("in {}, {problem}", self.path),
        }
    }
}

/// The version and the entries, in the table's order.
pub(super) fn read(reader: &mut impl Read, limits: &Limits) -> Result<((u8, u8), Vec<Entry>), Error> {
    let mut bytes = Vec::new();
    let mut extend = |bytes: &mut Vec<u8>, len: u64| reader.by_ref().take(len).read_to_end(bytes);
    extend(&mut bytes, 4)?;
    let mut cursor = Cursor::new(&bytes);
    cursor.magic("RW", HEADER)?;
    let version = (cursor.u8(HEADER)?, cursor.u8(HEADER)?);
    let (skipped, entry_size) = match version.0 {
        1 => (4, 24),
        2 => (96, 32),
        3 => (264, 32),
        major => return Err(Error::version(2, "WAD archive", major.into(), "1 to 3")),
    };
    extend(&mut bytes, skipped as u64 + 4)?;
    let mut cursor = Cursor::new(&bytes);
    cursor.bytes(4 + skipped, HEADER)?;
    let count = cursor.u32(HEADER)? as usize;

    // A count that the file cannot back is damage, however it compares with the limit.
    let allowed = count.min(limits.max_entries.saturating_add(1));
    if extend(&mut bytes, allowed as u64 * entry_size as u64)? / entry_size > limits.max_entries {
        return Err(Error::limit("max_entries", limits.max_entries as u64, "entries"));
    }
    let mut cursor = Cursor::new(&bytes);
    cursor.bytes(4 + skipped, HEADER)?;
    let count = cursor.count(entry_size, TABLE)?;
    Ok((version, (0..count).map(|_| Entry::read(&mut cursor, version)).collect::<Result<_, _>>()?))
}
