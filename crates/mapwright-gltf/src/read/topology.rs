//! From a primitive's mode and indices to its triangles.

use gltf_json::mesh::Mode;

use super::accessor::Layout;
use super::{Reader, Step};
use crate::mesh::Topology;

impl Reader<'_> {
    /// Without `indices`, the `vertices` are taken in order.
    pub(super) fn topology(&self, mode: Mode, indices: Option<&Layout>, vertices: usize) -> Step<Topology> {
        if let (Mode::Triangles, Some(indices)) = (mode, indices) {
            return Ok(Topology::new(self.triangle_list(indices)?, Vec::new()));
        }
        let order = match indices {
            Some(indices) => self.indices(indices)?,
            None => {
                self.budget.hold::<u32>(vertices).map(|()| (0..vertices).map(|at| at as u32).collect())?
            }
        };
        let triangles = match mode {
            Mode::Triangles => order.len() / 3,
            Mode::TriangleStrip | Mode::TriangleFan => order.len().saturating_sub(2),
            _ => return Ok(Topology::new(Vec::new(), order)),
        };
        self.budget.hold::<[u32; 3]>(triangles)?;
        let corners = |at: usize| match mode {
            // Every second triangle of a strip is turned round, so that all face one way.
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Mode::TriangleFan => [at + 1, at + 2, 0],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        let triangles = (0..triangles).map(|at| corners(at).map(|corner| order[corner]));
        Ok(Topology::new(triangles.collect(), Vec::new()))
    }
}
