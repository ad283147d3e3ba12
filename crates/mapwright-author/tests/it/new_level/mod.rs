//! A playable mod from a bare level.

mod hints;
mod marks;
mod spawns;

use mapwright_author::new;
use mapwright_gltf::{Glb, Material, Matrix, NodeId, Part, Scene};
use mapwright_ironlark::{Reading, is_collider};
use mapwright_source::Memory;

#[derive(Default)]
struct Level(Glb);

/// From a cube of 1 m about the origin to the box with these corners.
fn between(min: [f64; 3], max: [f64; 3]) -> Matrix {
    Matrix::from_translation([0, 1, 2].map(|i| min[i].midpoint(max[i])))
        * Matrix::from_scale([0, 1, 2].map(|i| max[i] - min[i]))
}

/// A cube of 1 m whose faces have so many squares a side.
fn cube(squares: u32) -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for (axis, side) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        for square in 0..squares * squares {
            let first = positions.len() as u32;
            for [across, up] in [[0, 0], [1, 0], [1, 1], [0, 1]] {
                let [u, v] = [square % squares + across, square / squares + up]
                    .map(|it| it as f32 / squares as f32 - 0.5);
                let mut corner = [0.5 * side, u * side, v];
                corner.rotate_right(axis);
                positions.push(corner);
            }
            triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
    }
    (positions, triangles)
}

impl Level {
    /// With a floor of 20 m whose top is at 0.
    fn with_floor() -> Self {
        let mut level = Self::default();
        level.block("floor", [-10.0, -0.5, -10.0], [10.0, 0.0, 10.0]);
        level
    }

    fn object(
        &mut self,
        parent: Option<NodeId>,
        [name, data]: [&str; 2],
        matrix: Matrix,
        squares: u32,
    ) -> NodeId {
        let (positions, triangles) = cube(squares);
        let paint = self.0.add_material(&Material::new("paint", [1.0; 4])).unwrap();
        let part = Part::new(&positions, &triangles).with_computed_normals().with_material(paint);
        let mesh = self.0.add_mesh(data, &[part]).unwrap();
        self.0.add_node(parent, name, matrix, Some(mesh)).unwrap()
    }

    fn block(&mut self, name: &str, min: [f64; 3], max: [f64; 3]) -> NodeId {
        self.object(None, [name, ""], between(min, max), 1)
    }

    /// A grid of 40 by 40 squares about the origin, whose height goes by the distance from there.
    fn terrain(&mut self, half: f32, height: impl Fn(f32) -> f32) {
        let points =
            (0..41 * 41_u16).map(|at| [at % 41, at / 41].map(|it| (f32::from(it) / 20.0 - 1.0) * half));
        let positions: Vec<_> = points.map(|[x, z]| [x, height(x.hypot(z)), z]).collect();
        let squares = (0..40 * 41).filter(|at| at % 41 < 40);
        let triangles: Vec<_> =
            squares.flat_map(|at| [[at, at + 41, at + 1], [at + 1, at + 41, at + 42]]).collect();
        let mesh = self.0.add_mesh("", &[Part::new(&positions, &triangles).with_computed_normals()]).unwrap();
        self.0.add_node(None, "terrain", Matrix::from_scale([1.0; 3]), Some(mesh)).unwrap();
    }

    /// Four walls of 3 m around the origin.
    fn walls(&mut self, half: f64) {
        for side in [-half - 0.3, half] {
            self.block("wall", [side, 0.0, -half], [side + 0.3, 3.0, half]);
            self.block("wall", [-half - 0.3, 0.0, side], [half + 0.3, 3.0, side + 0.3]);
        }
    }

    fn make(self) -> Made {
        Made::of(self.0.into_bytes().unwrap()).unwrap()
    }
}

struct Made {
    level: Vec<u8>,
    reading: Reading,
    notes: String,
}

impl Made {
    fn of(input: Vec<u8>) -> Result<Self, new::Error> {
        let (input, limits) = (Memory::new().with("in.glb", input), Default::default());
        let made = new::ironlark_from(&input, "in.glb", &new::Options::new("test"), &limits)?;
        let reading = mapwright_ironlark::read(&made.files, &["workshop", "me", "test"], &limits).unwrap();
        Ok(Self { level: made.files.get("level.glb").unwrap().into(), reading, notes: made.notes.join("\n") })
    }

    #[track_caller]
    fn clean(self) -> Self {
        assert_eq!(self.reading.report.findings, [], "{}", self.notes);
        self
    }

    fn scene(&self) -> &Scene {
        self.reading.scene.as_ref().unwrap()
    }

    /// How many drawn objects and how many colliders have the point in their box.
    fn at(&self, point: [f64; 3]) -> [usize; 2] {
        let boxes = |solid: bool| {
            let nodes = self.scene().nodes.iter().filter(|node| is_collider(node) == solid);
            let boxes = nodes.filter_map(|node| self.scene().bounds([node]));
            boxes.filter(|it| (0..3).all(|i| (it.min[i]..=it.max[i]).contains(&point[i]))).count()
        };
        [false, true].map(boxes)
    }

    fn spawns(&self) -> Vec<[f64; 3]> {
        self.reading.spawn_points.iter().map(|point| point.position).collect()
    }
}
