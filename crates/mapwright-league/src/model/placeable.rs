use std::ops::Deref;

use mapwright_container::NameHash;
use serde::Serialize;

use super::component::Bake;
use super::fields::Fields;
use super::{InstanceId, Name, class};

const IDENTITY: [f32; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];
/// The `type` of a dynamic light that has a baked shadow.
const STATIONARY: u8 = 0;
/// The unnamed field in which a `MapLightingVolume` links its controller.
const VOLUME_CONTROLLER: u32 = 0x1dff_fa84;

/// A placed object: one item of a chunk, of any class.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Placeable {
    /// Its key in the chunk, which a mesh's region hash refers to. It is not the hash of its name.
    pub key: NameHash,
    /// Its class.
    pub class: NameHash,
    /// Its name.
    pub name: Name,
    /// Its place in the world, in glTF's order: numbers 12 to 14 are the translation.
    pub transform: [f32; 16],
    /// A bit for each layer on which it shows.
    pub layers: u8,
    /// The visibility controller that it links.
    pub controller: Option<NameHash>,
    /// The object of the chunk that holds it.
    pub chunk: NameHash,
    /// What the container's table of light channels does to it.
    pub lighting: Lighting,
    /// The instance that it belongs to.
    pub instance: InstanceId,
    /// Where it starts in the bin.
    #[serde(skip)]
    pub offset: u64,
}

/// What `StationaryLightChannelAssignments` does to a placed object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Lighting {
    /// Nothing: it is not a stationary light, or the container has no `MapBakeProperties`.
    Unaffected,
    /// It is a stationary light whose shadow is this channel of the mask: 0 red, 1 green or 2 blue.
    Channel(u8),
    /// It is a stationary light that the table lacks, so it is not drawn.
    Removed,
}

impl Placeable {
    /// Its world position.
    pub fn position(&self) -> [f32; 3] {
        [self.transform[12], self.transform[13], self.transform[14]]
    }

    pub(super) fn read(key: NameHash, chunk: NameHash, fields: Fields<'_, '_>, bake: Option<&Bake>) -> Self {
        let class = fields.body.class();
        let name: Name = fields.get("name").unwrap_or_default();
        let is_light = matches!(class, class::DYNAMIC_POINT_LIGHT | class::DYNAMIC_SPOTLIGHT);
        let lighting = match bake {
            Some(bake) if is_light && fields.get("type") == Some(STATIONARY) => {
                let channel = name.name_hash().and_then(|name| bake.light_channels.get(&name));
                channel.map_or(Lighting::Removed, |channel| Lighting::Channel(*channel))
            }
            _ => Lighting::Unaffected,
        };
        let controller = match class {
            class::LIGHTING_VOLUME => fields.unnamed(VOLUME_CONTROLLER),
            _ => fields.get("VisibilityController"),
        };
        Self {
            key,
            class,
            name,
            transform: fields.get("transform").unwrap_or(IDENTITY),
            layers: fields.get("mVisibilityFlags").unwrap_or(u8::MAX),
            controller: controller.flatten(),
            chunk,
            lighting,
            instance: InstanceId::BASE,
            offset: fields.body.offset(),
        }
    }
}

/// The items of all chunks as one table, sorted by key. It reads as a slice.
///
/// Shipped containers repeat keys; such items keep the order of the file. A chunk that is listed twice
/// gives its items once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placeables {
    items: Vec<Placeable>,
    /// The sorted keys of null items.
    vacant: Vec<NameHash>,
}

impl Placeables {
    pub(super) fn new(mut items: Vec<Placeable>, mut vacant: Vec<NameHash>) -> Self {
        items.sort_by_key(|item| item.key);
        vacant.sort_unstable();
        Self { items, vacant }
    }

    /// The first object with that key, such as a mesh's region hash.
    pub fn find(&self, key: NameHash) -> Option<&Placeable> {
        self.items.get(self.items.partition_point(|item| item.key < key)).filter(|item| item.key == key)
    }

    /// Whether any chunk has that key, if only for a null item.
    pub fn has_key(&self, key: NameHash) -> bool {
        self.find(key).is_some() || self.vacant.binary_search(&key).is_ok()
    }

    /// A copy for another instance: each object moved by `offset` and stamped with `instance`.
    pub(super) fn instanced(&self, instance: InstanceId, offset: [f32; 3]) -> Self {
        let mut copy = self.clone();
        for item in &mut copy.items {
            item.instance = instance;
            item.transform[12..15].iter_mut().zip(offset).for_each(|(along, shift)| *along += shift);
        }
        copy
    }
}

impl Deref for Placeables {
    type Target = [Placeable];

    fn deref(&self) -> &[Placeable] {
        &self.items
    }
}
