//! New objects, made by the writer and moved in behind what the file has.

use gltf_json::Index;
use serde::Serialize;

use super::Editor;
use crate::read::append;
use crate::{Glb, Matrix, Part, WriteError};

impl Editor {
    /// Adds a node at the top of the scene, with a mesh of its own. The part can have no material.
    pub fn add_object(
        &mut self,
        name: &str,
        matrix: Matrix,
        mesh_name: &str,
        part: Part,
    ) -> Result<(), WriteError> {
        let mut new = Glb::new();
        let mesh = new.add_mesh(mesh_name, &[part])?;
        new.add_node(None, name, matrix, Some(mesh))?;
        let Glb { root, binary, .. } = new;
        let (meshes, accessors, views) = (self.meshes.len(), self.accessors.len(), self.views.len());

        let start = append(&mut self.binary, &binary).start as u64;
        for mut view in root.buffer_views {
            view.byte_offset = view.byte_offset.map(|offset| (offset.0 + start).into());
            self.views.push(text(&view));
        }
        for mut accessor in root.accessors {
            accessor.buffer_view.iter_mut().for_each(|view| shift(view, views));
            self.accessors.push(text(&accessor));
        }
        for mut mesh in root.meshes {
            for part in &mut mesh.primitives {
                part.attributes.values_mut().chain(&mut part.indices).for_each(|it| shift(it, accessors));
            }
            self.meshes.push(text(&mesh));
        }
        // There are two, one inside the other, if the matrix has shear.
        let mut inner = None;
        for mut node in root.nodes.into_iter().rev() {
            node.mesh.iter_mut().for_each(|mesh| shift(mesh, meshes));
            node.children = inner.map(|inner| vec![Index::new(inner as u32)]);
            inner = Some(self.store_node(text(&node)));
            self.new_nodes.extend(inner);
        }
        self.tops.extend(inner);
        Ok(())
    }

    fn store_node(&mut self, json: String) -> usize {
        let at = self.vacant.pop_first().unwrap_or(self.nodes.len());
        self.nodes.resize(self.nodes.len().max(at + 1), String::new());
        self.nodes[at] = json;
        at
    }
}

fn shift<T>(index: &mut Index<T>, by: usize) {
    *index = Index::new((index.value() + by) as u32);
}

fn text(record: &impl Serialize) -> String {
    serde_json::to_string(record).expect("a record holds only string keys and valid enums")
}
