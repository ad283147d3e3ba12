//! Map geometry of versions 5 to 20. A field that a version lacks is left out.
//!
//! ```
//! use mapwright_testkit::league::mapgeo::MapGeo;
//!
//! let mut geometry = MapGeo::new(18);
//! let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 100.0], [100.0, 0.0, 0.0]];
//! geometry.add_triangles("Materials/Grass", &corners, &[0, 1, 2]).layers = 1;
//! assert!(geometry.to_bytes().starts_with(b"OEGM"));
//! ```

use super::bytes::Bytes;

/// The transform that changes nothing.
pub const IDENTITY: [f32; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];

/// A `.mapgeo` file.
#[derive(Clone, Debug, Default)]
pub struct MapGeo {
    /// The version to write.
    pub version: u32,
    /// Whether meshes of versions 5 and 6 have point lights.
    pub point_lights: bool,
    /// Sampler names, numbered from 0.
    pub samplers: Vec<String>,
    /// The meaning and format of each element of each declaration.
    pub declarations: Vec<Vec<(u32, u32)>>,
    /// Vertex bytes.
    pub vertex_buffers: Vec<Vec<u8>>,
    /// Indices.
    pub index_buffers: Vec<Vec<u16>>,
    /// The meshes.
    pub meshes: Vec<Mesh>,
    /// Whether to stop after the last mesh, as some exporters do.
    pub ends_after_meshes: bool,
    /// Before version 15 only the first is written, or an empty one if there is none.
    pub scene_graphs: Vec<SceneGraph>,
    /// The transform, box and normal of each reflector.
    pub reflectors: Vec<([f32; 16], [f32; 6], [f32; 3])>,
}

/// A mesh.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the fields are the format's own")]
pub struct Mesh {
    pub name: String,
    pub vertex_count: u32,
    pub first_declaration: u32,
    pub vertex_buffers: Vec<u32>,
    pub index_count: u32,
    pub index_buffer: u32,
    pub layers: u8,
    pub region: u32,
    pub controller: u32,
    pub submeshes: Vec<Submesh>,
    pub two_sided: bool,
    pub bounds: [f32; 6],
    pub transform: [f32; 16],
    pub quality: u8,
    pub transition: u8,
    pub render_flags: u16,
    pub point_light: [f32; 3],
    pub light_probe: [f32; 27],
    /// The texture, and the scale and offset, of the lightmap, the stationary light and the baked paint.
    pub channels: [(String, [f32; 4]); 3],
    pub texture_overrides: Vec<(u32, String)>,
    pub extension: Vec<u8>,
}

/// The part of a mesh that has one material.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the fields are the format's own")]
pub struct Submesh {
    pub material: String,
    pub first_index: u32,
    pub index_count: u32,
    pub lowest_vertex: u32,
    pub highest_vertex: u32,
}

/// A scene graph.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the fields are the format's own")]
pub struct SceneGraph {
    pub region: u32,
    pub controller: u32,
    /// The least x and z, then the greatest.
    pub extent: [f32; 4],
    pub max_overhang: [f32; 2],
    pub bucket_size: [f32; 2],
    pub side: u16,
    pub disabled: bool,
    pub vertices: Vec<[f32; 3]>,
    pub indices: Vec<u16>,
    pub buckets: Vec<Bucket>,
    pub face_layers: Option<Vec<u8>>,
}

/// One square of a scene graph.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the fields are the format's own")]
pub struct Bucket {
    pub overhang: [f32; 2],
    pub first_index: u32,
    pub base_vertex: u32,
    pub inside: u16,
    pub overhanging: u16,
}

impl MapGeo {
    /// A file with nothing in it.
    pub fn new(version: u32) -> Self {
        Self { version, ..Self::default() }
    }

    /// Adds a mesh of one material that is always visible, with buffers of its own that hold only positions.
    pub fn add_triangles(&mut self, material: &str, positions: &[[f32; 3]], indices: &[u16]) -> &mut Mesh {
        let declaration = vec![(0, 2)];
        let first_declaration =
            self.declarations.iter().position(|other| *other == declaration).unwrap_or_else(|| {
                self.declarations.push(declaration);
                self.declarations.len() - 1
            });
        let along = |axis: usize| positions.iter().map(move |position| position[axis]);
        let extreme =
            |slot| along(slot % 3).reduce(if slot < 3 { f32::min } else { f32::max }).unwrap_or(0.0);
        let index = self.meshes.len();
        self.meshes.push(Mesh {
            name: format!("MapGeo_Instance_{index}"),
            vertex_count: positions.len() as u32,
            first_declaration: first_declaration as u32,
            vertex_buffers: vec![self.vertex_buffers.len() as u32],
            index_count: indices.len() as u32,
            index_buffer: self.index_buffers.len() as u32,
            layers: 255,
            submeshes: vec![Submesh {
                material: material.to_owned(),
                first_index: 0,
                index_count: indices.len() as u32,
                lowest_vertex: indices.iter().copied().min().unwrap_or(0).into(),
                highest_vertex: indices.iter().copied().max().unwrap_or(0).into(),
            }],
            bounds: std::array::from_fn(extreme),
            transform: IDENTITY,
            quality: 31,
            ..Mesh::default()
        });
        self.vertex_buffers
            .push(positions.as_flattened().iter().flat_map(|float| float.to_le_bytes()).collect());
        self.index_buffers.push(indices.to_vec());
        &mut self.meshes[index]
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Bytes::default();
        self.write_header(&mut out);
        out.list(&self.declarations, |out, elements| {
            let unused = vec![(0, 3); 15_usize.saturating_sub(elements.len())];
            let slots = [&elements[..elements.len().min(15)], &unused].concat();
            out.u32(0)
                .count(elements.len())
                .each(&slots, |out, (meaning, format)| out.u32(*meaning).u32(*format))
        });
        self.write_buffers(&mut out);
        out.list(&self.meshes, |out, mesh| mesh.write(out, self));
        if !self.ends_after_meshes {
            self.write_tail(&mut out);
        }
        out.0
    }

    fn write_header(&self, out: &mut Bytes) {
        let sampler = |index: usize| self.samplers.get(index).map_or("", String::as_str);
        out.raw(b"OEGM").u32(self.version);
        match self.version {
            ..=6 => out.u8(self.point_lights.into()),
            7 | 8 => out,
            9 => out.str32(sampler(0)),
            10..=16 => out.str32(sampler(0)).str32(sampler(1)),
            _ => out.list(&Vec::from_iter(0..self.samplers.len()), |out, index| {
                out.count(*index).str32(sampler(*index))
            }),
        };
    }

    fn write_buffers(&self, out: &mut Bytes) {
        let mut vertex_layers = vec![0; self.vertex_buffers.len()];
        let mut index_layers = vec![0; self.index_buffers.len()];
        for mesh in &self.meshes {
            let mark = |layers: &mut [u8], buffer: u32| {
                layers.get_mut(buffer as usize).into_iter().for_each(|layers| *layers |= mesh.layers);
            };
            mesh.vertex_buffers.iter().for_each(|buffer| mark(&mut vertex_layers, *buffer));
            mark(&mut index_layers, mesh.index_buffer);
        }
        let layer_bytes = usize::from(self.version >= 13);
        out.count(self.vertex_buffers.len());
        for (data, layers) in self.vertex_buffers.iter().zip(vertex_layers) {
            out.raw(&[layers][..layer_bytes]).sized(|out| out.raw(data));
        }
        out.count(self.index_buffers.len());
        for (indices, layers) in self.index_buffers.iter().zip(index_layers) {
            out.raw(&[layers][..layer_bytes]).sized(|out| out.each(indices, |out, index| out.u16(*index)));
        }
    }

    fn write_tail(&self, out: &mut Bytes) {
        if self.version >= 15 {
            out.list(&self.scene_graphs, |out, graph| graph.write(out, self.version));
        } else {
            self.scene_graphs.first().unwrap_or(&SceneGraph::default()).write(out, self.version);
        }
        if self.version >= 13 {
            out.list(&self.reflectors, |out, (transform, bounds, normal)| {
                out.floats(transform).floats(bounds).floats(normal)
            });
        }
    }
}

/// Writes only in the versions that match.
macro_rules! within {
    ($version:expr, $versions:pat, $write:expr) => {
        if matches!($version, $versions) {
            $write;
        }
    };
}

impl Mesh {
    fn write<'a>(&self, out: &'a mut Bytes, file: &MapGeo) -> &'a mut Bytes {
        let version = file.version;
        let [lightmap, stationary, paint] = &self.channels;
        within!(version, 0..=11, out.str32(&self.name));
        out.u32(self.vertex_count).count(self.vertex_buffers.len()).u32(self.first_declaration);
        out.each(&self.vertex_buffers, |out, buffer| out.u32(*buffer))
            .u32(self.index_count)
            .u32(self.index_buffer);
        within!(version, 13.., out.u8(self.layers));
        within!(version, 18.., out.u32(self.region));
        within!(version, 15.., out.u32(self.controller));
        out.list(&self.submeshes, |out, part| {
            out.u32(0).str32(&part.material).u32(part.first_index).u32(part.index_count);
            out.u32(part.lowest_vertex).u32(part.highest_vertex)
        });
        within!(version, 6.., out.u8(self.two_sided.into()));
        out.floats(&self.bounds).floats(&self.transform).u8(self.quality);
        within!(version, 7..=12, out.u8(self.layers));
        within!(version, 14.., out.u8(self.transition));
        within!(version, 11..=15, out.u8(self.render_flags as u8));
        within!(version, 16.., out.u16(self.render_flags));
        within!((version, file.point_lights), (0..=6, true), out.floats(&self.point_light));
        within!(version, 0..=7, out.floats(&self.light_probe));
        out.str32(&lightmap.0).floats(&lightmap.1);
        within!(version, 9.., out.str32(&stationary.0).floats(&stationary.1));
        within!(version, 12..=16, out.str32(&paint.0));
        within!(
            version,
            17..,
            out.list(&self.texture_overrides, |out, (sampler, path)| out.u32(*sampler).str32(path))
        );
        within!(version, 12.., out.floats(&paint.1));
        within!(version, 19.., out.u8(1));
        within!(version, 20.., out.sized(|out| out.raw(&self.extension)));
        out
    }
}

impl SceneGraph {
    fn write<'a>(&self, out: &'a mut Bytes, version: u32) -> &'a mut Bytes {
        within!(version, 18.., out.u32(self.region));
        within!(version, 15.., out.u32(self.controller));
        out.floats(&self.extent).floats(&self.max_overhang).floats(&self.bucket_size).u16(self.side);
        out.u8(self.disabled.into()).u8(self.face_layers.is_some().into());
        out.count(self.vertices.len()).count(self.indices.len());
        if self.disabled {
            return out;
        }
        out.floats(self.vertices.as_flattened()).each(&self.indices, |out, index| out.u16(*index));
        out.each(&self.buckets, |out, bucket| {
            out.floats(&bucket.overhang).u32(bucket.first_index).u32(bucket.base_vertex);
            out.u16(bucket.inside).u16(bucket.overhanging)
        });
        out.raw(self.face_layers.as_deref().unwrap_or_default())
    }
}

/// The bits of the half float next to `value` on the side of zero. Numbers too small for a normal one give 0.
pub fn half(value: f32) -> u16 {
    let magnitude = (value.abs().min(65504.0).to_bits() >> 13).checked_sub((127 - 15) << 10);
    u16::from(value.is_sign_negative()) << 15 | magnitude.filter(|bits| *bits >= 1 << 10).unwrap_or(0) as u16
}
