//! A bare level, as an artist would export it: a walled yard, a roofed hall, and stairs to a terrace.

use mapwright_gltf::{Glb, Material, Matrix};
use mapwright_source::Memory;

use super::ironlark::solid::{OCTAGON, SQUARE, Solid};

const PAINTS: [(&str, [f32; 4]); 4] = [
    ("paving", [0.5, 0.45, 0.36, 1.0]),
    ("stone", [0.3, 0.3, 0.31, 1.0]),
    ("wood", [0.3, 0.16, 0.07, 1.0]),
    ("leaves", [0.06, 0.25, 0.08, 1.0]),
];

/// Boxes, each with its paint and its least and greatest corner.
const BOXES: [(&str, usize, [f64; 3], [f64; 3]); 12] = [
    ("Ground", 0, [-12.0, -0.5, -16.0], [12.0, 0.0, 10.0]),
    ("Wall.001", 1, [-12.0, 0.0, 9.5], [12.0, 3.5, 10.0]),
    ("Wall.002", 1, [-12.0, 0.0, -16.0], [12.0, 3.5, -15.5]),
    ("Wall.003", 1, [-12.0, 0.0, -15.5], [-11.5, 3.5, 9.5]),
    ("Wall.004", 1, [11.5, 0.0, -15.5], [12.0, 3.5, 9.5]),
    ("Front.001", 1, [-11.5, 0.0, -6.5], [-0.8, 3.5, -6.0]),
    ("Front.002", 1, [0.8, 0.0, -6.5], [11.5, 3.5, -6.0]),
    ("Lintel", 1, [-0.8, 2.4, -6.5], [0.8, 3.5, -6.0]),
    ("Roof", 2, [-12.3, 3.5, -16.3], [12.3, 3.8, -5.7]),
    ("Terrace", 1, [6.0, 0.0, -6.0], [11.5, 1.2, 2.0]),
    ("Crate", 2, [-8.0, 0.0, -2.0], [-6.8, 1.2, -0.8]),
    ("Hedge-nocol", 3, [-5.0, 0.0, 8.5], [3.0, 0.9, 9.5]),
];

/// Its file, by its path below `docs/samples/export`.
pub(super) fn files() -> crate::Result<Memory> {
    let mut glb = Glb::new();
    let paints = PAINTS.iter().map(|&(name, color)| glb.add_material(&Material::new(name, color)));
    let paints = paints.collect::<Result<Vec<_>, _>>()?;
    let mut add = |name: &str, paint: Option<usize>, solid: Solid, [x, z]: [f64; 2]| -> crate::Result {
        let part = paint.map_or(solid.part(), |paint| solid.part().with_material(paints[paint]));
        let mesh = glb.add_mesh(name, &[part])?;
        glb.add_node(None, name, Matrix::from_translation([x, 0.0, z]), Some(mesh))?;
        Ok(())
    };
    let steps = (1..6).map(|step| {
        let far = 4.0 - 0.4 * f64::from(step);
        (format!("Step.00{step}"), 1, [8.0, 0.0, far], [11.5, 0.2 * f64::from(step), far + 0.4])
    });
    for (name, paint, min, max) in
        BOXES.map(|it| (it.0.to_owned(), it.1, it.2, it.3)).into_iter().chain(steps)
    {
        let half = [0, 2].map(|i| ((max[i] - min[i]) / 2.0) as f32);
        let solid = Solid::prism(SQUARE, half, min[1] as f32, max[1] as f32);
        add(&name, Some(paint), solid, [0, 2].map(|i| min[i].midpoint(max[i])))?;
    }
    let tree = [[0.3, 0.0, 0.3], [0.25, 2.2, 0.25], [1.8, 2.6, 1.8], [0.0, 5.5, 0.0]];
    add("Tree", Some(3), Solid::stacked(OCTAGON, &tree), [-2.0, 3.0])?;
    add("UBX_Tree", None, Solid::prism(SQUARE, [0.3, 0.3], 0.0, 2.6), [-2.0, 3.0])?;
    Ok(Memory::new().with("keep.glb", glb.into_bytes()?))
}
