use std::fs::{self, DirEntry};
use std::io;
use std::path::{Path, PathBuf};

use mapwright_ironlark::{Install, ServerConfig};
use mapwright_league::FileKind;

use super::package::Kind;
use super::{Error, Package, Unchecked};

const COILBOX_MANIFEST: &str = mapwright_coilbox::MANIFEST;
pub(super) const IRONLARK_MANIFEST: &str = mapwright_manifest::ironlark::MapManifest::FILE;
const IRONLARK_MOD: &str = mapwright_manifest::ironlark::ModManifest::FILE;
const GAME_MANIFEST: &str = "modinfo.lua";
/// Folders that hold no map of the user's, and that can be very large.
const NEVER_SEARCHED: [&str; 5] = [".git", ".hg", ".svn", "__MACOSX", "node_modules"];

/// What a search of one path found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Search {
    /// The folders and archives that hold maps or may do so, sorted by path.
    pub packages: Vec<Package>,
    /// The folders that could not be looked into.
    pub unreadable: Vec<Unchecked>,
    path: PathBuf,
    near_miss: Option<PathBuf>,
}

/// Finds what there is to check at `path`: a map's folder, a manifest, an archive, either file of a League pair,
/// or a folder with any number of these below it. An Ironlark install's `server.toml` is found too. Only names are
/// looked at.
///
/// Nothing is sought inside a map's folder. A link counts if it leads straight to a map, and is not searched.
pub fn find(path: impl AsRef<Path>) -> Result<Search, Error> {
    let path = path.as_ref();
    let failed = |cause: io::Error| mapwright_source::Error::io(path.to_string_lossy(), cause);
    let mut search =
        Search { packages: Vec::new(), unreadable: Vec::new(), path: path.to_owned(), near_miss: None };
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        search.walk().map_err(failed)?;
    } else if metadata.is_file() {
        search.named_file(path);
    }
    search.packages.sort_by(|a, b| a.path().cmp(b.path()));
    search.unreadable.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(search)
}

impl Search {
    /// The error that says what was looked for, for when the packages turn out to hold no map.
    pub fn no_map(&self) -> Error {
        Error::NoMap { path: self.path.clone(), near_miss: self.near_miss.clone() }
    }

    fn named_file(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let (path, kind) = match manifest_kind(&name) {
            Some(kind) => (folder, Some(kind)),
            None if name == IRONLARK_MOD => (folder, Some(Kind::Ironlark)),
            None if Path::new(ServerConfig::FILE).ends_with(&*name) => (path, Some(Kind::IronlarkConfig)),
            None if is_loose_league_file(&name) => (path, Some(Kind::LeagueFile)),
            None => (path, archive_kind(&name)),
        };
        match kind {
            Some(kind) => self.packages.push(Package::named(path, kind)),
            None => self.note_near_miss(path, &name),
        }
    }

    fn walk(&mut self) -> io::Result<()> {
        let top = self.path.clone();
        let mut pending = vec![(top.clone(), false)];
        let mut has_league_files = false;
        while let Some((folder, is_link)) = pending.pop() {
            let entries: Vec<DirEntry> = match fs::read_dir(&folder) {
                Ok(entries) => entries.flatten().collect(),
                Err(cause) if folder == top => return Err(cause),
                Err(cause) => {
                    let cause = mapwright_source::Error::io(folder.to_string_lossy(), cause);
                    self.unreadable.push(Unchecked::new(folder, cause));
                    continue;
                }
            };
            let manifests = entries.iter().filter_map(|entry| {
                manifest_kind(entry.file_name().to_str()?).filter(|_| entry.path().is_file())
            });
            let kinds: Vec<Kind> = manifests.collect();
            let package = if folder == top { Package::named } else { Package::found };
            self.packages.extend(kinds.iter().map(|&kind| package(&folder, kind)));
            if kinds.is_empty() && !is_link {
                let config = Install::config_in(&folder);
                self.packages.extend(config.map(|file| Package::found(&file, Kind::IronlarkConfig)));
                for entry in entries {
                    has_league_files |= self.visit(&entry, &mut pending);
                }
            }
        }
        if has_league_files {
            // Skins and grids lie far from the pairs that they concern, so the whole tree is one package.
            self.packages.push(Package::found(&top, Kind::LeagueFolder));
        }
        if self.packages.is_empty() && top.join(IRONLARK_MOD).is_file() {
            // The mod was named as a map, so its verdict is that it lacks what makes it one.
            self.packages.push(Package::named(&top, Kind::Ironlark));
        }
        Ok(())
    }

    /// Notes one entry of a folder that is no map itself, and says whether it is a loose League file.
    fn visit(&mut self, entry: &DirEntry, pending: &mut Vec<(PathBuf, bool)>) -> bool {
        let (path, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        let Ok(own_type) = entry.file_type() else { return false };
        let is_link = own_type.is_symlink();
        let target = if is_link {
            fs::metadata(&path).map_or(own_type, |target| target.file_type())
        } else {
            own_type
        };
        if target.is_dir() && !NEVER_SEARCHED.contains(&&*name) {
            pending.push((path, is_link));
        } else if target.is_file() {
            self.packages.extend(archive_kind(&name).map(|kind| Package::found(&path, kind)));
            self.note_near_miss(&path, &name);
        }
        target.is_file() && is_loose_league_file(&name)
    }

    fn note_near_miss(&mut self, path: &Path, name: &str) {
        let name = name.to_lowercase();
        let is_near = [COILBOX_MANIFEST, IRONLARK_MANIFEST].iter().any(|manifest| name.starts_with(manifest));
        if is_near && self.near_miss.as_deref().is_none_or(|earlier| path < earlier) {
            self.near_miss = Some(path.to_owned());
        }
    }
}

fn manifest_kind(name: &str) -> Option<Kind> {
    match name {
        COILBOX_MANIFEST => Some(Kind::Coilbox),
        _ if name.eq_ignore_ascii_case(IRONLARK_MANIFEST) => Some(Kind::Ironlark),
        _ => name.eq_ignore_ascii_case(GAME_MANIFEST).then_some(Kind::CoilboxGame),
    }
}

fn archive_kind(name: &str) -> Option<Kind> {
    match FileKind::of_name(name) {
        Some(FileKind::Wad) => Some(Kind::Wad),
        Some(FileKind::Fantome) => Some(Kind::Fantome),
        _ if mapwright_coilbox::game::is_archive(name) => Some(Kind::CoilboxGame),
        _ => Path::new(name).extension()?.eq_ignore_ascii_case("zip").then_some(Kind::Zip),
    }
}

fn is_loose_league_file(name: &str) -> bool {
    matches!(FileKind::of_name(name), Some(FileKind::Geometry | FileKind::Materials | FileKind::Bin))
}
