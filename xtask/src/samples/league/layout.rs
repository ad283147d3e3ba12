//! The plan of the map as convex outlines, from which the meshes and the grid are both made.

use std::f32::consts::FRAC_1_SQRT_2;

/// The length of a side, in world units.
pub(super) const SIZE: f32 = 4000.0;
pub(super) const BASE: Point = [520.0, 520.0];
/// The first team's towers. The other team's stand opposite.
pub(super) const TOWERS: [Point; 3] = [[450.0, 2150.0], [1400.0, 1400.0], [2150.0, 450.0]];

const ALWAYS: u8 = 255;
const DRY: u8 = 1;
const FLOODED: u8 = 2;

/// World X and Z.
pub(super) type Point = [f32; 2];
/// A convex outline, in either direction.
pub(super) type Outline = Vec<Point>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Surface {
    Grass,
    Water,
    Lane,
    Paving,
    Brush,
    Rock,
    Tower,
}

impl Surface {
    pub(super) const ALL: [Self; 7] =
        [Self::Grass, Self::Water, Self::Lane, Self::Paving, Self::Brush, Self::Rock, Self::Tower];

    /// Its name, its colour and the height of its top.
    pub(super) fn look(self) -> (&'static str, [f32; 4], f32) {
        match self {
            Self::Grass => ("Grass", [0.36, 0.55, 0.29, 1.0], 0.0),
            Self::Water => ("River_Water", [0.25, 0.52, 0.7, 1.0], 4.0),
            Self::Lane => ("Lane_Dirt", [0.74, 0.65, 0.46, 1.0], 10.0),
            Self::Paving => ("Base_Stone", [0.7, 0.7, 0.68, 1.0], 20.0),
            Self::Brush => ("Brush", [0.16, 0.38, 0.2, 1.0], 70.0),
            Self::Rock => ("Rock_Wall", [0.42, 0.41, 0.4, 1.0], 180.0),
            Self::Tower => ("Tower", [0.86, 0.82, 0.72, 1.0], 320.0),
        }
    }

    pub(super) fn material(self) -> String {
        format!("Maps/KitPieces/Millrace/Materials/{}_MAT", self.look().0)
    }
}

/// What becomes one mesh.
pub(super) struct Feature {
    pub(super) surface: Surface,
    pub(super) layers: u8,
    pub(super) outlines: Vec<Outline>,
}

impl Feature {
    /// Whether it is there at the start of a match.
    pub(super) fn is_initial(&self) -> bool {
        self.layers & DRY != 0
    }

    pub(super) fn covers(&self, [x, z]: Point) -> bool {
        self.outlines.iter().any(|outline| {
            let sides =
                || edges(outline).map(|(a, b)| (b[0] - a[0]) * (z - a[1]) - (b[1] - a[1]) * (x - a[0]));
            sides().all(|side| side >= 0.0) || sides().all(|side| side <= 0.0)
        })
    }
}

pub(super) fn features() -> Vec<Feature> {
    let river = [[300.0, 3700.0], [900.0, 3050.0], [1480.0, 2600.0], [2000.0, 2000.0]];
    let side_lane = [BASE, [450.0, 900.0], [450.0, 3050.0], [680.0, 3320.0]];
    let rocks = [
        vec![[700.0, 1180.0], [680.0, 1620.0], [900.0, 1740.0], [1130.0, 1560.0], [880.0, 1230.0]],
        vec![[690.0, 1980.0], [680.0, 2640.0], [850.0, 2600.0], [1000.0, 2300.0], [930.0, 2000.0]],
        vec![[1200.0, 1860.0], [1200.0, 2200.0], [1370.0, 2230.0], [1520.0, 2020.0], [1380.0, 1820.0]],
    ];
    let edge = vec![[0.0, 0.0], [0.0, SIZE / 2.0], [120.0, SIZE / 2.0], [120.0, 120.0]];
    let far_edge = vec![[0.0, SIZE / 2.0], [0.0, SIZE], [120.0, SIZE - 120.0], [120.0, SIZE / 2.0]];
    let ground = vec![[0.0, 0.0], [0.0, SIZE], [SIZE, SIZE], [SIZE, 0.0]];
    let brush = [disc([1080.0, 2520.0], 95.0), disc([215.0, 2700.0], 80.0), disc([800.0, 1860.0], 80.0)];
    let lanes = [in_each_quarter(strip(&side_lane, 150.0)), strip(&[BASE, opposite(BASE)], 150.0)].concat();
    let feature = |surface, layers, outlines| Feature { surface, layers, outlines };
    let mut features = vec![
        feature(Surface::Grass, ALWAYS, vec![ground]),
        feature(Surface::Water, DRY, on_both_sides(strip(&river, 150.0))),
        feature(Surface::Water, FLOODED, on_both_sides(strip(&river, 290.0))),
        feature(Surface::Lane, ALWAYS, lanes),
        feature(Surface::Paving, ALWAYS, on_both_sides([disc(BASE, 390.0)])),
        feature(Surface::Brush, DRY, in_each_quarter(brush)),
        feature(Surface::Rock, ALWAYS, in_each_quarter([edge, far_edge])),
    ];
    let single = |surface| move |outline| feature(surface, ALWAYS, vec![outline]);
    features.extend(in_each_quarter(rocks).into_iter().map(single(Surface::Rock)));
    features.extend(on_both_sides(TOWERS.map(|at| disc(at, 65.0))).into_iter().map(single(Surface::Tower)));
    features
}

/// The same spot for the other team.
pub(super) fn opposite(point: Point) -> Point {
    point.map(|along| SIZE - along)
}

pub(super) fn edges(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

fn with_images(outlines: impl IntoIterator<Item = Outline>, image: fn(Point) -> Point) -> Vec<Outline> {
    outlines.into_iter().flat_map(|outline| [outline.iter().copied().map(image).collect(), outline]).collect()
}

fn on_both_sides(outlines: impl IntoIterator<Item = Outline>) -> Vec<Outline> {
    with_images(outlines, opposite)
}

fn in_each_quarter(outlines: impl IntoIterator<Item = Outline>) -> Vec<Outline> {
    on_both_sides(with_images(outlines, |[x, z]| [z, x]))
}

/// Sixteen sides, from a table, since a platform's sine could change the bytes.
fn disc([x, z]: Point, radius: f32) -> Outline {
    let quarter = [[1.0, 0.0], [0.923_88, 0.382_68], [FRAC_1_SQRT_2; 2], [0.382_68, 0.923_88]];
    let turns = std::iter::successors(Some(quarter), |last| Some(last.map(|[x, z]| [-z, x])));
    turns.take(4).flatten().map(|[across, along]| [x + radius * across, z + radius * along]).collect()
}

/// A band along a path, with round joints.
fn strip(path: &[Point], half_width: f32) -> Vec<Outline> {
    let bands = path.array_windows().map(|&[a, b]| {
        let (across, along) = (b[0] - a[0], b[1] - a[1]);
        let scale = half_width / (across * across + along * along).sqrt();
        let beside = |[x, z]: Point, side: f32| [x - side * scale * along, z + side * scale * across];
        vec![beside(a, 1.0), beside(b, 1.0), beside(b, -1.0), beside(a, -1.0)]
    });
    bands.chain(path.iter().map(|joint| disc(*joint, half_width))).collect()
}
