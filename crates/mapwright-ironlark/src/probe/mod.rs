//! What lies above and below a point.
//!
//! Placements are found through one tree of boxes, and triangles through one for each primitive, in its own
//! space. A primitive gets its tree when a vertical first meets it, and keeps it however often it is placed.

mod part;
mod tree;
mod triangle;

use std::cell::Cell;
use std::collections::HashMap;

use mapwright_core::LimitError;
use mapwright_gltf::{Matrix, Mesh, Primitive};

use self::part::{Part, Seams};
use self::tree::{Cuboid, Tree, Vertical};
use crate::{Error, Node, Scene};

/// Metres within which a point counts as standing on a surface.
const TOUCH: f64 = 5e-4;

/// The steps that are left for all tests of one map.
pub(crate) struct Steps {
    limit: u64,
    spent: Cell<u64>,
}

impl Steps {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, spent: Cell::new(0) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    fn spend(&self, steps: usize) -> Result<(), Error> {
        self.spent.set(self.spent.get().saturating_add(steps as u64));
        if self.spent.get() > self.limit {
            Err(LimitError::new(self.limit, "steps to test the spawn points").named("max_spawn_steps").into())
        } else {
            Ok(())
        }
    }
}

/// Where a vertical meets a surface.
#[derive(Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub height: f64,
    pub node: &'a Node,
}

#[derive(Default)]
pub(crate) struct Around<'a> {
    /// The nearest surface at or below the point.
    pub below: Option<Hit<'a>>,
    /// The nearest surface above it.
    pub above: Option<Hit<'a>>,
    /// The way out of the closed mesh that holds it. Of several, the first by name.
    pub inside: Option<Hit<'a>>,
}

struct Placement<'a> {
    node: &'a Node,
    mesh: &'a Mesh,
    matrix: Matrix,
}

/// Primitives that share their positions and triangles have one key.
type PartKey = (*const [f32; 3], *const [u32; 3]);

/// Some of a scene's meshes, ready for questions.
pub(crate) struct Surfaces<'a> {
    placements: Vec<Placement<'a>>,
    tree: Tree,
    parts: HashMap<PartKey, Part<'a>>,
    allowed: &'a Steps,
}

impl<'a> Surfaces<'a> {
    pub(crate) fn new(scene: &'a Scene, keep: impl Fn(&Node) -> bool, allowed: &'a Steps) -> Self {
        let (mut placements, mut boxes) = (Vec::new(), Vec::new());
        for node in scene.nodes.iter().filter(|node| keep(node)) {
            let Some(mesh) = node.mesh.map(|mesh| &scene[mesh]) else { continue };
            let Some(bounds) = mesh.bounds.filter(|_| mesh.triangle_count > 0) else { continue };
            for matrix in node.placements() {
                boxes.push(Cuboid::from_above(bounds.transformed(&matrix)));
                placements.push(Placement { node, mesh, matrix });
            }
        }
        Self {
            tree: Tree::sorted(boxes.len(), |index| boxes[index]),
            placements,
            parts: HashMap::new(),
            allowed,
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }

    pub(crate) fn around(&mut self, point: [f64; 3]) -> Result<Around<'a>, Error> {
        let mut near = Vec::new();
        let steps = self.tree.visit(&Vertical::new(point, &Matrix::IDENTITY), &mut |index| near.push(index));
        self.allowed.spend(steps)?;
        let mut around = Around::default();
        for index in near {
            self.meet(index, point, &mut around)?;
        }
        Ok(around)
    }

    fn meet(&mut self, index: usize, point: [f64; 3], around: &mut Around<'a>) -> Result<(), Error> {
        let Placement { node, mesh, matrix } = self.placements[index];
        let vertical = Vertical::new(point, &matrix);
        // Far from the origin, 32 bits cannot tell heights apart so finely.
        let level = point[1] + TOUCH.max(point[1].abs() * f64::from(f32::EPSILON));
        let (mut exit, mut winding) = (f64::INFINITY, 0i64);
        for primitive in &mesh.primitives {
            let steps = self.part(primitive).visit(&vertical, |corners| {
                let corners = corners.map(|corner| matrix.point(corner.map(f64::from)));
                let Some((height, turn)) = triangle::meet(corners, point) else { return };
                if height > level {
                    (exit, winding) = (exit.min(height), winding + turn);
                } else if around.below.is_none_or(|hit| height > hit.height) {
                    around.below = Some(Hit { height, node });
                }
            });
            self.allowed.spend(steps)?;
        }
        let exit = Hit { height: exit, node };
        if exit.height < around.above.map_or(f64::INFINITY, |hit| hit.height) {
            around.above = Some(exit);
        }
        let is_first = around.inside.is_none_or(|hit| node.name < hit.node.name);
        if winding != 0 && is_first && self.seams(mesh).hold(winding) {
            around.inside = Some(exit);
        }
        Ok(())
    }

    fn seams(&mut self, mesh: &'a Mesh) -> Seams {
        mesh.primitives
            .iter()
            .map(|primitive| self.part(primitive).seams())
            .fold(Seams::default(), Seams::join)
    }

    fn part(&mut self, primitive: &'a Primitive) -> &mut Part<'a> {
        let key = (primitive.positions().as_ptr(), primitive.triangles().as_ptr());
        self.parts.entry(key).or_insert_with(|| Part::new(primitive))
    }
}
