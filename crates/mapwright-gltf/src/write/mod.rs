//! From meshes, materials and nodes to the bytes of a GLB file.

mod editor;
mod image;
mod material;
mod model;
mod part;
mod transform;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gltf_json::buffer::{Target, View};
use gltf_json::mesh::Semantic;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Buffer, Image, Index, Root};

pub use editor::Editor;
pub use image::ImageId;
pub use model::ModelId;
pub use part::Part;

use crate::{Matrix, MeshId, NodeId, WriteError};

/// A GLB file of one scene, being put together. The same calls give the same bytes on every platform.
#[derive(Clone, Debug, Default)]
pub struct Glb {
    root: Root,
    binary: Vec<u8>,
    top_nodes: Vec<Index<gltf_json::Node>>,
    /// `None` for a mesh without triangles, which glTF does not allow.
    meshes: Vec<Option<Index<gltf_json::Mesh>>>,
    /// For each material, whether it has a texture.
    textured: Vec<bool>,
    /// The materials that cannot be given one.
    without_uvs: HashSet<usize>,
    /// By address. Holding the image keeps another from taking that address.
    images: HashMap<usize, (Index<Image>, Arc<[u8]>)>,
    models: Vec<model::Model>,
    /// The bytes of the nodes' names, which each copy of a model repeats.
    name_bytes: usize,
}

impl Glb {
    /// An empty file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a mesh that any number of nodes can place. Parts without triangles are left out, and a node
    /// whose mesh has no other parts stays empty. Indices take 16 bits where they can.
    pub fn add_mesh(&mut self, name: &str, parts: &[Part]) -> Result<MeshId, WriteError> {
        for part in parts {
            part.check(name)?;
            if part.material.is_some_and(|material| material.index() >= self.textured.len()) {
                return Err(WriteError::UnknownId(name.to_owned()));
            }
        }
        let drawn = parts.iter().filter(|part| !part.triangles.is_empty());
        let primitives = drawn.map(|part| self.primitive(part)).collect();
        Ok(self.mesh(name, primitives))
    }

    /// Adds a node below `parent`, or at the top of the scene.
    ///
    /// The matrix is written as translation, rotation and scale. glTF has no shear, so a matrix with
    /// shear is shared exactly between this node and an unnamed one that is put above it.
    pub fn add_node(
        &mut self,
        parent: Option<NodeId>,
        name: &str,
        matrix: Matrix,
        mesh: Option<MeshId>,
    ) -> Result<NodeId, WriteError> {
        if parent.is_some_and(|parent| parent.index() >= self.root.nodes.len())
            || mesh.is_some_and(|mesh| mesh.index() >= self.meshes.len())
        {
            return Err(WriteError::UnknownId(name.to_owned()));
        }
        let node = |matrix| transform::node(&matrix).ok_or_else(|| WriteError::NotFinite(name.to_owned()));
        let (outer, inner) = transform::split(matrix);
        let (outer, inner) = (outer.map(node).transpose()?, node(inner)?);
        let parent = outer.map(|outer| self.attach(parent, outer)).or(parent);
        let mesh = mesh.and_then(|mesh| self.meshes[mesh.index()]);
        self.name_bytes += name.len();
        Ok(self.attach(parent, gltf_json::Node { name: named(name), mesh, ..inner }))
    }

    /// About how much memory it takes so far, for a caller who bounds that.
    pub fn held_bytes(&self) -> u64 {
        let Root { nodes, accessors, buffer_views, materials, .. } = &self.root;
        let lists = [size_of_val(&**nodes), size_of_val(&**accessors), size_of_val(&**buffer_views)];
        (self.binary.len() + self.name_bytes + size_of_val(&**materials) + lists.iter().sum::<usize>()) as u64
    }

    /// The whole file.
    pub fn into_bytes(self) -> Result<Vec<u8>, WriteError> {
        let Self { mut root, binary, top_nodes: nodes, .. } = self;
        root.asset.generator = Some("mapwright".to_owned());
        root.scene = Some(root.push(gltf_json::Scene { nodes, name: None, extensions: None, extras: None }));
        if !binary.is_empty() {
            let byte_length = binary.len().into();
            root.push(Buffer { byte_length, uri: None, name: None, extensions: None, extras: None });
        }
        frame(root.to_vec().expect("the document holds only string keys and valid enums"), binary)
    }

    fn mesh(&mut self, name: &str, primitives: Vec<gltf_json::mesh::Primitive>) -> MeshId {
        let bare =
            primitives.iter().filter(|one| !one.attributes.contains_key(&Valid(Semantic::TexCoords(0))));
        self.without_uvs.extend(bare.filter_map(|one| Some(one.material?.value())));
        let mesh =
            gltf_json::Mesh { name: named(name), primitives, weights: None, extensions: None, extras: None };
        self.meshes.push((!mesh.primitives.is_empty()).then(|| self.root.push(mesh)));
        MeshId(self.meshes.len() as u32 - 1)
    }

    fn attach(&mut self, parent: Option<NodeId>, node: gltf_json::Node) -> NodeId {
        let index = self.root.push(node);
        match parent {
            Some(parent) => self.root.nodes[parent.index()].children.get_or_insert_default().push(index),
            None => self.top_nodes.push(index),
        }
        NodeId(index.value() as u32)
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Option<Target>) -> Index<View> {
        let start = self.binary.len().next_multiple_of(4);
        self.binary.resize(start, 0);
        self.binary.extend(bytes);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(start.into()),
            byte_length: (self.binary.len() - start).into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: None,
        })
    }
}

/// A GLB file of these two chunks.
fn frame(mut json: Vec<u8>, mut binary: Vec<u8>) -> Result<Vec<u8>, WriteError> {
    json.resize(json.len().next_multiple_of(4), b' ');
    binary.resize(binary.len().next_multiple_of(4), 0);
    let length = 12
        + [&json, &binary].map(|data| if data.is_empty() { 0 } else { 8 + data.len() }).iter().sum::<usize>();
    let declared = u32::try_from(length).map_err(|_| WriteError::TooLarge)?;
    let mut head = [*b"glTF", 2u32.to_le_bytes(), declared.to_le_bytes()].concat();
    head.extend([(json.len() as u32).to_le_bytes(), *b"JSON"].as_flattened());
    head.append(&mut json);
    if !binary.is_empty() {
        head.extend([(binary.len() as u32).to_le_bytes(), *b"BIN\0"].as_flattened());
    }
    // The binary chunk is moved up and not copied, since it may be most of the memory in use.
    binary.reserve_exact(head.len());
    binary.splice(..0, head);
    binary.shrink_to_fit();
    Ok(binary)
}

fn named(name: &str) -> Option<String> {
    (!name.is_empty()).then(|| name.to_owned())
}

/// The nearest number from 0 to 1.
fn fraction(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(0.0, 1.0) }
}
