//! The maps of a Coilbox install, and how a map gets there: packing, importing and removing.
//!
//! ```no_run
//! use mapwright_coilbox::Limits;
//! use mapwright_coilbox::library::{Folders, Library};
//!
//! let limits = Limits::default();
//! let library = Library::open(Folders::locate(None, None)?, &[], &limits)?;
//! for map in &library.maps {
//!     println!("{} is {}", map.summary.title, map.origin);
//! }
//! println!("{:?}", library.import("isle.zip", false, &limits)?.outcome);
//! # Ok::<(), mapwright_coilbox::library::Error>(())
//! ```

mod changes;
pub mod codes;
mod entries;
mod error;
mod folders;
mod scan;
mod zips;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use mapwright_core::{Slashed, with_causes};
use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_manifest::coilbox::Settings;
use mapwright_source::{Folder, FolderOptions, Source};
use mapwright_zip::Store;
pub use mapwright_zip::{Error as ZipError, LeftOut, MapZip, Packed, Reason};
use serde::Serialize;

pub use self::changes::{Import, ImportOutcome, Removal, RemovalOutcome};
use self::entries::Files;
pub use self::entries::{ListedMap, Offer, Origin, UnlistedMap};
pub use self::error::Error;
pub use self::folders::Folders;
pub use self::zips::{Packing, ZipReading, open_zip, pack, read_zip};
use crate::game::{Game, Unlisted, compare_versions};
use crate::{Limits, MANIFEST};

const PROFILE: &str = "profile.json";

/// The maps of one install as they were when it was opened. Open it again to see a change.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Library {
    /// Where the install keeps its maps.
    #[serde(flatten)]
    pub folders: Folders,
    /// The one map that is shown for each id, sorted by id.
    pub maps: Vec<ListedMap>,
    /// Every other folder that stands where maps do: bundled, then carried, then imported.
    pub unlisted: Vec<UnlistedMap>,
    /// The playable games, in the order given.
    pub games: Vec<Offer>,
    /// The findings about `profile.json`, then about each game's `index.json` and games that are not searched.
    #[serde(rename = "diagnostics")]
    pub findings: Vec<Finding>,
    /// What could not be read or tidied and why, one sentence each.
    pub unchecked: Vec<String>,
}

impl Library {
    /// Lists the bundled maps, those that `games` carry and the imported ones, by their manifests alone.
    ///
    /// It writes only if an import or a removal was interrupted, to [tidy up](Store::tidy).
    pub fn open(folders: Folders, games: &[Game], limits: &Limits) -> Result<Self, Error> {
        let store = Store::new(&folders.data_dir);
        let mut list = List::default();
        if let Err(error) = store.tidy() {
            list.unchecked
                .push(format!("an interrupted import could not be tidied up: {}", with_causes(&error)));
        }
        let (mut profile, mut findings) = (Settings::default(), Vec::new());
        match &folders.bundle {
            Some(bundle) if folders.portable => {
                profile = read_profile(bundle, limits, &mut findings)?;
                list.add_folders(&bundle.join("galaxies"), false, limits)?;
            }
            Some(bundle) => list.add_unbundled(&bundle.join("galaxies"))?,
            None => {}
        }
        findings.extend(games.iter().flat_map(ignored_in));
        list.add_carried(games);
        list.add_folders(store.maps_dir(), true, limits)?;

        let List { maps, unlisted, unchecked } = list;
        let maps: Vec<ListedMap> = maps.into_values().collect();
        let playable = games.iter().enumerate().filter(|(_, game)| game.info.is_playable());
        let games = playable.map(|(number, game)| offer(number, game, &maps, &profile)).collect();
        Ok(Self { folders, maps, unlisted, games, findings, unchecked })
    }

    /// The map that is shown for exactly that id. A hidden copy is never found.
    pub fn find(&self, id: &str) -> Option<&ListedMap> {
        self.maps.iter().find(|map| map.summary.id == id)
    }
}

/// The list while it is made. Maps are added in order of precedence, so the first with an id wins.
#[derive(Default)]
struct List {
    maps: BTreeMap<String, ListedMap>,
    unlisted: Vec<UnlistedMap>,
    unchecked: Vec<String>,
}

impl List {
    fn add(&mut self, folder: &str, map: ListedMap) {
        match self.maps.entry(map.summary.id.clone()) {
            Entry::Vacant(free) => drop(free.insert(map)),
            Entry::Occupied(taken) => {
                let path = match &map.files {
                    Files::Carried { map, .. } => map.path().into(),
                    Files::OnDisk(path) => path.slashed(),
                };
                let place = Place::file(format!("{path}/{MANIFEST}"));
                let winner = format!("the one {}", taken.get().origin);
                let unlisted = Unlisted::hidden(folder, place, taken.key(), &winner);
                self.unlisted.push(UnlistedMap { unlisted, origin: map.origin });
            }
        }
    }

    fn add_folders(&mut self, parent: &Path, is_imported: bool, limits: &Limits) -> Result<(), Error> {
        for folder in scan::subfolders(parent)? {
            let path = folder.path.clone();
            let origin = if is_imported { Origin::Imported { path } } else { Origin::Bundled { path } };
            match folder.list(is_imported, &limits.manifest) {
                Ok(Ok(summary)) => {
                    self.add(&folder.name, ListedMap { summary, origin, files: Files::OnDisk(folder.path) })
                }
                Ok(Err(unlisted)) => self.unlisted.push(UnlistedMap { unlisted, origin }),
                Err(error) => self.unchecked.push(format!(
                    "{} was not read: {}",
                    folder.path.slashed(),
                    with_causes(&error)
                )),
            }
        }
        Ok(())
    }

    /// Folders that would be bundled maps, were the install portable.
    fn add_unbundled(&mut self, parent: &Path) -> Result<(), Error> {
        for folder in scan::subfolders(parent)? {
            let help = "add .coilbox/profile.json to the app folder; {} is enough";
            let unlisted = folder.passed_over("only a portable install has bundled maps", help);
            self.unlisted.push(UnlistedMap { unlisted, origin: Origin::Bundled { path: folder.path } });
        }
        Ok(())
    }

    fn add_carried(&mut self, games: &[Game]) {
        for (number, game) in newest_first(games) {
            let origin =
                |folder: &str| Origin::Carried { game: game.info.name.clone(), folder: folder.to_owned() };
            for map in &game.maps {
                let files = Files::Carried { game: number, map: map.clone() };
                self.add(
                    &map.folder,
                    ListedMap { summary: map.summary.clone(), origin: origin(&map.folder), files },
                );
            }
            for unlisted in &game.unlisted {
                self.unlisted
                    .push(UnlistedMap { unlisted: unlisted.clone(), origin: origin(&unlisted.folder) });
            }
        }
    }
}

/// Places in an archive do not say which game's it is, so the messages do.
fn ignored_in(game: &Game) -> impl Iterator<Item = Finding> {
    game.ignored.iter().cloned().map(|mut finding| {
        finding.message = format!("in {}, {}", quote(&game.info.name), finding.message);
        finding
    })
}

/// An insertion sort, since the standard ones may panic on an order that is not total. Ties keep their order.
fn newest_first(games: &[Game]) -> Vec<(usize, &Game)> {
    let mut sorted: Vec<(usize, &Game)> = Vec::new();
    for (number, game) in games.iter().enumerate() {
        let not_older =
            |(_, other): &(usize, &Game)| compare_versions(&other.info.version, &game.info.version).is_ge();
        sorted.insert(sorted.iter().rposition(not_older).map_or(0, |at| at + 1), (number, game));
    }
    sorted
}

fn offer(number: usize, game: &Game, maps: &[ListedMap], profile: &Settings) -> Offer {
    let carries_one = maps.iter().any(|map| map.carrier() == Some(number));
    let only_own_maps = profile.only_own_maps || game.only_own_maps && carries_one;
    let played: Vec<_> =
        maps.iter().map(|map| &map.summary).filter(|map| game.info.plays(&map.game)).collect();
    Offer {
        name: game.info.name.clone(),
        maps: played.iter().map(|map| map.id.clone()).collect(),
        only_own_maps_in_conquest: only_own_maps && !played.is_empty(),
        only_own_maps_in_warpath: only_own_maps && played.iter().any(|map| map.warpath),
    }
}

fn read_profile(bundle: &Path, limits: &Limits, findings: &mut Vec<Finding>) -> Result<Settings, Error> {
    let mut options = FolderOptions::default();
    (options.max_depth, options.follow_file_links) = (0, true);
    let files = Folder::with_options(bundle, &options)?;
    // Where the system ignores case, so does Coilbox for this file.
    let Some(name) = files.names().iter().rfind(|name| name.eq_ignore_ascii_case(PROFILE)) else {
        return Ok(Settings::default());
    };
    let bytes = files
        .read(name, limits.manifest.max_bytes as u64)
        .map_err(|cause| cause.limit_named("manifest.max_bytes"))?;
    let mut checked = Settings::parse(name, &bytes, &limits.manifest)?;
    let path = bundle.join(name).slashed();
    for finding in &mut checked.findings {
        finding.place.file.clone_from(&path);
        finding.related.iter_mut().for_each(|related| related.place.file.clone_from(&path));
        finding.fixes.iter_mut().flat_map(|fix| &mut fix.edits).for_each(|edit| edit.file.clone_from(&path));
    }
    Ok(checked.drain_into(findings).unwrap_or_default())
}
