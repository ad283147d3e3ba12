//! What each object of the input is to become.

use std::collections::{HashMap, HashSet};

use mapwright_gltf::{Bounds, Node, Scene};

use super::marks::{self, MARKER, Mark, mark, plain, short, unnumbered};
use super::signature;

/// Metres by which the middle of a hull may lie outside the object that it names.
const REACH: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// It has no mesh.
    Empty,
    /// Drawn, and to be made solid.
    Drawn,
    /// Drawn, with a collider that names it.
    Covered,
    /// Drawn, and marked as not solid.
    Scenery,
    /// The author's `col_` object.
    Kept,
    /// Solid and unseen by another engine's mark.
    Converted,
    /// A collider that an earlier run fitted.
    Stale,
    /// Neither drawn nor solid by another engine's mark.
    Unused,
}

impl Role {
    pub(super) fn is_drawn(self) -> bool {
        matches!(self, Self::Drawn | Self::Covered | Self::Scenery)
    }
}

/// An object, with the mark that counts for it and the name that bears that mark.
pub(super) struct Object<'a> {
    pub(super) node: &'a Node,
    pub(super) mark: Option<(Mark, &'a str)>,
    pub(super) role: Role,
}

/// One for each node, in their order.
pub(super) fn objects(scene: &Scene) -> Vec<Object<'_>> {
    let mut objects = marked(scene);
    let is_painted: Vec<bool> = scene
        .meshes
        .iter()
        .map(|mesh| mesh.primitives.iter().any(|part| part.material().is_some()))
        .collect();
    let is_painted = |node: &Node| node.mesh.is_some_and(|mesh| is_painted[mesh.index()]);
    let has_paint = objects.iter().any(|object| object.role == Role::Drawn && is_painted(object.node));

    // Where the names of hulls point, each with the middles of those hulls.
    let mut hulls: HashMap<String, Vec<([f64; 3], usize)>> = HashMap::new();
    for (at, object) in objects.iter_mut().enumerate() {
        let Some((mark, name)) = object.mark.filter(|_| object.node.mesh.is_some()) else { continue };
        if mark == Mark::Unsure && has_paint && !is_painted(object.node) {
            object.role = Role::Converted;
        }
        // A converted name keeps its meaning behind `col_`.
        let inner = if object.role == Role::Kept { marks::mark(&name[MARKER.len()..]) } else { Some(mark) };
        let Some(Bounds { min, max }) = inner.and_then(|_| scene.bounds([object.node])) else { continue };
        let (middle, name) = ([0, 1, 2].map(|i| min[i].midpoint(max[i])), plain(name));
        let name = unnumbered(&name, '.');
        let names = match inner {
            Some(Mark::SolidOnly) => &[name, unnumbered(name, '_')][..],
            Some(Mark::Unsure) => &[name],
            _ => &[],
        };
        names.iter().for_each(|&name| hulls.entry(name.to_owned()).or_default().push((middle, at)));
    }
    hulls.values_mut().for_each(|hulls| hulls.sort_by(|a, b| a.0[0].total_cmp(&b.0[0])));

    for at in 0..objects.len() {
        let Object { node, mark: None, role: Role::Drawn } = objects[at] else { continue };
        let Some(hulls) = hulls.get(unnumbered(&node.name, '.')) else { continue };
        let Some(Bounds { min, max }) = scene.bounds([node]) else { continue };
        // Copies share a name, so a hull belongs to the one that it lies in.
        let beside = hulls[hulls.partition_point(|hull| hull.0[0] < min[0] - REACH)..].iter();
        for &(middle, hull) in beside.take_while(|hull| hull.0[0] <= max[0] + REACH) {
            if (1..3).all(|i| (min[i] - REACH..=max[i] + REACH).contains(&middle[i])) {
                objects[at].role = Role::Covered;
                if objects[hull].role == Role::Drawn {
                    objects[hull].role = Role::Converted;
                }
            }
        }
    }
    objects
}

/// The roles by the marks alone. What is unsure is drawn so far.
fn marked(scene: &Scene) -> Vec<Object<'_>> {
    let is_unseen = |node: &&Node| matches!(mark(&node.name), Some(Mark::Collider | Mark::SolidOnly));
    let of_colliders: HashSet<_> =
        scene.nodes.iter().filter(is_unseen).filter_map(|node| node.mesh).collect();
    let on_meshes: Vec<_> = scene.meshes.iter().map(|mesh| mark(&mesh.name)).collect();
    let mut objects: Vec<Object> = Vec::with_capacity(scene.nodes.len());
    for node in &scene.nodes {
        let own = mark(&node.name).map(|mark| (mark, short(&node.name)));
        let on_data = node.mesh.filter(|mesh| !of_colliders.contains(mesh)).and_then(|mesh| {
            let mark = match on_meshes[mesh.index()]? {
                // The object may be a renamed copy of a collider.
                Mark::Collider => Mark::Unsure,
                Mark::Unsure => return None,
                mark => mark,
            };
            Some((mark, short(&scene[mesh].name)))
        });
        let inherited = node.parent.and_then(|parent| {
            let parent = &objects[parent.index()];
            match parent.mark? {
                (mark @ (Mark::NotSolid | Mark::Ignored), name) => Some((mark, name)),
                _ if parent.role != Role::Empty => None,
                // gltfpack moves a mesh to an unnamed child.
                (Mark::Collider, name) if node.name.is_empty() => Some((Mark::SolidOnly, name)),
                (mark, name) if node.name.is_empty() || mark == Mark::DrawnAndSolid => Some((mark, name)),
                (Mark::Helper, _) => None,
                (_, name) => Some((Mark::Unsure, name)),
            }
        });
        let mark = inherited.filter(|it| it.0 == Mark::Ignored).or(own).or(on_data).or(inherited);
        let role = match mark {
            _ if node.mesh.is_none() => Role::Empty,
            Some((Mark::Collider, _)) if signature::is_untouched(scene, node) == Some(true) => Role::Stale,
            Some((Mark::Collider, _)) => Role::Kept,
            Some((Mark::SolidOnly, _)) => Role::Converted,
            Some((Mark::NotSolid, _)) => Role::Scenery,
            Some((Mark::Helper | Mark::Ignored, _)) => Role::Unused,
            Some((Mark::DrawnAndSolid | Mark::Unsure, _)) | None => Role::Drawn,
        };
        objects.push(Object { node, mark, role });
    }
    objects
}
