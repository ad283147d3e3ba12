//! A workshop's mods, the session that they make, and who can join it.

mod discover;
mod disk;
mod install;
mod join;
mod needs;
mod session;

use std::collections::BTreeMap;

use mapwright_diagnostic::{Code, Finding, Fix, Place, Report, Suggester};
use mapwright_manifest::ironlark::{Editor, ModManifest};
use serde::Serialize;

pub use self::disk::InstallOptions;
pub use self::install::Install;
pub use self::join::{AnnouncedMod, Announcement, Mismatch, Verdict};
pub use self::session::{DecidedBy, Session};
use crate::codes::{MAP_NOT_INSTALLED, MOD_NOT_INSTALLED};
use crate::layout::WORKSHOP;
use crate::{Digest, ModId, Requirement, Version};

/// What the game would find in a `workshop` folder.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Workshop {
    /// The maps that a session can open on, sorted by id.
    pub maps: Vec<InstalledMap>,
    /// Every mod whose id, `mod.toml` and declared files are in order, sorted by id. One whose map is
    /// refused is still a mod.
    pub mods: Vec<InstalledMod>,
    /// The maps and mods that drop out, sorted by folder.
    pub refused: Vec<Refused>,
    /// The folders on which there is no verdict, sorted.
    pub unchecked: Vec<Unchecked>,
}

/// A map that the game takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InstalledMap {
    /// Its id.
    pub id: ModId,
    /// The version of its mod.
    pub version: Version,
    /// The description of its mod.
    pub description: Option<String>,
    /// How many spawn points it declares.
    pub spawn_points: usize,
    /// How many colliders it has.
    pub colliders: usize,
    /// How many warnings a check of it gives.
    pub warnings: usize,
}

/// A mod that the game takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct InstalledMod {
    /// Its id.
    pub id: ModId,
    /// Its version.
    pub version: Version,
    /// Whether it only pins other mods.
    pub is_pack: bool,
    /// The mods that must be enabled with it.
    pub needs: BTreeMap<ModId, Requirement>,
    /// The digest of the [files that the game opens](crate::Reading::needed_files), if all could be read.
    pub digest: Option<Digest>,
}

/// A map or mod that drops out.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Refused {
    /// Its folder below the content root, such as `workshop/acme/quay`.
    pub folder: String,
    /// `author:mod` as the folders spell it, if it lies two folders below `workshop/`.
    pub id: Option<String>,
    /// Whether it has a `map.toml`.
    pub is_map: bool,
    /// Why: at least one error. Their places are below the content root.
    pub reasons: Vec<Finding>,
}

/// A folder that could not be read, or that goes past one of the [`Limits`](crate::Limits).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unchecked {
    /// The folder below the content root.
    pub folder: String,
    /// What went wrong.
    pub reason: String,
}

impl Workshop {
    /// The map of that id, unless it is absent or refused.
    pub fn find_map(&self, id: &ModId) -> Option<&InstalledMap> {
        self.maps.binary_search_by(|map| map.id.cmp(id)).ok().map(|at| &self.maps[at])
    }

    /// The mod of that id, unless it is absent or refused.
    pub fn find_mod(&self, id: &ModId) -> Option<&InstalledMod> {
        self.mods.binary_search_by(|found| found.id.cmp(id)).ok().map(|at| &self.mods[at])
    }
}

fn manifest_of(id: &ModId) -> Place {
    Place::file(format!("{}/{}", id.folder(), ModManifest::FILE))
}

/// A report on what a session wants of a workshop.
struct Wants<'a> {
    workshop: &'a Workshop,
    report: Report,
    ids: Vec<String>,
    suggester: Suggester,
    /// The id that was likely meant by the last one that is not installed.
    meant: Option<String>,
}

impl<'a> Wants<'a> {
    fn new(workshop: &'a Workshop, map: &ModId) -> Self {
        let mut report = Report::default();
        report.id = Some(map.to_string());
        let ids = workshop.mods.iter().map(|found| found.id.to_string()).collect();
        Self { workshop, report, ids, suggester: Suggester::default(), meant: None }
    }

    /// Says why a map that `role` describes is not there, and whether that is certain. `place` is where the
    /// id was written, if anywhere.
    fn lacks_map(&mut self, id: &ModId, role: &str, place: Option<Place>) -> bool {
        self.lacks(&MAP_NOT_INSTALLED, id, role, place)
    }

    /// Likewise for a mod.
    fn lacks_mod(&mut self, id: &ModId, role: &str, place: Option<Place>) -> bool {
        self.lacks(&MOD_NOT_INSTALLED, id, role, place)
    }

    /// Gives the finding that `id` is lacking a fix, if a likely id shows. `path` is its key in `server.toml`.
    fn suggest(&mut self, id: &ModId, config: Option<&Editor>, path: &str) -> Option<()> {
        let meant = self.meant.take()?;
        let fix = Fix::suggested(format!("change \"{id}\" to \"{meant}\""), config?.set_text(path, &meant)?);
        self.report.findings.last_mut().map(|finding| finding.fixes.push(fix))
    }

    fn lacks(&mut self, code: &Code, id: &ModId, role: &str, place: Option<Place>) -> bool {
        self.meant = None;
        let (Workshop { refused, unchecked, .. }, folder) = (self.workshop, id.folder());
        let mut unread = [&folder, &format!("{WORKSHOP}/{}", id.author())]
            .map(|folder| unchecked.binary_search_by(|other| other.folder.cmp(folder)).ok())
            .into_iter();
        if let Some(at) = unread.find_map(|at| at) {
            self.report.unchecked.push(format!("{id}, {role}, was not checked: {}", unchecked[at].reason));
            return false;
        }
        let refusal = refused.binary_search_by(|other| other.folder.cmp(&folder)).ok();
        let reason = refusal.and_then(|at| refused[at].reasons.first());
        let (state, help, found_at) = match reason {
            Some(Finding { message, help, place, .. }) => {
                (format!("cannot be used: {message}"), format!("in {folder}, {help}"), place.clone())
            }
            None if self.workshop.find_mod(id).is_some() => {
                let help = "choose a mod that is a map, or install the version of this one that is";
                ("is a mod without a map.toml".to_owned(), help.to_owned(), Place::file(folder))
            }
            None => ("is not installed".to_owned(), self.how_to_get(id), Place::file(WORKSHOP)),
        };
        let finding = Finding::new(code, place.unwrap_or(found_at), format!("{id}, {role}, {state}"));
        self.report.findings.push(finding.with_help(help).with_data("id", id.to_string()));
        true
    }

    fn how_to_get(&mut self, id: &ModId) -> String {
        let copy = format!("copy the mod to {}/: the game downloads nothing", id.folder());
        if id.author() == "core" && id.name() == ModId::default_map().name() {
            self.meant = Some(ModId::default_map().to_string());
            return format!("that id is retired: write \"{}\"", ModId::default_map());
        }
        self.meant =
            self.suggester.closest(&id.to_string(), self.ids.iter().map(String::as_str)).map(String::from);
        match &self.meant {
            Some(meant) => format!("{copy}; the nearest installed id is {meant}"),
            None => copy,
        }
    }
}
