use std::sync::Arc;

use crate::{Bounds, MaterialId, Matrix};

/// The decoded elements of an accessor, shared by every primitive that names it.
pub(crate) type Shared<T> = Arc<Vec<T>>;

/// A shape in its own space, stored once however many nodes place it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// Its place in the file's `meshes`.
    pub index: usize,
    /// Its name, or nothing. In Blender this is the name of the mesh data, not of the object.
    pub name: String,
    /// Its parts that could be decoded.
    pub primitives: Vec<Primitive>,
    /// False when a part is absent from `primitives` because its data is missing, damaged or compressed
    /// in a way that this build cannot decode. The mesh's shape is then unknown, not empty.
    pub is_complete: bool,
    /// The triangles of all of `primitives`.
    pub triangle_count: usize,
    /// The box around the vertices in use, points and lines included. Computed from the data.
    pub bounds: Option<Bounds>,
}

impl Mesh {
    /// The corners of every triangle after `matrix`. A mirroring matrix reverses their winding.
    pub fn triangles(&self, matrix: Matrix) -> impl Iterator<Item = [[f64; 3]; 3]> {
        self.primitives.iter().flat_map(move |primitive| primitive.corners(matrix))
    }

    /// The tight box around the vertices in use after `matrix`.
    pub(crate) fn bounds_after(&self, matrix: &Matrix) -> Option<Bounds> {
        if matrix.keeps_boxes() {
            return self.bounds.map(|bounds| bounds.transformed(matrix));
        }
        let boxes = self.primitives.iter().filter_map(|part| part.bounds(|point| matrix.point(point)));
        boxes.reduce(Bounds::union)
    }
}

/// The part of a mesh that has one material. Cloning it copies no geometry.
#[derive(Clone, Debug)]
pub struct Primitive {
    pub(crate) positions: Shared<[f32; 3]>,
    pub(crate) topology: Arc<Topology>,
    pub(crate) normals: Option<Shared<[f32; 3]>>,
    pub(crate) uvs: Option<Shared<[f32; 2]>>,
    pub(crate) colors: Option<Shared<[f32; 4]>>,
    pub(crate) material: Option<MaterialId>,
    pub(crate) has_indices: bool,
    pub(crate) has_normals: bool,
}

/// How a primitive joins its vertices.
#[derive(Debug)]
pub(crate) struct Topology {
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The vertices of points and lines.
    pub(crate) loose: Vec<u32>,
    /// One more than the highest vertex in use.
    pub(crate) reach: usize,
    /// Whether every vertex below `reach` is in use.
    pub(crate) is_dense: bool,
}

impl Topology {
    pub(crate) fn new(triangles: Vec<[u32; 3]>, loose: Vec<u32>) -> Self {
        let used = if loose.is_empty() { triangles.as_flattened() } else { &loose };
        let reach = used.iter().copied().max().map_or(0, |highest| (highest as usize).saturating_add(1));
        let is_dense = reach <= used.len() && {
            let mut seen = vec![false; reach];
            used.iter().for_each(|&vertex| seen[vertex as usize] = true);
            !seen.contains(&false)
        };
        Self { triangles, loose, reach, is_dense }
    }
}

impl Primitive {
    /// Its vertices, all finite. Other primitives may share them, so some may be unused.
    pub fn positions(&self) -> &[[f32; 3]] {
        &self.positions
    }

    /// Its triangles, each of three valid indices into [`positions`](Self::positions). Strips and fans
    /// are unrolled; points and lines have none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.topology.triangles
    }

    /// The corners of every triangle after `matrix`.
    pub fn corners(&self, matrix: Matrix) -> impl ExactSizeIterator<Item = [[f64; 3]; 3]> {
        let positions = self.positions();
        let corner = move |vertex: u32| matrix.point(positions[vertex as usize].map(f64::from));
        self.triangles().iter().map(move |&[a, b, c]| [corner(a), corner(b), corner(c)])
    }

    /// A normal for each position, if the file has them and [`Detail::Surface`](crate::Detail) was asked for.
    pub fn normals(&self) -> Option<&[[f32; 3]]> {
        self.normals.as_deref().map(Vec::as_slice)
    }

    /// Likewise the texture coordinates: the set that the material's first texture uses, with that
    /// texture's `KHR_texture_transform` applied.
    pub fn uvs(&self) -> Option<&[[f32; 2]]> {
        self.uvs.as_deref().map(Vec::as_slice)
    }

    /// Likewise the vertex colours, as linear red, green, blue and alpha.
    pub fn colors(&self) -> Option<&[[f32; 4]]> {
        self.colors.as_deref().map(Vec::as_slice)
    }

    /// Its material.
    pub fn material(&self) -> Option<MaterialId> {
        self.material
    }

    /// Whether the file gives it indices.
    pub fn has_indices(&self) -> bool {
        self.has_indices
    }

    /// Whether the file gives it normals, read or not.
    pub fn has_normals(&self) -> bool {
        self.has_normals
    }

    /// What it counts for against the limits on triangles.
    pub(crate) fn weight(&self) -> usize {
        (self.topology.triangles.len() + self.topology.loose.len()).max(1)
    }

    /// Its weight when [`bounds`](Self::bounds) has to visit its vertices.
    pub(crate) fn turned_weight(&self) -> usize {
        let Topology { triangles, loose, reach, is_dense } = &*self.topology;
        self.weight().max(if *is_dense { *reach } else { 3 * triangles.len() + loose.len() })
    }

    /// Whether each attribute has one value for each position.
    pub(crate) fn is_aligned(&self) -> bool {
        let lengths =
            [self.normals().map(<[_]>::len), self.uvs().map(<[_]>::len), self.colors().map(<[_]>::len)];
        lengths.into_iter().flatten().all(|length| length == self.positions.len())
    }

    /// The box around the vertices in use, each moved by `place`.
    pub(crate) fn bounds(&self, place: impl Fn([f64; 3]) -> [f64; 3]) -> Option<Bounds> {
        let Topology { triangles, loose, reach, is_dense } = &*self.topology;
        let place = |position: &[f32; 3]| place(position.map(f64::from));
        if *is_dense {
            return Bounds::around(self.positions[..*reach].iter().map(place));
        }
        let used = triangles.as_flattened().iter().chain(loose);
        Bounds::around(used.map(|&vertex| place(&self.positions[vertex as usize])))
    }
}
