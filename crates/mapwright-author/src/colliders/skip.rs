//! What no author wants solid.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_diagnostic::{list, quote};
use mapwright_gltf::{Alpha, Node, Primitive, Scene};

use mapwright_ironlark::is_liquid;

use super::mesh::Mesh;
use super::names::Words;

/// Why something drawn has no collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Door,
    Liquid,
    Sky,
    Foliage,
    Clutter,
    Surplus,
}

/// The nodes that have something left out, by their places in the scene.
#[derive(Clone, Default)]
pub(super) struct Skipped(BTreeMap<Reason, BTreeSet<usize>>);

impl Skipped {
    pub(super) fn add(&mut self, reason: Reason, node: usize) {
        self.0.entry(reason).or_default().insert(node);
    }

    pub(super) fn notes(&self, scene: &Scene) -> Vec<String> {
        let note = |(reason, nodes): (&Reason, &BTreeSet<usize>)| {
            let what = match reason {
                Reason::Door => "Doors cannot open in a map, so players walk through the one in",
                Reason::Liquid => "Water and other liquids are not solid in",
                Reason::Sky => "The sky is not solid:",
                Reason::Foliage => "Leaves, grass and other thin cards are not solid in",
                Reason::Clutter => "Small things are not solid:",
                Reason::Surplus => "To keep the collision light, the smallest things are not solid in",
            };
            format!("{what} {}.", list(nodes.iter().map(|&node| quote(&label(scene, &scene.nodes[node])))))
        };
        self.0.iter().map(note).collect()
    }
}

/// The node's name, or the nearest thing to one.
pub(super) fn label(scene: &Scene, node: &Node) -> String {
    let mut names = names(scene, node).chain(node.parent.map(|parent| scene[parent].name.as_str()));
    names.find(|name| !name.is_empty()).map_or_else(|| format!("node_{}", node.index), str::to_owned)
}

/// The names of a node and of its mesh.
pub(super) fn names<'a>(scene: &'a Scene, node: &'a Node) -> impl Iterator<Item = &'a str> {
    [node.name.as_str()].into_iter().chain(node.mesh.map(|mesh| scene[mesh].name.as_str()))
}

/// What the names and the material of a primitive make of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stuff {
    Hard,
    /// It has holes in its texture or is seen through.
    CutOut,
    Plant,
    Soft,
    Sky,
    Liquid,
}

impl Stuff {
    pub(super) fn of(scene: &Scene, node: &Node, primitive: &Primitive) -> Self {
        let material = primitive.material().map(|material| &scene[material]);
        let of_material = Words::of(material.map(|material| material.name.as_str()));
        let of_object = Words::of(names(scene, node));
        let is = |test: fn(&Words) -> bool| test(&of_material) || test(&of_object) && !of_material.is_built();
        if is_liquid(scene, node, primitive) && !of_material.is_built() {
            Self::Liquid
        } else if is(Words::is_sky) && !of_object.is_built() {
            Self::Sky
        } else if is(Words::is_soft) {
            Self::Soft
        } else if is(Words::is_plant) {
            Self::Plant
        } else if material.is_some_and(|it| it.alpha != Alpha::Opaque) && !is(Words::is_built) {
            Self::CutOut
        } else {
            Self::Hard
        }
    }

    /// Why a connected part of this stuff is not solid, if so. `is_alone` if its mesh has no other.
    pub(super) fn reason(self, part: &Mesh, is_alone: bool) -> Option<Reason> {
        let size = part.bounds().size();
        let (area, level) = (part.area(|_| true), part.area(|normal| normal.y > 0.85));
        let is_ground = level > 0.35 * area && (level > 4.0 || level > 0.8 && size.y < 0.25);
        // A closed mesh has twice as many triangles as corners, less four.
        let is_sheet = part.len() + 4 < 2 * part.points.len() && part.len() <= 64 && !has_bulk(part);
        let is_card = is_sheet && !is_ground && size.max_element() < 3.0;
        let is_foliage = match self {
            Self::Liquid => return Some(Reason::Liquid),
            Self::Sky => return (!is_ground).then_some(Reason::Sky),
            Self::Soft => !is_ground,
            Self::Plant => is_card || !is_ground && size.max_element() < 1.0 && level < 0.1 * area,
            Self::CutOut => is_card && !is_alone && level < 0.9 * area,
            Self::Hard => false,
        };
        is_foliage.then_some(Reason::Foliage)
    }
}

/// Whether the faces go round something, as those of a block without a bottom do, and cancel each other out.
fn has_bulk(part: &Mesh) -> bool {
    let facing: glam::DVec3 = part.faces().map(|face| face.area_vector()).sum();
    facing.length() < 0.5 * part.area(|_| true)
}

/// Whether a part is a dome or a ball around all else and far from it, whatever it is called.
pub(super) fn is_dome(part: &Mesh, rest: f64) -> bool {
    let size = part.bounds().size();
    let is_roomy =
        size.min_element() > 0.3 * size.max_element() && size.max_element() > 50.0_f64.max(2.0 * rest);
    let widest_plane =
        || (0..3).map(|axis| part.area(|normal| normal[axis].abs() > 0.999)).fold(0.0, f64::max);
    is_roomy && widest_plane() < 0.05 * part.area(|_| true) && has_bulk(part)
}
