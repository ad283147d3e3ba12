use std::array::from_fn;
use std::borrow::Cow;
use std::collections::BTreeMap;

use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index};

use super::{Glb, fraction};
use crate::matrix::{cross, unit};
use crate::{MaterialId, WriteError};

/// The geometry of one primitive, to be written. Vertices that no triangle uses are left out, so
/// several parts may draw on the same large slices.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Part<'a> {
    pub(super) positions: &'a [[f32; 3]],
    pub(super) triangles: &'a [[u32; 3]],
    pub(super) normals: Option<&'a [[f32; 3]]>,
    pub(super) uvs: Option<&'a [[f32; 2]]>,
    pub(super) colors: Option<&'a [[f32; 4]]>,
    pub(super) material: Option<MaterialId>,
    pub(super) smooth: bool,
}

impl<'a> Part<'a> {
    /// Triangles, anticlockwise seen from the front, over these vertices.
    pub fn new(positions: &'a [[f32; 3]], triangles: &'a [[u32; 3]]) -> Self {
        Self { positions, triangles, normals: None, uvs: None, colors: None, material: None, smooth: false }
    }

    /// Gives each position a normal, of any length. One without a direction is taken from the triangles.
    pub fn with_normals(self, normals: &'a [[f32; 3]]) -> Self {
        Self { normals: Some(normals), ..self }
    }

    /// Takes all normals from the triangles around each vertex. Triangles that share none stay flat.
    pub fn with_computed_normals(self) -> Self {
        Self { normals: None, smooth: true, ..self }
    }

    /// Gives each position texture coordinates, with (0, 0) at the image's top left.
    pub fn with_uvs(self, uvs: &'a [[f32; 2]]) -> Self {
        Self { uvs: Some(uvs), ..self }
    }

    /// Gives each position a linear colour with alpha, which multiplies the material's.
    pub fn with_colors(self, colors: &'a [[f32; 4]]) -> Self {
        Self { colors: Some(colors), ..self }
    }

    /// Gives it a material.
    pub fn with_material(self, material: MaterialId) -> Self {
        Self { material: Some(material), ..self }
    }

    pub(super) fn check(&self, mesh: &str) -> Result<(), WriteError> {
        let lengths = [self.normals.map(<[_]>::len), self.uvs.map(<[_]>::len), self.colors.map(<[_]>::len)];
        if lengths.into_iter().flatten().any(|length| length != self.positions.len()) {
            return Err(WriteError::Mismatch(mesh.to_owned()));
        }
        self.triangles.as_flattened().iter().try_for_each(|&vertex| {
            match self.positions.get(vertex as usize) {
                None => Err(WriteError::Mismatch(mesh.to_owned())),
                Some(position) if position.iter().all(|part| part.is_finite()) => Ok(()),
                Some(_) => Err(WriteError::NotFinite(mesh.to_owned())),
            }
        })
    }
}

impl Glb {
    /// Writes the data of a checked part that has triangles.
    pub(super) fn primitive(&mut self, part: &Part) -> Primitive {
        let (used, triangles) = compact(part.triangles, part.positions.len());
        let positions: Vec<_> = used.iter().map(|&vertex| part.positions[vertex]).collect();
        let mut attributes = BTreeMap::from([(Valid(Semantic::Positions), self.positions(&positions))]);
        if part.normals.is_some() || part.smooth {
            let given = used.iter().map(|&vertex| part.normals.map_or([0.0; 3], |normals| normals[vertex]));
            let normals = unit_normals(given, &positions, &triangles);
            attributes.insert(Valid(Semantic::Normals), self.floats(&normals, Type::Vec3));
        }
        // A textured primitive without coordinates is invalid.
        if part.uvs.is_some() || part.material.is_some_and(|material| self.textured[material.index()]) {
            let finite = |uv: [f32; 2]| uv.map(|part| if part.is_finite() { part } else { 0.0 });
            let uvs: Vec<_> =
                used.iter().map(|&at| part.uvs.map_or([0.0; 2], |uvs| finite(uvs[at]))).collect();
            attributes.insert(Valid(Semantic::TexCoords(0)), self.floats(&uvs, Type::Vec2));
        }
        if let Some(colors) = part.colors {
            let colors: Vec<_> = used.iter().map(|&vertex| colors[vertex].map(fraction)).collect();
            attributes.insert(Valid(Semantic::Colors(0)), self.floats(&colors, Type::Vec4));
        }
        Primitive {
            attributes,
            indices: Some(self.indices(triangles.as_flattened(), used.len())),
            material: part.material.map(|material| Index::new(material.0)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: None,
        }
    }

    fn positions(&mut self, positions: &[[f32; 3]]) -> Index<Accessor> {
        let index = self.floats(positions, Type::Vec3);
        let extreme = |pick: fn(f32, f32) -> f32| {
            // Adding zero turns -0 into 0, between which `min` and `max` may choose either.
            let all = positions.iter().copied().reduce(|a, b| from_fn(|i| pick(a[i], b[i])));
            all.map(|corner| corner.map(|part| part + 0.0).as_slice().into())
        };
        let accessor = &mut self.root.accessors[index.value()];
        (accessor.min, accessor.max) = (extreme(f32::min), extreme(f32::max));
        index
    }

    fn floats<const N: usize>(&mut self, elements: &[[f32; N]], shape: Type) -> Index<Accessor> {
        let bytes = elements.as_flattened().iter().flat_map(|number| number.to_le_bytes());
        let view = self.view(bytes, Some(Target::ArrayBuffer));
        self.root.push(accessor(view, elements.len(), ComponentType::F32, shape))
    }

    fn indices(&mut self, indices: &[u32], vertices: usize) -> Index<Accessor> {
        let target = Some(Target::ElementArrayBuffer);
        // The highest value of each type is reserved for restarting strips.
        let (view, component) = if vertices <= u16::MAX.into() {
            let bytes = indices.iter().flat_map(|&index| (index as u16).to_le_bytes());
            (self.view(bytes, target), ComponentType::U16)
        } else {
            (self.view(indices.iter().flat_map(|index| index.to_le_bytes()), target), ComponentType::U32)
        };
        self.root.push(accessor(view, indices.len(), component, Type::Scalar))
    }
}

fn accessor(
    view: Index<gltf_json::buffer::View>,
    count: usize,
    component: ComponentType,
    shape: Type,
) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(shape),
        min: None,
        max: None,
        name: None,
        normalized: false,
        sparse: None,
        extensions: None,
        extras: None,
    }
}

/// The vertices in use, in order, and the triangles over just those.
fn compact(triangles: &[[u32; 3]], vertices: usize) -> (Vec<usize>, Cow<'_, [[u32; 3]]>) {
    let mut used = triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    let renumber = |vertex: u32| used.partition_point(|&other| other < vertex) as u32;
    let triangles = if used.len() == vertices {
        Cow::Borrowed(triangles)
    } else {
        triangles.iter().map(|triangle| triangle.map(renumber)).collect()
    };
    (used.into_iter().map(|vertex| vertex as usize).collect(), triangles)
}

pub(super) fn unit_normals(
    given: impl Iterator<Item = [f32; 3]>,
    positions: &[[f32; 3]],
    triangles: &[[u32; 3]],
) -> Vec<[f32; 3]> {
    let mut around = vec![[0.0; 3]; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|vertex| positions[vertex as usize].map(f64::from));
        let face = cross(from_fn(|i| b[i] - a[i]), from_fn(|i| c[i] - a[i]));
        for &vertex in triangle {
            around[vertex as usize] = from_fn(|i| around[vertex as usize][i] + face[i]);
        }
    }
    let direction = |given: [f32; 3], around| unit(given.map(f64::from)).or_else(|| unit(around));
    let normals =
        given.zip(around).map(|(given, around)| direction(given, around).unwrap_or([0.0, 1.0, 0.0]));
    normals.map(|normal| normal.map(|part| part as f32)).collect()
}
