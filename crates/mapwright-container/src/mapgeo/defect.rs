use std::fmt;

use super::{Buffer, Format, MapGeo, Meaning, Mesh};
use crate::Error;

/// The most submeshes that the game takes in one mesh.
const MAX_SUBMESHES: usize = 64;

/// Something wrong with one mesh or scene graph of a file whose framing is valid.
///
/// It displays as a clause about its owner: "index 4 is 90, but there are only 8 vertices".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defect {
    /// Where the wrong number or buffer lies, in bytes from the start of the file.
    pub offset: u64,
    /// What is wrong.
    pub kind: DefectKind,
}

/// The kinds of [`Defect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what its fields are")]
pub enum DefectKind {
    /// A stream's declaration is not in the file.
    #[error("it uses vertex declaration {declaration}, but the file has {available}")]
    NoDeclaration { declaration: u64, available: usize },
    /// A stream's buffer is not in the file.
    #[error("it uses vertex buffer {buffer}, but the file has {available}")]
    NoVertexBuffer { buffer: u32, available: usize },
    /// The index buffer is not in the file.
    #[error("it uses index buffer {buffer}, but the file has {available}")]
    NoIndexBuffer { buffer: u32, available: usize },
    /// An element has a format that the game does not know.
    #[error("its vertices have an element of format {format}, and only 0 to 8 are supported")]
    UnsupportedFormat { format: u32 },
    /// It has vertices, but no stream gives their positions.
    #[error("its vertices have no position")]
    NoPosition,
    /// A vertex buffer is too short, or longer than it need be, which is harmless.
    #[error("its vertices take {needed} bytes, but vertex buffer {buffer} has {size}")]
    VertexBufferSize { buffer: u32, needed: u64, size: u64 },
    /// The index buffer is too short, or longer than it need be, which is harmless.
    #[error("its indices take {needed} bytes, but index buffer {buffer} has {size}")]
    IndexBufferSize { buffer: u32, needed: u64, size: u64 },
    /// The first index that names a vertex past the last.
    #[error("index {position} is {index}, but there are only {vertex_count} vertices")]
    IndexOutOfRange { position: usize, index: u32, vertex_count: u32 },
    /// The first submesh that reaches past the mesh's last index.
    #[error("submesh {submesh} takes {count} indices from {first}, but there are only {available}")]
    SubmeshOutOfRange { submesh: usize, first: u32, count: u32, available: u32 },
    /// A bucket reaches past its scene graph's last index.
    #[error("bucket {bucket} takes {count} indices from {first}, but there are only {available}")]
    BucketOutOfRange { bucket: usize, first: u32, count: u32, available: u32 },
    /// It has more submeshes than the game can take.
    #[error("it has {count} submeshes, and the game takes at most {MAX_SUBMESHES}")]
    TooManySubmeshes { count: usize },
}

impl Defect {
    /// Whether it is only a buffer that is longer than it need be.
    pub fn is_harmless(&self) -> bool {
        use DefectKind::{IndexBufferSize, VertexBufferSize};
        matches!(self.kind, VertexBufferSize { needed, size, .. } | IndexBufferSize { needed, size, .. } if size > needed)
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl MapGeo<'_> {
    /// What is wrong with one mesh, every index considered: at most one defect for each stream, and one of
    /// each other kind. Asking for all meshes takes time in proportion to the file, however they share buffers.
    pub fn defects(&self, mesh: &Mesh<'_>) -> Vec<Defect> {
        let mut defects = Vec::new();
        let mut report = |offset, kind| defects.push(Defect { offset, kind });
        self.check_streams(mesh, &mut report);
        self.check_indices(mesh, &mut report);
        check_submeshes(mesh, &mut report);
        defects
    }

    /// Fails on the first defect of any mesh or scene graph that is not harmless.
    pub fn verify(&self) -> Result<(), Error> {
        let refuse = |reading, owner: &str, number, defect: Defect| {
            Err(Error::Invalid {
                offset: defect.offset,
                reading,
                problem: format!("in {owner} {number}, {defect}"),
            })
        };
        for mesh in self.meshes() {
            if let Some(defect) = self.defects(&mesh).into_iter().find(|defect| !defect.is_harmless()) {
                return refuse("the meshes", "mesh", mesh.index, defect);
            }
        }
        for (number, graph) in self.scene_graphs().iter().enumerate() {
            if let Some(defect) = graph.defect() {
                return refuse("the scene graphs", "graph", number, defect);
            }
        }
        Ok(())
    }

    fn check_streams(&self, mesh: &Mesh<'_>, report: &mut impl FnMut(u64, DefectKind)) {
        let (declarations, buffers) = (self.declarations(), self.vertex_buffers());
        let mut has_position = false;
        for (stream, buffer) in mesh.vertex_buffers().enumerate() {
            let Some(declaration) =
                declarations.get((mesh.first_declaration as usize).saturating_add(stream))
            else {
                let declaration = u64::from(mesh.first_declaration) + stream as u64;
                let kind = DefectKind::NoDeclaration { declaration, available: declarations.len() };
                return report(mesh.streams_offset() - 4, kind);
            };
            has_position |= declaration.elements().any(|element| element.meaning == Meaning::Position);
            let Some(&Buffer { offset, data, .. }) = buffers.get(buffer as usize) else {
                let kind = DefectKind::NoVertexBuffer { buffer, available: buffers.len() };
                report(mesh.streams_offset() + 4 * stream as u64, kind);
                continue;
            };
            if let Some(stride) = declaration.stride() {
                let (needed, size) = (stride as u64 * u64::from(mesh.vertex_count), data.len() as u64);
                if needed != size {
                    report(offset, DefectKind::VertexBufferSize { buffer, needed, size });
                }
            } else if let Some((slot, Format::Other(format))) = (0..)
                .zip(declaration.elements().map(|element| element.format))
                .find(|(_, format)| format.size().is_none())
            {
                report(declaration.offset() + 12 + 8 * slot, DefectKind::UnsupportedFormat { format });
            }
        }
        if !has_position && mesh.vertex_count > 0 {
            report(mesh.streams_offset() - 4, DefectKind::NoPosition);
        }
    }

    fn check_indices(&self, mesh: &Mesh<'_>, report: &mut impl FnMut(u64, DefectKind)) {
        let (buffer, buffers) = (mesh.index_buffer, self.index_buffers());
        let Some(&Buffer { offset, data, .. }) = buffers.get(buffer as usize) else {
            let offset = mesh.streams_offset() + 4 * mesh.vertex_buffers().len() as u64 + 4;
            return report(offset, DefectKind::NoIndexBuffer { buffer, available: buffers.len() });
        };
        let (needed, size) = (2 * u64::from(mesh.index_count), data.len() as u64);
        if needed != size {
            report(offset, DefectKind::IndexBufferSize { buffer, needed, size });
        }
        let (words, vertex_count) = (data.as_chunks().0, mesh.vertex_count);
        let used = 0..words.len().min(mesh.index_count as usize);
        if let Some(position) = self.peaks[buffer as usize].first_reaching(words, used, vertex_count) {
            let index = u16::from_le_bytes(words[position]).into();
            report(
                offset + 2 * position as u64,
                DefectKind::IndexOutOfRange { position, index, vertex_count },
            );
        }
    }
}

fn check_submeshes(mesh: &Mesh<'_>, report: &mut impl FnMut(u64, DefectKind)) {
    let (count, available) = (mesh.submeshes().len(), mesh.index_count);
    if count > MAX_SUBMESHES {
        report(mesh.offset, DefectKind::TooManySubmeshes { count });
    }
    for (submesh, part) in mesh.submeshes().enumerate() {
        let (first, count) = (part.first_index, part.index_count);
        if first.checked_add(count).is_none_or(|end| end > available) {
            return report(part.offset, DefectKind::SubmeshOutOfRange { submesh, first, count, available });
        }
    }
}
