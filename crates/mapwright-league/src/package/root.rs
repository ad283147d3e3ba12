//! Which folder a loose file is read with.

use std::path::Path;

/// The folder whose files can affect the verdict on one loose file.
///
/// List that folder as a [`Source`](mapwright_source::Source), open it with
/// [`Package::with_ancestors`](crate::Package::with_ancestors), and ask for the [entry](crate::Package::entry) `name`.
///
/// ```
/// use std::path::Path;
/// use mapwright_league::FileRoot;
///
/// let root = FileRoot::of(Path::new("mod/data/maps/mapgeometry/map11/base.mapgeo"));
/// assert_eq!((root.folder, root.deep), (Path::new("mod"), true));
/// assert_eq!(root.name, "data/maps/mapgeometry/map11/base.mapgeo");
///
/// let root = FileRoot::of(Path::new("base.mapgeo"));
/// assert_eq!((root.folder, root.deep, root.name.as_str()), (Path::new(""), false, "base.mapgeo"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileRoot<'a> {
    /// The start of the file's path. It is empty for the current folder.
    pub folder: &'a Path,
    /// Whether the subfolders count too, or only the folder's own files.
    pub deep: bool,
    /// The file's name below the folder, with `/` between its parts.
    pub name: String,
}

impl<'a> FileRoot<'a> {
    /// The whole game tree for a file below `data/maps/`, or else the files beside it. No disk is touched.
    pub fn of(file: &'a Path) -> Self {
        let top = file.ancestors().find_map(top_above);
        let folder = top.or(file.parent()).unwrap_or(file);
        let steps: Vec<_> =
            file.strip_prefix(folder).unwrap_or(file).iter().map(|step| step.to_string_lossy()).collect();
        Self { folder, deep: top.is_some(), name: steps.join("/") }
    }
}

/// The top of the game's tree, if `folder` is its `data/maps`.
fn top_above(folder: &Path) -> Option<&Path> {
    ["maps", "data"].iter().try_fold(folder, |folder, name| {
        folder.parent().filter(|_| folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    })
}
