//! The maps of the game's archives.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_container::prop::Bin;
use mapwright_container::{Archive, Names, PathHash};
use mapwright_core::{base_name, strip_suffix, with_causes};
use mapwright_league::{ContainerPath, MapSkin, Package};
use serde::Serialize;

use super::short_names::{meant, named, normal};
use crate::project::{Archives, Error};

/// One map of an archive.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameMap {
    /// The shortest end of its path that picks it, in lower case.
    pub name: String,
    /// The string by which the game asks for it: as a skin spells it, or else in lower case. For a file whose path
    /// cannot be recovered, its hash.
    pub path: String,
    /// The file name of its archive.
    pub archive: String,
    /// The names of the skins that load it.
    pub skins: Vec<String>,
    #[serde(skip)]
    pub(super) stored_in: String,
}

/// Every map of some archives.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// By archive and path.
    pub maps: Vec<GameMap>,
    /// Why an archive could not be searched, one sentence each.
    pub failures: Vec<String>,
}

/// By archive and by path in lower case.
type Maps = BTreeMap<(String, String), GameMap>;

impl Archives {
    /// Lists the maps. An archive stores no names, so this unpacks the start of every entry.
    pub fn list(&mut self) -> Listing {
        let (mut maps, mut failures) = (Maps::new(), Vec::new());
        for archive in self.with_maps() {
            let searched =
                self.add_linked(&archive, &mut maps).and_then(|_| self.add_sniffed(&archive, &mut maps));
            failures.extend(searched.err().map(|error| with_causes(&error)));
        }
        Listing { maps: named(maps.into_values().collect()), failures }
    }

    /// The one map whose path ends in `name`, in any case. The paths that skins, their folders and `names` suggest are
    /// tried first, and only if none fits is every entry looked at.
    pub fn pick(&mut self, name: &str, names: &Names) -> Result<GameMap, Error> {
        let (wanted, mut maps, mut failure) = (normal(name), Maps::new(), None);
        for archive in self.with_maps() {
            failure = failure.or(self.add_guessed(&archive, &wanted, names, &mut maps).err());
        }
        if !maps.values().any(|map| map.is_named(&wanted)) {
            for archive in self.with_maps() {
                failure = failure.or(self.add_sniffed(&archive, &mut maps).err());
            }
        }
        let (mut fitting, others): (Vec<_>, Vec<_>) =
            named(maps.into_values().collect()).into_iter().partition(|map| map.is_named(&wanted));
        if fitting.len() > 1 {
            return Err(Error::SeveralMaps {
                name: name.to_owned(),
                maps: fitting.into_iter().map(|map| map.name).collect(),
            });
        }
        let unknown = || Error::NoSuchMap { name: name.to_owned(), meant: meant(&wanted, &others) };
        fitting.pop().ok_or_else(|| failure.unwrap_or_else(unknown))
    }

    /// Adds the maps that the archive's skins load, and gives the links of all its skins.
    fn add_linked(&mut self, archive: &str, maps: &mut Maps) -> Result<Vec<String>, Error> {
        let mut links = Vec::new();
        for path in MapSkin::bin_files() {
            // A damaged bin of skins is for `check` to report. Its maps are found without it.
            let bytes = self.wad(archive)?.read(PathHash::of(&path)).ok().flatten().unwrap_or_default();
            let Ok(bin) = Bin::parse(&bytes, &self.limits.container) else { continue };
            for skin in MapSkin::all_in(&bin) {
                if let Some(map) = self.add(archive, skin.container.as_str(), maps)? {
                    map.skins.push(skin.name);
                }
                links.push(skin.container.as_str().to_ascii_lowercase());
            }
        }
        Ok(links)
    }

    fn add_guessed(
        &mut self,
        archive: &str,
        wanted: &str,
        names: &Names,
        maps: &mut Maps,
    ) -> Result<(), Error> {
        let mut links = self.add_linked(archive, maps)?;
        let own = base_name(archive).split('.').next().unwrap_or_default().to_ascii_lowercase();
        links.extend([&own, "sr"].map(|folder| format!("maps/mapgeometry/{folder}/")));
        let folders: BTreeSet<&str> =
            links.iter().flat_map(|link| link.match_indices('/').map(|(end, _)| &link[..=end])).collect();
        let listed =
            self.wad(archive)?.entries().iter().filter_map(|entry| container_of(names.path(entry.path)?));
        let listed: Vec<_> = listed.collect();
        let guesses = folders.into_iter().chain([""]).map(|folder| format!("{folder}{wanted}"));
        guesses.chain(listed).try_for_each(|path| self.add(archive, &path, maps).map(drop))
    }

    fn add_sniffed(&mut self, archive: &str, maps: &mut Maps) -> Result<(), Error> {
        let package = Package::from_wad(archive, self.file(archive)?, &self.limits)?;
        let found = package.entries().map(|entry| entry.name());
        let paths = found.filter_map(|name| {
            container_of(name).or(PathHash::from_file_name(name).map(|hash| hash.to_string()))
        });
        paths.collect::<Vec<_>>().iter().try_for_each(|path| self.add(archive, path, maps).map(drop))
    }

    /// Adds the map of that path, if the archive has either of its files.
    fn add<'m>(
        &mut self,
        archive: &str,
        path: &str,
        maps: &'m mut Maps,
    ) -> Result<Option<&'m mut GameMap>, Error> {
        let (wad, container) = (self.wad(archive)?, ContainerPath::new(path));
        let halves = [container.materials_file(), container.geometry_file()].map(|file| PathHash::of(&file));
        let is_there =
            halves.into_iter().chain(PathHash::from_file_name(path)).any(|hash| wad.contains(hash));
        let new = || GameMap {
            name: String::new(),
            path: path.to_owned(),
            archive: base_name(archive).to_owned(),
            skins: Vec::new(),
            stored_in: archive.to_owned(),
        };
        Ok(is_there.then(|| maps.entry((archive.to_owned(), path.to_ascii_lowercase())).or_insert_with(new)))
    }
}

/// The path of the map that has a file at that game path.
fn container_of(file: &str) -> Option<String> {
    let stem =
        strip_suffix(file, ".materials.bin").or_else(|| strip_suffix(file, ".mapgeo"))?.to_ascii_lowercase();
    let is_lod = stem.rsplit_once(".lod").is_some_and(|(_, level)| level.parse::<u8>().is_ok());
    stem.strip_prefix("data/").filter(|_| !is_lod).map(str::to_owned)
}
