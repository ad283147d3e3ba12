//! From the changed document to bytes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Editor;
use super::json::{indices, list, member, patch, patched, value};
use crate::WriteError;
use crate::write::frame;

/// The keys of the lists that an editor holds apart.
pub(super) const LISTS: [&str; 7] =
    ["scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers", "images"];

impl Editor {
    /// Names the buffer that holds all the data.
    pub fn name_buffer(&mut self, name: &str) {
        patch(&mut self.buffers[0], &[("name", value(name))]);
    }

    /// The whole file as GLB. The same calls on the same input give the same bytes.
    pub fn into_glb(mut self) -> Result<Vec<u8>, WriteError> {
        self.settle_buffer();
        frame(self.document(None).into_bytes(), self.binary)
    }

    /// The whole file as glTF text, with its data in a URI.
    pub fn into_gltf(mut self) -> Vec<u8> {
        self.settle_buffer();
        let uri = format!("\"data:application/octet-stream;base64,{}\"", STANDARD.encode(&self.binary));
        self.document(Some(uri)).into_bytes()
    }

    /// glTF has no buffer of no bytes.
    fn settle_buffer(&mut self) {
        match (self.binary.len(), self.buffers.len() + self.views.len()) {
            (0, 1) => self.buffers.clear(),
            (0, _) => self.binary.push(0),
            _ => {}
        }
    }

    fn document(&mut self, uri: Option<String>) -> String {
        self.detach_removed();
        let mut tops = indices(member(&self.scenes[0], "nodes"));
        tops.extend(&self.tops);
        if !self.tops.is_empty() {
            patch(&mut self.scenes[0], &[("nodes", value(tops))]);
        }
        if let Some(buffer) = self.buffers.first_mut() {
            patch(buffer, &[("byteLength", value(self.binary.len())), ("uri", uri)]);
        }
        let Self { scenes, nodes, meshes, accessors, views, buffers, images, .. } = self;
        let lists = [scenes, nodes, meshes, accessors, views, buffers, images].map(|items| list(items));
        let changes: Vec<_> = [("scene", value(0))].into_iter().chain(LISTS.into_iter().zip(lists)).collect();
        patched(&self.root, &changes)
    }

    fn detach_removed(&mut self) {
        if self.removed.is_empty() {
            return;
        }
        let old_nodes = self.nodes.iter_mut().enumerate().filter(|(at, _)| !self.new_nodes.contains(at));
        let parents = old_nodes.map(|(_, node)| (node, "children"));
        for (holder, key) in parents.chain(self.scenes.iter_mut().map(|scene| (scene, "nodes"))) {
            let mut held = indices(member(holder, key));
            let before = held.len();
            held.retain(|node| !self.removed.contains(node));
            if held.len() < before {
                patch(holder, &[(key, if held.is_empty() { None } else { value(held) })]);
            }
        }
        self.vacant.iter().for_each(|&at| self.nodes[at] = "{}".to_owned());
        while self.vacant.last().is_some_and(|last| last + 1 == self.nodes.len()) {
            self.vacant.pop_last();
            self.nodes.pop();
        }
    }
}
