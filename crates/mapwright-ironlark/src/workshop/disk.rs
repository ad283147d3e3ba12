//! Finding an install's content root and configuration on disk, where either may lie anywhere.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mapwright_core::{LimitError, Slashed};
use mapwright_diagnostic::{Finding, Place};
use mapwright_source::{as_on_disk, exists_exactly};

use super::discover::has_workshop;
use super::install::{ASSETS, STRAY_ENDINGS, misnamed_config};
use super::{Install, Workshop};
use crate::layout::WORKSHOP;
use crate::{Error, Limits, ServerConfig};

/// The game's flags that say where its files are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InstallOptions {
    /// `--config`: the file to read instead of the install's `config/server.toml`.
    pub config: Option<PathBuf>,
    /// `--content`: the folder that holds `workshop/`, whatever the configuration says.
    pub content: Option<PathBuf>,
}

impl Install {
    /// Reads the install at `path`, which is the game's folder, a content root or a `workshop` folder.
    ///
    /// From the game's folder, the content root is `options.content`, else `[content] root`, else `assets`.
    /// A content root named `assets` is read with the configuration beside it.
    pub fn open(path: impl AsRef<Path>, options: &InstallOptions, limits: &Limits) -> Result<Self, Error> {
        let path = &*as_on_disk(path);
        let root = if has_workshop(path) { Some(path.to_owned()) } else { above(path, WORKSHOP) };
        let game = root.as_ref().map_or(path.to_owned(), |root| above(root, ASSETS).unwrap_or(root.clone()));
        let usual = exists_exactly(&game, ServerConfig::FILE).then(|| game.join(ServerConfig::FILE));
        let file = options.config.clone().or(usual.filter(|file| file.is_file()));
        let bytes = file.as_ref().map(|file| read_config(file, limits)).transpose()?.unwrap_or_default();
        let configured = Self::configured(ServerConfig::FILE, &bytes).config.content_root;
        let configured = configured.filter(|_| game == path).map(|root| game.join(root));
        let assets = || Some(as_on_disk(game.join(ASSETS))).filter(|assets| assets.is_dir());
        let root = options.content.clone().or(configured).or(root).or_else(assets).unwrap_or(game.clone());
        let misnamed = if file.is_none() { find_misnamed(&game, &root) } else { None };
        let name = file.map_or(ServerConfig::FILE.into(), |file| seen_from(&root, &file));
        let workshop = Workshop::open(&root, limits)?;
        let mut install = Self { workshop, content_root: Some(root), ..Self::configured(&name, &bytes) };
        install.config_findings.extend(misnamed);
        Ok(install)
    }
}

fn find_misnamed(game: &Path, root: &Path) -> Option<Finding> {
    let (folder, name) = ServerConfig::FILE.split_once('/')?;
    let folder = entry_like(game, folder, &[""])?;
    let file = entry_like(&folder, name, &STRAY_ENDINGS).filter(|file| file.is_file())?;
    Some(misnamed_config(&seen_from(game, &file), Place::file(seen_from(root, &file))))
}

/// The first entry of a folder that has that name in any case, followed by one of the endings.
fn entry_like(folder: &Path, name: &str, endings: &[&str]) -> Option<PathBuf> {
    let is_like = |entry: &fs::DirEntry| {
        endings.iter().any(|ending| entry.file_name().eq_ignore_ascii_case(format!("{name}{ending}")))
    };
    // An empty path stands for the current folder, which `read_dir` does not know.
    fs::read_dir(Path::new(".").join(folder)).ok()?.flatten().filter(is_like).map(|entry| entry.path()).min()
}

/// A path that leads to `file` when it is joined to `root`.
fn seen_from(root: &Path, file: &Path) -> String {
    let [root, file] = [root, file].map(|path| std::path::absolute(path).unwrap_or_else(|_| path.into()));
    file.strip_prefix(root).unwrap_or(&file).slashed()
}

/// The folder that holds `path`, if the system finds `path` there under that name.
fn above(path: &Path, name: &str) -> Option<PathBuf> {
    let (folder, own) = match path.file_name() {
        Some(own) => (path.parent()?.to_owned(), own.to_owned()),
        None => (path.join(".."), path.canonicalize().ok()?.file_name()?.to_owned()),
    };
    (own == name || as_on_disk(folder.join(name)).ends_with(own)).then_some(folder)
}

fn read_config(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    let (file, limit) = (path.slashed(), limits.max_manifest_bytes);
    let read = || {
        // Opening a pipe would wait for its writer.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match read() {
        Ok(bytes) if bytes.len() as u64 > limit => {
            Err(LimitError::new(limit, "bytes").named("max_manifest_bytes").in_file(file).into())
        }
        Ok(bytes) => Ok(bytes),
        Err(cause) => Err(mapwright_source::Error::io(file, cause).into()),
    }
}
