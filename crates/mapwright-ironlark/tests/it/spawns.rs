//! What lies around a spawn point, and how bodies get theirs.

use std::f32::consts::FRAC_PI_2;

use mapwright_gltf::Matrix;
use mapwright_ironlark::codes::*;
use mapwright_ironlark::{Limits, read};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::Case;
use crate::build::{HOME, Level, Shape};

pub(crate) const CASES: &[Case] = &[
    (
        &SPAWN_NO_GROUND,
        || Level::with_ground().findings(&[[30.0, 2.0, 5.0]]),
        "X 30, Y -5, Z 2 has no collider",
    ),
    (&SPAWN_NO_GROUND, || Level::with_ground().findings(&[[0.0, -2.0, 0.0]]), "is under \"col_ground\""),
    (&SPAWN_NO_GROUND, || Level::with_ground().findings(&[[3.0, -6.0, 2.0]]), "write [3.0, 2.0, 6.0]"),
    (
        &SPAWN_NO_GROUND,
        || cube("jetty", [15.0, -1.0, 0.0]).findings(&[[15.0, 2.0, 0.0]]),
        "the visual \"jetty\"",
    ),
    (&SPAWN_NO_GROUND, || Level::with_ground().findings(&[[30.0, 2.0, 0.0]; 300]), "299 more points"),
    (&SPAWN_INSIDE_COLLIDER, || cube("col_crate", [0.0, 1.0, 0.0]).findings(&[[0.0, 1.0, 0.0]]), "above 2"),
    (&SPAWN_VISUAL_GROUND, || cube("balcony", [0.0, 4.0, 0.0]).findings(&[[0.0, 6.0, 0.0]]), "drops 5 m"),
    (&SPAWN_LONG_FALL, || Level::with_ground().findings(&[[0.0, 40.0, 0.0]]), "map.toml:4:5"),
    (
        &FALLBACK_NO_GROUND,
        || Level::default().with_both("a", &Shape::cube(), Matrix::from_translation([5.0; 3])).findings(&[]),
        "origin",
    ),
];

fn cube(name: &str, at: [f64; 3]) -> Level {
    Level::with_ground().with(name, &Shape::cube(), at)
}

/// The ground below each point, and whether it is inside a collider.
fn probe(level: Level, points: &[[f64; 3]]) -> Vec<(Option<f64>, bool)> {
    let spawns = level.read(points).spawn_points;
    spawns.iter().map(|spawn| (spawn.ground_below, spawn.inside_collider.is_some())).collect()
}

#[test]
fn edges_corners_and_surfaces_are_neither_missed_nor_counted_twice() {
    let expected = [
        ([0.0, 3.0, 0.0], (Some(2.0), true)),
        ([0.5, 3.0, -0.5], (Some(2.0), true)),
        ([0.0, 4.0, 0.0], (Some(4.0), false)),
        ([0.0, 1.0, 0.0], (Some(0.0), false)),
        ([1.0, 1.0, 1.0], (Some(0.0), false)),
        ([-1.0, 1.0, 0.0], (Some(0.0), false)),
        ([1.0, 9.0, 1.0], (Some(4.0), false)),
        ([10.0, 0.0, -10.0], (Some(0.0), false)),
        ([10.01, 0.0, 0.0], (None, false)),
    ];
    assert_eq!(
        probe(cube("col_a", [0.0, 3.0, 0.0]), &expected.map(|case| case.0)),
        expected.map(|case| case.1)
    );
}

#[test]
fn the_fallback_clears_the_colliders_or_takes_the_callers_height() {
    let map = cube("col_tower", [0.0, 30.0, 0.0]).read(&[]).map.unwrap();
    assert_eq!(map.spawn_points, []);
    assert_eq!(map.spawns(None).pick(1, 2).position, [0.0, 33.0, 0.0]);
    assert_eq!(map.spawns(Some(7.0)).points()[0].position, [0.0, 7.0, 0.0]);
}

#[test]
fn mods_read_radians_and_every_point_gets_its_share() {
    let spawns =
        Level::with_ground().read(&[0.0, 1.0, 2.0].map(|x| [x, 2.0, 0.0])).map.unwrap().spawns(Some(7.0));
    assert_eq!(spawns.points().iter().map(|spawn| spawn.yaw).collect::<Vec<_>>(), [FRAC_PI_2; 3]);
    assert!(spawns.points()[0].facing()[0] < -0.999);
    let picks = |seed| (0..900).map(|body| spawns.pick(seed, body).position[0]).collect::<Vec<_>>();
    assert_eq!(picks(1), picks(1));
    assert_ne!(picks(1), picks(2));
    for x in [0.0, 1.0, 2.0] {
        assert!((250..350).contains(&picks(1).iter().filter(|picked| **picked == x).count()));
    }
}

/// Reads a level on which every point has ground, within so many steps for each point.
fn assert_cheap(level: Level, points: &[[f64; 3]], steps: u64) {
    let mut limits = Limits::default();
    limits.max_spawn_steps = steps * points.len() as u64;
    let reading = read(&level.into_mod(points), &HOME, &limits).unwrap();
    assert!(reading.spawn_points.iter().all(|spawn| spawn.ground_below == Some(0.0)));
}

#[test]
fn a_point_costs_little_among_many_copies_of_a_large_mesh() {
    let mut level = Level::default();
    let mesh = level.mesh("tile", &Shape::grid(1.0, 40));
    let spots = (0..1600)
        .map(|at| at * 977 % 1600)
        .map(|at| [f64::from(at % 40) * 2.0, 0.0, f64::from(at / 40) * 2.0]);
    for spot in spots.clone() {
        level.node(None, "col_tile", Matrix::from_trs(spot, [0.0, 1.0, 0.0, 1.0], [1.0; 3]), Some(mesh));
    }
    assert_cheap(level, &spots.map(|[x, _, z]| [x + 0.31, 1.0, z + 0.17]).collect::<Vec<_>>(), 200);
}

#[test]
fn a_point_costs_little_among_shuffled_triangles() {
    let mut shape = Shape::grid(10.0, 60);
    shape.triangles = (0..7200).map(|at| shape.triangles[at * 2777 % 7200]).collect();
    let points: Vec<_> =
        (0..500).map(|at| [f64::from(at % 19) - 9.1, 1.0, f64::from(at % 17) - 8.1]).collect();
    assert_cheap(Level::default().with("col_a", &shape, [0.0; 3]), &points, 200);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_turned_box_holds_the_points_that_its_own_axes_say(
        turn in prop::array::uniform4(-1.0..1.0),
        scale in prop::array::uniform3(prop_oneof![-3.0..-0.5, 0.5..3.0]),
        points in prop::collection::vec(prop::array::uniform3(-2.0..2.0), 30),
    ) {
        let matrix = Matrix::from_trs([0.3, 0.0, -0.2], turn, scale);
        let back = matrix.inverse().unwrap();
        let depth = |point| 1.0 - back.point(point).into_iter().map(f64::abs).fold(0.0, f64::max);
        let found = probe(Level::default().with_matrix("col_a", &Shape::cube(), matrix), &points);
        for ([x, y, z], (ground, is_inside)) in points.into_iter().zip(found) {
            prop_assert!(depth([x, y, z]).abs() < 0.01 || is_inside == (depth([x, y, z]) > 0.0));
            let lies_below = (0..200).any(|step| depth([x, y - f64::from(step) * 0.05, z]) > 0.01);
            prop_assert!(ground.map_or(!lies_below, |height| depth([x, height, z]).abs() < 1e-4));
        }
    }
}

#[test]
fn a_finding_holds_every_bad_point() {
    let points: Vec<_> = (0..300).map(|index| [30.0 + f64::from(index), 2.0, 0.0]).collect();
    let finding = Level::with_ground().findings(&points).remove(0);
    let lengths = ["spawns", "positions"].map(|key| finding.get(key).unwrap().as_list().unwrap().len());
    assert_eq!((finding.related.len(), lengths), (299, [300; 2]));
    assert!(finding.related[298].label.starts_with("the spawn point at Blender's X 329, Y 0, Z 2 has no"));
}
