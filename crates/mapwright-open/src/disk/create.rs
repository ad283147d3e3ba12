use std::path::Path;
use std::sync::Arc;

use mapwright_source::{Folder, Memory, Overlay, Source, write};

use super::tree::DiskTree;
use crate::recognise::{Found, Kind, recognise};
use crate::tree::{Links, SourceTree, Tree};
use crate::{Error, Opened, Options, Package, Search};

/// Writes the `files` of a new Coilbox or Ironlark map into `folder`, and gives the map as it lies there.
///
/// It is checked before anything is written. No file is overwritten, and a failure leaves nothing behind.
pub fn create(files: &Memory, folder: impl AsRef<Path>, options: &Options) -> Result<Opened, Error> {
    let folder = folder.as_ref();
    let (map, held) = look(files, folder)?;
    let source: Arc<dyn Source> = match held {
        Some(held) => Arc::new(Overlay::new(held, files.clone())),
        None => Arc::new(files.clone()),
    };
    let tree = SourceTree::new(source, folder, DiskTree::new(folder).steps("", Links::Unlisted)?);
    let opened = Search::new(folder, vec![Package::new(Arc::new(tree), map, true)]).open(None, options)?;
    write::new_files(files, folder)?;
    Ok(opened)
}

/// As [`create`], for a map whose verdict is known already.
pub fn create_unchecked(files: &Memory, folder: impl AsRef<Path>) -> Result<(), Error> {
    look(files, folder.as_ref())?;
    Ok(write::new_files(files, folder)?)
}

/// The map among `files`, and what the folder holds already. One with another game's map is refused.
fn look(files: &Memory, folder: &Path) -> Result<(Found, Option<Folder>), Error> {
    let is_top = |found: &Found| found.is_folder() && found.name().is_empty();
    let map = recognise(files.names())
        .into_iter()
        .find(is_top)
        .ok_or_else(|| Error::NoMap { path: folder.into() })?;

    let existing = write::target(folder)?;
    if !existing.is_dir() {
        return Ok((map, None));
    }
    let held = DiskTree::shallow(existing).list("", Links::Followed)?;
    let is_other = |name: &&String| {
        Kind::of_manifest(name).is_some_and(|kind| kind != map.kind && kind.manifest().is_some())
    };
    match held.names().iter().find(is_other) {
        Some(manifest) => Err(Error::Occupied { path: folder.to_owned(), manifest: manifest.clone() }),
        None => Ok((map, Some(held))),
    }
}
