use std::collections::BTreeMap;
use std::fmt;
use std::io::BufRead;

use mapwright_core::{LimitError, wrap_error};
use mapwright_source::Source;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

/// How much a [`Digest`] may read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The bytes of all files together. 4 GiB by default.
    pub max_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_bytes: 4 << 30 }
    }
}

/// Why a package has no [`Digest`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The files are larger than [`Limits::max_bytes`], or than their source allows.
    #[error(transparent)]
    Limit(#[from] LimitError),
}

wrap_error!(Error::Source, mapwright_source::Error);

/// A 128-bit hash of the names and bytes of a package's files, shown as 32 hex digits.
///
/// It is the XXH3-128 of one record for each file, in the byte order of the names. A record is the
/// name's length (8 bytes), the name in UTF-8, and the XXH3-128 of the file (16 bytes), with numbers
/// in little-endian order. Dates, permissions, compression and the order in an archive play no part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Digest(u128);

impl Digest {
    /// The digest of every file.
    pub fn of(source: &dyn Source, limits: &Limits) -> Result<Self, Error> {
        Self::of_matching(source, |_| true, limits)
    }

    /// The digest of the files whose names `keep` accepts, as if the package held no others.
    pub fn of_matching(
        source: &dyn Source,
        mut keep: impl FnMut(&str) -> bool,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut read = 0;
        let mut files = BTreeMap::new();
        // In the package's own order, which is the only cheap one in a solid archive.
        for name in source.names().iter().filter(|name| keep(name)) {
            files.insert(name.as_str(), hash_file(source, name, &mut read, limits.max_bytes)?);
        }
        Ok(Self::of_hashes(files))
    }

    /// The digest of one file, as if the package held no others. The package is not listed.
    pub fn of_file(source: &dyn Source, name: &str, limits: &Limits) -> Result<Self, Error> {
        Ok(Self::of_hashes([(name, hash_file(source, name, &mut 0, limits.max_bytes)?)].into()))
    }

    /// The digest of files that are already in memory, as names and bytes in any order.
    pub fn of_files<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Self {
        Self::of_hashes(files.into_iter().map(|(name, bytes)| (name, xxh3_128(bytes))).collect())
    }

    fn of_hashes(files: BTreeMap<&str, u128>) -> Self {
        let mut hasher = Xxh3Default::new();
        for (name, hash) in files {
            hasher.update(&(name.len() as u64).to_le_bytes());
            hasher.update(name.as_bytes());
            hasher.update(&hash.to_le_bytes());
        }
        Self(hasher.digest128())
    }
}

fn hash_file(source: &dyn Source, name: &str, read: &mut u64, limit: u64) -> Result<u128, Error> {
    let too_large = || LimitError::new(limit, "bytes in all files").named("max_bytes").in_file(name).into();
    let mut file = source.open(name)?;
    if read.saturating_add(file.len()) > limit {
        return Err(too_large());
    }
    let mut hasher = Xxh3Default::new();
    loop {
        let chunk = file.fill_buf().map_err(|cause| mapwright_source::Error::io(name, cause))?;
        let len = chunk.len();
        *read += len as u64;
        match len {
            0 => return Ok(hasher.digest128()),
            _ if *read > limit => return Err(too_large()),
            _ => hasher.update(chunk),
        }
        file.consume(len);
    }
}

impl From<Digest> for u128 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Digest {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
