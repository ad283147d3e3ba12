//! Checks a League project on disk, and packs it as a `.fantome`.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use mapwright_author::project::{Error as ProjectError, Fantome, LeftOut};
use mapwright_core::Slashed;
use mapwright_diagnostic::{Report, Severity, quote};
use mapwright_league::{FileKind, Mod, ModForm, Package, codes};
use mapwright_source::{Folder, Source, Unlisted};
use mapwright_zip::Plan;
use serde::Serialize;

use super::extract::title_of;
use super::tree::{DiskTree, READ};
use crate::only::Only;
use crate::read::each;
use crate::tree::Links;
use crate::{Error, Format, MapReport, Options};

/// A League project, or an unpacked `.fantome`, on disk.
#[derive(Debug)]
pub struct Project {
    folder: Folder,
    found: Mod,
}

/// What packing a project gave.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModPacking {
    /// Whether no report has an error.
    pub ok: bool,
    /// The verdict on each map of the base, and on each that a layer changes.
    pub maps: Vec<MapReport>,
    /// What was written. Nothing is if there is an error.
    pub packed: Option<PackedMod>,
}

/// What went into a `.fantome`, and what did not.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PackedMod {
    /// The names in the zip, sorted.
    pub files: Vec<String>,
    /// The project's other files.
    pub left_out: Vec<LeftOut>,
    /// What else the user should know, one sentence each.
    pub notes: Vec<String>,
    /// The packed files' bytes together.
    pub unpacked_bytes: u64,
    /// The zip's length.
    pub zip_bytes: u64,
}

impl Project {
    /// Lists the folder at `path`, or that of the `mod.config.json` or `.toml` at `path`.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let path = path.as_ref();
        let is_config =
            path.is_file() && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("mod.config"));
        let path = path.parent().filter(|_| is_config).unwrap_or(path);
        if path.is_file() {
            return Err(refused(format!(
                "{} is a file; give the folder of a project, such as `mapwright extract` makes",
                path.slashed()
            )));
        }
        let folder = DiskTree::new(path).list("", Links::Followed)?;
        let mods = Mod::find_all(&folder, &options.limits.league)?;
        let at_top = mods.iter().filter(|own| own.top.is_empty());
        let Some(found) =
            at_top.max_by_key(|own| (own.description.is_some(), own.form == ModForm::Project)).cloned()
        else {
            return Err(refused(format!(
                "{} is not a League project: {}",
                folder.path().slashed(),
                advice(&folder, &mods, options)
            )));
        };
        if let Some((name, reason)) =
            folder.unlisted().find(|(name, _)| is_in_layout(&name.to_string_lossy(), found.form))
        {
            let why = match reason {
                Unlisted::Link => "it is a link to a folder or to nothing; put the files themselves there",
                Unlisted::NotUnicode => "its name is not valid Unicode",
                _ => "it cannot be read",
            };
            return Err(refused(format!("{} cannot be packed: {why}", path.join(name).slashed())));
        }
        Ok(Self { folder, found })
    }

    /// Fails if writing to `output` would replace one of the project's files, or change an install of the game.
    pub fn protect(&self, output: impl AsRef<Path>, options: &Options) -> Result<(), Error> {
        let is_own = |name: &&String| {
            is_in_layout(name, self.found.form) && FileKind::of_name(name) != Some(FileKind::Fantome)
        };
        self.folder
            .names()
            .iter()
            .filter(is_own)
            .for_each(|name| options.inputs.add(self.folder.path().join(name), READ));
        options.inputs.protect(&output)
    }

    /// Checks every map and layer, over the options' League game if they have one. Unless there is an error, writes the
    /// `.fantome` to `out`: the same bytes every time.
    pub fn pack(&self, out: impl Write + Seek, options: &Options) -> Result<ModPacking, Error> {
        let maps = self.check(options)?;
        if !maps.iter().all(|map| map.report.is_ok()) {
            return Ok(ModPacking { ok: false, maps, packed: None });
        }
        let (game, title) = (options.league_game.as_ref(), title_of(self.folder.path()));
        let fantome = Fantome::new(&self.folder, &self.found, game, &title, &options.limits.league)?;
        let zip = Plan::new(fantome.names(), "")?.write(&fantome, out)?;
        let (files, unpacked_bytes, zip_bytes) = (zip.files, zip.unpacked_bytes, zip.zip_bytes);
        let packed =
            PackedMod { files, left_out: fantome.left_out, notes: fantome.notes, unpacked_bytes, zip_bytes };
        Ok(ModPacking { ok: true, maps, packed: Some(packed) })
    }

    fn check(&self, options: &Options) -> Result<Vec<MapReport>, Error> {
        // Drafts that lie beside the mod's own folders have no say.
        let is_own = |name: &str| {
            is_in_layout(name, self.found.form)
                || name.to_ascii_lowercase().starts_with("mod.config.")
                || name == ".modignore"
        };
        let package = options.league().folder(Only::new(&self.folder, is_own), &[])?;
        let entries = Vec::from_iter(package.entries());
        let read = each(&entries, |entry| {
            entry.read().map(|reading| self.verdict(entry.name(), reading.layer, reading.report))
        });
        let mut maps: Vec<_> = read.into_iter().collect::<Result<_, _>>()?;
        if maps.is_empty() {
            maps.push(self.verdict("", None, self.found.report.clone()));
        }
        Ok(maps)
    }

    fn verdict(&self, name: &str, layer: Option<String>, mut report: Report) -> MapReport {
        // Which of two files is meant cannot be left to chance in a zip.
        let ambiguous = report
            .findings
            .iter_mut()
            .filter(|finding| finding.is(&codes::TEXT_DIFFERS) || finding.is(&codes::GAME_PATH_REPEATED));
        ambiguous.for_each(|finding| finding.severity = Severity::Error);
        let root = PathBuf::from(self.folder.path());
        MapReport {
            path: root.join(name),
            format: Format::League,
            layer,
            report,
            root,
            is_game: false,
            is_on_disk: true,
        }
    }
}

fn refused(why: String) -> Error {
    ProjectError::Refused(why).into()
}

/// Whether a name lies in one of the folders that mods of that form have at their top.
fn is_in_layout(name: &str, form: ModForm) -> bool {
    let folder = name.split(['/', '\\']).next().unwrap_or(name).to_ascii_lowercase();
    match form {
        ModForm::Project => folder == "content",
        ModForm::Fantome => matches!(&*folder, "meta" | "wad" | "raw") || folder.starts_with("wad_"),
    }
}

/// What would make a project of a folder that is none.
fn advice(folder: &Folder, mods: &[Mod], options: &Options) -> String {
    if let Some(inner) = mods.first() {
        return format!("pack {}, which is one", folder.path().join(&inner.top).slashed());
    }
    let whole = folder.path().canonicalize().unwrap_or_default();
    let is_top = |above: &&Path| {
        ["mod.config.json", "mod.config.toml", "META/info.json"].iter().any(|name| above.join(name).is_file())
    };
    if let Some(outer) = whole.ancestors().find(is_top) {
        return format!("it is a part of one, so pack {}", outer.slashed());
    }
    let package = Package::new(folder, &options.limits.league).ok();
    let map_path = package.and_then(|package| package.entries().next()?.read().ok()?.report.id);
    let Some((above, _)) = map_path.as_deref().and_then(|path| path.rsplit_once('/')) else {
        return "it has no mod.config.json, and no folder such as content/base/Map11.wad.client".to_owned();
    };
    let is_map = |step: &&str| {
        step.to_ascii_lowercase().strip_prefix("map").is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let archive = above.split('/').find(is_map).unwrap_or("Map11");
    let place = format!("content/base/{archive}.wad.client/data/{}/", above.to_ascii_lowercase());
    format!(
        "a mod needs a map's files at their game path, so move them into {} in that folder",
        quote(&place)
    )
}
