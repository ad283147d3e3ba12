use std::path::PathBuf;

use mapwright_diagnostic::{Finding, Place, Report, Text, quote};
use mapwright_manifest::ironlark::{decode, file_in_mod};
use mapwright_source::{Source, Subfolders};

use super::Workshop;
use crate::codes::CONFIG_MISNAMED;
use crate::files::read_toml;
use crate::layout::WORKSHOP;
use crate::{Error, Limits, ServerConfig};

/// The content root of an install that names no other.
pub(super) const ASSETS: &str = "assets";
/// What can follow the name of a configuration that was saved wrongly.
pub(super) const STRAY_ENDINGS: [&str; 3] = ["", ".txt", ".toml"];

/// A workshop and the configuration that a host would start with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Install {
    /// The installed mods.
    pub workshop: Workshop,
    /// As much of `server.toml` as could be read. Its findings are in each [`session`](Self::session).
    pub config: ServerConfig,
    /// The folder that holds `workshop/`, on disk or in the source that was read.
    pub content_root: Option<PathBuf>,
    pub(super) config_findings: Vec<Finding>,
    /// The text of a `server.toml` without errors, for fixes.
    pub(super) config_text: Option<Text<'static>>,
    pub(super) map_place: Place,
    pub(super) mods_place: Place,
}

impl Install {
    /// An install of that workshop, with the bytes of its `server.toml` if it has one.
    pub fn new(workshop: Workshop, config: Option<&[u8]>) -> Self {
        Self { workshop, ..Self::configured(ServerConfig::FILE, config.unwrap_or_default()) }
    }

    /// Reads the install whose files are `source`, which is the game's folder or a content root.
    ///
    /// The content root is `[content] root`, else `assets`, unless `workshop/` lies at the top.
    pub fn read(source: &dyn Source, limits: &Limits) -> Result<Self, Error> {
        let has_config = source.contains(ServerConfig::FILE);
        let bytes = has_config
            .then(|| read_toml(source, ServerConfig::FILE, limits))
            .transpose()?
            .unwrap_or_default();
        let has_workshop = |root: &str| {
            let folder = format!("{root}/{WORKSHOP}/");
            source.names().iter().any(|name| name.starts_with(folder.trim_start_matches('/')))
        };
        let root = match Self::configured(ServerConfig::FILE, &bytes).config.content_root {
            Some(root) if matches!(&*root, "." | "./") => String::new(),
            Some(root) => file_in_mod(root.trim_end_matches(['/', '\\'])).unwrap_or(root),
            None => (if has_workshop("") { "" } else { ASSETS }).to_owned(),
        };
        if !has_workshop(&root) {
            return Err(Error::NoWorkshop { root: root.into() });
        }
        let seen_from_root = |file: &str| "../".repeat(root.split_terminator('/').count()) + file;
        let mut install = Self::configured(&seen_from_root(ServerConfig::FILE), &bytes);
        let is_like = |name: &&String| {
            let ending = name.to_ascii_lowercase();
            ending.strip_prefix(ServerConfig::FILE).is_some_and(|ending| STRAY_ENDINGS.contains(&ending))
        };
        if !has_config && let Some(file) = source.names().iter().filter(is_like).min() {
            install.config_findings.push(misnamed_config(file, Place::file(seen_from_root(file))));
        }
        install.workshop = match &*root {
            "" => Workshop::read(source, limits),
            root => Workshop::read(&Subfolders::new(source).get(root), limits),
        };
        Ok(Self { content_root: Some(root.into()), ..install })
    }

    /// Checks the `server.toml` of that name alone. Whether the maps and mods that it names are installed is for a
    /// [`session`](Self::session) to tell.
    pub fn check_config(source: &dyn Source, name: &str, limits: &Limits) -> Result<Report, Error> {
        Ok(Report::new(Self::configured(name, &read_toml(source, name, limits)?).config_findings))
    }

    pub(super) fn configured(name: &str, bytes: &[u8]) -> Self {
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
            config_text: text
                .as_ref()
                .filter(|_| !findings.iter().any(Finding::is_error))
                .map(|text| Text::new(name, text.as_str().to_owned())),
            config_findings: findings,
        }
    }
}

/// The warning for a file that would be the configuration but for its name.
pub(super) fn misnamed_config(name: &str, place: Place) -> Finding {
    let (systems, cause) = match name.eq_ignore_ascii_case(ServerConfig::FILE) {
        true => (" on Linux", "only Windows and macOS ignore letter case"),
        false => ("", "Windows may hide a last extension"),
    };
    Finding::new(&CONFIG_MISNAMED, place, format!("{} is not read{systems}", quote(name)))
        .with_help(format!("rename it to {}: {cause}", ServerConfig::FILE))
}
