//! The table that gives the sizes of the pieces of entries. It is an entry itself, whose path follows from
//! the archive's place in the game's folder. A reader does not know that place, so it goes by the content.

use std::io::{self, Read};

use super::unpack::{self, Output};
use super::{Entry, Storage};

const ROW_SIZE: usize = 16;

/// The search stops after this many entries, or once their stored and unpacked sizes add up to this.
const MAX_CANDIDATES: usize = 256;
const MAX_CANDIDATE_BYTES: u64 = 256 << 20;

/// The stored and the unpacked size of each piece.
#[derive(Debug)]
pub(super) struct PieceTable(Vec<[u32; 2]>);

impl PieceTable {
    /// The entries that could be the table, the likeliest first.
    pub(super) fn candidates(entries: &[Entry]) -> Vec<Entry> {
        let rows = in_pieces(entries).map(|entry| entry.pieces().end).max().unwrap_or(0);
        let could_be = |entry: &Entry| {
            let size = entry.size as usize;
            entry.storage != Storage::Pieces && size.is_multiple_of(ROW_SIZE) && size / ROW_SIZE >= rows
        };
        let mut candidates: Vec<Entry> = entries.iter().copied().filter(could_be).collect();
        candidates.sort_by_key(|entry| entry.size);
        candidates.truncate(MAX_CANDIDATES);
        let mut bytes = 0;
        candidates.retain(|entry| {
            bytes += u64::from(entry.size) + u64::from(entry.stored_size);
            bytes <= MAX_CANDIDATE_BYTES
        });
        candidates
    }

    /// The table in `bytes`, if its rows add up to both sizes of every entry in pieces.
    pub(super) fn parse(bytes: &[u8], entries: &[Entry]) -> Option<Self> {
        let sizes = |row: &[u8; ROW_SIZE]| [0, 1].map(|word| u32::from_le_bytes(row.as_chunks().0[word]));
        let rows: Vec<_> = bytes.as_chunks().0.iter().map(sizes).collect();
        let adds_up = |entry: &Entry| {
            let total = |column: usize| {
                Some(rows.get(entry.pieces())?.iter().map(|row| u64::from(row[column])).sum())
            };
            total(0) == Some(u64::from(entry.stored_size)) && total(1) == Some(entry.size.into())
        };
        in_pieces(entries).all(adds_up).then_some(Self(rows))
    }

    pub(super) fn unpack(
        &self,
        entry: &Entry,
        stored: &mut impl Read,
        output: &mut Output,
    ) -> io::Result<()> {
        for &[stored_size, size] in self.0.get(entry.pieces()).unwrap_or_default() {
            let mut piece = stored.take(stored_size.into());
            if stored_size == size { unpack::raw(piece, output)? } else { unpack::zstd(&mut piece, output)? }
        }
        Ok(())
    }
}

fn in_pieces(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(|entry| entry.storage == Storage::Pieces)
}
