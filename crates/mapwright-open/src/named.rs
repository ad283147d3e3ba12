//! What a file stands for when the user names it, on disk or in a source.

use std::path::Path;
use std::sync::Arc;

use crate::recognise::{Found, Kind, is_of_a_mod};
use crate::tree::Tree;
use crate::{Error, Package};

/// Where paths lead.
pub(crate) trait FileSystem {
    /// A folder, with its subfolders if it `is_deep`.
    fn folder(&self, top: &Path, is_deep: bool) -> Arc<dyn Tree>;

    /// A tree that holds the file, and its name there.
    fn file(&self, path: &Path) -> (Arc<dyn Tree>, String);

    fn exists(&self, path: &Path) -> bool;

    /// What there is to check in a folder.
    fn search(&self, top: &Path) -> Result<Vec<Package>, Error>;
}

/// What there is to check for the regular file at `path`.
pub(crate) fn packages(files: &impl FileSystem, path: &Path) -> Result<Vec<Package>, Error> {
    if let Some(top) = described_mod(path) {
        return files.search(top);
    }
    let Some(named) = package(files, path) else { return Ok(Vec::new()) };
    // A manifest stands for its map's folder with all that lies in it, but for another game's manifest.
    let is_top = |package: &Package| package.found.is_folder() && package.found.name().is_empty();
    let mut packages = if is_top(&named) { files.search(named.tree.top())? } else { Vec::new() };
    packages.retain(|package| !is_top(package) || package.found.kind == named.found.kind);
    Ok(if packages.iter().any(is_top) { packages } else { vec![named] })
}

/// The folder of the League project whose `mod.config.json` or `.toml` that is.
fn described_mod(path: &Path) -> Option<&Path> {
    let is_config = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("mod.config"));
    (is_config && is_of_a_mod(path.file_name()?.to_str()?)).then(|| folder_of(path))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn package(files: &impl FileSystem, path: &Path) -> Option<Package> {
    let name = path.file_name()?.to_string_lossy();
    let kind = match Kind::of_named_file(&name) {
        Some(kind) => kind,
        None if path.file_name()?.to_str().is_none() => Kind::of_geometry(&name).map(|_| Kind::NotUnicode)?,
        None => Kind::of_geometry(&name)?,
    };
    let (tree, file) = match kind {
        #[cfg(feature = "league")]
        Kind::LeagueFile => {
            use mapwright_league::FileRoot;
            // Any folder may be called `content` or `WAD`, and what lies around it may be huge.
            let is_mod =
                |root: &FileRoot<'_>| root.marks().iter().any(|mark| files.exists(&root.folder.join(mark)));
            let root = FileRoot::of_mod(path).filter(is_mod).unwrap_or_else(|| FileRoot::of(path));
            (files.folder(root.folder, root.deep), root.name)
        }
        #[cfg(feature = "ironlark")]
        Kind::IronlarkConfig | Kind::IronlarkGeometry => {
            (files.folder(path.parent()?, false), name.into_owned())
        }
        _ if kind.manifest().is_some() => (files.folder(folder_of(path), true), name.into_owned()),
        _ => files.file(path),
    };
    Some(Package::new(tree, Found::new(kind, file), true))
}
