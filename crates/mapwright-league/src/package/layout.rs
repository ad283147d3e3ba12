//! What the name of a loose file shows of its place in the game and in a mod.

use std::collections::HashSet;

use mapwright_container::PathHash;

use crate::FileKind;
use crate::kind::base_name;

/// Folders that show where the game's own tree begins in a loose file's path.
const LANDMARKS: [&str; 3] = ["/data/maps/mapgeometry/", "/data/maps/shipping/", "/assets/maps/navgrid/"];

/// Whether a file may be one of a map's.
pub(super) fn may_matter(name: &str) -> bool {
    // macOS leaves a `._` twin beside each file that it zips or copies to a foreign disk.
    let base = base_name(name);
    !base.starts_with("._")
        && match FileKind::of_name(base) {
            Some(kind) => !matches!(kind, FileKind::Wad | FileKind::Fantome),
            None => !base.contains('.') && PathHash::from_file_name(base).is_some(),
        }
}

/// A name as the game sees it, which is the form that the other functions take.
pub(super) fn normal(name: &str) -> String {
    name.replace('\\', "/").to_ascii_lowercase()
}

/// The length of the part of a path that ends with a folder named like an archive.
pub(super) fn archive_folder_len(path: &str) -> Option<usize> {
    let mut ends = path.rmatch_indices('/').map(|(at, _)| at);
    ends.find(|end| FileKind::of_name(&path[..*end]) == Some(FileKind::Wad)).map(|end| end + 1)
}

/// The length of the part of a path that ends with the `RAW` folder of one of `mods`.
pub(super) fn raw_folder_len(path: &str, mods: &HashSet<String>) -> Option<usize> {
    path.match_indices("raw/").find(|(at, _)| mods.contains(&path[..*at])).map(|(at, raw)| at + raw.len())
}

/// The length of the part of a path that lies above the game's own tree.
pub(super) fn tree_folder_len(path: &str) -> Option<usize> {
    let rooted = format!("/{path}");
    LANDMARKS.iter().filter_map(|landmark| rooted.rfind(landmark)).max()
}

/// The top of the mod that has this `RAW` folder, or this archive folder in its `WAD` folder.
pub(super) fn mod_top(folder: &str) -> Option<&str> {
    let own = folder.strip_suffix('/')?;
    let above = own.strip_suffix(base_name(own))?;
    if base_name(own) == "raw" {
        return Some(above);
    }
    above.strip_suffix("wad/").filter(|top| top.is_empty() || top.ends_with('/'))
}
