//! Which folder a loose file is read with.

use std::path::Path;

use mapwright_container::ModName;

/// The folder whose files can affect the verdict on one loose file.
///
/// List that folder as a [`Source`](mapwright_source::Source), open it with
/// [`OpenOptions::folder`](crate::OpenOptions::folder), and ask for the [entry](crate::Package::entry) `name`.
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
        Self::below(file.ancestors().find_map(top_above), file)
    }

    /// The top of the mod, for a file below `content/<layer>/<archive>/` or `WAD/<archive>/`. It is one only if it
    /// has one of the [`marks`](Self::marks).
    pub fn of_mod(file: &'a Path) -> Option<Self> {
        let name = |folder: &'a Path| folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let layer = file.ancestors().find(|folder| ModName::is_archive(name(folder)))?.parent()?;
        let above = layer.parent()?;
        let top = match name(above).eq_ignore_ascii_case("content") {
            true => above.parent()?,
            false => ModName::layer_of_folder(name(layer)).map(|_| above)?,
        };
        Some(Self::below(Some(top), file))
    }

    /// What shows a folder to be a mod's top: a description, or the base under the file's own layer.
    pub fn marks(&self) -> Vec<&'static str> {
        let bases = ["content/base", "WAD"].into_iter();
        let in_base = bases.clone().any(|base| {
            self.name.get(..=base.len()).is_some_and(|start| start.eq_ignore_ascii_case(&format!("{base}/")))
        });
        ["mod.config.json", "mod.config.toml", "META/info.json"]
            .into_iter()
            .chain(bases.filter(|_| !in_base))
            .collect()
    }

    fn below(top: Option<&'a Path>, file: &'a Path) -> Self {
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
