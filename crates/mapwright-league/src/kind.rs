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
}

const SUFFIXES: [(&str, FileKind); 10] = [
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
];

impl FileKind {
    /// The kind that a file's name or path claims, whatever its case.
    pub fn of_name(name: &str) -> Option<Self> {
        // A search asks this of every name, and the last letter rules most out.
        let last = name.as_bytes().last()?.to_ascii_lowercase();
        let mut likely = SUFFIXES.iter().filter(|(suffix, _)| suffix.as_bytes().ends_with(&[last]));
        let known = likely.find(|(suffix, _)| strip_suffix(name, suffix).is_some());
        known.map(|(_, kind)| *kind)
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

    /// The kind that a file's first four bytes show: [`Geometry`](Self::Geometry), [`Bin`](Self::Bin) or
    /// [`Wad`](Self::Wad). Grids and overlays have no mark.
    pub(crate) fn of_content(start: &[u8]) -> Option<Self> {
        match start.first_chunk()? {
            b"OEGM" => Some(Self::Geometry),
            b"PROP" | b"PTCH" => Some(Self::Bin),
            [b'R', b'W', 1..=9, _] => Some(Self::Wad),
            _ => None,
        }
    }
}

/// The name without an ASCII suffix in any case.
pub(crate) fn strip_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(stem)
}

/// The last part of a path. Packers for Windows write backslashes.
pub(crate) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
