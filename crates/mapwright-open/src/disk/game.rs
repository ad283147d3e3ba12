//! The games that maps are read with.

use std::path::Path;

use mapwright_diagnostic::Report;

use crate::{Error, Options};

impl Options {
    /// Takes the game at `path`: a League install as `league_game`, or a Coilbox game or dependency as one of the
    /// `games`. A Coilbox game that its engine would not load is not added, and the report says why.
    pub fn add_game(&mut self, path: impl AsRef<Path>) -> Result<Report, Error> {
        let path = path.as_ref();
        #[cfg(feature = "league")]
        if let Some(folder) = mapwright_league::Game::folder_of(path) {
            if self.league_game.is_some() {
                return Err(Error::Unsupported(
                    "a mod lies over one League install, and there is one already",
                ));
            }
            let is_data = |entry: &std::fs::DirEntry| entry.file_name().eq_ignore_ascii_case("DATA");
            for data in folder.read_dir().into_iter().flatten().flatten().filter(is_data) {
                self.inputs.add(data.path(), crate::inputs::INSTALL);
            }
            self.league_game = Some(mapwright_league::Game::open(folder, &self.limits.league)?);
            return Ok(Report::default());
        }
        #[cfg(feature = "coilbox")]
        if !path.exists() || is_for_coilbox(path) {
            self.inputs.add(path, "a game that is being read");
            let reading =
                mapwright_coilbox::game::open(path, self.shortname.as_deref(), &self.limits.coilbox_game)?;
            self.games.extend(reading.game);
            return Ok(reading.report);
        }
        Err(Error::NoGame)
    }
}

#[cfg(feature = "coilbox")]
fn is_for_coilbox(path: &Path) -> bool {
    let is_manifest = |entry: std::fs::DirEntry| entry.file_name().eq_ignore_ascii_case("modinfo.lua");
    mapwright_coilbox::game::is_archive(path)
        || path.read_dir().is_ok_and(|all| all.flatten().any(is_manifest))
}
