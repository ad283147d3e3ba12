//! Writers of League of Legends files. They check nothing, so that tests can write faults too.

pub mod bin;
mod bytes;
pub mod install;
pub mod mapgeo;
pub mod material;
pub mod modpkg;
pub mod navgrid;
pub mod texture;
pub mod tiles;
pub mod wad;

/// A name, or the hash that stands for it.
pub trait Name {
    /// FNV-1a of the lower case of a name, or the number itself.
    fn name_hash(&self) -> u32;
}

impl Name for u32 {
    fn name_hash(&self) -> u32 {
        *self
    }
}

impl Name for &str {
    fn name_hash(&self) -> u32 {
        let step =
            |hash: u32, byte: u8| (hash ^ u32::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0193);
        self.bytes().fold(0x811c_9dc5, step)
    }
}

impl Name for String {
    fn name_hash(&self) -> u32 {
        self.as_str().name_hash()
    }
}

impl Name for &String {
    fn name_hash(&self) -> u32 {
        self.as_str().name_hash()
    }
}

/// The hash under which an archive stores a game path.
pub fn path_hash(path: &str) -> u64 {
    xxhash_rust::xxh64::xxh64(path.to_ascii_lowercase().as_bytes(), 0)
}
