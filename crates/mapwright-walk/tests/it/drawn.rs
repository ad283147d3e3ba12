//! Drawn floors against solid ones.

use crate::level::{Level, assert_near};

const START: [f64; 3] = [-8.0, 1.0, -8.0];

/// Ground from -10 to 10, but for a rectangle.
fn around([a, b]: [f32; 2], [c, d]: [f32; 2]) -> Level {
    let parts =
        [([-10.0, -10.0], [a, 10.0]), ([c, -10.0], [10.0, 10.0]), ([a, -10.0], [c, b]), ([a, d], [c, 10.0])];
    let parts = parts.into_iter().filter(|(min, max)| min[0] < max[0] && min[1] < max[1]);
    parts.fold(Level::default(), |level, (min, max)| {
        level.block([min[0], -0.2, min[1]], [max[0], 0.0, max[1]])
    })
}

/// Asserts the areas of the holes, however the level lies on the grid.
#[track_caller]
fn assert_holes(solid: &Level, drawn: &Level, areas: &[f64]) {
    for level in solid.placements() {
        let holes = level.compare(drawn, START).holes;
        assert_eq!(holes.len(), areas.len(), "turned by {}", level.turn);
        for (hole, &area) in holes.iter().zip(areas) {
            assert_near(hole.area, area, 0.3 + area.sqrt() * 0.8);
        }
    }
}

#[test]
fn a_hole_has_its_place_its_depth_and_its_mesh() {
    let solid = around([1.0, 2.0], [5.0, 6.0]).plane([0.0, 0.0], [9.0, 9.0], -4.0);
    let drawn = around([1.0, 2.0], [5.0, 6.0]).plane([1.0, 2.0], [5.0, 6.0], 0.0);
    let hole = solid.compare(&drawn, START).holes.remove(0);
    assert_eq!((hole.depth, &hole.meshes[..]), (Some(4.0), &[4][..]));
    assert!(
        [3.0, 0.0, 4.0].iter().zip(hole.position).all(|(expected, found)| (expected - found).abs() < 0.2)
    );
    assert_near(hole.patches.iter().map(|patch| patch.size * patch.size).sum(), hole.area, 1e-9);
}

#[test]
fn any_gap_that_a_body_falls_into_is_a_hole() {
    let drawn = Level::floor(10.0);
    assert_holes(&around([0.0, 0.0], [0.9, 0.9]), &drawn, &[0.8]);
    assert_holes(&around([0.0, -10.0], [1.0, 10.0]), &drawn, &[20.0]);
    assert_holes(&around([0.0, 8.8], [1.5, 10.0]), &drawn, &[1.8]);
    assert_holes(&around([6.0, 6.0], [10.0, 10.0]), &drawn, &[16.0]);
    assert_holes(&around([-6.0, -10.0], [10.0, 10.0]), &drawn, &[320.0]);
    assert_holes(&around([0.0, -5.0], [0.2, 5.0]), &drawn, &[]);
}

#[test]
fn a_plank_over_a_gap_is_a_hole_and_the_bare_gap_is_none() {
    let solid = around([-3.0, -10.0], [3.0, 10.0]);
    assert_holes(&solid, &solid, &[]);
    assert_holes(&solid, &solid.clone().block([-3.0, -0.1, 0.3], [3.0, 0.0, 1.1]), &[4.8]);
}

#[test]
fn a_bridge_between_gentle_banks_is_a_hole_and_a_drawn_ramp_is_none() {
    let banks = around([-6.0, -10.0], [6.0, 10.0]);
    let valley =
        banks.ramp([-6.0, -10.0], [0.0, 10.0], [0.0, -3.0]).ramp([0.0, -10.0], [6.0, 10.0], [-3.0, 0.0]);
    assert_holes(&valley, &valley.clone().block([-7.0, -0.2, 0.0], [7.0, 0.05, 2.5]), &[20.0]);
    assert_holes(&valley, &valley.clone().plane([-6.0, -10.0], [6.0, 10.0], -0.3), &[]);
    assert_holes(&Level::floor(10.0), &Level::floor(10.0).ramp([0.0, 0.0], [6.0, 2.0], [0.0, 3.0]), &[]);
}

#[test]
fn a_small_bridge_landing_or_balcony_is_no_rim() {
    for (length, width) in [(3.0, 3.0), (3.0, 1.0), (1.0, 1.0)] {
        let solid = around([0.0, -10.0], [length, 10.0]);
        assert_holes(
            &solid,
            &solid.clone().plane([0.0, 0.0], [length, width], 0.0),
            &[f64::from(length * width)],
        );
    }
    let solid = around([8.0, 8.0], [10.0, 10.0]);
    assert_holes(&solid, &solid.clone().plane([8.0, 8.0], [10.0, 10.0], 0.0), &[4.0]);
    assert_holes(&solid, &solid.clone().plane([10.0, 0.0], [11.5, 3.0], 0.0), &[4.5]);
    assert_holes(&solid, &solid.clone().plane([10.0, 0.0], [10.45, 1.0], 0.0), &[]);
}

#[test]
fn a_terrace_a_little_lower_is_a_hole_and_a_backdrop_is_none() {
    let solid = Level::floor(10.0);
    assert_holes(&solid, &solid.clone().plane([10.0, -5.0], [20.0, 5.0], -0.8), &[100.0]);
    assert_holes(&solid, &solid.clone().plane([-60.0, -60.0], [60.0, 60.0], -0.8), &[]);
}

#[test]
fn the_edge_of_the_level_is_no_hole() {
    let solid = Level::floor(10.0);
    assert_holes(&solid, &Level::floor(10.0), &[]);
    assert_holes(&solid, &Level::floor(12.0), &[]);
    for (width, areas) in [(1.0, &[][..]), (2.0, &[40.0])] {
        assert_holes(&solid, &solid.clone().plane([10.0, -10.0], [10.0 + width, 10.0], 0.0), areas);
    }
    assert_holes(&solid, &Level::floor(15.0), &[500.0]);
    let backdrop = Level::floor(10.0).plane([-300.0, -300.0], [300.0, 300.0], -2.0);
    assert_holes(&solid, &backdrop, &[]);
    let mut fenced = solid;
    for (from, to) in [
        ([-1.0, -1.0], [1.0, -1.0]),
        ([1.0, -1.0], [1.0, 1.0]),
        ([1.0, 1.0], [-1.0, 1.0]),
        ([-1.0, 1.0], [-1.0, -1.0]),
    ] {
        let post = |[x, z]: [f32; 2], y| [x * 10.2, y, z * 10.2];
        fenced = fenced.quad([post(from, 0.0), post(to, 0.0), post(to, 3.0), post(from, 3.0)]);
    }
    assert_holes(&fenced, &Level::floor(300.0), &[]);
}

#[test]
fn a_roof_is_no_hole_and_a_pit_is() {
    let terrace = Level::floor(10.0).plane([10.0, -10.0], [30.0, 10.0], -6.0);
    assert_holes(&terrace, &terrace.clone().plane([10.0, -2.0], [15.0, 2.0], -2.0), &[]);
    assert_holes(&terrace, &terrace.clone().plane([-2.0, -2.0], [2.0, 2.0], 3.0), &[]);
    let roof = Level::default().ramp([-10.6, -10.6], [0.0, 10.6], [-0.2, 4.0]).ramp(
        [0.0, -10.6],
        [10.6, 10.6],
        [4.0, -0.2],
    );
    assert_holes(&Level::floor(10.0), &roof, &[]);
    let pit = around([0.0, 0.0], [4.0, 4.0]);
    for depth in [0.6, 2.5] {
        assert_holes(&pit, &pit.clone().plane([0.0, 0.0], [4.0, 4.0], -depth), &[14.0]);
    }
}

#[test]
fn a_floor_that_nobody_gets_to_or_falls_through_is_no_hole() {
    let walled = around([3.0, 3.0], [7.0, 7.0]).block([0.0, 0.0, -10.0], [0.2, 3.0, 10.0]);
    assert_holes(&walled, &Level::floor(10.0), &[]);
    assert_holes(
        &around([3.0, 3.0], [7.0, 7.0]).plane([2.0, 2.0], [8.0, 8.0], -0.7),
        &Level::floor(10.0),
        &[],
    );
    let gully = around([-2.0, -2.0], [2.0, 2.0]).ramp([-2.0, -2.0], [0.0, 2.0], [0.0, -2.4]).ramp(
        [0.0, -2.0],
        [2.0, 2.0],
        [-2.4, 0.0],
    );
    assert_holes(&gully, &gully.clone().plane([-9.0, -9.0], [9.0, 9.0], -3.0), &[]);
    let beach = Level::floor(10.0).ramp([10.0, -10.0], [30.0, 10.0], [0.0, -6.0]);
    assert_holes(&beach, &beach.clone().plane([10.0, -10.0], [30.0, 10.0], -0.5), &[]);
}

#[test]
fn only_ground_that_hangs_in_the_air_as_a_whole_floats() {
    let solid = Level::floor(10.0);
    let found = solid.compare(&Level::default().plane([-10.0, -10.0], [10.0, 10.0], -2.5), START).floating;
    assert_eq!(found.iter().map(|it| (it.mesh, it.above, it.gap)).collect::<Vec<_>>(), [(0, 0, 2.5)]);
    let with_ditch = around([0.0, -10.0], [4.0, 10.0]).plane([0.0, -10.0], [4.0, 10.0], -3.0);
    for drawn in [with_ditch, Level::default(), Level::default().plane([-10.0, -10.0], [10.0, 10.0], -0.8)] {
        assert_eq!(solid.compare(&drawn, START).floating, []);
    }
}
