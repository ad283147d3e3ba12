//! What the name of a loose file shows of its place in the game.

use mapwright_container::PathHash;

use crate::FileKind;
use crate::kind::base_name;

/// Folders that show where the game's own tree begins in a loose file's path.
const LANDMARKS: [&str; 3] = ["/data/maps/mapgeometry/", "/data/maps/shipping/", "/assets/maps/navgrid/"];

/// macOS leaves a `._` twin beside each file that it zips or copies to a foreign disk.
pub(super) fn is_hidden(name: &str) -> bool {
    base_name(name).starts_with("._")
}

/// Whether a file may be one of a map's. Outside the game's tree, a plain `.py` is more likely a script.
pub(super) fn may_matter(name: &str, in_tree: bool) -> bool {
    let base = base_name(name);
    match FileKind::of_name(base) {
        Some(kind) => !matches!(kind, FileKind::Wad | FileKind::Fantome | FileKind::Modpkg),
        None if FileKind::compiled_name(base).is_some() => in_tree,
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

/// The length of the part of a path that lies above the game's own tree.
pub(super) fn tree_folder_len(path: &str) -> Option<usize> {
    let rooted = format!("/{path}");
    LANDMARKS.iter().filter_map(|landmark| rooted.rfind(landmark)).max()
}
