//! Where the body gets to on the colliders.

use glam::{DAffine3, DVec3, dvec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::build::*;
use crate::colliders::mesh::Mesh;

/// A wall across the x axis from z = -4 to 4, with an opening of that width and height in its middle.
pub(super) fn wall(width: f64, height: f64) -> Mesh {
    carved([&[-0.2, 0.2], &[0.0, height, 4.0], &[-4.0, -width / 2.0, width / 2.0, 4.0]], |cell| {
        cell != [0, 0, 1]
    })
}

fn is_open(level: Drawn) -> bool {
    level.with("floor", &floor(4.0)).fitted().joins([-2.0, 0.5, 0.0], [2.0, 0.5, 0.0])
}

#[test]
fn a_closed_door_is_left_open_and_a_panel_is_not() {
    let (frame, leaf) = (wall(1.0, 2.1), block([-0.03, 0.0, -0.49], [0.03, 2.09, 0.49]));
    let handle = block([0.03, 1.0, 0.3], [0.1, 1.05, 0.42]);
    assert!(is_open(Drawn::default().with("wall", &frame).with("Door.001", &leaf)));
    let solid =
        Drawn::default().with("floor", &floor(4.0)).with("wall", &frame).with("DoorLeaf", &leaf).fitted();
    assert!(
        solid.notes.ends_with("DoorLeaf\": a door cannot open in a map, so players walk through it"),
        "{}",
        solid.notes
    );
    assert!(is_open(Drawn::default().with("wall_doorway", &Mesh::joined([&frame, &leaf]))));
    assert!(is_open(Drawn::default().with("Cube", &Mesh::joined([&frame, &leaf]))));
    let posts = carved([&[-0.1, 0.1], &[0.0, 2.1, 2.3], &[-0.7, -0.5, 0.5, 0.7]], |cell| cell != [0, 0, 1]);
    let panels = [-4.0, 0.7].map(|z| block([-0.02, 0.0, z], [0.02, 2.3, z + 3.3]));
    let timber = Mesh::joined(panels.iter().chain([&posts, &leaf]));
    assert!(!is_open(Drawn::default().with("Cube", &timber)));
    assert!(is_open(Drawn::default().with("Cube", &Mesh::joined([&timber, &handle]))));
    assert!(!is_open(Drawn::default().with("outdoor_wall", &block([-0.1, 0.0, -4.0], [0.1, 3.0, 4.0]))));
    assert!(!is_open(Drawn::default().with("wall", &frame).with("wall_by_the_door", &leaf)));
}

#[test]
fn a_door_to_nowhere_stays_shut() {
    let level =
        Drawn::default().with("wall", &wall(1.0, 2.1)).with_all("floor", [&floor(4.0)], at(-4.0, 0.0, 0.0));
    let solid = level.with("door", &block([-0.03, 0.0, -0.49], [0.03, 2.09, 0.49])).fitted();
    assert_eq!(solid.counts("col_door"), [12]);
}

#[test]
fn boxes_that_would_close_a_passage_are_given_up() {
    // The gap between two round posts is on the diagonal, where the corners of their boxes would meet.
    let post = lathe(&[[0.6, 0.0], [0.6, 3.0], [0.0, 3.0]], 24);
    let level = Drawn::default()
        .with("floor", &floor(4.0))
        .with_all("post", [&post], at(-0.72, 0.0, -0.72))
        .with_all("post", [&post], at(0.72, 0.0, 0.72))
        .with("wall", &block([-0.8, 0.0, -4.0], [-0.7, 3.0, -1.0]))
        .with("wall", &block([0.7, 0.0, 1.0], [0.8, 3.0, 4.0]));
    assert!(level.fitted().joins([-3.0, 0.5, 0.0], [3.0, 0.5, 0.0]));
}

#[test]
fn a_room_that_faces_inwards_stays_a_room() {
    let mut room = carved([&[-4.0, 0.0, 4.0], &[0.0, 3.0], &[-4.0, 0.0, 4.0]], |cell| cell != [1, 0, 1]);
    room.triangles.iter_mut().for_each(|corners| corners.reverse());
    let solid = Drawn::default().with("room", &room).fitted();
    assert!(solid.joins([-2.0, 0.5, 2.0], [2.0, 0.5, -2.0]));
    assert_eq!(solid.findings([-2.0, 1.0, -2.0]), [""; 0]);
}

#[test]
fn spiral_stairs_are_climbed() {
    for way in [0.45, -0.45] {
        let turn =
            |step: u8| at(0.0, 0.4 * f64::from(step), 0.0) * DAffine3::from_rotation_y(way * f64::from(step));
        let treads: Vec<_> =
            (1..=9).map(|step| block([0.2, -0.1, -0.45], [2.0, 0.0, 0.45]).moved(&turn(step))).collect();
        let landing = block([0.2, -0.1, -0.45], [5.0, 0.0, 0.45]).moved(&turn(10));
        let level = Drawn::default().with("floor", &floor(6.0)).with("Cube", &Mesh::joined(&treads));
        let top = turn(10).transform_point3(dvec3(4.0, 0.5, 0.0));
        assert!(level.with("deck", &landing).fitted().joins([5.0, 0.5, 5.0], top));
    }
}

#[test]
fn a_flight_of_boards_gets_one_ramp() {
    let boards = [block([-0.03, 0.36, -0.5], [0.5, 0.4, 0.5]), block([0.0, 0.0, -0.5], [0.02, 0.36, 0.5])];
    let flight = (0..6).map(f64::from).fold(Drawn::default().with("floor", &floor(6.0)), |level, step| {
        level.with_all("board", &boards, at(0.5 * step, 0.4 * step, 0.0))
    });
    let solid = flight.fitted();
    assert_eq!(solid.counts("col_board_ramp").len(), 1);
    assert!(solid.joins([-2.0, 0.5, 0.0], [2.75, 2.9, 0.0]));
}

#[test]
fn stacked_crates_are_not_stairs() {
    for (name, size, width) in [("Cube", 0.6, 0.6), ("Cube", 1.0, 3.0), ("crate", 0.5, 2.0)] {
        let level = Drawn::default().with("floor", &floor(6.0));
        let solid = level.with_all(name, &steps(4, size, size, width), DAffine3::IDENTITY).fitted();
        assert!(solid.colliders.iter().all(|collider| !collider.name.contains("ramp")), "{name} {size}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Default::default() })]

    /// A yard, a wall with an opening, and behind it stairs up to a deck.
    #[test]
    fn rooms_doors_and_stairs_have_their_known_answers(
        (door, is_passable) in prop_oneof![
            3 => ((0.8..2.5, 2.0..3.0), Just(true)),
            1 => ((0.1..0.35, 2.0..3.0), Just(false)),
            1 => ((0.8..2.5, 0.5..1.5), Just(false)),
        ],
        (count, rise, slope, width) in (3..9_u32, 0.12..0.55_f64, 0.5..1.3_f64, 1.0..3.0_f64),
        (yaw, is_mirrored, objects) in (0.0..6.3_f64, any::<bool>(), 0..3),
    ) {
        let run = (rise / slope).clamp(0.22, 0.8);
        let (end, top) = (4.0 + f64::from(count) * run, f64::from(count + 1) * rise);
        let flight: Vec<_> = steps(count, rise, run, width).iter().map(|it| it.moved(&at(4.0, 0.0, 0.0))).collect();
        let mut meshes = vec![
            block([-4.0, -0.3, -4.0], [14.0, 0.0, 4.0]),
            wall(door.0, door.1),
            block([end, top - 0.1, -3.0], [end + 3.0, top, 3.0]),
        ];
        meshes.extend(if objects == 0 { flight } else { vec![Mesh::joined(&flight)] });
        let place = DAffine3::from_rotation_y(yaw) * DAffine3::from_scale(dvec3(1.0, 1.0, if is_mirrored { -1.0 } else { 1.0 }));
        let solid = match objects {
            2 => Drawn::default().with("Cube", &Mesh::joined(&meshes).moved(&place)),
            _ => Drawn::default().with_all("Cube", &meshes, place),
        }
        .fitted();
        let point = |x: f64, y: f64| -> DVec3 { place.transform_point3(dvec3(x, y + 0.5, 0.0)) };
        prop_assert_eq!(solid.joins(point(-2.0, 0.0), point(1.0, 0.0)), is_passable);
        prop_assert!(solid.joins(point(1.0, 0.0), point(end + 1.5, top)));
        prop_assert_eq!(solid.findings(point(-2.0, 0.5).into()), [""; 0]);
    }
}
