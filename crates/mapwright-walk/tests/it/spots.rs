//! From points to the ground, and the best places on it.

use crate::level::{Level, assert_near};

/// A hall of 12 m and a room of 4 m, with a corridor between them.
fn halls() -> Level {
    Level::default().plane([-12.0, -6.0], [0.0, 6.0], 0.0).plane([0.0, -0.5], [10.0, 0.5], 0.0).plane(
        [10.0, -2.0],
        [14.0, 2.0],
        0.0,
    )
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|i| (a[i] - b[i]).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn the_roomiest_spot_is_in_the_middle_of_the_hall() {
    for level in halls().placements() {
        let spots = level.ground().roomiest(0, 8);
        assert!(distance(spots[0].spot.position, level.place([-6.0, 0.0, 0.0])) < 1.0);
        assert_near(spots[0].room, 5.6, 0.5);
        assert!(spots.is_sorted_by(|a, b| a.room >= b.room));
        assert!(spots.iter().any(|roomy| distance(roomy.spot.position, level.place([12.0, 0.0, 0.0])) < 1.0));
    }
}

#[test]
fn spread_spots_are_far_apart_and_face_the_open() {
    let spots = halls().ground().spread(0, 2);
    assert!(distance(spots[0].spot.position, spots[1].spot.position) > 21.0);
    assert!(spots.iter().all(|roomy| roomy.room >= 1.0));
    let in_hall = spots.iter().find(|roomy| roomy.spot.position[0] < 0.0).unwrap();
    assert!(in_hall.facing[0] > 0.0 && in_hall.facing[1] * in_hall.spot.position[2] < 0.0);
    assert_eq!([0.7, 0.1].map(|reach| Level::floor(reach).ground().spread(0, 2).len()), [2, 1]);
}

#[test]
fn the_nearest_spot_is_a_stride_from_the_edge_of_a_kept_region() {
    let level = halls().plane([20.0, -2.0], [24.0, 2.0], 0.0);
    let ground = level.ground();
    let hall = level.landing(&ground, [-6.0, 1.0, 0.0]).region;
    assert_near(ground.nearest([19.0, 0.0, 0.0], |_| true).unwrap().position[0], 20.55, 0.15);
    assert_near(ground.nearest([900.0, 0.0, 0.0], |region| region == hall).unwrap().position[0], 13.45, 0.15);
    assert_eq!(ground.nearest([0.0; 3], |_| false), None);
}

#[test]
fn a_body_lands_on_the_storey_that_it_is_in() {
    let level =
        Level::default().ramp([-9.0, -9.0], [9.0, 9.0], [0.0, 15.0]).plane([-9.0, -9.0], [9.0, 9.0], -3.0);
    let ground = level.ground();
    for x in (-40..40).map(|step| f64::from(step) * 0.17) {
        let height = (x + 9.0) * 15.0 / 18.0;
        assert_eq!([height + 0.9, -2.1].map(|y| ground.landing([x, y, 0.0]).unwrap().mesh), [0, 1]);
    }
    assert_eq!(
        [[0.0, -4.0, 0.0], [1e30, 1.0, 0.0], [f64::NAN; 3]].map(|point| ground.landing(point)),
        [None; 3]
    );
}
