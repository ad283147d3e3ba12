//! Triangles at random, held against the exact test of one position.

use mapwright_walk::{Body, Ground, Limits, Mesh};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::level::Level;

fn triangles(count: usize) -> Vec<[u32; 3]> {
    (0..count as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect()
}

fn any_number() -> impl Strategy<Value = f32> {
    prop_oneof![4 => -9.0..9.0_f32, 2 => (-9..9).prop_map(|it| it as f32), 1 => prop::num::f32::ANY]
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_cell_is_ground_where_the_body_fits_and_not_where_a_thinner_one_does_not(
        corners in prop::collection::vec([-3.0..3.0_f32, -1.0..6.0_f32, -3.0..3.0_f32], 3..30),
    ) {
        let (body, mut level) = (Body::default(), Level::floor(4.0));
        let all: Vec<[[f64; 3]; 3]> = corners.as_chunks().0.iter().map(|it: &[_; 3]| it.map(|corner| corner.map(f64::from))).collect();
        level.shapes.push((corners.clone(), triangles(corners.len())));
        let ground = level.ground();
        let patches: Vec<_> = ground.patches().map(|(patch, _)| patch).filter(|patch| patch.height == 0.0).collect();
        for cell in 0..1600 {
            let [x, z] = [cell % 40, cell / 40].map(|at| f64::from(at - 20) * 0.15 + 0.075);
            let is_in = |at: f64, min: f64, size: f64| (min..min + size).contains(&at);
            let patch = patches.iter().find(|patch| is_in(x, patch.min[0], patch.size) && is_in(z, patch.min[1], patch.size));
            let meets = |body: Body, only_steep: bool| {
                all.iter().any(|&it| !(only_steep && body.can_stand_on(it)) && body.is_cut_by(it, [x, 0.0, z], 0.0))
            };
            // Without a step, whatever lies on the floor counts as in the way.
            let is_clear = !meets(Body { step: 0.0, slope: 0.0, ..body }, false) && all.iter().all(|&it| !Body { slope: 80.0, ..body }.rests_on(it, [x, 0.0, z]));
            // Under a gently sloping ceiling, the end of the ground is known only to a tile.
            let is_near_ceiling = all.iter().any(|&it| body.can_stand_on(it) && Body { radius: 1.0, step: 0.0, ..body }.is_cut_by(it, [x, 0.0, z], -9.0));
            prop_assert!(patch.is_some() || !is_clear || is_near_ceiling, "no ground at {x}, {z}");
            prop_assert!(patch.is_none() || !meets(Body { radius: 0.22, step: 0.42, ..body }, true), "ground at {x}, {z}");
        }
    }

    #[test]
    fn any_numbers_get_an_answer(
        solid in prop::collection::vec([any_number(), any_number(), any_number()], 0..24),
        drawn in prop::collection::vec([any_number(), any_number(), any_number()], 0..24),
        point in [any_number(), any_number(), any_number()],
        (radius, height, step, slope) in (0.05..10.0, 0.1..4.0, 0.0..0.99, 0.0..80.0),
    ) {
        let (body, point, mut limits) = (Body { radius, height, step: step * height, slope }, point.map(f64::from), Limits::default());
        (limits.max_tiles, limits.max_cells) = (2000, 20_000);
        let indices = triangles(24);
        let ground = Ground::new(&[Mesh::new(&solid, &indices)], &body, &limits).unwrap();
        let reach = ground.reach(0..ground.regions().len());
        let area: f64 = ground.patches().map(|(patch, _)| patch.size * patch.size).sum();
        prop_assert!((reach.area() - area).abs() <= area * 1e-9);
        let near = ground.landing(point).into_iter().chain(ground.nearest(point, |_| true));
        for spot in near.chain(ground.spread(0, 3).into_iter().map(|roomy| roomy.spot)) {
            prop_assert!(reach.contains(spot.region) && spot.headroom >= height - 0.01);
        }
        let holes = ground.compare(&reach, &[Mesh::new(&drawn, &indices)], |_| true, &limits).map(|found| found.holes);
        prop_assert!(holes.iter().flatten().all(|hole| hole.area > 0.0 && hole.meshes == [0]));
    }
}
