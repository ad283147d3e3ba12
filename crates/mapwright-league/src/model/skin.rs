use std::collections::{BTreeMap, HashSet};

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, List, Object, Struct, Value};
use serde::Serialize;

use super::fields::{Fields, TypeLog};
use super::{ContainerPath, MAP_NUMBERS, class, map_bin_file};

/// A look of a map: a request for one container, and a few overrides. Skins live in the map's own bin,
/// such as `map11.bin`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MapSkin {
    /// The name by which a match asks for it.
    pub name: String,
    /// `mMapContainerLink`: what names the two files, and what a container's `mapPath` must equal.
    pub container: ContainerPath,
    /// `MaterialSwap`: the materials that it replaces, each with the object that takes its place.
    pub material_swaps: BTreeMap<String, Option<NameHash>>,
    /// Whether a match can ask for it: it is among the `mapSkins` of the bin's `Map`, or the bin lists none.
    #[serde(skip)]
    pub is_listed: bool,
    /// Where `mMapContainerLink` is in the bin, or the skin if it has none.
    #[serde(skip)]
    pub offset: u64,
}

impl MapSkin {
    /// The name of the skin that a match gets unless it asks for another.
    pub const DEFAULT: &'static str = "Default";

    /// The game path of each bin that may hold the skins of a map, in lower case.
    pub fn bin_files() -> impl Iterator<Item = String> {
        MAP_NUMBERS.map(map_bin_file)
    }

    /// The skins of a bin, in file order.
    pub fn all_in(bin: &Bin<'_>) -> impl Iterator<Item = Self> {
        let maps = bin.objects().filter(|object| object.class() == class::MAP);
        let links = maps.filter_map(|map| map.get(NameHash::of("mapSkins"))?.as_list()).flat_map(List::iter);
        let listed: HashSet<NameHash> = links.filter_map(Value::as_link).collect();
        bin.objects().filter(Self::is_one).map(move |object| {
            Self::read(
                TypeLog::default().fields(object.body),
                listed.is_empty() || listed.contains(&object.path),
            )
        })
    }

    /// The skin that a match gets: the one of exactly that name, or else the one named `Default`.
    pub fn select<'a>(skins: &'a [Self], name: &str) -> Option<&'a Self> {
        [name, Self::DEFAULT].into_iter().find_map(|name| skins.iter().find(|skin| skin.name == name))
    }

    pub(crate) fn is_one(object: &Object<'_>) -> bool {
        object.class() == class::SKIN
    }

    /// About how much memory it takes.
    pub(crate) fn size(&self) -> usize {
        let swaps = self.material_swaps.keys().map(|material| size_of::<String>() + material.len());
        size_of::<Self>() + self.name.len() + self.container.as_str().len() + swaps.sum::<usize>()
    }

    fn read(fields: Fields<'_, '_>, is_listed: bool) -> Self {
        let swap = fields.get::<Option<Struct<'_>>>("MaterialSwap").flatten();
        Self {
            name: fields.get("name").unwrap_or_default(),
            container: ContainerPath::new(fields.get::<String>("mMapContainerLink").unwrap_or_default()),
            material_swaps: swap.into_iter().flat_map(|swap| fields.of(swap).entries("Swaps")).collect(),
            is_listed,
            offset: fields.offset_of("mMapContainerLink"),
        }
    }
}
