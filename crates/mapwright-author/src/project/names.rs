//! Names that stay inside their folder, and that every system can create.

use std::collections::HashSet;

use mapwright_container::{ModName, PathHash};
use mapwright_core::{WindowsFault, base_name, strip_suffix};
use mapwright_league::{FileKind, Spare};

/// With the project's own folders before it, a longer path would pass the 260 characters that many programs for
/// Windows stop at.
const MAX_PATH: usize = 200;
const MAX_ENDING: usize = 16;

/// Only ASCII, since systems differ in which other names they take for the same. `~` marks Windows' short names.
pub(super) fn is_portable(path: &str) -> bool {
    let is_plain = |letter: char| matches!(letter, ' '..='}');
    let is_valid =
        |step: &str| !step.is_empty() && !step.starts_with(' ') && WindowsFault::of(step).is_none();
    path.len() <= MAX_PATH && path.chars().all(is_plain) && path.split('/').all(is_valid)
}

/// The folder that stands for an archive. Mod managers go by the hashes in it where its name is not the game's.
pub(super) fn archive_folder(archive: &str) -> String {
    let name = base_name(archive);
    let stem = [".wad.client", ".wad.mobile", ".wad"].iter().find_map(|ending| strip_suffix(name, ending));
    let folder = format!("{}.wad.client", stem.unwrap_or(name));
    if is_portable(&folder) && !folder.starts_with('.') {
        folder
    } else {
        format!("{}.wad.client", PathHash::of(name))
    }
}

/// The names that have been given out below one folder.
#[derive(Default)]
pub(super) struct Taken {
    files: HashSet<String>,
    folders: HashSet<String>,
}

impl Taken {
    /// Takes a path, unless it is not portable, or clashes in any case with a file or a folder.
    pub(super) fn take(&mut self, path: &str) -> bool {
        let lower = path.to_ascii_lowercase();
        let folders = || lower.match_indices('/').map(|(end, _)| &lower[..end]);
        let is_free = is_portable(path)
            && !self.files.contains(&lower)
            && !self.folders.contains(&lower)
            && !folders().any(|folder| self.files.contains(folder));
        if is_free {
            self.folders.extend(folders().map(str::to_owned));
            self.files.insert(lower);
        }
        is_free
    }

    /// A path in an archive's folder that packs to the entry `hash`: `path` where that can be, and else the hash with
    /// the ending of the path or the `usual` one.
    pub(super) fn game_file(&mut self, hash: PathHash, path: Option<&str>, usual: &str) -> String {
        let is_game_file =
            |path: &str| Spare::of_path(path).is_none() && FileKind::compiled_name(path).is_none();
        let is_plain_step = |step: &str| !ModName::is_archive(step) && !step.ends_with(".ltk");
        // A name or a top folder that spells a hash could clash with the files that are named by theirs.
        let is_own = |path: &&str| {
            PathHash::of(path) == hash
                && PathHash::from_file_name(path.split('/').next().unwrap_or(path)).is_none()
                && path.split('/').all(is_plain_step)
        };
        if let Some(path) =
            path.filter(is_own).filter(|path| self.take(path)).filter(|path| is_game_file(path))
        {
            return path.to_owned();
        }
        // LeagueToolkit takes a name for a hash only if it has at most one dot.
        let own = path.and_then(|path| base_name(path).rsplit_once('.')).map(|(_, ending)| ending);
        let is_ending = |ending: &&str| {
            (1..=MAX_ENDING).contains(&ending.len())
                && ending.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let names = own.into_iter().chain([usual]).filter(is_ending).map(|ending| format!("{hash}.{ending}"));
        let name = names.into_iter().find(|name| is_game_file(name) && is_plain_step(name));
        name.unwrap_or_else(|| format!("{hash}.dat"))
    }
}

/// The usual ending of a file that starts so.
pub(super) fn ending_of(start: &[u8]) -> &'static str {
    match start.first_chunk() {
        Some(b"TEX\0") => "tex",
        Some(b"DDS ") => "dds",
        Some(b"OEGM") => "mapgeo",
        Some(b"PROP" | b"PTCH") => "bin",
        _ => "dat",
    }
}

#[test]
fn a_name_that_cannot_be_created_gives_way_to_its_hash() {
    let (mut taken, long) = (Taken::default(), format!("{}.tex", "a/".repeat(100)));
    let mut name = |path: &str| taken.game_file(PathHash::of(path), Some(path), "tex");
    for good in ["assets/a.tex", "assets/console/com.tex", "assets/b c.tex"] {
        assert_eq!(name(good), good);
    }
    let bad = [
        "../a.tex",
        "a/../../b.tex",
        "/etc/a.tex",
        "c:/a.tex",
        "c:a.tex",
        "a\\b.tex",
        "a//b.tex",
        "./a.tex",
        "a/NUL.tex",
        "com1 .x/a.tex",
        "a./b.tex",
        "a /b.tex",
        "a?.tex",
        "a\n.tex",
        "É.tex",
        "progra~1/a.tex",
        ".git/a.tex",
        &long,
        "assets/a.tex/b.tex",
        "assets/console",
        "00000000000000ff.tex",
        "00000000000000ff.tex/a.tex",
        "a.png",
        "a.materials.py",
        "a.tex.ltk",
        "",
    ];
    for path in bad {
        let given = name(path);
        assert_eq!(given, format!("{}.tex", PathHash::of(path)), "{path}");
        assert_eq!(ModName::hash(&given), PathHash::of(path));
    }
}
