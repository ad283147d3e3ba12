//! What lies above, below and around a point, exactly.
//!
//! Placements are found through one tree of boxes, and triangles through one for each primitive, in its own
//! space. A primitive gets its tree when a vertical first meets it, and keeps it however often it is placed.

mod inside;
mod part;
mod tree;
mod triangle;

use std::cell::Cell;
use std::collections::HashMap;

use mapwright_core::LimitError;
use mapwright_gltf::{Matrix, Mesh, Primitive};

use self::inside::Crossings;
pub(crate) use self::inside::{Enclosure, PILLAR, Shell};
use self::part::{Part, Seams};
use self::tree::{Cuboid, Slabs, Tree};
use crate::{Bounds, Error, Node, Scene};

/// Metres within which a point counts as standing on a surface.
const TOUCH: f64 = 5e-4;
const ANY_HEIGHT: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The steps that are left for all tests of one map.
pub(crate) struct Steps {
    limit: u64,
    spent: Cell<u64>,
    spent_aside: Cell<u64>,
}

impl Steps {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, spent: Cell::new(0), spent_aside: Cell::new(0) }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get() + self.spent_aside.get()
    }

    /// Does work that a map can do without, from a second set of steps, so that it never causes a refusal.
    pub(crate) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.spent.swap(&self.spent_aside);
        let result = work();
        self.spent.swap(&self.spent_aside);
        result
    }

    pub(crate) fn spend(&self, steps: usize) -> Result<(), Error> {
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

/// The surface straight below a point.
#[derive(Clone, Copy)]
pub(crate) struct Underfoot<'a> {
    pub hit: Hit<'a>,
    pub triangle: [[f64; 3]; 3],
    /// The box around its mesh.
    pub bounds: Bounds,
}

#[derive(Default)]
pub(crate) struct Around<'a> {
    /// The nearest surface at or below the point.
    pub below: Option<Underfoot<'a>>,
    /// The nearest surface above it.
    pub above: Option<Hit<'a>>,
    /// The mesh that surrounds it most fully. Of several, the first by name.
    pub inside: Option<Enclosure<'a>>,
}

#[derive(Clone, Copy)]
struct Placement<'a> {
    node: &'a Node,
    mesh: &'a Mesh,
    matrix: Matrix,
    bounds: Bounds,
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
        let mut placements = Vec::new();
        for node in scene.nodes.iter().filter(|node| keep(node)) {
            let Some(mesh) = node.mesh.map(|mesh| &scene[mesh]) else { continue };
            let Some(bounds) = mesh.bounds.filter(|_| mesh.triangle_count > 0) else { continue };
            placements.extend(node.placements().map(|matrix| Placement {
                node,
                mesh,
                matrix,
                bounds: bounds.transformed(&matrix),
            }));
        }
        let tree = Tree::sorted(placements.len(), |index| Cuboid::from_above(placements[index].bounds));
        Self { tree, placements, parts: HashMap::new(), allowed }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.placements.is_empty()
    }

    pub(crate) fn around(&mut self, point: [f64; 3]) -> Result<Around<'a>, Error> {
        let mut around = Around::default();
        for index in self.near([point[0], point[2]], 0.0)? {
            self.meet(index, point, &mut around)?;
        }
        Ok(around)
    }

    /// The first node with a triangle that passes the `test`, of those within `reach` of a vertical between two heights.
    pub(crate) fn find(
        &mut self,
        axis: [f64; 2],
        reach: f64,
        heights: [f64; 2],
        test: impl Fn([[f64; 3]; 3]) -> bool,
    ) -> Result<Option<&'a Node>, Error> {
        for index in self.near(axis, reach)? {
            let (Placement { node, mesh, matrix, bounds }, mut is_found) = (self.placements[index], false);
            if bounds.max[1] >= heights[0] && bounds.min[1] <= heights[1] {
                let slabs = Slabs::upright(axis, reach, heights, &matrix);
                self.visit(mesh, &matrix, &slabs, |corners| is_found = is_found || test(corners))?;
            }
            if is_found {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// The placements that may come within `reach` of a vertical.
    fn near(&self, axis: [f64; 2], reach: f64) -> Result<Vec<usize>, Error> {
        let (slabs, mut near) = (Slabs::upright(axis, reach, ANY_HEIGHT, &Matrix::IDENTITY), Vec::new());
        self.allowed.spend(self.tree.visit(&slabs, &mut |index| near.push(index)))?;
        let is_near = |&Placement { bounds: Bounds { min, max }, .. }: &Placement| {
            let reach = |i: usize| reach + TOUCH.max(axis[i].abs() * 1e-6);
            (0..2).all(|i| min[2 * i] - reach(i) <= axis[i] && axis[i] <= max[2 * i] + reach(i))
        };
        near.retain(|&index| is_near(&self.placements[index]));
        Ok(near)
    }

    /// Shows `each` the triangles of a mesh that may meet the slabs, after `matrix`.
    fn visit(
        &mut self,
        mesh: &'a Mesh,
        matrix: &Matrix,
        slabs: &Slabs,
        mut each: impl FnMut([[f64; 3]; 3]),
    ) -> Result<(), Error> {
        for primitive in &mesh.primitives {
            let steps = self
                .part(primitive)
                .visit(slabs, |corners| each(corners.map(|corner| matrix.point(corner.map(f64::from)))));
            self.allowed.spend(steps)?;
        }
        Ok(())
    }

    fn meet(&mut self, index: usize, point: [f64; 3], around: &mut Around<'a>) -> Result<(), Error> {
        let Placement { node, mesh, matrix, bounds } = self.placements[index];
        let vertical = Slabs::upright([point[0], point[2]], 0.0, ANY_HEIGHT, &matrix);
        // Far from the origin, 32 bits cannot tell heights apart so finely.
        let level = point[1] + TOUCH.max(point[1].abs() * f64::from(f32::EPSILON));
        let (mut above, is_mirrored) = (Crossings::NONE, matrix.determinant() < 0.0);
        self.visit(mesh, &matrix, &vertical, |triangle| {
            let Some((height, turn)) = triangle::meet(triangle, point) else { return };
            if height > level {
                above.add(height, turn, is_mirrored);
            } else if around.below.is_none_or(|below| height > below.hit.height) {
                around.below = Some(Underfoot { hit: Hit { height, node }, triangle, bounds });
            }
        })?;
        if above.first < around.above.map_or(f64::INFINITY, |hit| hit.height) {
            around.above = Some(Hit { height: above.first, node });
        }
        if let Some(found) = self.enclosure(index, [point[0], level, point[2]], above)?
            && around.inside.is_none_or(|best| (found.shell, &best.top.node.name) > (best.shell, &node.name))
        {
            around.inside = Some(found);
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
