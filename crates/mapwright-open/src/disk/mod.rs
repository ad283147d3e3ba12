//! Paths, as a thin adapter over sources.

mod beside;
mod create;
#[cfg(all(feature = "author", feature = "league"))]
mod extract;
mod find;
#[cfg(feature = "coilbox")]
mod foreign;
mod game;
#[cfg(feature = "league")]
pub(crate) mod install;
#[cfg(all(feature = "author", feature = "ironlark"))]
mod level;
mod origin;
#[cfg(all(feature = "author", feature = "league"))]
mod pack_mod;
mod tree;
#[cfg(feature = "watch")]
mod watch;

use std::path::Path;

pub use self::create::{create, create_unchecked};
#[cfg(all(feature = "author", feature = "league"))]
pub use self::extract::{Extractable, GameMaps, WholeMod};
pub use self::find::find;
#[cfg(feature = "coilbox")]
pub use self::foreign::instead_of_import;
#[cfg(all(feature = "author", feature = "ironlark"))]
pub use self::level::Playable;
pub use self::origin::Origin;
#[cfg(all(feature = "author", feature = "league"))]
pub use self::pack_mod::{ModPacking, PackedMod, Project};
#[cfg(feature = "watch")]
pub use self::watch::Watch;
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
