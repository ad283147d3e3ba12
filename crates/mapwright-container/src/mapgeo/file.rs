use std::fmt;

use super::indices::Peaks;
use super::mesh::Layout;
use super::{Attribute, Bounds, Declaration, Indices, Meaning, Mesh, SceneGraph};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Error, Limits, Str};

/// A `.mapgeo` file.
#[derive(Clone, Debug)]
pub struct MapGeo<'a> {
    layout: Layout,
    samplers: Vec<Sampler<'a>>,
    declarations: Vec<Declaration<'a>>,
    vertex_buffers: Vec<Buffer<'a>>,
    index_buffers: Vec<Buffer<'a>>,
    /// One for each index buffer.
    pub(super) peaks: Vec<Peaks>,
    /// Where each mesh starts.
    meshes: Vec<Cursor<'a>>,
    ends_after_meshes: bool,
    scene_graphs: Vec<SceneGraph<'a>>,
    reflectors: Vec<Reflector>,
    trailing_bytes: usize,
}

/// A shader sampler to which meshes bind textures.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Sampler<'a> {
    /// The number by which meshes refer to it.
    pub index: u32,
    /// Its name in the shader. Before version 17 it may be empty.
    pub name: Str<'a>,
}

/// The stored bytes of vertices or indices. Any number of meshes may share one.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Buffer<'a> {
    /// Where `data` starts, in bytes from the start of the file.
    pub offset: u64,
    /// The layers of all the meshes that use it. 255 before version 13.
    pub layers: u8,
    /// The bytes, at no particular alignment.
    pub data: &'a [u8],
}

/// A plane that mirrors the scene, such as still water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reflector {
    /// From its own space to the world, in glTF's order.
    pub transform: [f32; 16],
    /// The extent of the plane.
    pub bounds: Bounds,
    /// The direction in which it faces.
    pub normal: [f32; 3],
}

impl<'a> MapGeo<'a> {
    /// Opens a file, in time that depends on the number of its meshes and not on their size.
    pub fn parse(bytes: &'a [u8], limits: &Limits) -> Result<Self, Error> {
        let cursor = &mut Cursor::new(bytes);
        let layout = header(cursor)?;
        let version = layout.version;
        let samplers = samplers(cursor, version, limits)?;
        let declarations =
            list(cursor, limits, Declaration::SIZE, "the vertex declarations", Declaration::read)?;
        let vertex_buffers =
            list(cursor, limits, 4, "the vertex buffers", |at| Buffer::read(at, version, "a vertex buffer"))?;
        let index_buffers =
            list(cursor, limits, 4, "the index buffers", |at| Buffer::read(at, version, "an index buffer"))?;
        let meshes = list(cursor, limits, Mesh::LEAST_SIZE, "the meshes", |at| {
            let start = *at;
            Mesh::read(at, layout, 0).map(|_| start)
        })?;
        let ends_after_meshes = cursor.rest().is_empty();
        let scene_graphs = match version {
            _ if ends_after_meshes => Vec::new(),
            ..=14 => vec![SceneGraph::read(cursor, version)?],
            _ => list(cursor, limits, SceneGraph::LEAST_SIZE, "the scene graphs", |at| {
                SceneGraph::read(at, version)
            })?,
        };
        let has_reflectors = version >= 13 && !ends_after_meshes;
        let reflectors = if has_reflectors {
            list(cursor, limits, 100, "the reflectors", Reflector::read)?
        } else {
            Vec::new()
        };
        Ok(Self {
            layout,
            samplers,
            declarations,
            vertex_buffers,
            peaks: vec![Peaks::default(); index_buffers.len()],
            index_buffers,
            meshes,
            ends_after_meshes,
            scene_graphs,
            reflectors,
            trailing_bytes: cursor.rest().len(),
        })
    }

    /// The version of the file: 5 to 20.
    pub fn version(&self) -> u32 {
        self.layout.version
    }

    /// The samplers, from version 9.
    pub fn samplers(&self) -> &[Sampler<'a>] {
        &self.samplers
    }

    /// The vertex declarations.
    pub fn declarations(&self) -> &[Declaration<'a>] {
        &self.declarations
    }

    /// The vertex buffers, used or not.
    pub fn vertex_buffers(&self) -> &[Buffer<'a>] {
        &self.vertex_buffers
    }

    /// The index buffers, used or not.
    pub fn index_buffers(&self) -> &[Buffer<'a>] {
        &self.index_buffers
    }

    /// The meshes in file order.
    pub fn meshes(&self) -> impl ExactSizeIterator<Item = Mesh<'a>> + Clone {
        (0..self.meshes.len()).map(|index| self.mesh(index).expect("each was read when the file was opened"))
    }

    /// The mesh at that position.
    pub fn mesh(&self, index: usize) -> Option<Mesh<'a>> {
        let mut start = *self.meshes.get(index)?;
        Mesh::read(&mut start, self.layout, index).ok()
    }

    /// Whether the file stops right after its last mesh, as some exporters leave it. It then has no scene
    /// graph and no reflector.
    pub fn ends_after_meshes(&self) -> bool {
        self.ends_after_meshes
    }

    /// The scene graphs. The main one has neither a region nor a controller.
    pub fn scene_graphs(&self) -> &[SceneGraph<'a>] {
        &self.scene_graphs
    }

    /// The reflecting planes, from version 13.
    pub fn reflectors(&self) -> &[Reflector] {
        &self.reflectors
    }

    /// The number of bytes after the end of its content. A well-written file has none.
    pub fn trailing_bytes(&self) -> usize {
        self.trailing_bytes
    }

    /// One element of each of a mesh's vertices, from the first stream that has it. `None` if no stream has
    /// it, or that stream has a [defect](Self::defects).
    pub fn attribute(&self, mesh: &Mesh<'_>, meaning: Meaning) -> Option<Attribute<'a>> {
        let mut streams =
            self.declarations.get(mesh.first_declaration as usize..)?.iter().zip(mesh.vertex_buffers());
        let (declaration, buffer) = streams
            .find(|(declaration, _)| declaration.elements().any(|element| element.meaning == meaning))?;
        Attribute::new(*declaration, *self.vertex_buffers.get(buffer as usize)?, mesh.vertex_count, meaning)
    }

    /// A mesh's triangles, unless its index buffer is missing or too short. An index may still be too large
    /// unless the mesh is free of [defects](Self::defects).
    pub fn indices(&self, mesh: &Mesh<'_>) -> Option<Indices<'a>> {
        let buffer = self.index_buffers.get(mesh.index_buffer as usize)?;
        Indices { words: buffer.data.as_chunks().0, offset: buffer.offset }.slice(0, mesh.index_count)
    }
}

fn header(cursor: &mut Cursor<'_>) -> Result<Layout, Fault> {
    cursor.magic("OEGM", "the header of map geometry")?;
    let version = cursor.u32("the version")?;
    if !(5..=20).contains(&version) {
        return Err(Error::version(4, "map geometry", version, "5 to 20").into());
    }
    Ok(Layout { version, point_lights: version <= 6 && cursor.u8("whether there are point lights")? != 0 })
}

fn samplers<'a>(cursor: &mut Cursor<'a>, version: u32, limits: &Limits) -> Result<Vec<Sampler<'a>>, Fault> {
    let named = |at: &mut Cursor<'a>, index| Ok(Sampler { index, name: at.str32("a sampler's name")? });
    if version < 17 {
        return (0..version.saturating_sub(8).min(2)).map(|index| named(cursor, index)).collect();
    }
    list(cursor, limits, 8, "the samplers", |at| {
        at.u32("a sampler's index").and_then(|index| named(at, index))
    })
}

/// A count, and that many records of at least `least` bytes.
#[inline]
fn list<'a, T>(
    cursor: &mut Cursor<'a>,
    limits: &Limits,
    least: usize,
    reading: &'static str,
    read: impl Fn(&mut Cursor<'a>) -> Result<T, Fault>,
) -> Result<Vec<T>, Fault> {
    let count = limits.count(cursor, least, reading)?;
    let mut records = Vec::with_capacity(count.min(cursor.rest().len() / size_of::<T>()));
    for _ in 0..count {
        records.push(read(cursor)?);
    }
    Ok(records)
}

impl<'a> Buffer<'a> {
    #[inline]
    fn read(cursor: &mut Cursor<'a>, version: u32, reading: &'static str) -> Result<Self, Fault> {
        let layers = if version >= 13 { cursor.u8(reading)? } else { u8::MAX };
        let data = cursor.sized(reading)?;
        Ok(Self { offset: data.offset() as u64, layers, data: data.rest() })
    }
}

impl fmt::Debug for Buffer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer").field("offset", &self.offset).field("len", &self.data.len()).finish()
    }
}

impl Reflector {
    fn read(cursor: &mut Cursor<'_>) -> Result<Self, Fault> {
        const READING: &str = "a reflector";
        Ok(Self {
            transform: cursor.floats(READING)?,
            bounds: Bounds::new(cursor.floats(READING)?),
            normal: cursor.floats(READING)?,
        })
    }
}
