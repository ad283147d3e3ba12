use std::fmt;

use super::indices::Peaks;
use super::{Defect, DefectKind, Indices};
use crate::NameHash;
use crate::cursor::{Cursor, floats};
use crate::error::Fault;

/// A square grid over X and Z with its own copy of some triangles, for spatial queries. It is not drawn.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct SceneGraph<'a> {
    /// Where it starts, in bytes from the start of the file.
    pub offset: u64,
    /// The region of the meshes that it serves, from version 18.
    pub region: Option<NameHash>,
    /// The controller of the meshes that it serves, from version 15.
    pub controller: Option<NameHash>,
    /// The least x and z.
    pub min: [f32; 2],
    /// The greatest x and z. They are below `min` in a graph with no triangles.
    pub max: [f32; 2],
    /// The greatest overhang of any bucket along x and z.
    pub max_overhang: [f32; 2],
    /// The size of a bucket along x and z.
    pub bucket_size: [f32; 2],
    /// The number of buckets along each side.
    pub side: u16,
    /// Whether it is switched off, and so holds nothing.
    pub disabled: bool,
    /// Its triangles. Each bucket adds its own base to these numbers.
    pub indices: Indices<'a>,
    /// The layers of each triangle, if they are stored.
    pub face_layers: Option<&'a [u8]>,
    vertices: &'a [[u8; 12]],
    buckets: &'a [[u8; 20]],
}

/// One square of a [`SceneGraph`]. It owns the triangles whose boxes have their least corner in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Bucket {
    /// How far its triangles reach beyond it along x and z.
    pub overhang: [f32; 2],
    /// The position of its first index among the graph's.
    pub first_index: u32,
    /// What is added to each of its indices.
    pub base_vertex: u32,
    /// The number of triangles that lie wholly inside. They come first.
    pub inside: u16,
    /// The number of triangles that reach beyond it.
    pub overhanging: u16,
}

impl<'a> SceneGraph<'a> {
    pub(super) const LEAST_SIZE: usize = 44;

    pub(super) fn read(cursor: &mut Cursor<'a>, version: u32) -> Result<Self, Fault> {
        const HEADER: &str = "a scene graph";
        let offset = cursor.offset() as u64;
        let mut hash_from =
            |first| if version >= first { cursor.u32(HEADER).map(NameHash::non_zero) } else { Ok(None) };
        let mut graph = Self {
            offset,
            region: hash_from(18)?,
            controller: hash_from(15)?,
            min: cursor.floats(HEADER)?,
            max: cursor.floats(HEADER)?,
            max_overhang: cursor.floats(HEADER)?,
            bucket_size: cursor.floats(HEADER)?,
            side: cursor.u16(HEADER)?,
            disabled: cursor.u8(HEADER)? != 0,
            indices: Indices::default(),
            face_layers: None,
            vertices: &[],
            buckets: &[],
        };
        let (flags, vertex_count, index_count) =
            (cursor.u8(HEADER)?, cursor.u32(HEADER)?, cursor.u32(HEADER)?);
        if graph.disabled {
            return Ok(graph);
        }
        graph.vertices = cursor.records(vertex_count.into(), "a scene graph's vertices")?;
        graph.indices.offset = cursor.offset() as u64;
        graph.indices.words = cursor.records(index_count.into(), "a scene graph's indices")?;
        graph.buckets = cursor.records(u64::from(graph.side).pow(2), "a scene graph's buckets")?;
        if flags & 1 != 0 {
            graph.face_layers = Some(cursor.bytes(index_count as usize / 3, "a scene graph's face layers")?);
        }
        Ok(graph)
    }

    /// Its vertices, in world space.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = [f32; 3]> + Clone + use<'a> {
        self.vertices.iter().map(|vertex| floats(vertex))
    }

    /// One vertex: a bucket's base plus one of its indices.
    pub fn vertex(&self, index: usize) -> Option<[f32; 3]> {
        self.vertices.get(index).map(|vertex| floats(vertex))
    }

    /// Its buckets row by row, x fastest.
    pub fn buckets(&self) -> impl ExactSizeIterator<Item = Bucket> + Clone + use<'a> {
        self.buckets.iter().map(Bucket::new)
    }

    /// The bucket in column `x` of row `z`.
    pub fn bucket(&self, x: u16, z: u16) -> Option<Bucket> {
        let number = usize::from(z) * usize::from(self.side) + usize::from(x);
        self.buckets.get(number).filter(|_| x < self.side).map(Bucket::new)
    }

    /// The first bucket's reference to an index or a vertex that the graph does not have, if there is one.
    pub fn defect(&self) -> Option<Defect> {
        let (Indices { words, offset }, peaks) = (self.indices, Peaks::default());
        let vertex_count = self.vertices.len() as u32;
        self.buckets().enumerate().find_map(|(number, bucket)| {
            let (first, count) = (bucket.first_index, bucket.index_count());
            if count == 0 {
                return None;
            }
            if self.indices.slice(first, count).is_none() {
                let kind = DefectKind::BucketOutOfRange {
                    bucket: number,
                    first,
                    count,
                    available: words.len() as u32,
                };
                return Some(Defect { offset: offset + (2 * words.len() + 20 * number) as u64, kind });
            }
            let range = first as usize..first as usize + count as usize;
            let position =
                peaks.first_reaching(words, range, vertex_count.saturating_sub(bucket.base_vertex))?;
            let index = bucket.base_vertex.saturating_add(self.indices.get(position)?.into());
            let kind = DefectKind::IndexOutOfRange { position, index, vertex_count };
            Some(Defect { offset: offset + 2 * position as u64, kind })
        })
    }
}

impl Bucket {
    #[inline]
    fn new(bytes: &[u8; 20]) -> Self {
        let word = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        Self {
            overhang: floats(bytes),
            first_index: word(2),
            base_vertex: word(3),
            inside: word(4) as u16,
            overhanging: (word(4) >> 16) as u16,
        }
    }

    /// The number of its indices.
    #[inline]
    pub fn index_count(self) -> u32 {
        3 * (u32::from(self.inside) + u32::from(self.overhanging))
    }
}

impl fmt::Debug for SceneGraph<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SceneGraph")
            .field("offset", &self.offset)
            .field("side", &self.side)
            .finish_non_exhaustive()
    }
}
