use std::fmt;

use xxhash_rust::xxh64::xxh64;

const FNV_BASIS: u32 = 0x811c_9dc5;
const FNV_PRIME: u32 = 0x0100_0193;

/// How a property bin stores the name of a class, a field or an object: FNV-1a of its lower case.
///
/// ```
/// use mapwright_container::NameHash;
///
/// const MAP_PATH: NameHash = NameHash::of("mapPath");
/// assert_eq!(MAP_PATH.to_string(), "cc5e808a");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameHash(pub u32);

impl NameHash {
    /// The hash of a name, whatever the case of its ASCII letters.
    pub const fn of(name: &str) -> Self {
        Self::of_bytes(name.as_bytes())
    }

    pub(crate) const fn of_bytes(mut name: &[u8]) -> Self {
        let mut hash = FNV_BASIS;
        while let [byte, rest @ ..] = name {
            hash = (hash ^ byte.to_ascii_lowercase() as u32).wrapping_mul(FNV_PRIME);
            name = rest;
        }
        Self(hash)
    }

    /// Zero stands for "none" wherever a file refers to an object or a class.
    #[inline]
    pub(crate) fn non_zero(hash: u32) -> Option<Self> {
        (hash != 0).then_some(Self(hash))
    }
}

/// How an archive stores the path of a file: XXH64 of its lower case.
///
/// ```
/// use mapwright_container::PathHash;
///
/// assert_eq!(PathHash::of("DATA/Maps/Shipping/Map11/Map11.bin"), PathHash(0x4081_e5c4_6279_8b73));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PathHash(pub u64);

impl PathHash {
    /// The hash of a game path, whatever the case of its ASCII letters. The path has `/` between its parts
    /// and none in front.
    pub fn of(path: &str) -> Self {
        Self(xxh64(path.to_ascii_lowercase().as_bytes(), 0))
    }

    /// The hash that a file's name spells, such as `8a2037e9ebf37ae6.bin`. Tools unpack an entry under such a
    /// name, in no folder, when they do not know its path.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let stem = name.split_once('.').map_or(name, |(stem, _)| stem);
        let is_hash = stem.len() == 16 && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
        u64::from_str_radix(stem, 16).ok().filter(|_| is_hash && !name.contains(['/', '\\'])).map(Self)
    }
}

/// How a navigation grid stores the name of a region tag or its group: FNV-1, not FNV-1a, of its lower case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TagHash(pub u32);

impl TagHash {
    /// The hash of a name, whatever the case of its ASCII letters.
    pub const fn of(name: &str) -> Self {
        let (mut hash, mut name) = (FNV_BASIS, name.as_bytes());
        while let [byte, rest @ ..] = name {
            hash = hash.wrapping_mul(FNV_PRIME) ^ byte.to_ascii_lowercase() as u32;
            name = rest;
        }
        Self(hash)
    }
}

macro_rules! as_hex {
    ($($hash:ident: $format:literal),*) => {$(
        impl fmt::Display for $hash {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, $format, self.0)
            }
        }

        impl fmt::Debug for $hash {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($hash))
            }
        }

        /// As hexadecimal digits, like `Display`.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $hash {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

as_hex!(NameHash: "{:08x}", PathHash: "{:016x}", TagHash: "{:08x}");
