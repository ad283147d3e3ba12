//! What no author wants solid.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use mapwright_diagnostic::{list, quote};
use mapwright_gltf::{Alpha, Node, Primitive, Scene};

use mapwright_ironlark::is_liquid;

use super::geometry::{Aabb, Convex};
use super::mesh::Mesh;
use super::names::{LONGEST, Words};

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
            let sentence = match reason {
                Reason::Door => "a door cannot open in a map, so players walk through it",
                Reason::Liquid => "water and other liquids are not solid",
                Reason::Sky => "taken for the sky, and so not solid",
                Reason::Foliage => "leaves, grass and other thin cards are not solid",
                Reason::Clutter => "small things are not solid",
                Reason::Surplus => "the smallest things are not solid, to keep the collision light",
            };
            note(scene, nodes, sentence)
        };
        self.0.iter().map(note).collect()
    }
}

/// A sentence after the names of the nodes that it is about.
pub(super) fn note(scene: &Scene, nodes: &BTreeSet<usize>, sentence: &str) -> String {
    format!("{}: {sentence}", list(nodes.iter().map(|&node| quote(&label(scene, &scene.nodes[node])))))
}

/// The node's name, or the nearest thing to one.
pub(super) fn label(scene: &Scene, node: &Node) -> String {
    let mut names = names(scene, node).chain(node.parent.map(|parent| scene[parent].name.as_str()));
    names
        .find(|name| !name.is_empty())
        .map_or_else(|| format!("node_{}", node.index), |it| it.chars().take(LONGEST).collect())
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
    /// For each primitive of a node.
    pub(super) fn of(scene: &Scene, node: &Node, primitives: &[Primitive]) -> Vec<Self> {
        let mut nameless = node.clone();
        nameless.name.clear();
        let by_material = |primitive| Self::by(scene, &nameless, &Words::of([]), primitive);
        let stuffs: Vec<_> = primitives.iter().map(by_material).collect();
        // An object of several materials, such as "Lake" with its shores, is named after only one of them.
        if stuffs.len() > 2 || stuffs.iter().any(|&stuff| stuff > Self::CutOut) {
            return stuffs;
        }
        let of_object = Words::of(names(scene, node));
        primitives.iter().map(|primitive| Self::by(scene, node, &of_object, primitive)).collect()
    }

    fn by(scene: &Scene, node: &Node, of_object: &Words, primitive: &Primitive) -> Self {
        let material = primitive.material().map(|material| &scene[material]);
        let of_material = Words::of(material.map(|material| material.name.as_str()));
        let is = |test: fn(&Words) -> bool| test(&of_material) || test(of_object) && !of_material.is_built();
        if is_liquid(scene, node, primitive) && !of_material.is_built() {
            Self::Liquid
        } else if is(Words::is_sky) {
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
            Self::Sky => return (size.max_element() > 10.0).then_some(Reason::Sky),
            Self::Soft => !is_ground && size.max_element() < 20.0,
            Self::Plant => is_card || !is_ground && size.max_element() < 1.0 && level < 0.1 * area,
            Self::CutOut => is_card && !is_alone && level < 0.9 * area,
            Self::Hard => false,
        };
        is_foliage.then_some(Reason::Foliage)
    }
}

/// Whether the faces go round something, as those of a block without a bottom do, and cancel each other out.
fn has_bulk(part: &Mesh) -> bool {
    let facing: DVec3 = part.faces().map(|face| face.area_vector()).sum();
    facing.length() < 0.5 * part.area(|_| true)
}

/// Whether a part is a ball, a dome or a cube far around all the `rest`, whatever it is called.
pub(super) fn is_sky(part: &Mesh, rest: &Aabb) -> bool {
    let (bounds, size) = (part.bounds(), part.bounds().size());
    let is_round = |centre: DVec3| {
        let off = |point: &&DVec3| ((**point - centre) / (bounds.max - centre)).length() - 1.0;
        10 * part.points.iter().filter(|point| off(point).abs() < 0.1).count() >= 9 * part.points.len()
    };
    let is_cube = part.points.len() == 8
        && size.min_element() > 0.9 * bounds.extent()
        && bounds.min.y < rest.min.y - 10.0;
    bounds.extent() > 150.0_f64.min(1.5 * rest.extent()).max(40.0)
        && bounds.is_near(rest.centre().with_y(rest.max.y), 0.0)
        && size.min_element() > 0.2 * bounds.extent()
        && (is_cube || is_round(bounds.centre()) || is_round(bounds.centre().with_y(bounds.min.y)))
}
