use super::{Level, Made};

#[track_caller]
fn assert_within(level: Level, half: f64, ground: f64) {
    let made = level.make();
    let spawns = made.spawns();
    let is_within = |&[x, y, z]: &[f64; 3]| x.abs().max(z.abs()) < half && (y - ground - 1.0).abs() < 0.1;
    assert!(spawns.len() >= 2 && spawns.iter().all(is_within), "{spawns:?}\n{}", made.notes);
    assert!((spawns[0][0] - spawns[1][0]).hypot(spawns[0][2] - spawns[1][2]) > half, "{spawns:?}");
    assert!(made.reading.spawn_points.iter().all(|point| point.fault.is_none()));
}

fn room() -> Level {
    let mut level = Level::with_floor();
    level.walls(9.7);
    level
}

#[test]
fn players_face_into_the_room() {
    let made = room().make().clean();
    for point in &made.reading.spawn_points {
        let ([x, _, z], (sin, cos)) = (point.position, point.yaw.to_radians().sin_cos());
        assert!((sin * x + cos * z) / x.hypot(z) > 0.6, "{point:?}");
    }
    assert!(made.level == room().make().level);
}

#[test]
fn nobody_starts_inside_scenery() {
    let mut level = room();
    for [x, z] in [[-9.5, -9.5], [5.5, -9.5]] {
        level.block("bush-nocol", [x, -0.1, z], [x + 4.0, 2.5, z + 4.0]);
    }
    assert_within(level, 9.7, 0.0);
}

#[test]
fn a_roof_is_not_the_level() {
    for half in [10.0, 18.0] {
        let mut level = room();
        level.block("lid", [-half, 3.0, -half], [half, 3.3, half]);
        assert_within(level, 9.7, 0.0);
    }
}

#[test]
fn a_plane_under_or_around_the_level_is_not_the_level() {
    for (half, top) in [(11.0, -5.0), (60.0, -5.0), (60.0, -0.01), (400.0, -0.01)] {
        let mut level = room();
        level.block("plane", [-half, top - 1.0, -half], [half, top, half]);
        assert_within(level, 9.7, 0.0);
    }
}

#[test]
fn a_field_is_the_level_though_a_closed_hut_or_a_block_stands_on_it() {
    let mut level = Level::default();
    level.block("field", [-25.0, -1.0, -25.0], [25.0, 0.0, 25.0]);
    level.walls(2.5);
    level.block("lid", [-3.0, 3.0, -3.0], [3.0, 3.3, 3.0]);
    level.block("block", [5.0, 0.0, 5.0], [15.0, 2.0, 15.0]);
    assert_within(level, 25.0, 0.0);
}

#[test]
fn on_a_vast_plane_players_start_near_what_is_built() {
    let mut level = Level::default();
    level.block("plane", [-300.0, -1.0, -300.0], [300.0, 0.0, 300.0]);
    level.block("house", [-10.0, 0.0, -10.0], [-4.0, 3.0, -4.0]);
    level.block("house", [4.0, 0.0, 4.0], [10.0, 3.0, 10.0]);
    assert_within(level, 25.0, 0.0);
}

#[test]
fn nobody_starts_under_water() {
    for depth in [0.25, 4.0] {
        let mut level = Level::default();
        level.block("island", [-10.0, -5.0, -10.0], [10.0, 0.0, 10.0]);
        level.block("bed", [-20.0, -6.0, -20.0], [20.0, -depth, 20.0]);
        level.block("water", [-20.0, -0.11, -20.0], [20.0, -0.1, 20.0]);
        assert_within(level, 10.0, 0.0);
    }
}

#[test]
fn a_level_without_ground_is_refused_with_the_cause() {
    for (name, max, cause) in [
        ("floor", [0.2, 0.01, 0.2], "0.2 m wide"),
        ("floor", [20.0, 20.0, 0.01], "+Y Up"),
        ("stray", [20.0, 1e20, 20.0], "\"stray\" reaches"),
        ("floor-nocol", [20.0, 1.0, 20.0], "nothing in the level is solid"),
    ] {
        let mut level = Level::default();
        level.block(name, [0.0; 3], max);
        let message = Made::of(level.0.into_bytes().unwrap()).err().map(|error| error.to_string());
        assert!(message.as_ref().is_some_and(|it| it.contains(cause)), "{cause}: {message:?}");
    }
}

#[test]
fn centimetres_taken_for_metres_get_a_note() {
    let mut level = Level::default();
    level.block("floor", [0.0, -20.0, 0.0], [800.0, 0.0, 600.0]);
    level.block("wall", [0.0, 0.0, 0.0], [20.0, 250.0, 600.0]);
    assert!(level.make().notes.contains("0.01"));
}

/// The spawn points are that near to the origin, and further apart than that.
#[track_caller]
fn assert_around(level: Level, radius: f64) {
    let spawns = level.make().spawns();
    assert!(spawns.iter().all(|&[x, _, z]| x.hypot(z) < radius), "{spawns:?}");
    assert!((spawns[0][0] - spawns[1][0]).hypot(spawns[0][2] - spawns[1][2]) > radius, "{spawns:?}");
}

#[test]
fn players_start_on_the_flat_bottom_of_a_bowl() {
    let mut level = Level::default();
    level.terrain(30.0, |radius| (radius - 15.0).max(0.0) * 0.6);
    assert_around(level, 16.0);
}

#[test]
fn players_start_away_from_the_end_of_the_world() {
    assert_within(Level::with_floor(), 7.0, 0.0);
}

#[test]
fn players_start_on_an_island_that_rises_out_of_a_vast_plane() {
    let mut level = Level::default();
    level.terrain(50.0, |radius| 6.0 - radius / 4.0);
    level.block("plane", [-200.0, -1.0, -200.0], [200.0, 0.0, 200.0]);
    assert_around(level, 24.0);
}

#[test]
fn mountains_far_below_a_yard_are_not_the_level() {
    let mut level = Level::with_floor();
    level.block("house", [-2.0, 0.0, -2.0], [2.0, 3.0, 2.0]);
    level.terrain(500.0, |radius| (radius - 200.0).max(0.0) * 0.3 - 20.0);
    assert_within(level, 10.0, 0.0);
}

#[test]
fn a_plane_that_catches_those_who_fall_is_not_the_level() {
    for (name, bottom) in [("plane", -1.0), ("KillPlane", -20.0)] {
        let mut level = Level::default();
        level.block("platform", [-5.0, bottom, -5.0], [5.0, 0.0, 5.0]);
        level.block(name, [-50.0, -21.0, -50.0], [50.0, -20.0, 50.0]);
        assert_within(level, 5.0, 0.0);
    }
}

#[test]
fn a_flat_sea_bed_does_not_draw_players_off_a_sloping_island() {
    let mut level = Level::default();
    level.terrain(60.0, |radius| (6.0 - radius / 4.0).max(-2.0));
    level.block("water", [-60.0, -0.01, -60.0], [60.0, 0.0, 60.0]);
    assert_around(level, 24.5);
}
