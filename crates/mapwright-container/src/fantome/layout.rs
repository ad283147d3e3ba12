use std::collections::HashMap;

use crate::{ModName, PathHash};

/// One set of game files in a mod: a packed archive, a folder that stands for one, or the `RAW` folder.
#[derive(Clone, Debug)]
pub struct Part<'a> {
    name: &'a str,
    /// The loose files with their names in the package. A packed archive has none.
    pub(super) files: Vec<(PathHash, &'a str)>,
}

impl<'a> Part<'a> {
    /// Its name in the package, such as `WAD/Map11.wad.client` or `RAW`.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Whether it is one WAD file rather than a folder.
    pub fn is_packed(&self) -> bool {
        self.files.is_empty()
    }
}

pub(super) fn is_info(name: &str) -> bool {
    let parts = name.split_once(['/', '\\']);
    parts
        .is_some_and(|(top, file)| top.eq_ignore_ascii_case("META") && file.eq_ignore_ascii_case("info.json"))
}

/// The parts of the base layer.
pub(super) fn parts(names: &[String]) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut folders = HashMap::new();
    for name in names {
        let Some(at) = ModName::in_fantome(name).filter(|at| at.layer == ModName::BASE) else { continue };
        let Some(path) = at.path else {
            parts.push(Part { name, files: Vec::new() });
            continue;
        };
        let index = *folders.entry(at.archive.map(str::to_ascii_lowercase)).or_insert_with(|| {
            parts.push(Part { name: at.part, files: Vec::new() });
            parts.len() - 1
        });
        parts[index].files.push((ModName::hash(path), name));
    }
    parts
}
