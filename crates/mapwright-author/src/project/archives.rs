//! The game's files, by the archive that holds them.

use std::collections::HashMap;
use std::fmt;

use mapwright_container::wad::Wad;
use mapwright_container::{Archive, PathHash};
use mapwright_core::base_name;
use mapwright_league::{Game, Limits};
use mapwright_source::{File, Source};

use super::Error;

/// The archives in which maps are looked for: those of an install, or a single one. They are only read.
pub struct Archives {
    game: Option<Game>,
    single: Option<(Box<dyn Source>, String)>,
    open: HashMap<String, Wad<File<'static>>>,
    pub(super) limits: Limits,
}

impl Archives {
    /// The archives of an install.
    pub fn of_game(game: Game, limits: &Limits) -> Self {
        Self { game: Some(game), single: None, open: HashMap::new(), limits: limits.clone() }
    }

    /// The archive `name` of `source`. The textures that it lacks are looked for in `game`.
    pub fn of_wad(source: impl Source + 'static, name: &str, game: Option<Game>, limits: &Limits) -> Self {
        let single = Some((Box::new(source) as Box<dyn Source>, name.to_owned()));
        Self { game, single, open: HashMap::new(), limits: limits.clone() }
    }

    /// The names of those that hold maps.
    pub(super) fn with_maps(&self) -> Vec<String> {
        match &self.single {
            Some((_, name)) => vec![name.clone()],
            None => self.game.iter().flat_map(Game::map_archives).map(str::to_owned).collect(),
        }
    }

    pub(super) fn file(&self, archive: &str) -> Result<File<'static>, Error> {
        match (&self.single, &self.game) {
            (Some((source, name)), _) if name == archive => {
                Ok(source.open_owned(name, self.limits.max_search_bytes)?)
            }
            (_, Some(game)) => Ok(game.open_archive(archive)?),
            _ => Err(mapwright_source::Error::not_found(archive).into()),
        }
    }

    pub(super) fn wad(&mut self, archive: &str) -> Result<&mut Wad<File<'static>>, Error> {
        if !self.open.contains_key(archive) {
            let wad =
                Wad::open(self.file(archive)?, &self.limits.container).map_err(Error::archive(archive))?;
            self.open.insert(archive.to_owned(), wad);
        }
        Ok(self.open.get_mut(archive).ok_or_else(|| mapwright_source::Error::not_found(archive))?)
    }

    /// The archive that has a file: `first` if that does, and else any of the game's.
    pub(super) fn holder(&mut self, first: Option<&str>, path: PathHash) -> Result<Option<String>, Error> {
        if let Some(first) = first
            && self.wad(first)?.contains(path)
        {
            return Ok(Some(first.to_owned()));
        }
        let holder = self.game.as_ref().map(|game| game.archive_of(path)).transpose()?;
        Ok(holder.flatten().map(str::to_owned))
    }

    /// A file of that archive, or the one in the game that it redirects to.
    pub(super) fn read(&mut self, archive: &str, path: PathHash) -> Result<Option<Vec<u8>>, Error> {
        let wad = self.wad(archive)?;
        if let Some(bytes) = wad.read(path).map_err(Error::archive(archive))? {
            return Ok(Some(bytes));
        }
        let target = wad.redirect(path).map_err(Error::archive(archive))?;
        let elsewhere = self.game.as_ref().zip(target).map(|(game, target)| game.read(PathHash::of(&target)));
        Ok(elsewhere.transpose()?.flatten())
    }

    /// Whether the game loads an archive only in some matches: that of one map, or of one champion.
    pub(super) fn is_optional(&self, archive: &str) -> bool {
        self.game.iter().flat_map(Game::map_archives).any(|own| own == archive)
            || archive.to_ascii_lowercase().contains("/champions/")
    }

    /// The archive of a map that a mod's folder is named after.
    pub(super) fn named_like(&self, folder: &str) -> Option<String> {
        self.with_maps().into_iter().find(|archive| base_name(archive).eq_ignore_ascii_case(folder))
    }
}

impl fmt::Debug for Archives {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.with_maps()).finish()
    }
}
