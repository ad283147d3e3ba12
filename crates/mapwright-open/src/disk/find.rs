//! From a path to the names that recognition works on, and to what no name can stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use mapwright_core::Slashed;
use mapwright_source::{Source, Unlisted, as_on_disk};

use super::tree::DiskTree;
use crate::named::{self, FileSystem};
use crate::recognise::{Found, Kind, NEVER_SEARCHED, is_searched_for};
use crate::search::packages;
use crate::tree::{Links, Tree};
use crate::{Error, Package, Search};

/// Finds what there is to check at `path`: a map's folder, a manifest, an archive, either file of a League pair,
/// or a folder with any number of these below it. An Ironlark install's `server.toml` is found too. Only names are
/// looked at. A `.glb` or `.gltf` file is an Ironlark level without a mod if `path` names it, and is never searched for.
///
/// A link to a folder counts if it leads straight to a map, and is not searched. Names count as the disk spells
/// them, in whatever letter case `path` has them.
pub fn find(path: impl AsRef<Path>) -> Result<Search, Error> {
    let path = &*as_on_disk(path);
    let metadata = fs::metadata(path).map_err(|cause| mapwright_source::Error::io(path.slashed(), cause))?;
    let packages = match metadata.is_dir() {
        true => search(path, true)?,
        false if metadata.is_file() => named::packages(&Disk, path)?,
        false => Vec::new(),
    };
    Ok(Search::new(path, packages))
}

struct Disk;

impl FileSystem for Disk {
    fn folder(&self, top: &Path, is_deep: bool) -> Arc<dyn Tree> {
        Arc::new(if is_deep { DiskTree::new(top) } else { DiskTree::shallow(top) })
    }

    fn file(&self, path: &Path) -> (Arc<dyn Tree>, String) {
        (Arc::new(DiskTree::new(path)), String::new())
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn search(&self, top: &Path) -> Result<Vec<Package>, Error> {
        search(top, true)
    }
}

fn search(top: &Path, follows_links: bool) -> Result<Vec<Package>, Error> {
    let tree = Arc::new(DiskTree::new(top));
    let folder = tree.list("", Links::Followed)?;
    let mut found = packages(tree.clone(), folder.names());
    let maps: HashSet<PathBuf> = found
        .iter()
        .filter(|package| package.found.is_folder())
        .map(|package| package.path().into())
        .collect();
    for (name, reason) in folder.unlisted() {
        let path = tree.top().join(name);
        let step = name.file_name().unwrap_or_default().to_string_lossy();
        let kind = match reason {
            Unlisted::Unreadable(kind) => Some(Kind::Unreadable(kind)),
            Unlisted::NotUnicode => may_be_a_map(&path, &step).then_some(Kind::NotUnicode),
            Unlisted::Link if NEVER_SEARCHED.contains(&&*step) => None,
            Unlisted::Link => match fs::metadata(&path) {
                Ok(target) if target.is_dir() => {
                    let is_in_a_map = path.ancestors().any(|above| maps.contains(above));
                    if follows_links && !is_in_a_map && is_map_folder(&path) {
                        found.extend(search(&path, false)?);
                        continue;
                    }
                    leads_out(&path, top)
                        .then_some(Kind::Skipped("it is a link to a folder, and those are not searched"))
                }
                Ok(_) => special(&step),
                Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied || is_searched_for(&step) => {
                    Some(Kind::Unreadable(cause.kind()))
                }
                Err(_) => None,
            },
            _ => special(&step),
        };
        found.extend(
            kind.map(|kind| Package::new(Arc::new(DiskTree::new(path)), Found::new(kind, ""), false)),
        );
    }
    Ok(found)
}

fn special(name: &str) -> Option<Kind> {
    is_searched_for(name).then_some(Kind::Skipped("it is not a regular file"))
}

/// For a name that is not Unicode. Such a folder matters only if there is something to check in it.
fn may_be_a_map(path: &Path, name: &str) -> bool {
    match path.is_dir() {
        true if path.is_symlink() => is_map_folder(path),
        true => search(path, false).map_or(true, |packages| !packages.is_empty()),
        false => is_searched_for(name),
    }
}

/// Whether a manifest lies right in the folder, by its name or by one close to it.
fn is_map_folder(path: &Path) -> bool {
    let listed = DiskTree::shallow(path).list("", Links::Followed);
    listed.is_ok_and(|folder| folder.names().iter().any(|name| Kind::of_manifest(name).is_some()))
}

/// Whether the link leads to something that the search of `top` does not reach by itself.
fn leads_out(link: &Path, top: &Path) -> bool {
    !link.canonicalize().is_ok_and(|target| top.canonicalize().is_ok_and(|top| target.starts_with(top)))
}
