//! WAD archives.
//!
//! ```
//! use mapwright_testkit::league::wad::{Storage, Wad};
//!
//! let archive = Wad::new().with("data/yard.mapgeo", b"OEGM".to_vec(), Storage::Zstd);
//! assert!(archive.to_bytes().starts_with(b"RW"));
//! ```

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use xxhash_rust::xxh3::xxh3_64;

use super::bytes::Bytes;
use super::path_hash;

/// A `.wad.client` file.
#[derive(Clone, Debug)]
pub struct Wad {
    /// Major and minor version: 3.4 unless changed.
    pub version: (u8, u8),
    /// The path hash, content and storage of each file, in the order in which they are written.
    pub files: Vec<(u64, Vec<u8>, Storage)>,
    /// Whether to add the table that files in pieces need.
    pub piece_table: bool,
}

/// How a file is stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    /// As it is.
    Raw,
    /// As a gzip stream.
    Gzip,
    /// The content is the path of another file.
    Redirect,
    /// As one zstd frame.
    Zstd,
    /// In at most 15 pieces of this size, each a zstd frame unless that would be no smaller.
    Pieces(usize),
}

/// A file as it lies in the archive.
struct Stored {
    hash: u64,
    bytes: Vec<u8>,
    size: usize,
    kind: u8,
    first_piece: usize,
}

impl Default for Wad {
    fn default() -> Self {
        Self { version: (3, 4), files: Vec::new(), piece_table: true }
    }
}

impl Wad {
    /// An empty archive.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file.
    pub fn with(mut self, path: &str, content: Vec<u8>, storage: Storage) -> Self {
        self.files.push((path_hash(path), content, storage));
        self
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut table = Bytes::default();
        let mut files: Vec<_> = self
            .files
            .iter()
            .map(|(hash, content, storage)| store(*hash, content, *storage, &mut table))
            .collect();
        if self.piece_table && !table.0.is_empty() {
            let hash = path_hash("data/final/test.wad.subchunktoc");
            files.push(store(hash, &table.0, Storage::Zstd, &mut Bytes::default()));
        }
        let (major, minor) = self.version;
        let mut out = Bytes::default();
        out.raw(b"RW").u8(major).u8(minor);
        match major {
            1 => out.u16(12).u16(24),
            2 => out.zeros(92).u16(104).u16(32),
            _ => out.zeros(264),
        };
        let mut offset = out.count(files.len()).0.len() + files.len() * if major == 1 { 24 } else { 32 };
        for file in &files {
            out.u64(file.hash).count(offset).count(file.bytes.len()).count(file.size).u8(file.kind);
            out.u8((file.first_piece >> 16) as u8).u16(file.first_piece as u16);
            if major > 1 {
                out.u64(xxh3_64(&file.bytes));
            }
            offset += file.bytes.len();
        }
        out.each(&files, |out, file| out.raw(&file.bytes));
        out.0
    }
}

fn store(hash: u64, content: &[u8], storage: Storage, table: &mut Bytes) -> Stored {
    let stored = |kind, bytes| Stored { hash, bytes, size: content.len(), kind, first_piece: 0 };
    match storage {
        Storage::Raw => stored(0, content.to_vec()),
        Storage::Gzip => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
            stored(
                1,
                encoder.write_all(content).and_then(|()| encoder.finish()).expect("memory takes any write"),
            )
        }
        Storage::Redirect => stored(2, [&(content.len() as u32).to_le_bytes(), content].concat()),
        Storage::Zstd => stored(3, compress_to_vec(content, CompressionLevel::Fastest)),
        Storage::Pieces(size) => {
            let (first_piece, pieces) = (table.0.len() / 16, content.chunks(size));
            assert!(pieces.len() < 16, "an entry has at most 15 pieces");
            let mut file = Stored { first_piece, ..stored(4 | (pieces.len() as u8) << 4, Vec::new()) };
            for piece in pieces {
                let packed = compress_to_vec(piece, CompressionLevel::Fastest);
                let bytes = if packed.len() < piece.len() { &packed } else { piece };
                table.count(bytes.len()).count(piece.len()).u64(xxh3_64(bytes));
                file.bytes.extend(bytes);
            }
            file
        }
    }
}
