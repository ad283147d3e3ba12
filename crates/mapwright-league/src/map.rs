use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use mapwright_container::NameHash;
use serde::{Serialize, Serializer};

use crate::{Conditions, Controller, MapContainer, MapSkin, Material, Summary, Visibility};

/// What could be resolved of one map. Its meshes and grid are views that the [`Reading`](crate::Reading) gives.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Map {
    /// The container, unless the bin is missing, damaged or has none. Of several, the one that fits the files.
    pub container: Option<MapContainer>,
    /// The materials by the hash of their path, those of linked bins included. Serialised as a list of names.
    #[serde(serialize_with = "material_names")]
    pub materials: BTreeMap<NameHash, Material>,
    /// The visibility controllers, in file order.
    pub controllers: Vec<Controller>,
    /// The skins at hand that load these files, or all those of a bin that was read by itself.
    pub skins: Vec<MapSkin>,
    /// The figures of each file that could be read, by its [key](crate::MapFile::key).
    pub files: BTreeMap<String, Summary>,
    /// The objects of the game's version of the bin, if a material is missing.
    #[serde(skip)]
    pub(crate) shipped: Option<Arc<HashSet<NameHash>>>,
}

impl Map {
    /// The material that a submesh names.
    pub fn material(&self, name: &str) -> Option<&Material> {
        self.materials.get(&NameHash::of(name))
    }

    /// Whether the game has both, so that the one is no typo for the other.
    pub(crate) fn ships_both(&self, paths: [NameHash; 2]) -> bool {
        self.shipped.as_ref().is_some_and(|shipped| paths.iter().all(|path| shipped.contains(path)))
    }

    /// Works out what shows in a match under those conditions.
    pub fn visibility(&self, conditions: &Conditions) -> Visibility {
        Visibility::new(&self.controllers, conditions)
    }
}

fn material_names<S: Serializer>(
    all: &BTreeMap<NameHash, Material>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut names: Vec<String> = all.values().map(Material::title).collect();
    names.sort_unstable();
    serializer.collect_seq(names)
}
