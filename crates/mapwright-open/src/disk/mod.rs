//! Paths, as a thin adapter over sources.

mod beside;
mod create;
mod find;
#[cfg(feature = "coilbox")]
mod foreign;
#[cfg(all(feature = "author", feature = "ironlark"))]
mod level;
mod tree;

use std::path::Path;

pub use self::create::{create, create_unchecked};
pub use self::find::find;
#[cfg(feature = "coilbox")]
pub use self::foreign::instead_of_import;
#[cfg(all(feature = "author", feature = "ironlark"))]
pub use self::level::Playable;
use crate::{Error, Opened, Options};

/// Reads the one map at `path`, which is anything that [`find`] takes. `name` picks one of several, as in
/// [`Search::open`](crate::Search::open).
pub fn open(path: impl AsRef<Path>, name: Option<&str>, options: &Options) -> Result<Opened, Error> {
    find(path)?.open(name, options)
}

#[cfg(feature = "author")]
impl Opened {
    /// Writes the files of a fix or a change to the map's folder: all of them or none.
    pub fn save(&self, fixed: &mapwright_author::fix::Fixed) -> Result<(), Error> {
        if !self.is_on_disk() {
            return Err(Error::NotOnDisk(self.path().to_owned()));
        }
        Ok(fixed.write(self.root())?)
    }
}

#[cfg(feature = "coilbox")]
impl Options {
    /// Reads the Coilbox game or dependency at `path`, and adds it to the [`games`](Self::games). One that the game's
    /// engine would not load is not added, and the report says why.
    pub fn add_game(&mut self, path: impl AsRef<Path>) -> Result<mapwright_diagnostic::Report, Error> {
        self.inputs.add(path.as_ref(), "a game that is being read");
        let reading =
            mapwright_coilbox::game::open(path, self.shortname.as_deref(), &self.limits.coilbox_game)?;
        self.games.extend(reading.game);
        Ok(reading.report)
    }
}
