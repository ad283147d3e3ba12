//! What counts as ground, and what joins it.

use mapwright_walk::{Body, Error, Ground, Limits, Mesh, slope};

use crate::level::{Level, assert_near};

#[test]
fn each_storey_counts_with_its_area() {
    for level in Level::floor(10.0).plane([-10.0, -10.0], [10.0, 0.0], 3.0).placements() {
        let ground = level.ground();
        assert_near(ground.area(), 600.0, 8.0);
        assert_eq!(ground.regions().len(), 2);
        assert_near(
            ground.regions()[level.landing(&ground, [0.0, 1.0, 5.0]).region].covered_area,
            200.0,
            4.0,
        );
        assert_near(ground.patches().map(|(patch, _)| patch.size * patch.size).sum(), ground.area(), 1e-6);
        assert_eq!(level.ways(&ground, [[0.0, 4.0, -5.0], [0.0, 1.0, -5.0]]), [true, false]);
    }
}

#[test]
fn a_solid_has_no_ground_inside_and_a_room_has() {
    let block = || Level::floor(10.0).block([-3.0, 0.0, -3.0], [3.0, 4.0, 3.0]);
    let open_below = block().edit(|triangles| triangles.truncate(10));
    let room = block().edit(|triangles| triangles.iter_mut().for_each(|triangle| triangle.reverse()));
    for (level, is_inside) in [(block(), true), (open_below, true), (room, false)] {
        let ground = level.ground();
        assert_eq!(ground.regions()[level.landing(&ground, [0.0, 1.0, 0.0]).region].is_inside, is_inside);
        assert_near(ground.area(), if is_inside { 394.0 } else { 425.0 }, 6.0);
    }
}

#[test]
fn the_ground_under_a_hill_is_inside_and_that_under_a_ceiling_is_not() {
    let hill = Level::floor(40.0).terrain(30.0, 30, |x, z| 6.0 - 0.5 * (x - 15.0).hypot(z - 15.0));
    let room = Level::floor(9.0).block([-3.0, 0.0, -3.0], [3.0, 4.0, 3.0]).edit(|it| it.truncate(8)).plane(
        [-3.0, -3.0],
        [3.0, 3.0],
        4.0,
    );
    for (level, point, is_inside) in [(hill, [15.0, 1.0, 15.0], true), (room, [0.0, 1.0, 0.0], false)] {
        let ground = level.ground();
        assert_eq!(ground.regions()[level.landing(&ground, point).region].is_inside, is_inside);
    }
}

#[test]
fn a_mirrored_solid_is_still_a_solid() {
    let level = Level::floor(10.0).block([-3.0, 0.0, -3.0], [3.0, 4.0, 3.0]);
    let mut meshes = level.meshes();
    meshes[1].transform[0][0] = -1.0;
    assert_eq!(
        Ground::new(&meshes, &Body::default(), &Limits::default()).unwrap().area(),
        level.ground().area()
    );
}

#[test]
fn cracks_between_tiles_neither_part_a_floor_nor_lead_below_it() {
    let mut level = Level::floor(8.0);
    for (x, z) in (0..16).map(|tile| ((tile % 4) as f32 * 2.0 - 4.0, (tile / 4) as f32 * 2.0 - 4.0)) {
        level = level.block([x + 0.06, 2.8, z + 0.06], [x + 1.94, 3.0, z + 1.94]);
    }
    for (min, max) in [
        ([-4.2, -4.2], [4.2, -3.9]),
        ([-4.2, 3.9], [4.2, 4.2]),
        ([-4.2, -4.2], [-3.9, 4.2]),
        ([3.9, -4.2], [4.2, 4.2]),
    ] {
        level = level.block([min[0], 3.0, min[1]], [max[0], 5.0, max[1]]);
    }
    for level in level.placements() {
        let ground = level.ground();
        assert_eq!(level.ways(&ground, [[-3.0, 4.0, -3.0], [3.0, 4.0, 3.0]]), [true; 2]);
        assert_eq!(level.ways(&ground, [[-3.0, 4.0, -3.0], [0.0, 1.0, 0.0]]), [false; 2]);
    }
}

#[test]
fn a_narrow_plank_joins_two_floors() {
    let floors = Level::default().plane([-9.0, -2.0], [-5.0, 2.0], 0.0).plane([5.0, -2.0], [9.0, 2.0], 0.0);
    for level in floors.plane([-5.0, 0.3], [5.0, 0.5], 0.0).placements() {
        assert_eq!(level.ways(&level.ground(), [[-7.0, 1.0, 0.0], [7.0, 1.0, 0.0]]), [true; 2]);
    }
}

#[test]
fn a_fence_on_a_slope_stops_a_slide() {
    let slide = Level::default()
        .plane([-4.0, -2.0], [0.0, 2.0], 6.0)
        .ramp([0.0, -2.0], [4.0, 2.0], [6.0, 0.0])
        .plane([4.0, -2.0], [8.0, 2.0], 0.0);
    let fenced = slide.clone().quad([[2.0, 0.0, -9.0], [2.0, 0.0, 9.0], [2.0, 9.0, 9.0], [2.0, 9.0, -9.0]]);
    for (level, passes) in [(slide, true), (fenced, false)] {
        for level in level.placements() {
            assert_eq!(level.ways(&level.ground(), [[-2.0, 7.0, 0.0], [6.0, 1.0, 0.0]]), [passes, false]);
        }
    }
}

#[test]
fn a_body_does_not_climb_through_a_wide_ramp_from_below() {
    let level = Level::floor(20.0).ramp([-10.0, -20.0], [10.0, 20.0], [-1.0, 15.0]);
    for level in level.placements() {
        let ground = level.ground();
        assert_eq!(level.ways(&ground, [[-15.0, 1.0, 0.0], [9.0, 16.0, 0.0]]), [true; 2]);
        assert_eq!(level.ways(&ground, [[-15.0, 1.0, 0.0], [5.0, 1.0, 0.0]]), [true, false]);
    }
}

#[test]
fn rolling_ground_is_one_region_and_mostly_tiles() {
    let ground =
        Level::default().terrain(120.0, 200, |x, z| 3.0 * (x / 6.0).sin() + 2.0 * (z / 5.0).cos()).ground();
    assert_eq!(ground.regions().len(), 1);
    assert_near(ground.area(), 14_400.0, 40.0);
    assert!(ground.patches().count() < 60_000);
}

#[test]
fn a_dense_slope_is_no_staircase() {
    let level = Level::default().terrain(6.0, 150, |x, _| (x - 2.0).clamp(0.0, 2.0) * 1.3);
    for level in level.placements() {
        assert_eq!(level.ways(&level.ground(), [[1.0, 1.0, 3.0], [5.0, 4.0, 3.0]]), [false, true]);
    }
}

#[test]
fn one_position_is_tested_exactly() {
    let (body, wall) = (Body::default(), [[1.0, 0.0, -9.0], [1.0, 0.0, 9.0], [1.0, 9.0, 0.0]]);
    assert_eq!([0.69, 0.72].map(|x| body.is_cut_by(wall, [x, 0.0, 0.0], 0.0)), [false, true]);
    let sheet = |y: f64| [[-9.0, y, 9.0], [9.0, y, 9.0], [0.0, y, -9.0]];
    assert_eq!(
        [0.3, 0.32, 1.78, 1.8].map(|y| body.is_cut_by(sheet(y), [0.0; 3], 0.0)),
        [false, true, true, false]
    );
    assert_eq!(
        [sheet(0.2), sheet(-0.5), wall].map(|triangle| body.rests_on(triangle, [0.9, 0.0, 0.0])),
        [true, false, false]
    );
    assert_near(slope([[0.0; 3], [0.0, 0.0, 1.0], [1.0, 3.0_f64.sqrt(), 0.0]]), 60.0, 1e-9);
    assert_eq!([slope(wall), slope(sheet(1.0))], [90.0, 0.0]);
}

#[test]
fn broken_triangles_are_passed_over_and_a_broken_body_is_refused() {
    let level = Level::floor(5.0);
    let positions = [[f32::NAN, 0.0, 0.0], [1.0, f32::INFINITY, 1.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let meshes = [level.meshes()[0], Mesh::new(&positions, &[[0, 2, 3], [1, 2, 3], [2, 3, 9], [2, 2, 3]])];
    let limits = Limits::default();
    assert_eq!(Ground::new(&meshes, &Body::default(), &limits).unwrap().area(), level.ground().area());
    assert_eq!(Ground::new(&[], &Body::default(), &limits).unwrap().area(), 0.0);
    let refused = Ground::new(&meshes, &Body { step: f64::NAN, ..Body::default() }, &limits);
    assert!(matches!(refused, Err(Error::Body { part: "step", .. })));
}
