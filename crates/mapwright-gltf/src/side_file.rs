//! The other files that a glTF file names.

use std::collections::{HashMap, HashSet};

/// Bytes of the longest name that file systems give a file.
const LONGEST_NAME: usize = 255;

/// A file that a glTF file names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SideFile {
    /// The name in the package that the URI stands for.
    pub name: String,
    /// What it holds.
    pub kind: SideFileKind,
    /// The package's file: `name`, or a name that differs only in letter case. `None` when it is missing.
    pub found: Option<String>,
}

/// What a side file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SideFileKind {
    /// Geometry or other binary data.
    Buffer,
    /// A texture's image.
    Image,
}

/// Whether a file of that name could belong to a glTF file that is too damaged to say: it is a `.bin`, PNG, JPEG or
/// WebP, and is not hidden.
pub fn may_be_side_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["bin", "png", "jpg", "jpeg", "webp"].iter().any(|known| known.eq_ignore_ascii_case(extension))
        && !name.split('/').any(|step| step.starts_with('.') || step == "__MACOSX")
}

/// The `names` that [may be side files](may_be_side_file), lie beside one of the `damaged` glTF files and are named
/// after it, as `tower.bin` and `tower_wood.png` are after `tower.gltf`. Any other image may be private.
pub fn named_after<'a>(damaged: &[impl AsRef<str>], names: &'a [String]) -> Vec<&'a String> {
    fn split(name: &str) -> (&str, &str) {
        name.rsplit_once('/').unwrap_or(("", name))
    }
    let mut stems: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (folder, file) in damaged.iter().map(|name| split(name.as_ref())) {
        stems.entry(folder).or_default().insert(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
    }
    let is_named_after = |name: &str| {
        let (folder, file) = split(name);
        let mut breaks = file.match_indices(['.', '_', '-', ' ']).take_while(|&(at, _)| at < LONGEST_NAME);
        stems.get(folder).is_some_and(|stems| breaks.any(|(at, _)| stems.contains(&file[..at])))
    };
    names.iter().filter(|name| !stems.is_empty() && is_named_after(name) && may_be_side_file(name)).collect()
}
