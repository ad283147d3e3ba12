//! What a file's name stands for.

use std::borrow::Cow;
use std::io;

#[cfg(feature = "league")]
use mapwright_league::FileKind;
#[cfg(feature = "ironlark")]
use mapwright_manifest::ironlark::{MapManifest, ModManifest, ServerConfig};

/// Folders that hold no map of the user's, and that can be very large.
pub(crate) const NEVER_SEARCHED: &[&str] = &[".git", ".hg", ".svn", "__MACOSX", "node_modules"];
/// What editors add to the name that was typed, and Windows then hides.
const STRAY_ENDINGS: [&str; 9] = ["", ".txt", ".json", ".toml", ".rtf", ".", " ", "c", "5"];
pub(super) const MISNAMED_CONFIG: &str =
    "it is not named exactly server.toml, which the game needs, on Linux even in that letter case";

/// The file that makes a folder a map or a game, and whether its game takes it in any letter case.
const MANIFESTS: &[(&str, bool, Kind)] = &[
    #[cfg(feature = "coilbox")]
    (mapwright_coilbox::MANIFEST, false, Kind::Coilbox),
    #[cfg(feature = "coilbox")]
    ("modinfo.lua", true, Kind::GameFolder),
    #[cfg(feature = "ironlark")]
    (MapManifest::FILE, true, Kind::Ironlark),
];

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    #[cfg(feature = "coilbox")]
    Coilbox,
    #[cfg(feature = "coilbox")]
    GameFolder,
    #[cfg(feature = "coilbox")]
    GameArchive,
    #[cfg(feature = "ironlark")]
    Ironlark,
    #[cfg(feature = "ironlark")]
    IronlarkConfig,
    /// A glTF file by itself. A search never gives one, since most are models and not levels.
    #[cfg(feature = "ironlark")]
    IronlarkGeometry,
    #[cfg(feature = "league")]
    LeagueFile,
    /// Skins and grids lie far from the pairs that they concern, so a whole tree is one package.
    #[cfg(feature = "league")]
    LeagueTree,
    #[cfg(feature = "league")]
    Wad,
    #[cfg(feature = "league")]
    Fantome,
    #[cfg(feature = "league")]
    Modpkg,
    Zip,
    /// A file that would be the manifest of that name.
    Misnamed(&'static str),
    NotUnicode,
    Unreadable(io::ErrorKind),
    NestedPast(usize),
    /// Something that is not looked into, for that reason.
    Skipped(&'static str),
}

impl Kind {
    pub(crate) fn of_manifest(name: &str) -> Option<Self> {
        let fits = |manifest: &str, any_case: bool| {
            name == manifest || any_case && name.eq_ignore_ascii_case(manifest)
        };
        let exact = MANIFESTS.iter().find(|&&(manifest, any_case, _)| fits(manifest, any_case));
        exact.map(|&(.., kind)| kind).or_else(|| {
            MANIFESTS
                .iter()
                .map(|&(manifest, ..)| manifest)
                .find(|manifest| is_near(name, manifest))
                .map(Self::Misnamed)
        })
    }

    pub(crate) fn of_archive(name: &str) -> Option<Self> {
        #[cfg(feature = "league")]
        match FileKind::of_name(name) {
            Some(FileKind::Wad) => return Some(Self::Wad),
            Some(FileKind::Fantome) => return Some(Self::Fantome),
            Some(FileKind::Modpkg) => return Some(Self::Modpkg),
            _ => {}
        }
        #[cfg(feature = "coilbox")]
        if mapwright_coilbox::game::is_archive(name) {
            return Some(Self::GameArchive);
        }
        let extension = &name[name.bytes().rposition(|byte| byte == b'.')? + 1..];
        extension.eq_ignore_ascii_case("zip").then_some(Self::Zip)
    }

    /// What a file is when the user names it. That takes less evidence than a search does.
    pub(crate) fn of_named_file(name: &str) -> Option<Self> {
        #[cfg(feature = "ironlark")]
        if name.eq_ignore_ascii_case(ModManifest::FILE) {
            return Some(Self::Ironlark);
        } else if split(ServerConfig::FILE).1 == name {
            return Some(Self::IronlarkConfig);
        } else if is_near(name, split(ServerConfig::FILE).1) {
            return Some(Self::Skipped(MISNAMED_CONFIG));
        }
        #[cfg(feature = "league")]
        if is_pair_file(name) || FileKind::of_name(name) == Some(FileKind::Bin) {
            return Some(Self::LeagueFile);
        }
        Self::of_manifest(name).or_else(|| Self::of_archive(name))
    }

    pub(crate) fn of_geometry(name: &str) -> Option<Self> {
        #[cfg(feature = "ironlark")]
        if let Some((_, extension)) = name.rsplit_once('.')
            && ["glb", "gltf"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        {
            return Some(Self::IronlarkGeometry);
        }
        None
    }

    #[cfg(feature = "author")]
    pub(crate) fn is_archive(self) -> bool {
        match self {
            #[cfg(feature = "coilbox")]
            Self::GameArchive => true,
            #[cfg(feature = "league")]
            Self::Wad | Self::Fantome | Self::Modpkg => true,
            other => other == Self::Zip,
        }
    }

    /// The manifest that makes a folder this kind.
    pub(crate) fn manifest(self) -> Option<&'static str> {
        MANIFESTS.iter().find(|&&(.., kind)| kind == self).map(|&(manifest, ..)| manifest)
    }
}

/// Whether the name is that one, but for letter case and what an editor or a file manager adds.
fn is_near(name: &str, exact: &str) -> bool {
    // Every name in a search comes here, and few even begin alike.
    if !name.bytes().zip(exact.bytes()).take(3).all(|(found, wanted)| found.eq_ignore_ascii_case(&wanted)) {
        return false;
    }
    without_copy_mark(name).split_at_checked(exact.len()).is_some_and(|(start, ending)| {
        start.eq_ignore_ascii_case(exact)
            && STRAY_ENDINGS.iter().any(|stray| ending.eq_ignore_ascii_case(stray))
    })
}

/// `map.json` for `map (1).json`, `map - Copy.json` and `map copy 2.json`, as browsers and file managers name a copy.
fn without_copy_mark(name: &str) -> Cow<'_, str> {
    let unmarked = name.split_once(' ').and_then(|(stem, rest)| {
        let (mark, ending) = rest.split_once('.')?;
        let word = mark.trim_matches(|c: char| c.is_ascii_digit() || " -()".contains(c));
        let is_copy = word.eq_ignore_ascii_case("copy") || word.is_empty() && mark.ends_with(')');
        is_copy.then(|| format!("{stem}.{ending}"))
    });
    unmarked.map_or(name.into(), Cow::Owned)
}

/// Whether the name is that of one half of a League pair, or nearly. Other programs use a plain `.bin` too.
pub(crate) fn is_pair_file(name: &str) -> bool {
    #[cfg(feature = "league")]
    if let Some(FileKind::Geometry | FileKind::Materials | FileKind::MaterialsText) = FileKind::of_name(name)
    {
        return true;
    } else if FileKind::without_stray_ending(name).is_some() {
        return Kind::of_archive(name).is_none();
    }
    false
}

/// Whether the whole name shows an unpacked League mod: it is the description, an archive or a texture of one.
pub(crate) fn is_of_a_mod(name: &str) -> bool {
    #[cfg(feature = "league")]
    if name.ends_with(".json")
        || name.ends_with(".toml")
        || matches!(FileKind::of_name(name), Some(FileKind::Wad | FileKind::Texture))
    {
        return mapwright_league::Mod::is_shown_by(name);
    }
    false
}

/// Whether a zip with files of those names is a League mod.
pub(crate) fn is_fantome(names: &[String]) -> bool {
    cfg!(feature = "league") && names.iter().any(|name| name.eq_ignore_ascii_case("META/info.json"))
}

/// Whether a search would act on a file of that name.
pub(crate) fn is_searched_for(name: &str) -> bool {
    Kind::of_manifest(name).or_else(|| Kind::of_archive(name)).is_some() || is_pair_file(name)
}

/// The names on which a search would act.
pub(crate) fn searched_names(names: &[String]) -> impl Iterator<Item = &String> {
    names.iter().filter(|name| is_searched_for(split(name).1) && is_reached(name))
}

pub(crate) fn is_reached(name: &str) -> bool {
    !split(name).0.split('/').any(|step| NEVER_SEARCHED.contains(&step))
}

/// The folder, with a slash at its end unless it is the top, and the name in it.
pub(crate) fn split(name: &str) -> (&str, &str) {
    name.split_at(name.bytes().rposition(|byte| byte == b'/').map_or(0, |slash| slash + 1))
}
