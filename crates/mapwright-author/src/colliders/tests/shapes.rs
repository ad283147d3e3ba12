//! Which colliders a shape gets, and how many.

use glam::{DAffine3, DMat3, dvec3};
use mapwright_gltf::Matrix;

use super::build::*;
use crate::colliders::mesh::Mesh;

/// A slab 4 m square whose top, at a height of 0.05, has grooves and a bevel.
fn tile() -> Mesh {
    terrain(2.0, 40, |x, z| if [x, z].iter().any(|it| (it - it.round()).abs() < 0.01) { -0.02 } else { 0.05 })
}

#[test]
fn a_grooved_tile_is_one_box_flush_with_its_top() {
    let solid = Drawn::default().with("tile", &tile()).fitted();
    assert_eq!(solid.counts("col_tile"), [12]);
    assert!((solid.height_below([1.0, 1.0, 1.0]).unwrap() - 0.05).abs() < 0.001);
}

#[test]
fn a_box_follows_a_turn_that_was_applied_to_the_mesh() {
    let solid = Drawn::default().with("tile", &tile().moved(&DAffine3::from_rotation_y(0.5))).fitted();
    assert_eq!(solid.counts("col_tile"), [12]);
    assert_eq!(solid.height_below([2.5, 1.0, 2.5]), None);
}

#[test]
fn a_subdivided_floor_is_a_plane() {
    let solid = Drawn::default().with("floor", &terrain(10.0, 30, |_, _| 0.0)).fitted();
    assert_eq!(solid.counts("col_"), [2]);
}

#[test]
fn a_wall_with_a_doorway_is_three_boxes() {
    let wall = carved([&[-3.0, -0.5, 0.5, 3.0], &[0.0, 2.1, 3.0], &[0.0, 0.3]], |cell| cell != [1, 0, 0]);
    assert_eq!(Drawn::default().with("wall", &wall).fitted().counts("col_wall"), [12; 3]);
}

#[test]
fn a_wall_of_loose_bricks_is_solid() {
    let brick = |it: u32| {
        block([0.0; 3], [0.24, 0.11, 0.2]).moved(&at(
            f64::from(it % 16) * 0.25 - 2.0,
            f64::from(it / 16) * 0.12,
            0.0,
        ))
    };
    let bricks: Vec<_> = (0..160).map(brick).collect();
    let level = || Drawn::default().with("floor", &floor(2.0));
    let joined = level().with("wall", &Mesh::joined(&bricks)).fitted();
    assert_eq!(joined.counts("col_wall"), [12]);
    for solid in [joined, level().with_all("brick", &bricks, DAffine3::IDENTITY).fitted()] {
        assert!(!solid.joins([0.0, 0.5, -1.0], [0.0, 0.5, 1.0]));
    }
}

#[test]
fn mirrored_sheared_and_stretched_copies_raise_no_warning() {
    let mut level = Drawn::default().with("floor", &floor(20.0));
    let urn = level.mesh(&lathe(&[[0.0, 0.0], [1.0, 0.0], [1.5, 1.0], [0.7, 2.0], [0.0, 2.0]], 24), None);
    let shear = DMat3::from_cols(dvec3(1.0, 0.0, 0.5), dvec3(0.3, 1.0, 0.0), dvec3(0.0, 0.0, 1.0));
    level.place("mirrored", urn, at(-8.0, 0.0, 0.0) * DAffine3::from_scale(dvec3(-1.0, 1.0, 1.0)));
    level.place("sheared", urn, at(8.0, 0.0, 0.0) * DAffine3::from_mat3(shear));
    level.place("stretched", urn, at(0.0, 0.0, 8.0) * DAffine3::from_scale(dvec3(3.0, 0.5, 1.0)));
    let solid = level.fitted();
    assert_eq!(solid.findings([0.0, 1.0, 0.0]), [""; 0]);
    for (point, top) in [([-8.0, 5.0, 0.0], 2.0), ([8.6, 5.0, 0.0], 2.0), ([1.5, 5.0, 8.0], 1.0)] {
        assert!((solid.height_below(point).unwrap() - top).abs() < 0.05, "{point:?}");
    }
}

#[test]
fn each_gpu_instance_is_solid_within_its_node() {
    let level =
        Drawn::default().with_all("post", [&block([-0.5, 0.0, -0.5], [0.5, 1.0, 0.5])], at(0.0, 0.0, 7.0));
    let copy = |[x, height]: [f64; 2]| Matrix {
        axes: [[1.0, 0.0, 0.0], [0.0, height, 0.0], [0.0, 0.0, 1.0]],
        translation: [x, 0.0, 0.0],
    };
    let copies = [[3.0, 1.0], [6.0, 2.5], [-4.0, 1.0]].map(copy);
    let solid = level.fitted_after(|scene| scene.nodes[0].instances = Some(copies.into()));
    assert_eq!(solid.counts("col_post"), [12; 3]);
    let tops =
        [3.0, 6.0, -4.0, 0.0].map(|x| solid.height_below([x, 9.0, 7.0]).map(|it| (it * 100.0).round()));
    assert_eq!(tops, [Some(100.0), Some(250.0), Some(100.0), None]);
}

#[test]
fn strewn_rocks_share_their_fits_and_keep_their_places() {
    let mut level = Drawn::default();
    let rock = level.mesh(&lathe(&[[0.0, -1.0], [0.7, -0.7], [1.0, 0.0], [0.7, 0.7], [0.0, 1.0]], 12), None);
    let size = |it: f64| 1.0 + it / 40.0;
    for it in (0..120).map(f64::from) {
        let turn = DAffine3::from_rotation_x(it) * DAffine3::from_rotation_z(2.3 * it);
        level.place(
            "rock",
            rock,
            at(10.0 * it, 0.0, 0.0) * turn * DAffine3::from_scale([size(it); 3].into()),
        );
    }
    let solid = level.fitted();
    for it in [7.0, 58.0, 119.0] {
        assert!((solid.height_below([10.0 * it, 9.0, 0.0]).unwrap() / size(it) - 1.0).abs() < 0.25);
    }
}

#[test]
fn rough_terrain_stays_close_in_colliders_that_are_not_dense() {
    let height = |x: f64, z: f64| 2.0 * libm::sin(x / 3.0) * libm::cos(z / 4.0);
    let solid = Drawn::default().with("land", &terrain(40.0, 120, height)).fitted();
    assert!(solid.counts("col_land").len() > 1);
    assert_eq!(solid.findings([4.7, 3.0, 0.0]), [""; 0]);
    for [x, z] in [[0.0, 0.0], [-39.9, 39.9], [17.3, -8.1]] {
        assert!((solid.height_below([x, 9.0, z]).unwrap() - height(x, z)).abs() < 0.12);
    }
}

#[test]
fn ten_thousand_tiles_are_joined_without_a_hole() {
    let mut level = Drawn::default();
    let tile = level.mesh(&block([0.0, -0.2, 0.0], [1.0, 0.0, 1.0]), None);
    for it in (0..10_000).filter(|&it| it != 5_050) {
        level.place("tile", tile, at(f64::from(it % 100), 0.0, f64::from(it / 100)));
    }
    let solid = level.fitted();
    assert_eq!(solid.counts("col_"), [12; 4]);
    assert_eq!([49.5, 50.5].map(|x| solid.height_below([x, 1.0, 50.5]).is_some()), [true, false]);
}

#[test]
fn a_forest_is_thinned_to_the_budget_and_keeps_every_tree() {
    let mut level = Drawn::default().with("floor", &floor(80.0));
    let trunk = [[0.6, 0.0], [0.3, 0.5], [0.3, 2.5], [1.4, 2.6], [1.2, 4.0], [0.0, 6.0]];
    let tree = level.mesh(&lathe(&trunk, 24), None);
    for it in 0..900 {
        level.place("tree", tree, at(f64::from(it % 30) * 5.0 - 72.0, 0.0, f64::from(it / 30) * 5.0 - 72.0));
    }
    let counts = level.fitted().counts("col_tree");
    assert!(counts.len() >= 900 && counts.iter().sum::<usize>() < 100_000);
}
