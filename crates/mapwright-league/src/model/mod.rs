//! The objects of a map's bins as owned values, with the game's rules for using them.

mod bounds;
pub(crate) mod class;
pub mod component;
mod container;
mod controller;
pub(crate) mod fields;
mod material;
mod path;
mod placeable;
pub(crate) mod references;
mod registry;
mod sampler;
mod shader;
mod skin;
pub(crate) mod types;
mod visibility;
mod walk;

pub use bounds::{Bounds, MapPoint};
pub use container::{Chunk, MapContainer};
pub use controller::{Controller, ControllerRule, ParentMode};
pub use material::Material;
pub use path::{AssetPath, ContainerPath, Name};
pub use placeable::{Lighting, Placeable, Placeables};
pub use registry::{ContainerId, Instance, InstanceId, Registry};
pub use sampler::{Sampler, Wrap};
pub use skin::MapSkin;
pub use visibility::{Conditions, Quality, Visibility};

pub(crate) use material::MISSING_MATERIAL;
pub(crate) use path::{GEOMETRY_SUFFIX, LOD_LEVELS, MAP_NUMBERS, MATERIALS_SUFFIX, map_bin_file};
