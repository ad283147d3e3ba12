//! Where a file's bytes are: in a source, or in an archive.

#[cfg(feature = "archives")]
mod wad;

use std::io::Read;
use std::sync::Arc;

use mapwright_container::PathHash;
use mapwright_source::{Error as SourceError, File, Source};

use crate::limits::Budget;
use crate::{Error, Limits};

#[derive(Clone)]
pub(crate) enum Data<'a> {
    /// The file of that name.
    Loose(Arc<dyn Source + 'a>, String),
    /// The entry of that number.
    Packed(Arc<Archive<'a>>, usize),
}

/// An open WAD.
pub(crate) struct Archive<'a> {
    pub(crate) len: u64,
    /// Sorted by hash, with one for each.
    pub(crate) entries: Vec<(PathHash, Extent)>,
    /// The paths that have several different entries.
    pub(crate) repeated: Vec<PathHash>,
    unpack: Box<Unpack<'a>>,
}

/// Gives so many first bytes of an entry, or all if it is shorter.
type Unpack<'a> = dyn Fn(PathHash, usize) -> Result<Vec<u8>, mapwright_container::Error> + Send + Sync + 'a;

/// Where a packed file lies in its archive, and what it takes to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Extent {
    /// Where its data starts. Several entries may share that.
    pub(crate) offset: u64,
    /// The size that it declares once unpacked.
    pub(crate) len: u64,
    /// The work of going through its stored bytes, counted in unpacked ones.
    pub(crate) effort: u64,
    /// Of its stored bytes. Some tools leave it at 0.
    pub(crate) checksum: u64,
}

impl<'a> Archive<'a> {
    /// Reads the table of the archive that errors call `name`.
    #[cfg_attr(not(feature = "archives"), allow(unused_variables, reason = "nothing can be read"))]
    pub(crate) fn open(name: &str, file: File<'a>, limits: &Limits) -> Result<Arc<Self>, Error> {
        #[cfg(feature = "archives")]
        return wad::open(file, &limits.container).map(Arc::new).map_err(|cause| Error::file(name, cause));
        #[cfg(not(feature = "archives"))]
        Err(Error::Skipped { name: name.to_owned(), reason: "reading it needs the feature `archives`" })
    }

    pub(crate) fn get(self: &Arc<Self>, path: PathHash) -> Option<Data<'a>> {
        let entry = self.entries.binary_search_by_key(&path, |(hash, _)| *hash).ok()?;
        Some(Data::Packed(self.clone(), entry))
    }
}

/// Errors call the file `name`.
impl Data<'_> {
    /// `None` for a loose file.
    pub(crate) fn extent(&self) -> Option<Extent> {
        match self {
            Self::Loose(..) => None,
            Self::Packed(archive, entry) => Some(archive.entries[*entry].1),
        }
    }

    /// Whether the tables of two archives show that they hold the same bytes.
    pub(crate) fn is_copy_of(&self, other: &Data<'_>) -> bool {
        let content = |extent: Extent| (extent.checksum, extent.len, extent.effort);
        let own = self.extent().filter(|extent| extent.checksum != 0);
        own.is_some() && own.map(content) == other.extent().map(content)
    }

    /// The length that it declares.
    pub(crate) fn len(&self) -> Result<u64, Error> {
        match self {
            Self::Loose(source, name) => Ok(source.len_of(name)?),
            Self::Packed(archive, entry) => Ok(archive.entries[*entry].1.len),
        }
    }

    /// The first `len` bytes, or all of a shorter file.
    pub(crate) fn start(&self, name: &str, len: usize) -> Result<Vec<u8>, Error> {
        match self {
            Self::Loose(source, name) => Ok(start_of(source, name, len)?),
            Self::Packed(archive, entry) => {
                (archive.unpack)(archive.entries[*entry].0, len).map_err(|cause| Error::file(name, cause))
            }
        }
    }

    /// The whole file, paid for out of `budget`.
    pub(crate) fn read(&self, name: &str, budget: &mut Budget) -> Result<Vec<u8>, Error> {
        let Self::Loose(source, name) = self else {
            budget.spend(name, self.len()?)?;
            return self.start(name, usize::MAX);
        };
        let bytes = source.read(name, budget.left).map_err(|error| match error {
            SourceError::Limit(_) => budget.exceeded_by(name),
            other => other.into(),
        })?;
        budget.spend(name, bytes.len() as u64)?;
        Ok(bytes.into_owned())
    }
}

pub(crate) fn start_of(source: &dyn Source, name: &str, len: usize) -> Result<Vec<u8>, SourceError> {
    let mut bytes = Vec::new();
    let read = source.open(name)?.take(len as u64).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|cause| SourceError::io(name, cause))
}
