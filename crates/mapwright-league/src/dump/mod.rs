//! One file of any kind, shown rather than checked.

mod names;
mod summary;
mod texture;

use std::fmt;
use std::io::{Read, Seek};

use mapwright_bintext::Printed;
use mapwright_container::mapgeo::MapGeo;
use mapwright_container::navgrid::{FlagOverlay, NavGrid, RegionOverlay};
use mapwright_container::prop::Bin;
#[cfg(feature = "archives")]
use mapwright_container::wad::Wad;
use mapwright_container::{Dump as Whole, Names};
use mapwright_diagnostic::Finding;
use mapwright_source::{Error as SourceError, File};
use serde::{Serialize, Serializer};

pub(crate) use names::label;
pub use names::{known_name, names_for};
pub use summary::Summary;
pub use texture::decode_texture;

use self::texture::TextureFigures;
use crate::limits::Budget;
use crate::text::{self, Text};
use crate::{Error, FileKind, Limits, MapContainer};

/// A property bin or its text, map geometry, a navigation grid, an overlay, a texture or the table of a WAD, ready to
/// be serialised.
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
    /// The whole file, unless it is an archive. For a text, its bin.
    bytes: Vec<u8>,
    text: Option<Text>,
    findings: Vec<Finding>,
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
            text: None,
            findings: Vec::new(),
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
            Some(FileKind::Fantome | FileKind::Modpkg) => {
                return Err(Error::UnknownKind { name: name.to_owned() });
            }
            _ => {}
        }
        let bytes = Self::read(name, file, limits)?;
        let is_text =
            FileKind::without_text_ending(name).is_some() || claimed.is_none() && text::is_text(&bytes);
        if is_text && FileKind::of_content(&bytes).is_none() {
            let (compiled, findings) = Text::compile(name, &bytes, limits)?;
            let (text, bin) = compiled.unzip();
            return Ok(Self { text, findings, ..dump(FileKind::Bin, bin.unwrap_or_default()) });
        }
        let unmarked = [FileKind::NavGrid, FileKind::FlagOverlay, FileKind::RegionOverlay];
        let fits = |kind: &FileKind| {
            !bytes.is_empty() && matches!(Summary::of_navigation(*kind, &bytes, limits), Ok((_, 0)))
        };
        let kind = claimed.or_else(|| unmarked.into_iter().find(fits));
        Ok(dump(kind.ok_or_else(|| Error::UnknownKind { name: name.to_owned() })?, bytes))
    }

    /// The bytes of a file that is no larger than a map may be.
    pub fn read(name: &str, file: File<'_>, limits: &Limits) -> Result<Vec<u8>, Error> {
        let (failed, len, mut bytes) = (|cause| SourceError::io(name, cause), file.len(), Vec::new());
        Budget::for_map(limits).spend(name, len)?;
        bytes.try_reserve_exact(len as usize).map_err(|cause| failed(cause.into()))?;
        file.take(len).read_to_end(&mut bytes).map_err(failed)?;
        Ok(bytes)
    }

    /// What is wrong with a text. If one of them is an error, there is nothing to show.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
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
            Parsed::Texture(figures) => Ok(Summary::of_texture(figures)),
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
        let (file, names) = match self.parse()? {
            Parsed::Bin(bin) => {
                let names = names_for(&bin, self.with_written(names));
                (Parsed::Bin(bin), names)
            }
            Parsed::Texture(figures) => (Parsed::Texture(figures.with_mean(&self.bytes)), names),
            other => (other, names::with_known(names)),
        };
        Ok(Named { file, names })
    }

    /// A bin as ritobin text, with the names that [`whole`](Self::whole) has.
    pub fn text(&self, names: Names) -> Result<Printed, Error> {
        match self.parse()? {
            Parsed::Bin(_) => text::print(&self.name, &self.bytes, self.with_written(names), &self.limits),
            _ => Err(Error::NoText { name: self.name.clone() }),
        }
    }

    fn with_written(&self, mut names: Names) -> Names {
        self.text.iter().for_each(|text| text.add_names(&mut names));
        names
    }

    fn parse(&self) -> Result<Parsed<'_>, Error> {
        #[cfg(feature = "archives")]
        if let Some(wad) = &self.wad {
            return Ok(Parsed::Wad(wad));
        }
        let (bytes, limits) = (self.bytes.as_slice(), &self.limits.container);
        let parsed = match self.kind {
            _ if self.findings.iter().any(Finding::is_error) => {
                return Err(Error::InvalidText { name: self.name.clone() });
            }
            FileKind::Texture => {
                return TextureFigures::of(bytes)
                    .map(Parsed::Texture)
                    .map_err(|cause| Error::texture(&self.name, cause));
            }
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
    Texture(TextureFigures),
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
            Parsed::Texture(figures) => figures.serialize(serializer),
            #[cfg(feature = "archives")]
            Parsed::Wad(file) => Whole::new(*file, &self.names).serialize(serializer),
        }
    }
}
