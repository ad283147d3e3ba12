//! From a document's nodes to one scene in world space. Nothing here recurses.

use std::mem;

use mapwright_diagnostic::count;

use super::log::{Item, Kind};
use super::{Reader, Step, document, skipped};
use crate::{Error, Light, Matrix, Mesh, MeshId, Node, NodeId, Primitive, Scene};

impl Reader<'_> {
    /// The chosen scene, with those of the file's `meshes` that it places.
    pub(super) fn tree(&self, meshes: Vec<Mesh>) -> Step<Scene> {
        let parents = self.parents()?;
        self.check_cycles(&parents);
        let index = self.choose_scene(&parents)?;
        let scenes = &self.document.scenes;
        let mut nodes = self.walk(&scenes[index].nodes, &parents)?;
        let meshes = self.place(&mut nodes, meshes)?;
        let scene_names =
            scenes.iter().map(|scene| scene.name.as_deref().unwrap_or_default().to_owned()).collect();
        Ok(Scene { index, scene_names, nodes, meshes, ..Scene::default() })
    }

    fn node_item(&self, index: u32) -> Item<'_> {
        Kind::Node.at(index).named(self.document.nodes[index as usize].name.as_deref())
    }

    /// The first parent of each node. Checks what every node refers to, in a scene or not.
    fn parents(&self) -> Result<Vec<Option<u32>>, Error> {
        let (document, log) = (self.document, self.log);
        let mut parents = vec![None; document.nodes.len()];
        for (index, node) in (0..).zip(&document.nodes) {
            let item = self.node_item(index);
            skipped(node.mesh.map(|mesh| log.follow(item, "mesh", &document.meshes, mesh)).transpose())?;
            skipped(self.light(item, node))?;
            for &child in &node.children {
                if skipped(log.follow(item, "node", &document.nodes, child))?.is_none() {
                    continue;
                }
                match parents[child as usize] {
                    None => parents[child as usize] = Some(index),
                    Some(first) => {
                        let first = self.node_item(first);
                        log.invalid(
                            self.node_item(child),
                            format_args!("is a child of {first}, and again of {item}"),
                        );
                    }
                }
            }
        }
        Ok(parents)
    }

    fn check_cycles(&self, parents: &[Option<u32>]) {
        // Each climb marks its path with where it began, and stops at any mark. Its own mark is a cycle.
        let mut marks = vec![None; parents.len()];
        for start in 0..parents.len() as u32 {
            let mut next = Some(start);
            while let Some(node) = next {
                if let Some(mark) = marks[node as usize] {
                    if mark == start {
                        self.log.invalid(self.node_item(node), "is its own ancestor: the nodes form a cycle");
                    }
                    break;
                }
                marks[node as usize] = Some(start);
                next = parents[node as usize];
            }
        }
    }

    /// The default scene, or else the first. Checks the top nodes of every scene.
    fn choose_scene(&self, parents: &[Option<u32>]) -> Step<usize> {
        let (document, log) = (self.document, self.log);
        let mut listed_in = vec![None; parents.len()];
        for (index, scene) in (0..).zip(&document.scenes) {
            let item = Kind::Scene.at(index).named(scene.name.as_deref());
            for &top in &scene.nodes {
                let Some(parent) = skipped(log.follow(item, "node", parents, top))? else { continue };
                let node = self.node_item(top);
                if let Some(parent) = parent.map(|parent| self.node_item(parent)) {
                    log.invalid(
                        item,
                        format_args!("has {node} at its top, though that is a child of {parent}"),
                    );
                } else if listed_in[top as usize].replace(index) == Some(index) {
                    log.invalid(item, format_args!("lists {node} twice"));
                }
            }
        }
        let (index, scenes) = (document.scene.unwrap_or(0) as usize, document.scenes.len());
        let message = match scenes {
            _ if index < scenes => return Ok(index),
            0 => "the file has no scene".to_owned(),
            _ => format!("the default scene is scene {index}, but the file has {}", count(scenes, "scene")),
        };
        Err(log.invalid_file(message, "export the whole scene again, not only its meshes"))
    }

    /// The nodes below `tops`, each once. Their mesh ids are still indices into the file's meshes.
    fn walk(&self, tops: &[u32], parents: &[Option<u32>]) -> Result<Vec<Node>, Error> {
        let mut nodes: Vec<Node> = Vec::new();
        let mut is_seen = vec![false; parents.len()];
        let mut pending: Vec<(&[u32], Option<NodeId>)> = vec![(tops, None)];
        while let Some((siblings, parent)) = pending.pop() {
            let Some((&index, rest)) = siblings.split_first() else { continue };
            pending.push((rest, parent));
            if is_seen.get_mut(index as usize).is_none_or(|seen| mem::replace(seen, true)) {
                continue;
            }
            let above = parent.map_or(Matrix::IDENTITY, |parent| nodes[parent.index()].world);
            if let Some(node) = skipped(self.node(index, parent, above))? {
                pending
                    .push((&self.document.nodes[index as usize].children, Some(NodeId(nodes.len() as u32))));
                nodes.push(node);
            }
        }
        Ok(nodes)
    }

    fn node(&self, index: u32, parent: Option<NodeId>, above: Matrix) -> Step<Node> {
        let (item, node) = (self.node_item(index), &self.document.nodes[index as usize]);
        let world = above * local_matrix(node);
        if !world.fits_f32() {
            let help = "check the location and scale of that object and its parents, and export again";
            return Err(self.log.invalid_with(item, "has a transform too large for 32-bit numbers", help));
        }
        let mesh = node.mesh.filter(|&mesh| (mesh as usize) < self.document.meshes.len());
        let instancing = mesh.and(node.extensions.as_ref()).and_then(|all| all.instancing.as_ref());
        let instances = skipped(instancing.map(|given| self.instances(item, &given.attributes)).transpose())?;
        Ok(Node {
            index: index as usize,
            name: node.name.as_deref().unwrap_or_default().to_owned(),
            parent,
            world,
            mesh: mesh.map(MeshId),
            light: skipped(self.light(item, node))?.flatten(),
            is_complete: instances.is_some() && mesh == node.mesh,
            // Instances that could not be read leave no placement that is known.
            instances: instances.unwrap_or_else(|| Some([].into())),
        })
    }

    fn light(&self, item: Item, node: &document::Node) -> Step<Option<Light>> {
        let Some(chosen) = node.extensions.as_ref().and_then(|all| all.punctual.as_ref()) else {
            return Ok(None);
        };
        let light =
            self.log.follow(item, "light", &self.document.extensions.punctual.lights, chosen.light)?;
        let (color, intensity) = (light.color.unwrap_or([1.0; 3]), light.intensity.unwrap_or(1.0));
        Ok(Some(Light { kind: light.kind, color, intensity }))
    }

    /// Keeps the meshes that the nodes place, renumbers them, and pays for each placement.
    fn place(&self, nodes: &mut [Node], mut meshes: Vec<Mesh>) -> Result<Vec<Mesh>, Error> {
        let mut placements = vec![None; meshes.len()];
        for node in nodes.iter() {
            if let Some(mesh) = node.mesh {
                let [upright, turned] = placements[mesh.index()].get_or_insert([0; 2]);
                for matrix in node.placements() {
                    *if matrix.keeps_boxes() { &mut *upright } else { &mut *turned } += 1;
                }
            }
        }
        meshes.retain(|mesh| placements[mesh.index].is_some());
        let mut ids = vec![MeshId(0); placements.len()];
        for (id, mesh) in (0..).zip(&meshes) {
            ids[mesh.index] = MeshId(id);
            let counts = placements[mesh.index].into_iter().flatten();
            for (count, weigh) in counts.zip([Primitive::weight, Primitive::turned_weight]) {
                let weight = mesh.primitives.iter().map(weigh).fold(0, usize::saturating_add);
                self.budget.placed_triangles.spend_each(count, weight)?;
            }
        }
        for node in nodes {
            node.mesh = node.mesh.map(|mesh| ids[mesh.index()]);
            node.is_complete &= node.mesh.is_none_or(|mesh| meshes[mesh.index()].is_complete);
        }
        Ok(meshes)
    }
}

fn local_matrix(node: &document::Node) -> Matrix {
    match &node.matrix {
        Some(columns) => Matrix::from_columns(**columns),
        None => Matrix::from_trs(
            node.translation.map(f64::from),
            node.rotation.map(f64::from),
            node.scale.unwrap_or([1.0; 3]).map(f64::from),
        ),
    }
}
