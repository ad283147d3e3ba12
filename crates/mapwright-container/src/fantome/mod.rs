//! Mod packages (`.fantome`), over any [`Source`]: the zip, or a folder that it was unpacked into.
//!
//! A mod is a description and a list of [`Part`]s, each of which opens as an [`Archive`]. Some packers
//! write wrong CRCs, so a zip is best opened without comparing them.

mod info;
mod layout;
mod loose;

use std::fmt;

pub use info::Info;
pub use layout::Part;
use loose::Loose;
pub use mapwright_source::Source;

use crate::wad::Wad;
use crate::{Archive, Error, Limits, PathHash};

/// serde_json's errors repeat a misplaced string at several times its size, so the description is kept small.
const MAX_INFO_BYTES: u64 = 1 << 20;

/// A mod package.
pub struct Fantome<'a> {
    source: &'a dyn Source,
    parts: Vec<Part<'a>>,
    limits: Limits,
}

impl<'a> Fantome<'a> {
    /// Sorts the names of a package into parts, and opens no file. Names outside the layout are ignored.
    pub fn new(source: &'a dyn Source, limits: &Limits) -> Self {
        Self { source, parts: layout::parts(source.names()), limits: limits.clone() }
    }

    /// The content of `META/info.json`, if the package has that file. Past 1 MiB it is an [`Error::Limit`].
    pub fn info(&self) -> Result<Option<Info>, Error> {
        let Some(name) = self.source.names().iter().find(|name| layout::is_info(name)) else {
            return Ok(None);
        };
        let max_entry_bytes = self.limits.max_entry_bytes.min(MAX_INFO_BYTES);
        let limits = Limits { max_entry_bytes, ..self.limits.clone() };
        Info::parse(&loose::read(self.source, name, usize::MAX, &limits)?).map(Some)
    }

    /// The packed archives, the folders that stand for archives, and `RAW`, in the package's order.
    pub fn parts(&self) -> &[Part<'a>] {
        &self.parts
    }

    /// The files of one part.
    pub fn open<'s>(&'s self, part: &'s Part<'a>) -> Result<Box<dyn Archive + 's>, Error> {
        if !part.is_packed() {
            return Ok(Box::new(Loose::new(self.source, &part.files, &self.limits)));
        }
        let file = self.source.open(part.name())?;
        Ok(Box::new(Wad::open(file, &self.limits)?))
    }

    /// A game file, from the first part that has it. To read many, [open](Self::open) the parts once.
    pub fn read(&self, path: PathHash) -> Result<Option<Vec<u8>>, Error> {
        self.parts
            .iter()
            .find_map(|part| self.open(part).and_then(|mut files| files.read(path)).transpose())
            .transpose()
    }
}

impl fmt::Debug for Fantome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fantome").field("parts", &self.parts).finish_non_exhaustive()
    }
}
