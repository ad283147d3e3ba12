//! Where a player can stand and walk, and what the check says of it.

use mapwright_diagnostic::{Finding, apply_edits};
use mapwright_gltf::{Alpha, Material, Matrix};
use mapwright_ironlark::codes::*;
use mapwright_ironlark::{Body, Detail, Error, Limits, SpawnFault, read, read_geometry, read_with};

use crate::Case;
use crate::build::{HOME, Level, Shape, check};

const MIDDLE: [f64; 3] = [0.0, 1.0, 0.0];

pub(crate) const CASES: &[Case] = &[
    (&FLOOR_NOT_SOLID, || terrace("terrace").findings(&[MIDDLE]), "and falls out of the level"),
    (&COLLIDER_FLOATING, || floating().findings(&[MIDDLE]), "is 10.7 m above the drawn \"ground\""),
    (
        &LEVEL_SCALE,
        || Level::default().with_both("a", &Shape::grid(0.1, 1), Matrix::IDENTITY).findings(&[MIDDLE]),
        "20 cm wide",
    ),
    (
        &NOTHING_DRAWN,
        || Level::default().with("col_a", &Shape::grid(9.0, 1), [0.0; 3]).findings(&[MIDDLE]),
        "\"col_a\"",
    ),
    (&SPAWN_STEEP, || cliff().findings(&[[5.0, 5.0, 0.0]]), "slopes by 60°"),
    (
        &SPAWN_CRAMPED,
        || solid(block([1.2, 2.0, 0.0], [1.0, 2.0, 1.0])).findings(&[MIDDLE]),
        "too close to \"col_block\"",
    ),
    (
        &SPAWN_INSIDE_VISUAL,
        || pillar("pillar", Shape::cube()).findings(&[MIDDLE]),
        "inside the visual \"pillar\"",
    ),
    (&SPAWNS_DISCONNECTED, || parted().findings(&[MIDDLE, [8.0, 1.0, 0.0]]), "is cut off from the one at"),
];

/// Places the cube with its middle there, reaching so far along each axis.
fn block(middle: [f64; 3], reach: [f64; 3]) -> Matrix {
    Matrix::from_translation(middle) * Matrix::from_scale(reach)
}

fn solid(matrix: Matrix) -> Level {
    Level::with_ground().with_both("block", &Shape::cube(), matrix)
}

fn pillar(name: &str, shape: Shape) -> Level {
    Level::with_ground().with_matrix(name, &shape, block([0.0, 2.0, 0.0], [1.0, 2.0, 1.0]))
}

fn terrace(name: &str) -> Level {
    Level::with_ground().with(name, &Shape::grid(2.0, 1), [12.0, 0.0, 0.0])
}

fn floating() -> Level {
    let plane = Shape::grid(10.0, 1);
    Level::default().with("col_ground", &plane, [0.0; 3]).with("ground", &plane, [0.0, -10.7, 0.0])
}

fn cliff() -> Level {
    let turn = [0.0, 0.0, 0.5, 0.75_f64.sqrt()];
    Level::with_ground().with_both(
        "cliff",
        &Shape::grid(4.0, 1),
        Matrix::from_trs([5.0, 3.0, 0.0], turn, [1.0; 3]),
    )
}

fn parted() -> Level {
    solid(block([5.0, 2.0, 0.0], [0.1, 2.0, 10.0]))
}

/// The cube without some of its faces: -x, +x, -z, +z, the bottom and the top.
fn without(faces: &[usize]) -> Shape {
    let mut cube = Shape::cube();
    cube.triangles = (0..12).filter(|at| !faces.contains(&(at / 2))).map(|at| cube.triangles[at]).collect();
    cube
}

fn flipped(mut shape: Shape, faces: std::ops::Range<usize>) -> Shape {
    shape.triangles[2 * faces.start..2 * faces.end].iter_mut().for_each(|triangle| triangle.reverse());
    shape
}

fn faults(level: Level, points: &[[f64; 3]]) -> Vec<Option<SpawnFault>> {
    level.read(points).spawn_points.iter().map(|spawn| spawn.fault).collect()
}

fn codes(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_collider_holds_a_point_if_it_faces_outwards_and_has_no_way_out() {
    let mut overlapping = Shape::cube();
    overlapping.positions.extend(Shape::cube().positions.iter().map(|corner| corner.map(|part| part + 0.25)));
    overlapping.triangles.extend(Shape::cube().triangles.iter().map(|triangle| triangle.map(|at| at + 24)));
    let cases = [
        ("open below", without(&[4]), true),
        ("open at both ends", without(&[4, 5]), true),
        ("with a flipped top", flipped(Shape::cube(), 5..6), true),
        ("two that overlap", overlapping, true),
        ("an alcove", without(&[1, 4]), false),
        ("a tunnel", without(&[0, 1, 4]), false),
        ("a room", flipped(Shape::cube(), 0..6), false),
        ("a room with a flipped ceiling", flipped(Shape::cube(), 0..5), false),
        ("a room without a floor", flipped(without(&[4]), 0..5), false),
    ];
    for (name, shape, is_inside) in cases {
        assert_eq!(
            faults(pillar("col_a", shape), &[MIDDLE]),
            [is_inside.then_some(SpawnFault::InsideCollider)],
            "{name}"
        );
    }
    let against_wall = pillar("col_a", without(&[1, 4])).with_matrix(
        "col_b",
        &Shape::cube(),
        block([2.0, 2.0, 0.0], [1.0, 2.0, 3.0]),
    );
    assert_eq!(faults(against_wall, &[MIDDLE]), [Some(SpawnFault::InsideCollider)]);
    let fence = Level::with_ground().with_matrix(
        "col_fence",
        &without(&[4, 5]),
        block([0.0, 5.0, 0.0], [6.0, 5.0, 6.0]),
    );
    assert_eq!(faults(fence, &[MIDDLE]), [None]);
}

#[test]
fn a_drawn_room_or_sky_is_not_something_to_be_inside() {
    for reach in [[10.0, 2.0, 10.0], [400.0; 3]] {
        let level = Level::with_ground().with_matrix("around", &Shape::cube(), block([0.0, 2.0, 0.0], reach));
        assert_eq!(faults(level, &[MIDDLE]), [None]);
    }
    let hut = block([0.0, 2.0, 0.0], [3.0, 2.0, 3.0]);
    let walls = flipped(without(&[4, 5]), 0..4);
    assert_eq!(
        faults(
            Level::with_ground().with_matrix("hut", &Shape::cube(), hut).with_matrix("col_hut", &walls, hut),
            &[MIDDLE]
        ),
        [None]
    );
    assert_eq!(faults(pillar("pillar", without(&[4])), &[MIDDLE]), [Some(SpawnFault::InsideVisual)]);
}

#[test]
fn a_point_is_cramped_only_if_it_is_so_as_feet_and_as_middle() {
    let cramped = Some(SpawnFault::Cramped);
    let under_ceiling = solid(block([0.0, 3.0, 0.0], [3.0, 0.5, 3.0]));
    assert_eq!(faults(under_ceiling, &[0.0, 1.5, 1.7].map(|y| [0.0, y, 0.0])), [None, None, cramped]);
    let points = [[0.0, 0.25, 0.0], [3.01, 0.75, 0.0], [3.32, 0.75, 0.0], [3.1, 3.0, 0.0]];
    assert_eq!(
        faults(solid(block([0.0, 0.75, 0.0], [3.0, 0.25, 3.0])), &points),
        [cramped, cramped, None, None]
    );
    assert_eq!(faults(solid(block([1.1, 0.0, 0.0], [1.0, 0.3, 1.0])), &[[0.0; 3]]), [None]);
}

#[test]
fn a_seam_between_colliders_carries_a_body() {
    let tile = |level: Level, [x, z]: [f64; 2]| {
        level.with_both("tile", &Shape::cube(), block([x, 3.0, z], [2.0, 0.1, 2.0]))
    };
    let deck =
        |level| [[-2.01, -2.01], [2.01, -2.01], [-2.01, 2.01], [2.01, 2.01]].into_iter().fold(level, tile);
    let points = [[0.0, 4.0, 0.0], [0.0, 4.0, 1.0], [3.0, 4.0, 3.0]];
    for level in [deck(Level::default()), deck(Level::with_ground())] {
        assert_eq!(level.findings(&points), []);
    }
    assert_eq!(faults(deck(Level::default()), &[[4.05, 4.0, 1.0]]), [Some(SpawnFault::NoGround)]);
}

#[test]
fn a_steep_bevel_is_not_steep_ground() {
    let pebble = Matrix::from_trs([0.0; 3], [0.0, 0.0, 0.5, 0.75_f64.sqrt()], [0.1; 3]);
    assert_eq!(
        faults(
            Level::with_ground().with_matrix("col_pebble", &Shape::grid(1.0, 1), pebble),
            &[[0.01, 1.0, 0.0]]
        ),
        [None]
    );
}

#[test]
fn a_one_way_drop_joins_two_points_and_not_those_on_its_two_sides() {
    let rampart = || solid(block([0.0, 2.0, 0.0], [1.0, 2.0, 10.0]));
    let [top, west, east] = [[0.0, 5.0, 0.0], [-5.0, 1.0, 0.0], [5.0, 1.0, 0.0]];
    assert_eq!(faults(rampart(), &[top, west]), [None; 2]);
    assert_eq!(
        faults(rampart(), &[top, top, top, west, east, east]),
        [None, None, None, Some(SpawnFault::Disconnected), None, None]
    );
}

#[test]
fn each_bad_point_has_a_fix_after_which_nothing_is_wrong() {
    let good = [-8.0, 1.0, -8.0];
    type Build = fn() -> Level;
    let cases: [(Build, &[[f64; 3]]); 7] = [
        (Level::with_ground, &[[30.0, 2.0, 0.0], [30.0, 2.0, 0.0]]),
        (Level::with_ground, &[[0.0, 40.0, 30.0]]),
        (cliff, &[[5.0, 5.0, 0.0]]),
        (|| pillar("col_a", without(&[4])), &[MIDDLE, good]),
        (|| pillar("col_a", Shape::cube()), &[[1.1, 1.0, 0.0]]),
        (|| pillar("pillar", Shape::cube()), &[MIDDLE]),
        (parted, &[[8.0, 1.0, 0.0], good]),
    ];
    for (level, points) in cases {
        let files = level().into_mod(points);
        let fix = check(&files).report.findings.remove(0).fixes.pop().unwrap();
        let manifest = apply_edits(files.get("map.toml").unwrap(), &fix.edits).unwrap();
        let after = check(&files.with("map.toml", manifest));
        assert_eq!((fix.certain, after.report.findings), (false, vec![]), "{points:?}");
        let moved = after.spawn_points[0].position;
        assert!(
            points[0][0] > 10.0
                || points[0][2] > 10.0
                || (moved[0] - points[0][0]).hypot(moved[2] - points[0][2]) < 4.5,
            "{moved:?}"
        );
    }
}

#[test]
fn scenery_that_nobody_walks_onto_needs_no_collider() {
    let level = Level::with_ground().with("valley", &Shape::grid(400.0, 1), [0.0, -9.0, 0.0]);
    assert_eq!(level.with("sea", &Shape::grid(400.0, 1), [0.0, -0.2, 0.0]).findings(&[MIDDLE]), []);
}

#[test]
fn water_and_glass_are_no_floor() {
    assert_eq!(terrace("Water.001").findings(&[MIDDLE]), []);
    for (name, alpha, expected) in [("M_Lava", 1.0, 0), ("blue", 0.5, 0), ("blue", 1.0, 1)] {
        let (mut level, mut material) = (Level::with_ground(), Material::new(name, [0.0, 0.0, 1.0, alpha]));
        material.alpha = Alpha::Blend;
        let material = level.glb.add_material(&material).unwrap();
        let mesh = level.glb.add_mesh("", &[Shape::grid(2.0, 1).part().with_material(material)]).unwrap();
        level.node(None, "Plane", Matrix::from_translation([12.0, 0.0, 0.0]), Some(mesh));
        assert_eq!(level.findings(&[MIDDLE]).len(), expected, "{name}");
    }
}

#[test]
fn the_areas_follow_the_spawn_points_and_the_body() {
    let files = parted().into_mod(&[[8.0, 1.0, 0.0]]);
    let map = check(&files).map.unwrap();
    assert!(
        (map.walkable_area.unwrap() - 391.0).abs() < 5.0 && (map.reachable_area.unwrap() - 93.5).abs() < 3.0
    );
    let giant = Body { height: 6.0, step: 4.0, ..Body::default() };
    let map = read_with(&files, &HOME, giant, &Limits::default()).unwrap().map.unwrap();
    assert_eq!((map.reachable_area, map.body), (map.walkable_area, giant));
    let flat = Body { height: 0.0, ..giant };
    assert!(matches!(read_with(&files, &HOME, flat, &Limits::default()), Err(Error::Body(_))));
}

#[test]
fn geometry_alone_is_walked_from_its_largest_region() {
    let reading =
        read_geometry(&terrace("terrace").into_mod(&[]), "quay.glb", Detail::Shape, &Limits::default())
            .unwrap();
    assert_eq!((codes(&reading.report.findings), reading.map.is_none()), (vec!["floor-not-solid"], true));
    assert_eq!(reading.walk.unwrap().hole_objects, ["terrace"]);
}

#[test]
fn a_coarse_or_skipped_ground_is_named_and_never_refuses_the_map() {
    let files = parted().into_mod(&[MIDDLE, [8.0, 1.0, 0.0]]);
    let within = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        let reading = read(&files, &HOME, &limits).unwrap();
        assert!(reading.map.is_some());
        (reading.report.findings.len(), reading.report.unchecked.join("\n"))
    };
    let (found, note) = within(|limits| limits.walk.max_tiles = 200);
    assert!(found == 1 && note.contains("coarsened: to 2.4 m in the open and 0.15 m near"), "{note}");
    let (found, note) = within(|limits| limits.walk.max_cells = 1500);
    assert!(found == 0 && note.contains("too coarse to tell what doors and stairs join"), "{note}");
    let (found, note) = within(|limits| limits.walk.max_steps = 10);
    assert!(found == 0 && note.contains("where a player can walk was not checked"), "{note}");
}
