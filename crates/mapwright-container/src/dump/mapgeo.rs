use serde::{Serialize, Serializer};

use super::{Dump, Seq, record};
use crate::mapgeo::{Attribute, Buffer, Declaration, Format, MapGeo, Mesh, SceneGraph};

impl Serialize for Dump<'_, MapGeo<'_>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let geometry = self.file;
        let declarations = geometry.declarations().iter().map(|declaration| {
            record! { usage: declaration.usage(), stride: declaration.stride(), elements: Seq(declaration.elements()) }
        });
        let layouts = layouts(geometry);
        let vertex_buffers = geometry.vertex_buffers().iter().zip(&layouts);
        let index_buffers = geometry.index_buffers().iter().map(|buffer| {
            let indices = Seq(buffer.data.as_chunks().0.iter().copied().map(u16::from_le_bytes));
            record! { offset: buffer.offset, size: buffer.data.len(), layers: buffer.layers, indices: indices }
        });
        let file = record! {
            kind: "mapgeo",
            version: geometry.version(),
            ends_after_meshes: geometry.ends_after_meshes(),
            samplers: geometry.samplers(),
            declarations: Seq(declarations),
            meshes: Seq(geometry.meshes().map(|mesh| self.mesh(mesh))),
            reflectors: geometry.reflectors(),
            scene_graphs: Seq(geometry.scene_graphs().iter().map(|graph| self.graph(graph))),
            vertex_buffers: Seq(vertex_buffers.map(|(buffer, layout)| vertices(*buffer, *layout))),
            index_buffers: Seq(index_buffers),
        };
        file.serialize(serializer)
    }
}

impl Dump<'_, MapGeo<'_>> {
    fn mesh(&self, mesh: Mesh<'_>) -> impl Serialize {
        record! {
            offset: mesh.offset,
            name: mesh.name,
            vertex_count: mesh.vertex_count,
            first_declaration: mesh.first_declaration,
            vertex_buffers: Seq(mesh.vertex_buffers()),
            index_count: mesh.index_count,
            index_buffer: mesh.index_buffer,
            layers: mesh.layers,
            region: mesh.region.map(|hash| self.name(hash)),
            controller: mesh.controller.map(|hash| self.name(hash)),
            submeshes: Seq(mesh.submeshes()),
            two_sided: mesh.two_sided,
            bounds: mesh.bounds,
            transform: mesh.transform,
            quality: mesh.quality,
            transition: mesh.transition,
            render_flags: mesh.render_flags,
            point_light: mesh.point_light,
            light_probe: mesh.light_probe(),
            lightmap: mesh.lightmap,
            stationary_light: mesh.stationary_light,
            baked_paint: mesh.baked_paint,
            texture_overrides: Seq(mesh.texture_overrides()),
        }
    }

    fn graph(&self, graph: &SceneGraph<'_>) -> impl Serialize {
        record! {
            offset: graph.offset,
            region: graph.region.map(|hash| self.name(hash)),
            controller: graph.controller.map(|hash| self.name(hash)),
            min: graph.min,
            max: graph.max,
            max_overhang: graph.max_overhang,
            bucket_size: graph.bucket_size,
            side: graph.side,
            disabled: graph.disabled,
            vertices: Seq(graph.vertices()),
            indices: Seq(graph.indices.iter()),
            buckets: Seq(graph.buckets()),
            face_layers: graph.face_layers,
        }
    }
}

/// For each vertex buffer, the declaration under which the first mesh uses it. Only meshes tell that.
fn layouts<'a>(geometry: &MapGeo<'a>) -> Vec<Option<Declaration<'a>>> {
    let mut layouts = vec![None; geometry.vertex_buffers().len()];
    for mesh in geometry.meshes() {
        let declarations = geometry.declarations().iter().skip(mesh.first_declaration as usize);
        for (buffer, declaration) in mesh.vertex_buffers().zip(declarations) {
            if let Some(layout) = layouts.get_mut(buffer as usize) {
                layout.get_or_insert(*declaration);
            }
        }
    }
    layouts
}

/// A buffer's vertices, or its bytes if their layout is not known.
fn vertices<'a>(buffer: Buffer<'a>, layout: Option<Declaration<'a>>) -> impl Serialize {
    let attributes = layout.and_then(|declaration| {
        let count = buffer.data.len().checked_div(declaration.stride()?)? as u32;
        Some(Seq(declaration.elements().filter_map(move |element| {
            let values = Values(Attribute::new(declaration, buffer, count, element.meaning)?);
            Some(record! { meaning: element.meaning, format: element.format, values: values })
        })))
    });
    record! {
        offset: buffer.offset,
        size: buffer.data.len(),
        layers: buffer.layers,
        bytes: attributes.is_none().then_some(buffer.data),
        attributes: attributes,
    }
}

struct Values<'a>(Attribute<'a>);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.format() {
            Format::Float1 => serializer.collect_seq(self.0.iter::<1>()),
            Format::Float2 | Format::Half2 => serializer.collect_seq(self.0.iter::<2>()),
            Format::Float3 => serializer.collect_seq(self.0.iter::<3>()),
            _ => serializer.collect_seq(self.0.iter::<4>()),
        }
    }
}
