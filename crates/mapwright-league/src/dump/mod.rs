//! One file of any kind, shown rather than checked.

mod names;
mod summary;

use std::fmt;
use std::io::{Read, Seek};

use mapwright_container::mapgeo::MapGeo;
use mapwright_container::navgrid::{FlagOverlay, NavGrid, RegionOverlay};
use mapwright_container::prop::Bin;
#[cfg(feature = "archives")]
use mapwright_container::wad::Wad;
use mapwright_container::{Dump as Whole, Names};
use mapwright_source::{Error as SourceError, File};
use serde::{Serialize, Serializer};

pub(crate) use names::label;
pub use names::{known_name, names_for};
pub use summary::Summary;

use crate::limits::Budget;
use crate::{Error, FileKind, Limits, MapContainer};

/// A property bin, map geometry, a navigation grid, an overlay or the table of a WAD, ready to be serialised.
///
/// ```
/// use std::io::Cursor;
///
/// use mapwright_league::{Dump, Limits};
/// use mapwright_source::File;
///
/// let bytes = b"PROP\x03\0\0\0\0\0\0\0\0\0\0\0";
/// let dump = Dump::open("empty.bin", File::new(Cursor::new(bytes), 16), &Limits::default())?;
/// let json = serde_json::to_string(&dump.summary()?)?;
/// assert_eq!(json, r#"{"version":3,"objects":0,"linked":[],"container":null}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dump<'a> {
    name: String,
    kind: FileKind,
    /// The whole file, unless it is an archive.
    bytes: Vec<u8>,
    #[cfg(feature = "archives")]
    wad: Option<Wad<File<'a>>>,
    #[cfg(not(feature = "archives"))]
    wad: std::marker::PhantomData<File<'a>>,
    limits: Limits,
}

impl<'a> Dump<'a> {
    /// Reads a file and recognises it by its content. Where that has no mark, `name` decides, and where
    /// that says nothing either, the first layout that fits.
    pub fn open(name: &str, mut file: File<'a>, limits: &Limits) -> Result<Self, Error> {
        let failed = |cause| SourceError::io(name, cause);
        let mut bytes = Vec::new();
        file.by_ref().take(4).read_to_end(&mut bytes).and_then(|_| file.rewind()).map_err(failed)?;
        let claimed = FileKind::of_content(&bytes).or(FileKind::of_name(name));
        let dump = |kind, bytes| Self {
            name: name.to_owned(),
            kind,
            bytes,
            wad: Default::default(),
            limits: limits.clone(),
        };
        match claimed {
            #[cfg(feature = "archives")]
            Some(FileKind::Wad) => {
                let wad = Wad::open(file, &limits.container).map_err(|cause| Error::file(name, cause))?;
                return Ok(Self { wad: Some(wad), ..dump(FileKind::Wad, Vec::new()) });
            }
            #[cfg(not(feature = "archives"))]
            Some(FileKind::Wad) => return Err(Error::UnknownKind { name: name.to_owned() }),
            Some(FileKind::Fantome) => return Err(Error::UnknownKind { name: name.to_owned() }),
            _ => {}
        }
        let len = file.len();
        Budget::for_map(limits).spend(name, len)?;
        bytes.clear();
        bytes.try_reserve_exact(len as usize).map_err(|cause| failed(cause.into()))?;
        file.take(len).read_to_end(&mut bytes).map_err(failed)?;
        let unmarked = [FileKind::NavGrid, FileKind::FlagOverlay, FileKind::RegionOverlay];
        let fits = |kind: &FileKind| {
            !bytes.is_empty() && matches!(Summary::of_navigation(*kind, &bytes, limits), Ok((_, 0)))
        };
        let kind = claimed.or_else(|| unmarked.into_iter().find(fits));
        Ok(dump(kind.ok_or_else(|| Error::UnknownKind { name: name.to_owned() })?, bytes))
    }

    /// Its main figures.
    pub fn summary(&self) -> Result<Summary, Error> {
        match self.parse()? {
            Parsed::Geometry(geometry) => Summary::of_geometry(&self.name, &geometry, &self.limits),
            Parsed::Bin(bin) => {
                let has_container = MapContainer::objects(&bin).next().is_some();
                self.limits.admit(&self.name, self.bytes.len(), &bin, |_| has_container)?;
                Ok(Summary::of_bin(&bin, None))
            }
            #[cfg(feature = "archives")]
            Parsed::Wad(wad) => Ok(Summary::of_wad(wad)),
            _ => Summary::of_navigation(self.kind, &self.bytes, &self.limits)
                .map(|(summary, _)| summary)
                .map_err(|cause| Error::file(&self.name, cause)),
        }
    }

    /// All of it, streamed. A hash is shown by its name where `names` has that, where it is a
    /// [known name](known_name), or where an object spells out its own path.
    pub fn whole(&self, names: Names) -> Result<impl Serialize, Error> {
        let file = self.parse()?;
        let names =
            if let Parsed::Bin(bin) = &file { names_for(bin, names) } else { names::with_known(names) };
        Ok(Named { file, names })
    }

    fn parse(&self) -> Result<Parsed<'_>, Error> {
        #[cfg(feature = "archives")]
        if let Some(wad) = &self.wad {
            return Ok(Parsed::Wad(wad));
        }
        let (bytes, limits) = (self.bytes.as_slice(), &self.limits.container);
        let parsed = match self.kind {
            FileKind::Geometry => MapGeo::parse(bytes, limits).map(Parsed::Geometry),
            FileKind::NavGrid => NavGrid::parse(bytes, limits).map(Parsed::NavGrid),
            FileKind::FlagOverlay => FlagOverlay::parse(bytes, limits).map(Parsed::FlagOverlay),
            FileKind::RegionOverlay => RegionOverlay::parse(bytes, limits).map(Parsed::RegionOverlay),
            _ => Bin::parse(bytes, limits).map(Parsed::Bin),
        };
        parsed.map_err(|cause| Error::file(&self.name, cause))
    }
}

impl fmt::Debug for Dump<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dump").field("name", &self.name).field("kind", &self.kind).finish_non_exhaustive()
    }
}

enum Parsed<'d> {
    Geometry(MapGeo<'d>),
    Bin(Bin<'d>),
    NavGrid(NavGrid<'d>),
    FlagOverlay(FlagOverlay<'d>),
    RegionOverlay(RegionOverlay<'d>),
    #[cfg(feature = "archives")]
    Wad(&'d Wad<File<'d>>),
}

struct Named<'d> {
    file: Parsed<'d>,
    names: Names,
}

impl Serialize for Named<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.file {
            Parsed::Geometry(file) => Whole::new(file, &self.names).serialize(serializer),
            Parsed::Bin(file) => Whole::new(file, &self.names).serialize(serializer),
            Parsed::NavGrid(file) => Whole::new(file, &self.names).serialize(serializer),
            Parsed::FlagOverlay(file) => Whole::new(file, &self.names).serialize(serializer),
            Parsed::RegionOverlay(file) => Whole::new(file, &self.names).serialize(serializer),
            #[cfg(feature = "archives")]
            Parsed::Wad(file) => Whole::new(*file, &self.names).serialize(serializer),
        }
    }
}
