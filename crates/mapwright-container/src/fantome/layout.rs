use std::collections::HashMap;

use crate::PathHash;

/// Packers for Windows write backslashes.
const SEPARATORS: [char; 2] = ['/', '\\'];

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
    let parts = name.split_once(SEPARATORS);
    parts
        .is_some_and(|(top, file)| top.eq_ignore_ascii_case("META") && file.eq_ignore_ascii_case("info.json"))
}

pub(super) fn parts(names: &[String]) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut folders = HashMap::new();
    for name in names {
        match place(name) {
            Some((name, None)) => parts.push(Part { name, files: Vec::new() }),
            Some((folder, Some(path))) => {
                let index = *folders.entry(normal(folder)).or_insert_with(|| {
                    parts.push(Part { name: folder, files: Vec::new() });
                    parts.len() - 1
                });
                parts[index].files.push((hash(path), name));
            }
            None => {}
        }
    }
    parts
}

/// The part that a name belongs to, and for a loose file its game path.
fn place(name: &str) -> Option<(&str, Option<&str>)> {
    let (top, rest) = name.split_once(SEPARATORS)?;
    if top.eq_ignore_ascii_case("RAW") {
        return Some((top, Some(rest)));
    }
    let (archive, path) =
        rest.split_once(SEPARATORS).map_or((rest, None), |(archive, path)| (archive, Some(path)));
    let lower = archive.to_ascii_lowercase();
    let is_archive = [".wad.client", ".wad", ".wad.mobile"].iter().any(|ending| lower.ends_with(ending));
    (top.eq_ignore_ascii_case("WAD") && is_archive).then(|| (&name[..top.len() + 1 + archive.len()], path))
}

fn hash(path: &str) -> PathHash {
    PathHash::from_file_name(path).unwrap_or_else(|| PathHash::of(&normal(path)))
}

fn normal(path: &str) -> String {
    path.replace('\\', "/").to_ascii_lowercase()
}
