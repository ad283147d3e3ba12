//! Map geometry (`.mapgeo`), versions 5 to 20.
//!
//! [`MapGeo::parse`] proves the file's framing and touches no vertex or index. A mesh that refers to
//! something that is not there does not stop it, so the rest can still be drawn: [`MapGeo::defects`] says
//! what is wrong with one mesh, and [`MapGeo::verify`] checks the whole file.
//!
//! Numbers are given as stored. The game is left-handed with Y up.

mod declaration;
mod defect;
mod file;
mod graph;
mod indices;
mod mesh;
mod vertices;

pub use declaration::{Declaration, Element, Format, Meaning};
pub use defect::{Defect, DefectKind};
pub use file::{Buffer, MapGeo, Reflector, Sampler};
pub use graph::{Bucket, SceneGraph};
pub use indices::Indices;
pub use mesh::{Bounds, Channel, Mesh, Submesh, TextureOverride};
pub use vertices::Attribute;
