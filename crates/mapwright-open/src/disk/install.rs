//! Keeps what is written out of any install of League.

use std::path::{Path, PathBuf};

use mapwright_league::Game;
use mapwright_source::write;

use crate::Error;

/// Fails if `output`, once its links are followed, lies in a folder that holds `DATA/FINAL`.
pub(crate) fn ensure_outside(output: &Path) -> Result<(), Error> {
    let whole = std::path::absolute(write::target(output)?).map_err(write::Error::at(output))?;
    // What does not exist yet will be made inside the last folder that does.
    let Some(existing) = whole.ancestors().find_map(|folder| folder.canonicalize().ok()) else {
        return Ok(());
    };
    match existing.ancestors().find(|folder| Game::is_folder(folder)).map(PathBuf::from) {
        Some(install) => Err(Error::InsideInstall { path: output.to_owned(), install }),
        None => Ok(()),
    }
}
