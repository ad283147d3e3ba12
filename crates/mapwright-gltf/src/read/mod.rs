//! From a file in a source to a scene.

use mapwright_diagnostic::Report;
use mapwright_source::Source;

use crate::{Error, Limits, Scene};

/// How much of each mesh is decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Positions and triangles, and materials without their textures. No image is opened.
    Shape,
    /// Also normals, texture coordinates, vertex colours, and the PNG and JPEG textures of materials.
    Surface,
}

/// What reading a glTF file gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The findings, and what was not examined for want of a decoder.
    pub report: Report,
    /// As much of the scene as could be read, also when there are errors.
    pub scene: Option<Scene>,
}

/// Reads the `.glb` or `.gltf` file of that name.
pub fn read(source: &dyn Source, name: &str, _detail: Detail, limits: &Limits) -> Result<Reading, Error> {
    source.read(name, limits.max_file_bytes)?;
    let mut report = Report::default();
    report.unchecked.push("the geometry was not examined".into());
    Ok(Reading { report, scene: None })
}
