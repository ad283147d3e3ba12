//! What a mod's files lie over.

use std::collections::HashSet;
use std::sync::Arc;

use super::files::Files;
use super::stored::{Origin, Stored};
use crate::game::{IN_GAME, Reach};
use crate::store::Archive;
use crate::{AssetPath, Error, Game, PathHash};

#[derive(Clone, Default)]
pub(super) struct Below<'a> {
    /// For an optional layer, the mod's base.
    pub(super) base: Option<Arc<Files<'a>>>,
    pub(super) game: Option<Game>,
}

impl<'a> Below<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.base.is_none() && self.game.is_none()
    }

    /// The entries that change nothing.
    pub(super) fn copies_in(&self, archive: &Arc<Archive<'_>>) -> Result<HashSet<PathHash>, Error> {
        let Some(game) = &self.game else { return Ok(HashSet::new()) };
        let mut copies = HashSet::new();
        for &(hash, _) in
            archive.entries.iter().filter(|(hash, _)| self.in_base(&AssetPath::Hash(*hash)).is_none())
        {
            let both = archive.get(hash).zip(game.find(hash, Reach::Maps)?);
            copies.extend(both.is_some_and(|(own, (_, shipped))| own.is_copy_of(&shipped)).then_some(hash));
        }
        Ok(copies)
    }

    /// The base's file, or else the game's.
    pub(super) fn find(&self, path: &AssetPath, reach: Reach) -> Result<Option<Stored<'a>>, Error> {
        let Some(file) = self.in_base(path) else { return self.in_game(path, reach) };
        Ok(Some(Stored { origin: Origin::Base, ..file.clone() }.revealed(path)))
    }

    fn in_base(&self, path: &AssetPath) -> Option<&Stored<'a>> {
        let base = self.base.as_ref()?;
        base.in_mod(path.path_hash()).map(|id| &base[id]).filter(|file| file.origin == Origin::Own)
    }

    pub(super) fn in_game(&self, path: &AssetPath, reach: Reach) -> Result<Option<Stored<'a>>, Error> {
        let (Some(game), hash) = (&self.game, path.path_hash()) else { return Ok(None) };
        Ok(game.find(hash, reach)?.map(|(archive, data)| {
            let file = Stored::packed(&format!("{IN_GAME}{archive}/"), hash, data);
            Stored { origin: Origin::Game, ..file }.revealed(path)
        }))
    }
}
