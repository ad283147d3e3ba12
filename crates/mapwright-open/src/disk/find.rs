//! From a path to the names that recognition works on, and to what no name can stand for.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use mapwright_source::{Source, Unlisted};

use super::tree::DiskTree;
use crate::recognise::{Found, Kind, NEVER_SEARCHED, is_of_a_mod, is_searched_for};
use crate::search::packages;
use crate::tree::{Links, Tree};
use crate::{Error, Package, Search};

/// Finds what there is to check at `path`: a map's folder, a manifest, an archive, either file of a League pair,
/// or a folder with any number of these below it. An Ironlark install's `server.toml` is found too. Only names are
/// looked at. A `.glb` or `.gltf` file is an Ironlark level without a mod if `path` names it, and is never searched for.
///
/// A link to a folder counts if it leads straight to a map, and is not searched.
pub fn find(path: impl AsRef<Path>) -> Result<Search, Error> {
    let path = path.as_ref();
    let metadata =
        fs::metadata(path).map_err(|cause| mapwright_source::Error::io(path.to_string_lossy(), cause))?;
    let packages = match metadata.is_dir() {
        true => search(path, true)?,
        false if let Some(top) = described_mod(path) => search(top, true)?,
        false => named_file(path).filter(|_| metadata.is_file()).map_or(Ok(Vec::new()), with_its_folder)?,
    };
    Ok(Search::new(path, packages))
}

/// The folder of the League project whose `mod.config.json` or `.toml` that is.
fn described_mod(path: &Path) -> Option<&Path> {
    let is_config = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("mod.config"));
    let top = path
        .parent()
        .filter(|_| is_config && path.file_name().and_then(|name| name.to_str()).is_some_and(is_of_a_mod))?;
    Some(if top == "" { Path::new(".") } else { top })
}

fn named_file(path: &Path) -> Option<Package> {
    let name = path.file_name()?.to_string_lossy();
    let kind = Kind::of_named_file(&name).or_else(|| Kind::of_geometry(&name))?;
    let (tree, file) = match kind {
        #[cfg(feature = "league")]
        Kind::LeagueFile => {
            use mapwright_league::FileRoot;
            // Any folder may be called `content` or `WAD`, and what lies around it may be huge.
            let is_mod =
                |root: &FileRoot<'_>| root.marks().iter().any(|mark| root.folder.join(mark).exists());
            let root = FileRoot::of_mod(path).filter(is_mod).unwrap_or_else(|| FileRoot::of(path));
            (if root.deep { DiskTree::new(root.folder) } else { DiskTree::shallow(root.folder) }, root.name)
        }
        #[cfg(feature = "ironlark")]
        Kind::IronlarkGeometry if path.file_name()?.to_str().is_none() => {
            return Some(Package::new(Arc::new(DiskTree::new(path)), Found::new(Kind::NotUnicode, ""), true));
        }
        #[cfg(feature = "ironlark")]
        Kind::IronlarkConfig | Kind::IronlarkGeometry => {
            (DiskTree::shallow(path.parent()?), name.into_owned())
        }
        _ if kind.manifest().is_some() => {
            let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
            (DiskTree::new(folder), name.into_owned())
        }
        _ => (DiskTree::new(path), String::new()),
    };
    Some(Package::new(Arc::new(tree), Found::new(kind, file), true))
}

/// A manifest stands for its map's folder with all that lies in it, but for another game's manifest.
fn with_its_folder(named: Package) -> Result<Vec<Package>, Error> {
    let is_top = |package: &Package| package.found.is_folder() && package.found.name().is_empty();
    let mut packages = if is_top(&named) { search(named.tree.top(), true)? } else { Vec::new() };
    packages.retain(|package| !is_top(package) || package.found.kind == named.found.kind);
    Ok(if packages.iter().any(is_top) { packages } else { vec![named] })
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
