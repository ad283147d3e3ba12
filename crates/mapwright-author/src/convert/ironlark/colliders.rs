//! The `col_` objects: the ground, a fence around it, and a floor under all that is drawn.

use std::collections::HashSet;

use mapwright_gltf::{Bounds, Glb, Matrix, Node, Part};
use mapwright_ironlark::{Reading, is_collider};

use super::field::{Area, Field, SPOTS};
use super::{Site, thin};
use crate::colliders::{Collider, fit};
use crate::convert::{Error, World};

/// The triangles of one collider, well short of what Ironlark's check calls dense.
const TILE: usize = 5_000;
/// Metres of fence above the highest point.
const FENCE: f64 = 10.0;
/// Metres from the lowest point down to the floor.
const FLOOR: f64 = 1.0;

/// Adds the colliders, and gives the heights of the solid ground.
pub(super) fn add(site: &Site, world: &mut World) -> Result<Field, Error> {
    let (ground, area) = (&site.ground, site.ground.area);
    let points: Vec<_> = (0..SPOTS).map(|spot| ground.point(spot)).collect();
    let triangles = thin::triangles(ground);
    let mut solids = Solids { glb: &mut world.glb, origin: [area.min[0], 0.0, area.min[1]] };
    for (number, tile) in (1..).zip(triangles.chunks(TILE)) {
        let name = if triangles.len() > TILE { format!("col_ground_{number}") } else { "col_ground".into() };
        solids.add(&name, &points, tile)?;
    }

    let Bounds { min, max } = site.bounds;
    let (bottom, top) = (min[1] - FLOOR, max[1] + FENCE);
    let posts = [corners(area, bottom), corners(area, top)].concat();
    let panels =
        [0, 1, 2, 3].map(|post| (post, (post + 1) % 4)).map(|(a, b)| [[a, a + 4, b], [b, a + 4, b + 4]]);
    solids.add("col_fence", &posts, panels.as_flattened())?;
    let floor = corners(Area { min: [min[0], min[2]], max: [max[0], max[2]] }, bottom);
    solids.add("col_floor", &floor, &[[0, 1, 2], [0, 2, 3]])?;

    let solid = triangles.iter().map(|triangle| triangle.map(|spot| points[spot]));
    Field::top(area, solid, |_| f64::INFINITY, world.limits)
}

/// Fits colliders to the objects that a body walks onto and falls through, such as bridges. False if none are added.
pub(super) fn fill_holes(reading: &Reading, world: &mut World) -> Result<bool, Error> {
    let (Some(scene), Some(walk)) = (&reading.scene, reading.walk.as_ref().filter(|it| !it.holes.is_empty()))
    else {
        return Ok(false);
    };

    let names: HashSet<_> = walk.hole_objects.iter().collect();
    let has_hole = |node: &Node| !is_collider(node) && names.contains(&node.name);
    let colliders = fit(scene, &has_hole, &is_collider, walk.ground.body())?.colliders;
    for Collider { name, positions, triangles, matrix } in &colliders {
        let mesh = world.glb.add_mesh(name, &[Part::new(positions, triangles).with_computed_normals()])?;
        world.glb.add_node(None, name, *matrix, Some(mesh))?;
    }
    Ok(!colliders.is_empty())
}

/// Anticlockwise, seen from above.
fn corners(Area { min, max }: Area, height: f64) -> [[f64; 3]; 4] {
    [[min[0], min[1]], [min[0], max[1]], [max[0], max[1]], [max[0], min[1]]].map(|[x, z]| [x, height, z])
}

struct Solids<'a> {
    glb: &'a mut Glb,
    /// The corner of the ground. Measured from there, no collider is taken for a copy of a small terrain.
    origin: [f64; 3],
}

impl Solids<'_> {
    fn add(&mut self, name: &str, points: &[[f64; 3]], triangles: &[[usize; 3]]) -> Result<(), Error> {
        let local = |point: &[f64; 3]| [0, 1, 2].map(|axis| (point[axis] - self.origin[axis]) as f32);
        let positions: Vec<_> = points.iter().map(local).collect();
        let triangles: Vec<_> = triangles.iter().map(|triangle| triangle.map(|point| point as u32)).collect();
        let mesh = self.glb.add_mesh(name, &[Part::new(&positions, &triangles).with_computed_normals()])?;
        self.glb.add_node(None, name, Matrix::from_translation(self.origin), Some(mesh))?;
        Ok(())
    }
}
