use std::collections::{BTreeMap, HashMap};

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, Object, Struct, Value};
use serde::{Serialize, Serializer};

use super::component::{Bake, Components};
use super::fields::{Fields, Link, TypeLog};
use super::{Bounds, ContainerPath, Placeable, Placeables, Quality, class};
use crate::dump::label;

/// One baked variant of a map: its identity, extent, features and placed objects, with defaults filled in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MapContainer {
    /// The only thing that selects it. Empty by default.
    pub map_path: ContainerPath,
    /// `boundsMin` and `boundsMax`.
    pub bounds: Bounds,
    /// Its features.
    pub components: Components,
    /// The entries of `chunks`, in file order.
    pub chunks: Vec<Chunk>,
    /// The items of all chunks. It is serialised as a count for each class.
    #[serde(serialize_with = "count_by_class")]
    pub placeables: Placeables,
    /// The locators of `MapContainsOtherMaps`, in file order. No file says which container goes to which.
    pub locations: Vec<Placeable>,
    /// Unused by the game. 0 by default.
    pub lowest_walkable_height: f32,
    /// Unused by the game. 0 by default.
    pub mesh_combine_radius: f32,
    /// Unused by the game: the geometry declares its own precision. True by default.
    pub convert_streams_to_half_float: bool,
}

/// One entry of a container's `chunks`: a group of placed objects, not a cell of space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Chunk {
    /// The `MapPlaceableContainer` that it links.
    pub link: Option<NameHash>,
    /// The number of its items that are not null, or `None` when the bin has no such chunk.
    pub items: Option<usize>,
    /// Where the link is in the bin.
    #[serde(skip)]
    pub offset: u64,
}

impl MapContainer {
    /// The containers of a bin, in the order in which they register. A map's bin has exactly one.
    pub fn all_in(bin: &Bin<'_>) -> impl Iterator<Item = Self> {
        Self::objects(bin).map(|object| Self::read(TypeLog::default().fields(object.body), bin))
    }

    /// The asset key under which the game requests this container's geometry.
    ///
    /// At a quality that its `MapQualityLodComponent` lists, that is the key of a LOD file. How the game
    /// picks the `level` is not known, so the caller does.
    pub fn geometry_key(&self, quality: Quality, level: u8) -> ContainerPath {
        match &self.components.quality_lod {
            Some(lod) if lod.applies(quality) => self.map_path.lod(level),
            _ => self.map_path.clone(),
        }
    }

    pub(crate) fn objects<'a>(bin: &Bin<'a>) -> impl Iterator<Item = Object<'a>> {
        bin.objects().filter(|object| object.class() == class::CONTAINER)
    }

    pub(crate) fn read<'a>(fields: Fields<'a, '_>, bin: &Bin<'a>) -> Self {
        let components = Components::read(fields, bin);
        let gather =
            || Gathered { bin, fields, bake: components.bake.as_ref(), items: vec![], vacant: vec![] };
        let (mut placed, mut locations) = (gather(), gather());
        let mut counts = HashMap::new();
        // The game never reads a chunk's key.
        let chunks = fields.entries::<Value<'a>, Link>("chunks").map(|(_, Link { target, offset })| {
            let items = target.and_then(|link| *counts.entry(link).or_insert_with(|| placed.add(link)));
            Chunk { link: target, items, offset }
        });
        let chunks = chunks.collect();
        if let Some(link) = components.other_maps.as_ref().and_then(|host| host.locations) {
            locations.add(link);
        }
        let default = Bounds::default();
        Self {
            map_path: ContainerPath::new(fields.get::<String>("mapPath").unwrap_or_default()),
            bounds: Bounds {
                min: fields.get("boundsMin").unwrap_or(default.min),
                max: fields.get("boundsMax").unwrap_or(default.max),
            },
            chunks,
            placeables: Placeables::new(placed.items, placed.vacant),
            locations: locations.items,
            lowest_walkable_height: fields.get("lowestWalkableHeight").unwrap_or(0.0),
            mesh_combine_radius: fields.get("MeshCombineRadius").unwrap_or(0.0),
            convert_streams_to_half_float: fields.get("ConvertStreamsToHalfFloat").unwrap_or(true),
            components,
        }
    }
}

/// The items of some chunks, in file order.
struct Gathered<'a, 'r> {
    bin: &'r Bin<'a>,
    fields: Fields<'a, 'r>,
    bake: Option<&'r Bake>,
    items: Vec<Placeable>,
    vacant: Vec<NameHash>,
}

impl<'a> Gathered<'a, '_> {
    /// Adds the items of that chunk if the bin has it, and counts those that are not null.
    fn add(&mut self, link: NameHash) -> Option<usize> {
        let chunk = self.bin.object(link).filter(|object| object.class() == class::CHUNK)?;
        let before = self.items.len();
        for (key, item) in self.fields.of(chunk.body).entries::<NameHash, Option<Struct<'a>>>("items") {
            match item {
                Some(item) => self.items.push(Placeable::read(key, link, self.fields.of(item), self.bake)),
                None => self.vacant.push(key),
            }
        }
        Some(self.items.len() - before)
    }
}

fn count_by_class<S: Serializer>(placeables: &Placeables, serializer: S) -> Result<S::Ok, S::Error> {
    let mut counts = BTreeMap::new();
    for placeable in placeables.iter() {
        *counts.entry(placeable.class).or_insert(0_usize) += 1;
    }
    serializer.collect_map(counts.into_iter().map(|(class, count)| (label(class), count)))
}
