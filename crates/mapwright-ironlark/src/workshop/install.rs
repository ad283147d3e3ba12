use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mapwright_diagnostic::{Finding, Place, Report, quote};
use mapwright_manifest::ironlark::decode;

use super::Workshop;
use crate::codes::CONFIG_MISNAMED;
use crate::layout::WORKSHOP;
use crate::{Error, Limits, ServerConfig};

/// The content root of an install that names no other.
const ASSETS: &str = "assets";

/// The game's flags that say where its files are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InstallOptions {
    /// `--config`: the file to read instead of the install's `config/server.toml`.
    pub config: Option<PathBuf>,
    /// `--content`: the folder that holds `workshop/`, whatever the configuration says.
    pub content: Option<PathBuf>,
}

/// A workshop and the configuration that a host would start with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Install {
    /// The installed mods.
    pub workshop: Workshop,
    /// As much of `server.toml` as could be read. Its findings are in each [`session`](Self::session).
    pub config: ServerConfig,
    /// The folder that holds `workshop/`, for an install on disk.
    pub content_root: Option<PathBuf>,
    pub(super) config_findings: Vec<Finding>,
    pub(super) map_place: Place,
    pub(super) mods_place: Place,
}

impl Install {
    /// An install of that workshop, with the bytes of its `server.toml` if it has one.
    pub fn new(workshop: Workshop, config: Option<&[u8]>) -> Self {
        Self { workshop, ..Self::configured(ServerConfig::FILE, config.unwrap_or_default()) }
    }

    /// Reads the install at `path`, which is the game's folder, a content root or a `workshop` folder.
    ///
    /// From the game's folder, the content root is `options.content`, else `[content] root`, else `assets`.
    /// A content root named `assets` is read with the configuration beside it.
    pub fn open(path: impl AsRef<Path>, options: &InstallOptions, limits: &Limits) -> Result<Self, Error> {
        let path = path.as_ref();
        let root = if path.join(WORKSHOP).is_dir() { Some(path.to_owned()) } else { above(path, WORKSHOP) };
        let game = root.as_ref().map_or(path.to_owned(), |root| above(root, ASSETS).unwrap_or(root.clone()));
        let file =
            options.config.clone().or_else(|| Some(game.join(ServerConfig::FILE)).filter(|f| f.is_file()));
        let bytes = file.as_ref().map(|file| read_config(file, limits)).transpose()?.unwrap_or_default();
        let configured = Self::configured(ServerConfig::FILE, &bytes).config.content_root;
        let configured = configured.filter(|_| game == path).map(|root| game.join(root));
        let assets = || Some(game.join(ASSETS)).filter(|assets| assets.is_dir());
        let root = options.content.clone().or(configured).or(root).or_else(assets).unwrap_or(game.clone());
        let misnamed = if file.is_none() { misnamed_config(&game, &root) } else { None };
        let name = file.map_or(ServerConfig::FILE.into(), |file| seen_from(&root, &file));
        let workshop = Workshop::open(&root, limits)?;
        let mut install = Self { workshop, content_root: Some(root), ..Self::configured(&name, &bytes) };
        install.config_findings.extend(misnamed);
        Ok(install)
    }

    /// The `server.toml` in `folder`, if that is the game's folder or a content root and has one.
    pub fn config_in(folder: impl AsRef<Path>) -> Option<PathBuf> {
        let folder = folder.as_ref();
        let is_install = || [folder, &folder.join(ASSETS)].iter().any(|root| root.join(WORKSHOP).is_dir());
        Some(folder.join(ServerConfig::FILE)).filter(|file| file.is_file() && is_install())
    }

    /// Checks a `server.toml` alone, with places that lead from its folder. Whether the maps and mods that it
    /// names are installed is for a [`session`](Self::session) to tell.
    pub fn check_config(file: impl AsRef<Path>, limits: &Limits) -> Result<Report, Error> {
        let file = file.as_ref();
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Ok(Report::new(Self::configured(&name, &read_config(file, limits)?).config_findings))
    }

    fn configured(name: &str, bytes: &[u8]) -> Self {
        let mut findings = Vec::new();
        let text = decode(name, bytes).drain_into(&mut findings);
        let draft = text.as_ref().and_then(|text| ServerConfig::draft(text).drain_into(&mut findings));
        let place = |key| draft.as_ref().map_or_else(|| Place::file(name), |draft| draft.place(key));
        Self {
            workshop: Workshop::default(),
            map_place: place("session.map"),
            mods_place: place("session.mods"),
            config: draft.map(|draft| draft.manifest).unwrap_or_default(),
            content_root: None,
            config_findings: findings,
        }
    }
}

/// The warning for a file that would be the configuration but for its name.
fn misnamed_config(game: &Path, root: &Path) -> Option<Finding> {
    let (folder, name) = ServerConfig::FILE.split_once('/')?;
    let folder = entry_like(game, folder, &[""])?;
    let file = entry_like(&folder, name, &["", ".txt", ".toml"]).filter(|file| file.is_file())?;
    let message = format!("{} is not read", quote(&seen_from(game, &file)));
    let help = format!(
        "rename it to {}: case matters on Linux, and Windows hides a last extension",
        ServerConfig::FILE
    );
    Some(Finding::new(&CONFIG_MISNAMED, Place::file(seen_from(root, &file)), message).with_help(help))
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
    file.strip_prefix(root).unwrap_or(&file).to_string_lossy().into_owned()
}

/// The folder that holds `path`, if `path` has that name.
fn above(path: &Path, name: &str) -> Option<PathBuf> {
    match path.file_name() {
        Some(own) => path.parent().filter(|_| own == name).map(Path::to_owned),
        None => path.canonicalize().ok()?.ends_with(name).then(|| path.join("..")),
    }
}

fn read_config(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    let (file, limit) = (path.to_string_lossy().into_owned(), limits.max_manifest_bytes);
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
        Ok(bytes) if bytes.len() as u64 > limit => Err(Error::ManifestTooLarge { file, limit }),
        Ok(bytes) => Ok(bytes),
        Err(cause) => Err(mapwright_source::Error::io(file, cause).into()),
    }
}
