use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::new::noted;

#[test]
fn slivers_close_and_straits_and_lakes_stay() {
    let zigzag: Vec<[f64; 2]> =
        (0..=20).map(|step| [50.01 + f64::from(step % 2) * 0.04, f64::from(step) * 2.5]).collect();
    let east = [zigzag, vec![[100.0, 50.0], [100.0, 0.0]]].concat();
    let map = flat(&[block("a", [0.0, 0.0, 49.99, 50.0]), polygon("b", json!([east]))], 1001);
    assert_eq!((map.neighbours(), map.water(22)), (vec!["a-b".to_owned()], 0));

    let lake = polygon("a", json!([ring([0.0, 0.0, 50.0, 50.0]), ring([20.0, 20.0, 30.0, 30.0])]));
    // The strait is narrower than a pixel.
    let map = flat(&[lake, block("b", [50.1, 0.0, 110.0, 50.0])], 300);
    assert!(map.neighbours().is_empty());
    assert!((750..950).contains(&map.water(8)), "{}", map.water(8));
}

#[test]
fn borders_that_were_simplified_apart_leave_no_pockets() {
    let wavy: Vec<[f64; 2]> =
        (0..=10).map(|step| [50.05 - f64::from(step % 2) * 0.25, f64::from(step) * 5.0]).collect();
    let west = [wavy, vec![[0.0, 50.0], [0.0, 0.0]]].concat();
    let map = flat(&[polygon("a", json!([west])), block("b", [50.0, 0.0, 100.0, 50.0])], 1000);
    assert_eq!((map.neighbours(), map.water(60)), (vec!["a-b".to_owned()], 0));
}

#[test]
fn regions_that_meet_at_a_corner_are_no_neighbours() {
    let turned = |[x, y]: [f64; 2]| [0.8 * x - 0.6 * y, 0.6 * x + 0.8 * y];
    let quarter =
        |name, x: f64, y: f64| polygon(name, json!([([[0.0, 0.0], [x, 0.0], [x, y], [0.0, y]].map(turned))]));
    let features =
        [quarter("a", 5.0, 4.0), quarter("b", -3.0, 4.0), quarter("c", -3.0, -6.0), quarter("d", 5.0, -6.0)];
    for size in 100..110 {
        assert_eq!(flat(&features, size).neighbours(), ["a-b", "a-d", "b-c", "c-d"]);
    }
}

#[test]
fn the_smallest_regions_are_visible_in_place_and_beside_the_right_neighbours() {
    let enclave = [20.0, 20.0, 20.001, 20.001];
    let map = flat(
        &[
            block("on top", [10.0, 40.0, 10.001, 40.001]),
            block("patch", [30.0, 30.0, 40.0, 40.0]),
            polygon("land", json!([ring([0.0, 0.0, 50.0, 50.0]), ring(enclave)])),
            block("enclave", enclave),
            polygon("line", json!([[[5, 5], [5, 5.001], [5, 5]]])),
            block("port", [50.0, 25.0, 50.001, 25.001]),
            block("islet", [50.2, 10.0, 50.201, 10.001]),
            block("far", [90.0, 0.0, 100.0, 50.0]),
        ],
        312,
    );
    assert_eq!(map.neighbours(), ["enclave-land", "land-line", "land-on top", "land-patch", "land-port"]);
    for (name, [x, y]) in
        [("on top", [10.0, 40.0]), ("enclave", [20.0, 20.0]), ("line", [5.0, 5.0]), ("islet", [50.2, 10.0])]
    {
        let Province { pixels, centroid, .. } = map.get(name);
        assert!(*pixels >= 21, "{name} has {pixels}");
        assert!(
            (centroid[0] - 6.0 - 3.0 * x).hypot(centroid[1] - 156.0 + 3.0 * y) < 4.0,
            "{name} is at {centroid:?}"
        );
    }
    assert_eq!(map.get("patch").pixels, 900);
    noted(&map.scaffold, "enlarged 5 provinces");
}

#[test]
fn a_border_that_is_shorter_than_a_pixel_is_painted() {
    let features = [
        block("a", [0.0, 0.0, 50.0, 20.01]),
        block("b", [50.0, 20.0, 100.0, 50.0]),
        block("c", [0.0, 20.01, 50.0, 50.0]),
        block("d", [50.0, 0.0, 100.0, 20.0]),
    ];
    assert_eq!(flat(&features, 200).neighbours(), ["a-b", "a-c", "a-d", "b-c", "b-d"]);
}

#[test]
fn regions_on_one_spot_are_all_kept_while_there_is_room() {
    let stack =
        |count| (0..count).map(|at| block(&format!("r{at}"), [0.0, 0.0, 1.0, 1.0])).collect::<Vec<_>>();
    let map = flat(&stack(40), 100);
    assert_eq!(map.trace.provinces().iter().flatten().count(), 40);
    let refusal = make(&collection(&stack(300)), |options| options.size = Some(16)).unwrap_err();
    assert!(refusal.to_string().contains("no room"), "{refusal}");
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_polygons_give_a_map_with_every_region(
        shapes in prop::collection::vec((prop::collection::vec([-20..20, -20..20], 1..7), 0..4), 1..12),
        is_flat: bool,
    ) {
        let features: Vec<Value> = shapes.iter().enumerate().map(|(index, (ring, shrink))| {
            let ring: Vec<[f64; 2]> = ring.iter().map(|point| point.map(|at| f64::from(at) * 4.0 / 8_f64.powi(*shrink))).collect();
            polygon(&format!("r{index}"), json!([ring]))
        }).collect();
        let map = if is_flat { flat(&features, 200) } else { degrees(&features) };
        prop_assert_eq!(map.trace.provinces().iter().flatten().count(), features.len());
    }

    /// Each course of bricks has its own joints, so no two courses share a vertex.
    #[test]
    fn a_wall_of_bricks_has_its_own_neighbours_and_no_gap(
        courses in prop::collection::vec(prop::collection::btree_set(1..20_u8, 0..4), 2..5),
    ) {
        let mut bricks = Vec::new();
        for (row, joints) in (0_u8..).zip(&courses) {
            let inner = joints.iter().map(|&at| f64::from(at) + f64::from(row % 2) / 2.0);
            let joints: Vec<f64> = [0.0].into_iter().chain(inner).chain([21.0]).collect();
            let bottom = 40.0 + f64::from(row) * 3.0;
            bricks.extend(joints.windows(2).map(|ends| [ends[0], bottom, ends[1], bottom + 3.0]));
        }
        let features: Vec<Value> = (10..).zip(&bricks).map(|(name, &brick)| block(&name.to_string(), brick)).collect();
        let touch = |a: [f64; 4], b: [f64; 4]| a[1] == b[1] && a[2] == b[0] || a[3] == b[1] && a[0] < b[2] && b[0] < a[2];
        let pairs = (0..bricks.len()).flat_map(|a| (a + 1..bricks.len()).map(move |b| (a, b)));
        let expected: Vec<String> = pairs.filter(|&(a, b)| touch(bricks[a], bricks[b])).map(|(a, b)| format!("{}-{}", a + 10, b + 10)).collect();
        let map = degrees(&features);
        prop_assert_eq!(map.neighbours(), expected);
        prop_assert_eq!(map.water(45), 0);
    }
}
