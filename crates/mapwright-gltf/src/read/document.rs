//! The parts of a glTF document that are read.
//!
//! gltf-json supplies the enumerations and the materials. Its other records will not do here: they
//! wrap an index past 32 bits round to a valid one, refuse a scene without nodes, and keep every bound
//! and extension as a tree of values. These are small, which bounds the memory that JSON can ask for.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use gltf_json::accessor::{GenericComponentType, IndexComponentType, Type};
use gltf_json::mesh::Mode;
use gltf_json::texture::Sampler;
use gltf_json::validation::Checked;
use mapwright_core::json::Raw;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use super::whole::whole;
use crate::LightKind;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Document<'a> {
    pub(super) asset: Option<Asset>,
    pub(super) extensions_used: BTreeSet<String>,
    pub(super) extensions_required: BTreeSet<String>,
    pub(super) extensions: RootExtensions,
    pub(super) scene: Option<u32>,
    pub(super) scenes: Vec<Scene>,
    pub(super) nodes: Vec<Node>,
    #[serde(borrow)]
    pub(super) meshes: Vec<Mesh<'a>>,
    #[serde(borrow)]
    pub(super) accessors: Vec<Accessor<'a>>,
    pub(super) buffer_views: Vec<View>,
    #[serde(borrow)]
    pub(super) buffers: Vec<Buffer<'a>>,
    /// Parsed one at a time, since a `gltf_json::Material` is large.
    #[serde(borrow)]
    pub(super) materials: Vec<Raw<'a>>,
    pub(super) textures: Vec<Texture>,
    pub(super) samplers: Vec<Sampler>,
    #[serde(borrow)]
    pub(super) images: Vec<Image<'a>>,
}

impl Document<'_> {
    /// The length of the top-level array at that key, if it is one that is read.
    pub(super) fn len_of(&self, key: &str) -> Option<usize> {
        Some(match key {
            "scenes" => self.scenes.len(),
            "nodes" => self.nodes.len(),
            "meshes" => self.meshes.len(),
            "accessors" => self.accessors.len(),
            "bufferViews" => self.buffer_views.len(),
            "buffers" => self.buffers.len(),
            "materials" => self.materials.len(),
            "textures" => self.textures.len(),
            "samplers" => self.samplers.len(),
            "images" => self.images.len(),
            _ => return None,
        })
    }
}

/// The accessor, or for Draco the stream's attribute, of each semantic.
pub(super) type Attributes = BTreeMap<String, u32>;

/// Reads [`Attributes`] without quoting a wrong value: under the key `uri`, no limit on strings bounds it.
pub(super) fn attributes<'de, D: Deserializer<'de>>(json: D) -> Result<Attributes, D::Error> {
    let index = |value: Raw| {
        let index = value.number().and_then(whole).and_then(|index| u32::try_from(index).ok());
        index.ok_or_else(|| D::Error::custom("an attribute is not an index"))
    };
    BTreeMap::<String, Raw>::deserialize(json)?
        .into_iter()
        .map(|(key, value)| Ok((key, index(value)?)))
        .collect()
}

#[derive(Deserialize)]
pub(super) struct Asset {
    pub(super) version: String,
}

#[derive(Default, Deserialize)]
pub(super) struct RootExtensions {
    #[serde(default, rename = "KHR_lights_punctual")]
    pub(super) punctual: Lights,
}

#[derive(Default, Deserialize)]
pub(super) struct Lights {
    #[serde(default)]
    pub(super) lights: Vec<Light>,
}

#[derive(Deserialize)]
pub(super) struct Light {
    #[serde(rename = "type")]
    pub(super) kind: LightKind,
    pub(super) color: Option<[f32; 3]>,
    pub(super) intensity: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub(super) name: Option<Box<str>>,
    pub(super) nodes: Box<[u32]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub(super) name: Option<Box<str>>,
    pub(super) children: Box<[u32]>,
    pub(super) mesh: Option<u32>,
    pub(super) skin: Option<IgnoredAny>,
    pub(super) matrix: Option<Box<[f32; 16]>>,
    pub(super) translation: [f32; 3],
    /// All zeros, as when absent, does not rotate.
    pub(super) rotation: [f32; 4],
    pub(super) scale: Option<[f32; 3]>,
    pub(super) extensions: Option<Box<NodeExtensions>>,
}

#[derive(Deserialize)]
pub(super) struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub(super) punctual: Option<NodeLight>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub(super) instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub(super) struct NodeLight {
    pub(super) light: u32,
}

#[derive(Deserialize)]
pub(super) struct Instancing {
    #[serde(deserialize_with = "attributes")]
    pub(super) attributes: Attributes,
}

#[derive(Deserialize)]
pub(super) struct Mesh<'a> {
    pub(super) name: Option<Box<str>>,
    #[serde(borrow)]
    pub(super) primitives: Box<[Primitive<'a>]>,
}

#[derive(Deserialize)]
pub(super) struct Primitive<'a> {
    /// [`Attributes`], parsed one primitive at a time.
    #[serde(borrow)]
    pub(super) attributes: Raw<'a>,
    pub(super) indices: Option<u32>,
    pub(super) material: Option<u32>,
    #[serde(default)]
    pub(super) mode: Checked<Mode>,
    #[serde(default)]
    pub(super) extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub(super) draco: Option<Box<Draco>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "draco"), expect(dead_code))]
pub(super) struct Draco {
    pub(super) buffer_view: u32,
    #[serde(deserialize_with = "attributes")]
    pub(super) attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Accessor<'a> {
    pub(super) buffer_view: Option<u32>,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) count: usize,
    pub(super) component_type: Checked<GenericComponentType>,
    #[serde(rename = "type")]
    pub(super) shape: Checked<Type>,
    #[serde(default)]
    pub(super) normalized: bool,
    pub(super) sparse: Option<Box<Sparse>>,
    #[serde(default, borrow)]
    pub(super) min: Raw<'a>,
    #[serde(default, borrow)]
    pub(super) max: Raw<'a>,
}

#[derive(Deserialize)]
pub(super) struct Sparse {
    pub(super) count: usize,
    pub(super) indices: SparseIndices,
    pub(super) values: SparseValues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseIndices {
    pub(super) buffer_view: u32,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) component_type: Checked<IndexComponentType>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseValues {
    pub(super) buffer_view: u32,
    #[serde(default)]
    pub(super) byte_offset: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub(super) buffer: u32,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) byte_length: usize,
    /// Zero when the elements are tightly packed.
    #[serde(default)]
    pub(super) byte_stride: usize,
    #[serde(default)]
    pub(super) extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub(super) struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub(super) meshopt: Option<Box<Meshopt>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "meshopt"), expect(dead_code))]
pub(super) struct Meshopt {
    pub(super) buffer: u32,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) byte_length: usize,
    pub(super) byte_stride: usize,
    pub(super) count: usize,
    pub(super) mode: MeshoptMode,
    #[serde(default)]
    pub(super) filter: MeshoptFilter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum MeshoptMode {
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum MeshoptFilter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Buffer<'a> {
    #[serde(borrow)]
    pub(super) uri: Option<Uri<'a>>,
    pub(super) byte_length: usize,
}

#[derive(Deserialize)]
pub(super) struct Texture {
    pub(super) source: Option<u32>,
    pub(super) sampler: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Image<'a> {
    #[serde(borrow)]
    pub(super) uri: Option<Uri<'a>>,
    pub(super) buffer_view: Option<u32>,
}

/// Borrowed where it can be, since a data URI may be most of the file.
#[derive(Deserialize)]
pub(super) struct Uri<'a>(#[serde(borrow)] pub(super) Cow<'a, str>);
