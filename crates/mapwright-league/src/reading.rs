use std::fmt;

use mapwright_container::Limits;
use mapwright_container::mapgeo::MapGeo;
use mapwright_container::navgrid::NavGrid;
use mapwright_container::prop::Bin;
use mapwright_diagnostic::Report;

use crate::Map;

/// The verdict on one map, with all that could be read of it, errors or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The findings. Its id is the container's `mapPath`.
    pub report: Report,
    /// The resolved map, unless none of its files could be read.
    pub map: Option<Map>,
    /// The optional layer of a mod that was switched on.
    pub layer: Option<String>,
    pub(crate) files: Vec<MapFile>,
    pub(crate) limits: Limits,
}

/// One of a map's own files.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapFile {
    /// Its name in the package, as the places of findings give it. That of a file of the game starts with
    /// [`IN_GAME`](crate::IN_GAME).
    pub name: String,
    /// The last part of its path in lower case, which is the same in a folder and in an archive.
    pub key: String,
    /// Its content, which for a text is the bin that it compiles to.
    pub bytes: Vec<u8>,
    pub(crate) role: Role,
}

/// What a file is to its map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Bin,
    Geometry,
    Lod,
    NavGrid,
    Overlay,
}

impl Reading {
    /// The map's own files, sorted by key: the pair, its LOD files, and its grid and overlays where present.
    pub fn files(&self) -> &[MapFile] {
        &self.files
    }

    /// The geometry, unless it is missing or its framing is damaged. Single meshes may have defects.
    pub fn geometry(&self) -> Option<MapGeo<'_>> {
        MapGeo::parse(self.bytes(Role::Geometry)?, &self.limits).ok()
    }

    /// The whole bin, unless it is missing or damaged.
    pub fn bin(&self) -> Option<Bin<'_>> {
        Bin::parse(self.bytes(Role::Bin)?, &self.limits).ok()
    }

    /// The navigation grid that the container names, if that is among the files and valid.
    pub fn nav_grid(&self) -> Option<NavGrid<'_>> {
        NavGrid::parse(self.bytes(Role::NavGrid)?, &self.limits).ok()
    }

    fn bytes(&self, role: Role) -> Option<&[u8]> {
        self.files.iter().find(|file| file.role == role).map(|file| file.bytes.as_slice())
    }
}

impl fmt::Debug for MapFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapFile").field("name", &self.name).field("len", &self.bytes.len()).finish()
    }
}
