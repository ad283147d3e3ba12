use std::collections::HashMap;

use serde::Serialize;

use super::{Bounds, ContainerPath, MapContainer, MapPoint, Placeables};

/// A container of a [`Registry`], by the order in which it was registered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ContainerId(pub usize);

/// An instance of a [`Registry`], by the order in which it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct InstanceId(pub usize);

impl InstanceId {
    /// The instance of the base map.
    pub const BASE: Self = Self(0);
}

/// A container bound at a place in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// Its number.
    pub id: InstanceId,
    /// What it is an instance of.
    pub container: ContainerId,
    /// How far it is moved in the world.
    pub offset: [f32; 3],
    /// The container's bounds, moved by the offset.
    pub bounds: Bounds,
    /// Its own copy of the placed objects, moved by the offset and stamped with `id`.
    pub placeables: Placeables,
}

impl Instance {
    /// Where a world position lies on this instance's minimap, which covers its moved bounds.
    pub fn minimap_point(&self, position: [f32; 3]) -> Option<MapPoint> {
        self.bounds.normalize(position)
    }
}

/// The containers that the game has loaded, from whichever bins, and their instances.
#[derive(Clone, Debug, Default)]
pub struct Registry {
    containers: Vec<MapContainer>,
    by_path: HashMap<ContainerPath, ContainerId>,
    instances: Vec<Instance>,
}

impl Registry {
    /// A registry without containers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a container. The first is the base map, and gets instance 0 at the origin.
    pub fn register(&mut self, container: MapContainer) -> ContainerId {
        let id = ContainerId(self.containers.len());
        self.by_path.entry(container.map_path.clone()).or_insert(id);
        self.containers.push(container);
        if self.instances.is_empty() {
            self.instantiate(id, [0.0; 3]);
        }
        id
    }

    /// The first container whose `mapPath` equals the request exactly, case included.
    pub fn find(&self, request: &ContainerPath) -> Option<ContainerId> {
        self.by_path.get(request).copied()
    }

    /// The container with that id.
    pub fn container(&self, id: ContainerId) -> Option<&MapContainer> {
        self.containers.get(id.0)
    }

    /// Binds a container once more, at a world offset. `None` if there is no such container.
    pub fn instantiate(&mut self, container: ContainerId, offset: [f32; 3]) -> Option<&Instance> {
        let id = InstanceId(self.instances.len());
        let MapContainer { bounds, placeables, .. } = self.container(container)?;
        let (bounds, placeables) = (bounds.moved(offset), placeables.instanced(id, offset));
        self.instances.push(Instance { id, container, offset, bounds, placeables });
        self.instances.last()
    }

    /// The instances, in the order of their ids.
    pub fn instances(&self) -> &[Instance] {
        &self.instances
    }

    /// The instance that owns a world position: the one whose box has the nearest centre, whether or not
    /// the box holds the position. Height plays no part, and the earliest wins a tie.
    pub fn instance_at(&self, [x, _, z]: [f32; 3]) -> Option<&Instance> {
        let distance = |instance: &Instance| {
            let center = instance.bounds.center().map(f64::from);
            let (across, along) = (center[0] - f64::from(x), center[1] - f64::from(z));
            Some(across * across + along * along).filter(|squared| !squared.is_nan()).unwrap_or(f64::INFINITY)
        };
        self.instances.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

impl Extend<MapContainer> for Registry {
    fn extend<I: IntoIterator<Item = MapContainer>>(&mut self, containers: I) {
        for container in containers {
            self.register(container);
        }
    }
}
