use crate::{Error, PathHash};

/// Game files by the hash of their path, whether packed in a WAD or loose in a mod.
///
/// A mod holds only the files that it replaces, so one that is absent may well come from the game.
pub trait Archive {
    /// The hash of every file, once each, in the order in which they are quickest to read.
    fn paths(&self) -> Vec<PathHash>;

    /// Whether it lists that file.
    fn contains(&self, path: PathHash) -> bool;

    /// The whole file, if the archive has it.
    fn read(&mut self, path: PathHash) -> Result<Option<Vec<u8>>, Error>;

    /// The first `len` bytes of the file, or all of a shorter one. Little more than that is read or unpacked.
    fn peek(&mut self, path: PathHash, len: usize) -> Result<Option<Vec<u8>>, Error>;

    /// The name under which a loose file is stored in its package. A WAD keeps no names.
    fn stored_name(&self, _path: PathHash) -> Option<&str> {
        None
    }
}
