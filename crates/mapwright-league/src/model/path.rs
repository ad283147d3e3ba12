use std::fmt;
use std::ops::Range;

use mapwright_container::{NameHash, PathHash};
use serde::{Serialize, Serializer};

pub(crate) const GEOMETRY_SUFFIX: &str = ".mapgeo";
pub(crate) const MATERIALS_SUFFIX: &str = ".materials.bin";
/// The map numbers and LOD levels that are tried.
pub(crate) const MAP_NUMBERS: Range<u32> = 0..1000;
pub(crate) const LOD_LEVELS: Range<u8> = 0..10;

/// The string by which a container is requested, such as `Maps/MapGeometry/Map11/Base`.
///
/// The game builds file paths from it, where case does not matter, and compares it with each container's
/// `mapPath`, where case does.
///
/// ```
/// use mapwright_league::ContainerPath;
///
/// let path = ContainerPath::new("Maps/MapGeometry/Map11/Base");
/// assert_eq!(path.geometry_file(), "DATA/Maps/MapGeometry/Map11/Base.mapgeo");
/// assert_eq!(path.materials_file(), "DATA/Maps/MapGeometry/Map11/Base.materials.bin");
/// assert_eq!(path.lod(1).geometry_file(), "DATA/Maps/MapGeometry/Map11/Base.LOD1.mapgeo");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ContainerPath(String);

impl ContainerPath {
    /// Takes the string as it is.
    pub fn new(path: impl Into<String>) -> Self {
        Self(path.into())
    }

    /// The string.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The last part, after which the files are named.
    pub fn name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The game path of the geometry.
    pub fn geometry_file(&self) -> String {
        format!("DATA/{self}{GEOMETRY_SUFFIX}")
    }

    /// The game path of the bin that holds the container, its materials and its placed objects.
    pub fn materials_file(&self) -> String {
        format!("DATA/{self}{MATERIALS_SUFFIX}")
    }

    /// The game paths of all files that the map may have: its bin, its geometry, and then its levels of detail.
    pub fn files(&self) -> impl Iterator<Item = String> + use<> {
        let (halves, path) = ([self.materials_file(), self.geometry_file()], self.clone());
        halves.into_iter().chain(LOD_LEVELS.map(move |level| path.lod(level).geometry_file()))
    }

    /// The asset key of the geometry at that level of detail. The bin stays the same.
    #[must_use]
    pub fn lod(&self, level: u8) -> Self {
        Self(format!("{self}.LOD{level}"))
    }
}

impl fmt::Display for ContainerPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The game path of the bin that holds the skins of the map with that number.
pub(crate) fn map_bin_file(map: u32) -> String {
    format!("data/maps/shipping/map{map}/map{map}.bin")
}

/// How a bin refers to a game file: by its path, or in recent patches by the hash of that.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum AssetPath {
    /// The path.
    Text(String),
    /// Only its hash.
    Hash(PathHash),
}

impl AssetPath {
    /// What a `file` value names. Zero names nothing, and neither does the hash of an empty path.
    pub(crate) fn of_file(hash: PathHash) -> Option<Self> {
        (hash.0 != 0 && hash != PathHash::of("")).then_some(Self::Hash(hash))
    }

    /// The file's key in an archive.
    pub fn path_hash(&self) -> PathHash {
        match self {
            Self::Text(path) => PathHash::of(path),
            Self::Hash(hash) => *hash,
        }
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(path) => f.pad(path),
            Self::Hash(hash) => hash.fmt(f),
        }
    }
}

/// The `name` of an object, which some classes and patches store only as a hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Name {
    /// The name.
    Text(String),
    /// Its hash.
    Hash(NameHash),
    /// A hash of 8 bytes, whose hash function is not known.
    WideHash(u64),
}

impl Name {
    /// The name, unless only a hash is stored.
    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The hash by which tables refer to it.
    pub fn name_hash(&self) -> Option<NameHash> {
        match self {
            Self::Text(text) => Some(NameHash::of(text)),
            Self::Hash(hash) => Some(*hash),
            Self::WideHash(_) => None,
        }
    }
}

impl Default for Name {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.pad(text),
            Self::Hash(hash) => hash.fmt(f),
            Self::WideHash(hash) => write!(f, "{hash:016x}"),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
