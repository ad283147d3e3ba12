//! The files that a map can name.

use std::fmt;
use std::sync::Arc;

use super::files::{FileId, Files};
use super::stored::Stored;
use crate::limits::Budget;
use crate::{AssetPath, Error, Limits};

/// The textures and other files that one map can name: those of its layer, its mod or its folder, and then the
/// game's. None is held in memory. The default has no file.
#[derive(Clone, Default)]
pub struct Assets<'a> {
    /// The files, and the one from which they are seen.
    pub(super) seen: Option<(Arc<Files<'a>>, FileId)>,
    /// Seen from a mod's base, its optional layers by name.
    pub(super) layers: Vec<(String, Arc<Files<'a>>)>,
    pub(super) limits: Limits,
}

impl<'a> Assets<'a> {
    /// The file that the game would load for `path`, if it is at hand.
    pub fn read(&self, path: &AssetPath) -> Result<Option<Vec<u8>>, Error> {
        let file = self.locate(path)?;
        file.map(|file| file.data.read(&file.name, &mut Budget::for_map(&self.limits))).transpose()
    }

    /// The first `len` bytes of that file, or all of a shorter one.
    pub(crate) fn peek(&self, path: &AssetPath, len: usize) -> Result<Option<Vec<u8>>, Error> {
        self.locate(path)?.map(|file| file.start(len)).transpose()
    }

    pub(super) fn locate(&self, path: &AssetPath) -> Result<Option<Stored<'a>>, Error> {
        self.seen.as_ref().map_or(Ok(None), |(files, from)| files.locate(*from, path))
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
