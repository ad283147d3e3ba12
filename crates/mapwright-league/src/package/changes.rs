//! How two versions of a map differ outside its own files: in textures, in the rest of a mod, and in its layers.

use std::collections::{BTreeMap, HashSet};

use super::Assets;
use super::files::Files;
use super::stored::{Origin, Stored};
use crate::check::textures;
use crate::game::Reach;
use crate::kind::base_name;
use crate::limits::Budget;
use crate::{AssetPath, Error, FileKind, Limits, Map, PathHash, Reading};

/// A file or a whole layer that is not the same in two versions of a map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Change {
    /// The optional layer that it lies in, or that it is.
    pub layer: Option<String>,
    /// The file's game path, or else its name. `None` for a layer that only one version has.
    pub file: Option<String>,
    /// Whether the old and the new version have it.
    pub is_in: [bool; 2],
}

/// By hash, and as text where either version has that.
type Paths = BTreeMap<PathHash, AssetPath>;

impl Assets<'_> {
    /// What differs between an old and a new version, sorted. Their pairs and navigation files are left out,
    /// unless they lie in a layer that is switched off.
    pub fn changes(versions: [(&Self, &Reading); 2]) -> Result<Vec<Change>, Error> {
        let (sides, mut paths) = (versions.map(|(assets, _)| assets), Paths::new());
        let mut comparer = Comparer::new(sides);
        for (assets, reading) in versions {
            textures_of(reading, &assets.limits)?.into_iter().for_each(|path| note(&mut paths, path));
            for files in assets.switched_on().filter(|files| files.checks_all_textures) {
                note_own(&mut paths, files);
            }
        }
        let own = versions.iter().flat_map(|(_, reading)| reading.files());
        let own: HashSet<_> = own.map(|file| &file.name).collect();
        let is_of_a_map = |file: &Stored<'_>| {
            own.contains(&file.name)
                || matches!(FileKind::of_name(&file.path), Some(FileKind::Geometry | FileKind::Materials))
        };
        for path in paths.values() {
            let found = [sides[0].locate(path)?, sides[1].locate(path)?];
            if !found.iter().flatten().any(is_of_a_map) {
                comparer.compare(None, found)?;
            }
        }
        comparer.compare_layers(sides)?;
        comparer.changes.sort();
        Ok(comparer.changes)
    }

    fn switched_on(&self) -> impl Iterator<Item = &Files<'_>> {
        let files = self.seen.iter().flat_map(|(files, _)| [Some(files), files.below.base.as_ref()]);
        files.flatten().map(|files| &**files)
    }
}

struct Comparer<'l> {
    limits: &'l Limits,
    unpacking: Budget,
    changes: Vec<Change>,
}

impl<'l> Comparer<'l> {
    fn new(sides: [&'l Assets<'_>; 2]) -> Self {
        let (limits, changes) = (&sides[1].limits, Vec::new());
        let mut unpacking = Budget::for_unpacking(limits);
        for side in sides {
            let all = side.switched_on().chain(side.layers.iter().map(|(_, files)| &**files));
            all.for_each(|files| unpacking.allow_for(files.packed_len));
        }
        Self { limits, unpacking, changes }
    }

    fn compare_layers(&mut self, sides: [&Assets<'_>; 2]) -> Result<(), Error> {
        let mut layers = BTreeMap::<_, (_, [Option<&Files<'_>>; 2])>::new();
        for (side, assets) in sides.into_iter().enumerate() {
            for (name, files) in &assets.layers {
                layers.entry(name.to_ascii_lowercase()).or_insert((name, [None; 2])).1[side] = Some(files);
            }
        }
        for (name, both) in layers.into_values() {
            let [Some(old), Some(new)] = both else {
                let is_in = both.map(|files| files.is_some());
                self.changes.push(Change { layer: Some(name.clone()), file: None, is_in });
                continue;
            };
            let mut paths = Paths::new();
            [old, new].into_iter().for_each(|files| note_own(&mut paths, files));
            for path in paths.values() {
                let find = |files| in_layer(files, path);
                self.compare(Some(name), [find(old)?, find(new)?])?;
            }
        }
        Ok(())
    }

    fn compare(&mut self, layer: Option<&String>, found: [Option<Stored<'_>>; 2]) -> Result<(), Error> {
        if let [Some(old), Some(new)] = &found
            && self.are_equal(old, new)?
        {
            return Ok(());
        }
        let Some(file) = found.iter().flatten().max_by_key(|file| !file.path.is_empty()) else {
            return Ok(());
        };
        let name = if file.path.is_empty() { base_name(&file.name) } else { &file.path };
        let is_in = found.each_ref().map(Option::is_some);
        self.changes.push(Change { layer: layer.cloned(), file: Some(name.to_owned()), is_in });
        Ok(())
    }

    fn are_equal(&mut self, old: &Stored<'_>, new: &Stored<'_>) -> Result<bool, Error> {
        if [old.origin, new.origin] == [Origin::Game; 2] && old.name == new.name
            || old.data.is_copy_of(&new.data)
        {
            return Ok(true);
        }
        if !old.is_text && !new.is_text && old.data.len()? != new.data.len()? {
            return Ok(false);
        }
        let mut read = |file: &Stored<'_>| {
            file.pay(self.limits.container.max_entry_bytes, &mut self.unpacking)?;
            file.read(&mut Budget::for_map(self.limits), self.limits)
        };
        Ok(read(old)? == read(new)?)
    }
}

fn in_layer<'a>(files: &Files<'a>, path: &AssetPath) -> Result<Option<Stored<'a>>, Error> {
    files
        .in_mod(path.path_hash())
        .map_or_else(|| files.below.find(path, Reach::All), |id| Ok(Some(files[id].clone())))
}

fn textures_of(reading: &Reading, limits: &Limits) -> Result<Vec<AssetPath>, Error> {
    let (mut items, mut uses) = (Budget::for_items(limits), Vec::new());
    if let Some(bin) = reading.bin() {
        uses.extend(textures::in_bin("the bin", &bin, &Map::default(), &mut items)?);
    }
    if let Some(geometry) = reading.geometry() {
        uses.extend(textures::in_geometry("the geometry", &geometry, &mut items)?);
    }
    Ok(uses.into_iter().map(|used| used.path).collect())
}

fn note_own(paths: &mut Paths, files: &Files<'_>) {
    let own = files.ids().map(|id| &files[id]).filter(|file| file.origin == Origin::Own);
    own.filter_map(|file| file.hash).for_each(|hash| note(paths, AssetPath::Hash(hash)));
}

fn note(paths: &mut Paths, path: AssetPath) {
    if matches!(path, AssetPath::Text(_)) || !paths.contains_key(&path.path_hash()) {
        paths.insert(path.path_hash(), path);
    }
}
