//! Changes to an existing file that keep all the rest of it.

mod add;
mod embed;
mod finish;
mod json;
mod repair;

use std::collections::BTreeSet;

use mapwright_core::json::Raw;
use mapwright_source::Source;

use self::json::{index, indices, member, patch, value};
use crate::read::{Contents, read_contents};
use crate::{Error, Limits, Mesh, Node, Reading};

/// A glTF file that is being changed, with its side files taken in.
///
/// What is not changed keeps its JSON text, known or not, and nodes, meshes, accessors, views and images keep their
/// indices. The buffers become one, and the default scene becomes the first.
///
/// Methods take the nodes and meshes of the [`Scene`](crate::Scene) that [`open`](Self::open) gave.
#[derive(Clone, Debug)]
pub struct Editor {
    /// The top object, without the lists below.
    root: String,
    scenes: Vec<String>,
    nodes: Vec<String>,
    meshes: Vec<String>,
    accessors: Vec<String>,
    views: Vec<String>,
    buffers: Vec<String>,
    images: Vec<String>,
    binary: Vec<u8>,
    /// The nodes that an animation or a skin refers to.
    rigged: BTreeSet<usize>,
    /// The nodes whose morph weights are animated.
    morphed: BTreeSet<usize>,
    /// The nodes that leave their parents and scenes, and those of them whose place no new node has taken.
    removed: BTreeSet<usize>,
    vacant: BTreeSet<usize>,
    /// The new nodes, and those of them at the top of the scene.
    new_nodes: BTreeSet<usize>,
    tops: Vec<usize>,
}

impl Editor {
    /// Reads a file as [`read`](crate::read) does, and its images too. There is an editor if the reading has no
    /// error and no side file is missing.
    pub fn open(source: &dyn Source, name: &str, limits: &Limits) -> Result<(Reading, Option<Self>), Error> {
        let (reading, contents) = read_contents(source, name, limits)?;
        let is_whole =
            reading.report.is_ok() && reading.side_files.iter().flatten().all(|file| file.found.is_some());
        let editor = contents.zip(reading.scene.as_ref()).filter(|_| is_whole).map(|(contents, scene)| {
            let mut editor = Self::new(contents);
            if scene.index > 0 {
                editor.scenes[..=scene.index].rotate_right(1);
            }
            editor
        });
        Ok((reading, editor))
    }

    fn new(contents: Contents) -> Self {
        let Contents { json, binary, buffers: starts, images: places } = contents;
        let json = json.trim();
        let [scenes, nodes, meshes, accessors, views, buffers, images] = Raw::unchecked(json)
            .pick(finish::LISTS)
            .map(|list| list.items().iter().map(|item| item.as_str().to_owned()).collect());
        let root = json::patched(json, &finish::LISTS.map(|key| (key, None)));
        let (rigged, morphed, removed, vacant, new_nodes, tops) = Default::default();
        let mut editor = Self {
            root,
            scenes,
            nodes,
            meshes,
            accessors,
            views,
            buffers,
            images,
            binary,
            rigged,
            morphed,
            removed,
            vacant,
            new_nodes,
            tops,
        };
        editor.join_buffers(&starts);
        editor.embed_images(&places);
        editor.find_rigged();
        editor
    }

    fn find_rigged(&mut self) {
        for skin in member(&self.root, "skins").items() {
            let [joints, skeleton] = skin.pick(["joints", "skeleton"]);
            self.rigged.extend(indices(joints).into_iter().chain(index(skeleton)));
        }
        let animations = member(&self.root, "animations").items();
        for channel in animations.iter().flat_map(|animation| animation.pick(["channels"])[0].items()) {
            let [node, path, extensions] = channel.pick(["target"])[0].pick(["node", "path", "extensions"]);
            let pointer = extensions.pick(["KHR_animation_pointer"])[0].pick(["pointer"])[0].text();
            let pointed = pointer.as_ref().and_then(|text| text.strip_prefix("/nodes/")?.split_once('/'));
            let node = index(node).or_else(|| pointed?.0.parse().ok());
            self.rigged.extend(node);
            if path.is("weights") || pointed.is_some_and(|(_, path)| path.starts_with("weights")) {
                self.morphed.extend(node);
            }
        }
    }

    /// Whether an animation or a skin refers to the node.
    pub fn is_animated(&self, node: &Node) -> bool {
        self.rigged.contains(&node.index)
    }

    /// Whether one of the file's own extensions names a file by `uri`, as those for sound do. It is not taken in.
    pub fn names_other_files(&self) -> bool {
        let text = member(&self.root, "extensions").as_str();
        let mut values = text.split("\"uri\"").skip(1).filter_map(|rest| rest.trim_start().strip_prefix(':'));
        values.any(|value| !value.trim_start().starts_with("\"data:"))
    }

    /// Gives a node another name.
    pub fn rename_node(&mut self, node: &Node, name: &str) {
        if let Some(json) = self.nodes.get_mut(node.index) {
            patch(json, &[("name", value(name))]);
        }
    }

    /// Gives a mesh another name.
    pub fn rename_mesh(&mut self, mesh: &Mesh, name: &str) {
        if let Some(json) = self.meshes.get_mut(mesh.index) {
            patch(json, &[("name", value(name))]);
        }
    }

    /// Whether [`remove_mesh`](Self::remove_mesh) applies: an animation of morph weights needs its mesh.
    pub fn can_remove_mesh(&self, node: &Node) -> bool {
        !self.morphed.contains(&node.index)
    }

    /// Takes a node's mesh from it. A node that is then good for nothing leaves the scene, and a new one may get its
    /// index. The mesh stays in the file.
    pub fn remove_mesh(&mut self, node: &Node) {
        if !self.can_remove_mesh(node) {
            return;
        }
        let Some(json) = self.nodes.get_mut(node.index) else { return };
        let old = member(json, "extensions").as_str();
        let extensions =
            Some(json::patched(old, &[("EXT_mesh_gpu_instancing", None)])).filter(|it| it != "{}");
        patch(json, &[("mesh", None), ("skin", None), ("weights", None), ("extensions", extensions)]);
        let is_bare = json::has_only(json, &["name", "translation", "rotation", "scale", "matrix"]);
        if is_bare && !self.rigged.contains(&node.index) && self.removed.insert(node.index) {
            self.vacant.insert(node.index);
        }
    }
}
