//! LeagueToolkit's mod packages.
//!
//! ```
//! use mapwright_testkit::league::modpkg::Modpkg;
//!
//! let package = Modpkg::new().with("base", "Map11.wad.client", "data/yard.mapgeo", b"OEGM".to_vec());
//! assert!(package.to_bytes().starts_with(b"_modpkg_"));
//! ```

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use xxhash_rust::xxh3::xxh3_64;

use super::bytes::Bytes;
use super::path_hash;

/// A `.modpkg` file.
#[derive(Clone, Debug)]
pub struct Modpkg {
    /// The name and priority of each layer.
    pub layers: Vec<(String, i32)>,
    /// The files.
    pub chunks: Vec<Chunk>,
}

/// One file of a [`Modpkg`].
#[derive(Clone, Debug)]
pub struct Chunk {
    /// Its layer. One that the package does not list is written as none.
    pub layer: String,
    /// Its archive. An empty name is written as none.
    pub archive: String,
    /// Its path.
    pub path: String,
    /// Its key: the hash of the path unless changed.
    pub hash: u64,
    /// Its bytes.
    pub content: Vec<u8>,
    /// Whether it is compressed, as it is unless changed.
    pub zstd: bool,
}

impl Default for Modpkg {
    fn default() -> Self {
        Self { layers: vec![("base".into(), 0)], chunks: Vec::new() }
    }
}

impl Modpkg {
    /// A package with an empty base layer and no metadata.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer.
    pub fn with_layer(mut self, name: &str, priority: i32) -> Self {
        self.layers.push((name.into(), priority));
        self
    }

    /// Adds a file.
    pub fn with(mut self, layer: &str, archive: &str, path: &str, content: Vec<u8>) -> Self {
        let (layer, archive, hash) = (layer.into(), archive.into(), path_hash(path));
        self.chunks.push(Chunk { layer, archive, path: path.into(), hash, content, zstd: true });
        self
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut archives: Vec<_> = self.chunks.iter().map(|chunk| &chunk.archive).collect();
        archives.retain(|name| !name.is_empty());
        archives.sort();
        archives.dedup();
        let mut out = Bytes::default();
        out.raw(b"_modpkg_").u32(1).u32(0).count(self.chunks.len());
        out.list(&self.layers, |out, (name, priority)| out.str32(name).u32(priority.cast_unsigned()));
        out.list(&self.chunks, |out, chunk| out.raw(chunk.path.as_bytes()).u8(0));
        out.list(&archives, |out, name| out.raw(name.as_bytes()).u8(0));
        out.0.resize(out.0.len().next_multiple_of(8), 0);
        let (start, mut data) = (out.0.len() + 61 * self.chunks.len(), Vec::new());
        let index = |found: Option<usize>| found.map_or(u32::MAX, |index| index as u32);
        for (number, Chunk { layer, archive, hash, content, zstd, .. }) in self.chunks.iter().enumerate() {
            let stored = if *zstd {
                compress_to_vec(&content[..], CompressionLevel::Fastest)
            } else {
                content.clone()
            };
            out.u64(*hash).u64((start + data.len()) as u64).u8(u8::from(*zstd));
            out.u64(stored.len() as u64)
                .u64(content.len() as u64)
                .u64(xxh3_64(&stored))
                .u64(xxh3_64(content));
            out.count(number).u32(index(self.layers.iter().position(|(name, _)| name == layer)));
            out.u32(index(archives.iter().position(|name| *name == archive)));
            data.extend(stored);
        }
        out.raw(&data);
        out.0
    }
}
