#![doc = include_str!("../README.md")]

mod bounds;
pub mod codes;
mod error;
mod limits;
mod material;
mod matrix;
mod mesh;
mod read;
mod scene;
mod side_file;
mod write;

pub use bounds::Bounds;
pub use error::{Error, WriteError};
pub use limits::Limits;
pub use mapwright_core::LimitError;
pub use material::{Alpha, Material, Texture, Wrap};
pub use matrix::Matrix;
pub use mesh::{Mesh, Primitive};
pub use read::{Detail, Json, Reading, Spent, read, read_json, read_next};
pub use scene::{Light, LightKind, MaterialId, MeshId, Node, NodeId, Scene};
pub use side_file::{SideFile, SideFileKind, may_be_side_file, named_after};
pub use write::{Editor, Glb, ImageId, ModelId, Part};
