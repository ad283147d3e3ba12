//! Where a pointer puts a spawn point.

use mapwright_author::level_change::{Error, Refusal};
use mapwright_gltf::{Matrix, Part};
use mapwright_ironlark::{Limits, SpawnFault, read};
use mapwright_manifest::ironlark::{MapManifest, SpawnPoint};
use serde_json::{Value, json};

use super::{FLOOR, Level, glb_of};

const YARD: [f64; 3] = [-15.0, 1.0, -15.0];
const DECK: [f64; 3] = [-10.0, 4.0, 5.0];

/// A hut with a door and a roof, a deck on stilts with a ramp up to it, and a few things in the way.
fn village() -> Level {
    let mut glb = glb_of(&[
        FLOOR,
        ("col_hut_west", [5.0, 0.0, 5.0], [5.4, 3.0, 12.0]),
        ("col_hut_east", [11.6, 0.0, 5.0], [12.0, 3.0, 12.0]),
        ("col_hut_south", [5.0, 0.0, 11.6], [12.0, 3.0, 12.0]),
        ("col_hut_roof", [5.0, 3.0, 5.0], [12.0, 3.2, 12.0]),
        ("col_deck", [-14.0, 2.8, 0.0], [-6.0, 3.0, 10.0]),
        ("col_deck_wall", [-13.0, 3.0, 8.0], [-7.0, 6.0, 8.4]),
        ("col_wall", [0.0, 0.0, -12.0], [1.0, 2.0, -4.0]),
        ("col_tower", [8.0, 0.0, -14.0], [16.0, 9.0, -6.0]),
        ("col_islet", [21.0, -1.0, 0.0], [24.0, 0.0, 3.0]),
        ("barrel", [-3.5, 0.0, 14.5], [-2.5, 1.5, 15.5]),
    ]);
    let corners = [[-14.0, 3.0, 0.0], [-6.0, 3.0, 0.0], [-6.0, 0.0, -6.0], [-14.0, 0.0, -6.0]];
    let ramp = glb.add_mesh("Ramp", &[Part::new(&corners, &[[0, 1, 2], [0, 2, 3]])]).unwrap();
    glb.add_node(None, "col_ramp", Matrix::IDENTITY, Some(ramp)).unwrap();
    Level::new(glb)
}

fn text_of(points: &[[f64; 3]]) -> String {
    let mut map = MapManifest::new("a.glb");
    map.spawn_points = points.iter().map(|&position| SpawnPoint { position, yaw: 0.0 }).collect();
    map.to_toml()
}

impl Level {
    /// The last point after a change to a map whose only point is `first`.
    fn landed(&self, first: [f64; 3], change: Value) -> Option<[f64; 3]> {
        let text = text_of(&[first]);
        let fixed = match self.apply(&text, json!([change])) {
            Err(Error::Refused { reason: Refusal::NoGround { .. }, .. }) => return None,
            other => other.unwrap(),
        };
        let map = MapManifest::parse("map.toml", fixed.files.get("map.toml").unwrap_or(text.as_bytes()));
        Some(map.value.unwrap().spawn_points.last().unwrap().position)
    }

    fn added(&self, at: [f64; 2], below: Option<f64>) -> Option<[f64; 3]> {
        self.landed(YARD, json!({ "op": "addSpawn", "at": at, "below": below, "yaw": 0 }))
    }

    fn moved(&self, from: [f64; 3], to: [f64; 2], below: Option<f64>) -> Option<[f64; 3]> {
        self.landed(from, json!({ "op": "moveSpawn", "index": 0, "to": to, "below": below }))
    }
}

#[test]
fn good_ground_keeps_the_place_pointed_at() {
    let level = village();
    assert_eq!(level.added([2.344, -1.117], None), Some([2.34, 1.0, -1.12]));
    assert_eq!(level.added([-10.0, -2.5], None), Some([-10.0, 2.75, -2.5]), "on the ramp");
    assert_eq!(level.added([12.0, -10.0], None), Some([12.0, 10.0, -10.0]), "on the tower");
    assert_eq!(level.added([21.1, 1.0], None), Some([21.1, 1.0, 1.0]), "on the islet");
}

#[test]
fn a_new_point_takes_the_highest_reached_storey_below_the_cut() {
    let level = village();
    assert_eq!(level.added([8.0, 8.0], None), Some([8.0, 1.0, 8.0]), "in the hut");
    assert_eq!(level.added([-10.0, 4.0], None), Some([-10.0, 4.0, 4.0]));
    assert_eq!(level.added([-10.0, 4.0], Some(3.0)), Some([-10.0, 4.0, 4.0]));
    assert_eq!(level.added([-10.0, 4.0], Some(2.5)), Some([-10.0, 1.0, 4.0]));
    assert_eq!(level.added([12.0, -10.0], Some(2.5)), None, "within the tower");
}

#[test]
fn a_moved_point_keeps_its_storey_where_that_continues() {
    let level = village();
    assert_eq!(level.moved(YARD, [-9.0, 4.0], None), Some([-9.0, 1.0, 4.0]));
    assert_eq!(level.moved(DECK, [-9.0, 4.0], None), Some([-9.0, 4.0, 4.0]));
    assert_eq!(level.moved(DECK, [-9.0, 4.0], Some(2.5)), Some([-9.0, 1.0, 4.0]));
    assert_eq!(level.moved(DECK, [-5.8, 4.0], None), Some([-5.8, 1.0, 4.0]), "off the edge");
    assert_eq!(level.moved(DECK, [8.0, 8.0], None), Some([8.0, 1.0, 8.0]), "not onto the roof beside it");
    assert_eq!(level.moved([7.0, 4.2, 7.0], [8.0, 8.0], None), Some([8.0, 4.2, 8.0]), "along the roof");
    assert_eq!(level.moved([99.0, 0.0, 0.0], [8.0, 8.0], None), Some([8.0, 1.0, 8.0]), "from nowhere");
}

#[test]
fn a_pointer_in_a_wall_or_beside_the_ground_snaps() {
    let level = village();
    for (landed, expected) in [
        (level.added([0.3, -8.0], None), [-0.4, 1.0, -8.0]),
        (level.added([5.35, 8.0], None), [5.8, 1.0, 8.0]),
        (level.added([9.0, -10.0], Some(2.5)), [7.6, 1.0, -10.0]),
        (level.added([-21.5, 0.0], None), [-19.6, 1.0, 0.0]),
        (level.added([-2.7, 15.0], None), [-2.2, 1.0, 15.0]),
        (level.moved(DECK, [-10.0, 8.1], None), [-10.0, 4.0, 7.6]),
    ] {
        let landed = landed.unwrap();
        assert!(landed[1] == expected[1], "{landed:?} is not at the height of {expected:?}");
        assert!([0, 2].iter().all(|&i| (landed[i] - expected[i]).abs() < 0.25), "{landed:?}, {expected:?}");
    }
    assert_eq!(level.added([-22.5, 0.0], None), None);
}

#[test]
fn the_check_passes_every_landed_point() {
    let (level, mut seed, mut points) = (village(), 7_u64, Vec::new());
    let mut draw = |from: f64, to: f64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        from + (to - from) * (seed >> 40) as f64 / f64::from(1 << 24)
    };
    for round in 0..600 {
        let (at, below) = ([draw(-21.0, 21.0), draw(-21.0, 21.0)], (round % 3 == 0).then(|| draw(0.0, 7.0)));
        let landed = match points.last() {
            Some(&from) if round % 2 == 0 => level.moved(from, at, below),
            _ => level.added(at, below),
        };
        let Some(position @ [x, y, z]) = landed else { continue };
        assert!(
            (x - at[0]).hypot(z - at[1]) < 2.2 && below.is_none_or(|cut| y <= cut + 1.02),
            "{at:?}: {position:?}"
        );
        points.push(position);
    }
    assert!(points.len() > 570, "{}", points.len());
    let reading = read(&level.files.with("map.toml", text_of(&points)), &[], &Limits::default()).unwrap();
    assert_eq!(reading.spawn_points.len(), points.len());
    for point in reading.spawn_points {
        assert!(matches!(point.fault, None | Some(SpawnFault::Disconnected)), "{point:?}");
    }
}
