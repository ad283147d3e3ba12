use std::collections::HashMap;
use std::sync::Arc;

use super::{Glb, Part};
use crate::{MaterialId, Matrix, MeshId, NodeId, Primitive, Scene, WriteError};

/// A scene that was added to the [`Glb`] that gave out the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelId(usize);

/// The named meshes of a model, and where each stands in it.
pub(super) type Model = Arc<[(String, Matrix, MeshId)]>;

impl Glb {
    /// Stores the meshes, materials and textures of a scene once, for [`place_model`](Self::place_model).
    ///
    /// Read the scene with [`Detail::Surface`](crate::Detail). It is copied as it stands at rest: without
    /// animation, lights, points and lines, and with its node tree flattened.
    pub fn add_model(&mut self, scene: &Scene) -> Result<ModelId, WriteError> {
        if let Some(node) = scene.nodes.iter().find(|node| !node.is_complete) {
            let name = node.mesh.map_or(&node.name, |mesh| &scene[mesh].name);
            return Err(WriteError::NotDecoded(name.clone()));
        }
        let materials = scene.materials.iter().map(|material| self.add_material(material));
        let materials = materials.collect::<Result<Vec<_>, _>>()?;
        let mut written = HashMap::new();
        let mut meshes = Vec::new();
        for mesh in &scene.meshes {
            let mut primitives = Vec::new();
            for primitive in mesh.primitives.iter().filter(|primitive| !primitive.triangles().is_empty()) {
                let part = part(primitive, &materials);
                let textured = part.material.is_some_and(|material| self.textured[material.index()]);
                let data =
                    written.entry((identity(&part), textured)).or_insert_with(|| self.primitive(&part));
                let material = part.material.map(|material| gltf_json::Index::new(material.0));
                primitives.push(gltf_json::mesh::Primitive { material, ..data.clone() });
            }
            meshes.push(self.mesh(&mesh.name, primitives));
        }
        let placed = scene.nodes.iter().filter_map(|node| Some((node, meshes[node.mesh?.index()])));
        let placed =
            placed.flat_map(|(node, mesh)| node.placements().map(move |at| (node.name.clone(), at, mesh)));
        self.models.push(placed.collect());
        Ok(ModelId(self.models.len() - 1))
    }

    /// Adds a node that holds a copy of a model. The copy costs a node for each mesh in it, and no geometry.
    pub fn place_model(
        &mut self,
        parent: Option<NodeId>,
        name: &str,
        matrix: Matrix,
        model: ModelId,
    ) -> Result<NodeId, WriteError> {
        let model =
            self.models.get(model.0).cloned().ok_or_else(|| WriteError::UnknownId(name.to_owned()))?;
        let holder = self.add_node(parent, name, matrix, None)?;
        for (name, matrix, mesh) in model.iter() {
            self.add_node(Some(holder), name, *matrix, Some(*mesh))?;
        }
        Ok(holder)
    }
}

fn part<'a>(primitive: &'a Primitive, materials: &[MaterialId]) -> Part<'a> {
    Part {
        normals: primitive.normals(),
        uvs: primitive.uvs(),
        colors: primitive.colors(),
        material: primitive.material().map(|material| materials[material.index()]),
        ..Part::new(primitive.positions(), primitive.triangles())
    }
}

/// The addresses of a part's data, which are equal for primitives that shared their accessors.
fn identity(part: &Part) -> [usize; 5] {
    fn address<T>(slice: Option<&[T]>) -> usize {
        slice.map_or(0, |slice| slice.as_ptr().addr())
    }
    let Part { positions, triangles, normals, uvs, colors, .. } = *part;
    [address(Some(positions)), address(Some(triangles)), address(normals), address(uvs), address(colors)]
}
