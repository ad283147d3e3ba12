//! Which files of a mod change nothing in the game.

use std::io::Cursor;

use mapwright_container::PathHash;
use mapwright_container::wad::Storage;
use mapwright_core::base_name;
use mapwright_league::{Game, Limits, Part};
use mapwright_source::{File, same_content};

use crate::project::names::archive_folder;
use crate::project::{Archives, Error};

/// The game as it is without the mod.
pub(super) struct Original(Archives);

impl Original {
    pub(super) fn new(game: &Game, limits: &Limits) -> Self {
        Self(Archives::of_game(game.clone(), limits))
    }

    pub(super) fn has(&mut self, path: PathHash) -> Result<bool, Error> {
        Ok(self.0.holder(None, path)?.is_some())
    }

    /// Whether the game loads the same bytes without that file of that part.
    pub(super) fn equals(
        &mut self,
        part: &Part,
        path: PathHash,
        file: File<'_>,
        name: &str,
    ) -> Result<bool, Error> {
        let folder = part.archive.as_deref().map(archive_folder);
        let own = folder.as_deref().and_then(|folder| self.0.named_like(folder));
        let Some(holder) = self.0.holder(own.as_deref(), path)? else { return Ok(false) };
        // A copy of another map's texture is what makes this map find it.
        if self.0.is_optional(&holder)
            && folder.is_some_and(|folder| !folder.eq_ignore_ascii_case(base_name(&holder)))
        {
            return Ok(false);
        }
        let entry = self.0.wad(&holder)?.entry(path);
        if entry.is_none_or(|entry| entry.storage != Storage::Redirect && u64::from(entry.size) != file.len())
        {
            return Ok(false);
        }
        let Some(bytes) = self.0.read(&holder, path)? else { return Ok(false) };
        let len = bytes.len() as u64;
        Ok(same_content(file, File::new(Cursor::new(bytes), len))
            .map_err(|cause| mapwright_source::Error::io(name, cause))?)
    }
}
