//! The files that a map can name.

use std::fmt;
use std::sync::Arc;

use super::files::{FileId, Files};
use crate::limits::Budget;
use crate::{AssetPath, Error, Limits};

/// The textures and other files that one map can name: those of its layer, its mod or its folder, and then the
/// game's. None is held in memory. The default has no file.
#[derive(Clone, Default)]
pub struct Assets<'a> {
    /// The files, and the one from which they are seen.
    pub(super) seen: Option<(Arc<Files<'a>>, FileId)>,
    pub(super) limits: Limits,
}

impl Assets<'_> {
    /// The file that the game would load for `path`, if it is at hand.
    pub fn read(&self, path: &AssetPath) -> Result<Option<Vec<u8>>, Error> {
        let Some((files, from)) = &self.seen else { return Ok(None) };
        let file = files.locate(*from, path)?;
        file.map(|file| file.data.read(&file.name, &mut Budget::for_map(&self.limits))).transpose()
    }

    /// The first `len` bytes of that file, or all of a shorter one.
    pub(crate) fn peek(&self, path: &AssetPath, len: usize) -> Result<Option<Vec<u8>>, Error> {
        let Some((files, from)) = &self.seen else { return Ok(None) };
        files.locate(*from, path)?.map(|file| file.start(len)).transpose()
    }

    /// Whether the game's files are among them.
    pub fn has_game(&self) -> bool {
        self.seen.as_ref().is_some_and(|(files, _)| files.below.game.is_some())
    }
}

impl fmt::Debug for Assets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("has_game", &self.has_game()).finish_non_exhaustive()
    }
}
