//! Where mods keep game files.

use crate::PathHash;

/// Packers for Windows write backslashes.
const SEPARATORS: [char; 2] = ['/', '\\'];

/// The place that a file's name gives it in a mod. Names count from the top of the mod, and may be in any case.
///
/// ```
/// use mapwright_container::{ModName, PathHash};
///
/// let name = ModName::in_fantome("WAD_night/Map11.wad.client/DATA/a.bin").unwrap();
/// assert_eq!((name.layer, name.archive), ("night", Some("Map11.wad.client")));
/// assert_eq!(name.path.map(ModName::hash), Some(PathHash::of("data/a.bin")));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModName<'a> {
    /// Its layer.
    pub layer: &'a str,
    /// The start of the name that is a packed archive, a folder that stands for one, or the `RAW` folder.
    pub part: &'a str,
    /// The game's archive that it is meant for. `RAW` names none.
    pub archive: Option<&'a str>,
    /// Its path below the part. A packed archive has none.
    pub path: Option<&'a str>,
}

impl<'a> ModName<'a> {
    /// The layer that is always on.
    pub const BASE: &'static str = "base";

    /// A name below `WAD/`, `WAD_<layer>/` or `RAW/`.
    pub fn in_fantome(name: &'a str) -> Option<Self> {
        let (folder, rest) = name.split_once(SEPARATORS)?;
        match folder.eq_ignore_ascii_case("RAW") {
            true => Self::in_layer(name, Self::BASE, name),
            false => {
                Self::in_layer(name, Self::layer_of_folder(folder)?, rest).filter(|at| at.archive.is_some())
            }
        }
    }

    /// A name below `content/<layer>/`.
    pub fn in_project(name: &'a str) -> Option<Self> {
        let (folder, rest) = name.split_once(SEPARATORS)?;
        let (layer, rest) = rest.split_once(SEPARATORS).filter(|_| folder.eq_ignore_ascii_case("content"))?;
        Self::in_layer(name, layer, rest)
    }

    /// `rest` is the end of `name` that lies below the layer's folder.
    fn in_layer(name: &'a str, layer: &'a str, rest: &'a str) -> Option<Self> {
        let (own, path) = rest.split_once(SEPARATORS).map_or((rest, None), |(own, path)| (own, Some(path)));
        let archive = Some(own).filter(|own| Self::is_archive(own));
        let part = &name[..name.len() - rest.len() + own.len()];
        let is_raw = own.eq_ignore_ascii_case("raw") && path.is_some();
        (archive.is_some() || is_raw).then_some(Self { layer, part, archive, path })
    }

    /// The layer that a folder at the top of a `.fantome` holds.
    pub fn layer_of_folder(folder: &str) -> Option<&str> {
        let (start, rest) = folder.split_at_checked(3)?;
        let named = rest
            .strip_prefix('_')
            .filter(|layer| Self::is_layer(layer) && !layer.eq_ignore_ascii_case(Self::BASE));
        if rest.is_empty() { Some(Self::BASE) } else { named }.filter(|_| start.eq_ignore_ascii_case("WAD"))
    }

    /// Whether mod managers take that name for a layer: ASCII letters, digits, `-` and `_`.
    pub fn is_layer(name: &str) -> bool {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    }

    /// Whether a file or folder is named like an archive. The `._` twin that macOS leaves beside one is not.
    pub fn is_archive(name: &str) -> bool {
        [".wad.client", ".wad", ".wad.mobile"]
            .into_iter()
            .any(|ending| mapwright_core::strip_suffix(name, ending).is_some())
            && !name.starts_with("._")
    }

    /// The entry that a [`path`](Self::path) stands for: the hash that its name spells, or else that of the path.
    /// LeagueToolkit adds `.ltk` to a file whose name a folder has taken.
    pub fn hash(path: &str) -> PathHash {
        let path = path.strip_suffix(".ltk").unwrap_or(path);
        PathHash::from_file_name(path).unwrap_or_else(|| PathHash::of(&path.replace('\\', "/")))
    }
}
