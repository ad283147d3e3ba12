pub(crate) use mapwright_core::{base_name, strip_suffix};

use crate::model::{GEOMETRY_SUFFIX, MATERIALS_SUFFIX};

/// A kind of League file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// `.mapgeo`.
    Geometry,
    /// `.materials.bin`: the bin of a pair.
    Materials,
    /// Any other property bin. Other programs use `.bin` too, so this name alone proves little.
    Bin,
    /// `.aimesh_ngrid`.
    NavGrid,
    /// `.ngrid_overlay`.
    FlagOverlay,
    /// `.rg_overlay`.
    RegionOverlay,
    /// `.wad.client`, `.wad.mobile` or `.wad`.
    Wad,
    /// `.fantome`.
    Fantome,
    /// `.modpkg`.
    Modpkg,
    /// `.tex` or `.dds`.
    Texture,
    /// `.materials.py`, `.materials.rito` and the like: the bin of a pair as ritobin text.
    MaterialsText,
}

const SUFFIXES: [(&str, FileKind); 13] = [
    (GEOMETRY_SUFFIX, FileKind::Geometry),
    (MATERIALS_SUFFIX, FileKind::Materials),
    (".bin", FileKind::Bin),
    (".aimesh_ngrid", FileKind::NavGrid),
    (".ngrid_overlay", FileKind::FlagOverlay),
    (".rg_overlay", FileKind::RegionOverlay),
    (".wad.client", FileKind::Wad),
    (".wad.mobile", FileKind::Wad),
    (".wad", FileKind::Wad),
    (".fantome", FileKind::Fantome),
    (".modpkg", FileKind::Modpkg),
    (".tex", FileKind::Texture),
    (".dds", FileKind::Texture),
];

impl FileKind {
    /// The kind that a file's name or path claims, whatever its case.
    pub fn of_name(name: &str) -> Option<Self> {
        // A search asks this of every name, and the last letter rules most out.
        let last = name.as_bytes().last()?.to_ascii_lowercase();
        let mut likely = SUFFIXES.iter().filter(|(suffix, _)| suffix.as_bytes().ends_with(&[last]));
        let known = likely.find(|(suffix, _)| strip_suffix(name, suffix).is_some());
        let is_text = || text_stem(name).is_some_and(|stem| strip_suffix(stem, ".materials").is_some());
        known.map(|(_, kind)| *kind).or_else(|| is_text().then_some(Self::MaterialsText))
    }

    /// The name of the bin that a text of that name compiles to, such as `base.materials.bin` for
    /// `base.materials.py`. A `.py` is taken for a script unless its name shows a bin.
    pub fn compiled_name(name: &str) -> Option<String> {
        let stem = text_stem(name)?;
        let is_bin = strip_suffix(stem, ".materials").is_some() || map_number(stem).is_some();
        (is_bin || !name[stem.len()..].eq_ignore_ascii_case(".py")).then(|| format!("{stem}.bin"))
    }

    /// The name of any ritobin text without its ending, such as `skin0` for `skin0.py` or `skin0.bin.rito`.
    pub fn without_text_ending(name: &str) -> Option<&str> {
        text_stem(name)
    }

    /// The path of a pair's file without what tells it from the other.
    pub(crate) fn without_pair_ending(name: &str) -> Option<&str> {
        let text = text_stem(name).and_then(|stem| strip_suffix(stem, ".materials"));
        text.or_else(|| {
            [GEOMETRY_SUFFIX, MATERIALS_SUFFIX].into_iter().find_map(|suffix| strip_suffix(name, suffix))
        })
    }

    /// The path that a file of a pair or an archive would have without what was added to its ending, such as
    /// `arena.mapgeo` for `arena.mapgeo.txt`. A [`Package`](crate::Package) reports such a file.
    pub fn without_stray_ending(name: &str) -> Option<&str> {
        let base = name.len() - base_name(name).len()..name.len();
        let meant = base.rev().filter(|&at| name.as_bytes()[at] == b'.').find_map(|dot| {
            [GEOMETRY_SUFFIX, MATERIALS_SUFFIX, ".wad.client"].into_iter().find_map(|suffix| {
                name.get(..dot + suffix.len()).filter(|start| strip_suffix(start, suffix).is_some())
            })
        });
        meant.filter(|_| Self::of_name(name).is_none())
    }

    /// The kind that a file's first four bytes show: [`Geometry`](Self::Geometry), [`Bin`](Self::Bin),
    /// [`Wad`](Self::Wad) or [`Texture`](Self::Texture). Grids and overlays have no mark.
    pub(crate) fn of_content(start: &[u8]) -> Option<Self> {
        match start.first_chunk()? {
            b"OEGM" => Some(Self::Geometry),
            b"PROP" | b"PTCH" => Some(Self::Bin),
            [b'R', b'W', 1..=9, _] => Some(Self::Wad),
            _ => mapwright_texture::is_texture(start).then_some(Self::Texture),
        }
    }
}

/// The name of a text without its ending, and without the bin's if it has kept that.
fn text_stem(name: &str) -> Option<&str> {
    let stem = [".py", ".rito", ".ritobin"].into_iter().find_map(|ending| strip_suffix(name, ending))?;
    Some(strip_suffix(stem, ".bin").unwrap_or(stem))
}

/// The number in the name of a map's folder, bin or archive, such as `Map11.wad.client`. An archive of one
/// language has none.
pub(crate) fn map_number(path: &str) -> Option<u32> {
    let (stem, ending) = base_name(path).split_once('.').unwrap_or((base_name(path), ""));
    let (word, digits) = stem.split_at_checked(3)?;
    let is_plain =
        ["", "bin", "wad", "wad.client", "wad.mobile"].iter().any(|known| ending.eq_ignore_ascii_case(known));
    digits.parse().ok().filter(|_| is_plain && word.eq_ignore_ascii_case("map"))
}
