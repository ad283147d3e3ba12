//! The files that lie among a mod's game files without being any.

use crate::kind::base_name;

const LITTER_NAMES: [&str; 3] = ["thumbs.db", "desktop.ini", "ehthumbs.db"];
const LITTER_ENDINGS: [&str; 7] = ["tmp", "temp", "swp", "swo", "lnk", "log", "crdownload"];
const BACKUP_ENDINGS: [&str; 5] = ["bak", "backup", "old", "orig", "rej"];
const ART_ENDINGS: [&str; 28] = [
    "png", "jpg", "jpeg", "tga", "tif", "tiff", "bmp", "gif", "webp", "exr", "psd", "psb", "xcf", "kra",
    "pdn", "clip", "afphoto", "spp", "blend", "fbx", "obj", "mtl", "glb", "gltf", "ma", "mb", "max", "svg",
];
const TEXT_ENDINGS: [&str; 18] = [
    "py", "md", "json", "yaml", "yml", "toml", "html", "csv", "rtf", "doc", "docx", "odt", "xlsx", "pdf",
    "bat", "cmd", "ps1", "sh",
];
const ARCHIVE_ENDINGS: [&str; 5] = ["zip", "7z", "rar", "fantome", "modpkg"];

/// Why a file in an archive's folder is taken not to be a game file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Spare {
    /// A picture or a model in an editor's format, such as `.png`, `.psd` or `.blend`.
    Art,
    /// A copy, such as `.bak` or `base - Copy.mapgeo`, or a zip.
    Backup,
    /// Notes, a script or a dump, or a text that is not named as one that compiles.
    Text,
    /// What an editor or the system leaves behind, such as `Thumbs.db` or `.git`.
    Litter,
}

impl Spare {
    /// What a path shows a file to be. `None` for what may be a game file, or a text that compiles to one.
    pub fn of_path(path: &str) -> Option<Self> {
        let name = base_name(path).to_ascii_lowercase();
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        let is_hidden = |step: &str| {
            step.starts_with(['.', '#']) && !matches!(step, "." | "..") || step.starts_with("~$")
        };
        let is_numbered =
            |start| ending.strip_prefix(start).is_some_and(|rest: &str| rest.parse::<u32>().is_ok());
        if path.split(['/', '\\']).any(is_hidden)
            || LITTER_NAMES.contains(&&*name)
            || LITTER_ENDINGS.contains(&ending)
        {
            Some(Self::Litter)
        } else if BACKUP_ENDINGS.contains(&ending)
            || ARCHIVE_ENDINGS.contains(&ending)
            || name.ends_with('~')
            || name.contains(" - copy")
            || is_numbered("blend")
            || is_numbered("bak")
        {
            Some(Self::Backup)
        } else if ART_ENDINGS.contains(&ending) {
            Some(Self::Art)
        } else {
            let is_text = TEXT_ENDINGS.contains(&ending)
                || ending == "txt" && !path.to_ascii_lowercase().starts_with("data/menu/");
            (is_text && crate::FileKind::compiled_name(&name).is_none()).then_some(Self::Text)
        }
    }
}
