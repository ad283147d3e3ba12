use std::ops::Index;
use std::sync::Arc;

use crate::{Bounds, Material, Matrix, Mesh, SideFile};

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident => $field:ident: $target:ty,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub(crate) u32);

        impl $id {
            #[doc = concat!("Its place in [`Scene::", stringify!($field), "`].")]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Scene {
            type Output = $target;

            fn index(&self, id: $id) -> &$target {
                &self.$field[id.index()]
            }
        }
    )*};
}

ids! {
    /// A node of the [`Scene`] or [`Glb`](crate::Glb) that gave out the id.
    NodeId => nodes: Node,
    /// A mesh of the [`Scene`] or [`Glb`](crate::Glb) that gave out the id.
    MeshId => meshes: Mesh,
    /// A material of the [`Scene`] or [`Glb`](crate::Glb) that gave out the id.
    MaterialId => materials: Material,
}

/// The default scene of a glTF file, or else its first. Index it with an id: `scene[mesh_id]`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Scene {
    /// Its place in the file's `scenes`.
    pub index: usize,
    /// The names of all the file's scenes, this one included.
    pub scene_names: Vec<String>,
    /// Its nodes, depth first, so that a parent comes before its children.
    pub nodes: Vec<Node>,
    /// The meshes that those nodes place.
    pub meshes: Vec<Mesh>,
    /// All the file's materials, in its order.
    pub materials: Vec<Material>,
    /// The extensions that the file lists as used, sorted.
    pub extensions_used: Vec<String>,
    /// The extensions that the file lists as required, sorted.
    pub extensions_required: Vec<String>,
    /// The other files that the file names, each once: buffers, then images.
    pub side_files: Vec<SideFile>,
}

impl Scene {
    /// Whether the shape and the placements of every mesh are known.
    pub fn is_complete(&self) -> bool {
        self.nodes.iter().all(|node| node.is_complete)
    }

    /// The triangles of a node's mesh in world space, once for each of its placements.
    pub fn triangles(&self, node: &Node) -> impl Iterator<Item = [[f64; 3]; 3]> {
        let mesh = node.mesh.map(|mesh| &self[mesh]);
        mesh.into_iter().flat_map(|mesh| node.placements().flat_map(|matrix| mesh.triangles(matrix)))
    }

    /// As [`triangles`](Self::triangles), and anticlockwise from outside also where a placement is mirrored.
    pub fn outward_triangles(&self, node: &Node) -> impl Iterator<Item = [[f64; 3]; 3]> {
        let placed = node.mesh.into_iter().flat_map(|mesh| node.placements().map(move |at| (mesh, at)));
        placed.flat_map(|(mesh, matrix)| {
            let is_mirrored = matrix.determinant() < 0.0;
            self[mesh].triangles(matrix).map(move |[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] })
        })
    }

    /// How many [`triangles`](Self::triangles) a node has.
    pub fn triangle_count(&self, node: &Node) -> u64 {
        node.mesh.map_or(0, |mesh| self[mesh].triangle_count as u64 * node.placements().len() as u64)
    }

    /// The tight world-space box around the meshes of these nodes: `scene.bounds(&scene.nodes)` for all.
    pub fn bounds<'a>(&self, nodes: impl IntoIterator<Item = &'a Node>) -> Option<Bounds> {
        let mut total: Option<Bounds> = None;
        for node in nodes {
            let Some(mesh) = node.mesh.map(|mesh| &self[mesh]) else { continue };
            let Some(local) = mesh.bounds else { continue };
            for matrix in node.placements() {
                // Most placements lie well inside the rest, and their vertices need no visit.
                if total.is_none_or(|total| total.union(local.transformed(&matrix)) != total) {
                    total = total.into_iter().chain(mesh.bounds_after(&matrix)).reduce(Bounds::union);
                }
            }
        }
        total
    }
}

/// One node of a scene. In Blender it is an object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// Its place in the file's `nodes`.
    pub index: usize,
    /// Its name, or nothing.
    pub name: String,
    /// The node that holds it.
    pub parent: Option<NodeId>,
    /// From its own space to the world's.
    pub world: Matrix,
    /// The mesh that it places.
    pub mesh: Option<MeshId>,
    /// With `EXT_mesh_gpu_instancing`, where in the node's own space the copies of the mesh stand.
    pub instances: Option<Arc<[Matrix]>>,
    /// Its `KHR_lights_punctual` light, which shines along the node's -Z.
    pub light: Option<Light>,
    /// False when its mesh is [not complete](Mesh::is_complete) or its instances could not be decoded.
    pub is_complete: bool,
}

impl Node {
    /// From the mesh's space to the world's: [`world`](Self::world), or one matrix for each instance.
    pub fn placements(&self) -> impl ExactSizeIterator<Item = Matrix> {
        let instances = self.instances.as_deref().unwrap_or(&[Matrix::IDENTITY]);
        instances.iter().map(|&instance| self.world * instance)
    }
}

/// A light on a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// How it shines.
    pub kind: LightKind,
    /// Linear red, green and blue.
    pub color: [f32; 3],
    /// Lux for a directional light, and candela for the others.
    pub intensity: f32,
}

/// How a light shines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LightKind {
    /// In one direction from far away, as the sun does.
    Directional,
    /// From a point in all directions.
    Point,
    /// From a point in a cone.
    Spot,
}
