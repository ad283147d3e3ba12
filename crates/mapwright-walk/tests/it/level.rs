//! Builds levels, which may be turned and moved as a whole.

use mapwright_walk::{Body, Comparison, Ground, Limits, Mesh, Spot};

type Shape = (Vec<[f32; 3]>, Vec<[u32; 3]>);

#[derive(Clone, Default)]
pub(crate) struct Level {
    pub shapes: Vec<Shape>,
    /// In radians about y.
    pub turn: f64,
    pub offset: [f64; 3],
}

impl Level {
    /// A plane at height 0, from -`reach` to `reach`.
    pub(crate) fn floor(reach: f32) -> Self {
        Self::default().plane([-reach, -reach], [reach, reach], 0.0)
    }

    pub(crate) fn plane(self, min: [f32; 2], max: [f32; 2], height: f32) -> Self {
        self.ramp(min, max, [height; 2])
    }

    /// A plane that goes from one height to the other along x.
    pub(crate) fn ramp(self, [a, b]: [f32; 2], [c, d]: [f32; 2], [from, to]: [f32; 2]) -> Self {
        self.quad([[a, from, d], [c, to, d], [c, to, b], [a, from, b]])
    }

    pub(crate) fn quad(mut self, corners: [[f32; 3]; 4]) -> Self {
        self.shapes.push((corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]));
        self
    }

    /// A box, whose last two triangles are its bottom.
    pub(crate) fn block(mut self, min: [f32; 3], max: [f32; 3]) -> Self {
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [2, 6, 7, 3], [0, 1, 5, 4]];
        let corners = (0..8).map(|bits| [0, 1, 2].map(|i| if bits >> i & 1 == 0 { min[i] } else { max[i] }));
        self.shapes.push((
            corners.collect(),
            faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
        ));
        self
    }

    /// Changes the triangles of the last shape.
    pub(crate) fn edit(mut self, change: impl FnOnce(&mut Vec<[u32; 3]>)) -> Self {
        change(&mut self.shapes.last_mut().unwrap().1);
        self
    }

    /// Ground of `cells` by `cells` squares from 0 to `side`.
    pub(crate) fn terrain(mut self, side: f32, cells: u32, height: impl Fn(f32, f32) -> f32) -> Self {
        let row = cells + 1;
        let point = |at: u32| [at % row, at / row].map(|index| index as f32 * side / cells as f32);
        let halves = |at: u32| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]];
        let positions = (0..row * row).map(point).map(|[x, z]| [x, height(x, z), z]).collect();
        self.shapes
            .push((positions, (0..cells * cells).flat_map(|cell| halves(cell + cell / cells)).collect()));
        self
    }

    pub(crate) fn place(&self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let (sin, cos) = self.turn.sin_cos();
        [x * cos + z * sin + self.offset[0], y + self.offset[1], z * cos - x * sin + self.offset[2]]
    }

    pub(crate) fn meshes(&self) -> Vec<Mesh<'_>> {
        let (sin, cos) = self.turn.sin_cos();
        let transform = [[cos, 0.0, -sin], [0.0, 1.0, 0.0], [sin, 0.0, cos], self.offset];
        self.shapes.iter().map(|(positions, triangles)| Mesh { positions, triangles, transform }).collect()
    }

    pub(crate) fn ground(&self) -> Ground {
        self.ground_for(Body::default())
    }

    pub(crate) fn ground_for(&self, body: Body) -> Ground {
        Ground::new(&self.meshes(), &body, &Limits::default()).unwrap()
    }

    pub(crate) fn landing(&self, ground: &Ground, point: [f64; 3]) -> Spot {
        ground.landing(self.place(point)).unwrap_or_else(|| panic!("no ground below {point:?}"))
    }

    /// Whether a body gets from the first point to the second, and back.
    pub(crate) fn ways(&self, ground: &Ground, points: [[f64; 3]; 2]) -> [bool; 2] {
        let [a, b] = points.map(|point| self.landing(ground, point).region);
        assert_eq!(ground.reach([a]).contains(b), ground.leading_to([b]).contains(a));
        [ground.reach([a]).contains(b), ground.reach([b]).contains(a)]
    }

    /// Holds this solid level against a drawn one, for a body that starts at a point.
    pub(crate) fn compare(&self, drawn: &Self, start: [f64; 3]) -> Comparison {
        let (ground, drawn) = (self.ground(), Self { shapes: drawn.shapes.clone(), ..*self });
        let reach = ground.reach([self.landing(&ground, start).region]);
        ground.compare(&reach, &drawn.meshes(), |_| true, &Limits::default()).unwrap()
    }

    /// The level at several angles and places against the grid.
    pub(crate) fn placements(&self) -> impl Iterator<Item = Self> {
        let all =
            [(0.0, 0.0), (0.0, 0.075), (0.17, 0.03), (std::f64::consts::FRAC_PI_4, 0.0), (2.0, 1000.11)];
        all.into_iter().map(|(turn, by)| Self { shapes: self.shapes.clone(), turn, offset: [by; 3] })
    }
}

#[track_caller]
pub(crate) fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
