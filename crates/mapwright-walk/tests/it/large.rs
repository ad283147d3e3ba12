//! Levels that pass the limits.

use mapwright_walk::{Body, Error, Ground, Limits, Patch};

use crate::level::{Level, assert_near};

fn within(level: &Level, change: impl FnOnce(&mut Limits)) -> Result<Ground, Error> {
    let mut limits = Limits::default();
    change(&mut limits);
    Ground::new(&level.meshes(), &Body::default(), &limits)
}

/// Open ground with a hut, whose door is of that width.
fn with_hut(door: f32) -> Level {
    let walls = [
        ([-3.0, -3.0], [3.0, -2.8]),
        ([-3.0, 2.8], [3.0, 3.0]),
        ([-3.0, -3.0], [-2.8, 3.0]),
        ([2.8, -3.0], [3.0, 0.0]),
        ([2.8, door], [3.0, 3.0]),
    ];
    walls.into_iter().fold(Level::floor(100.0), |level, (min, max)| {
        level.block([min[0], 0.0, min[1]], [max[0], 3.0, max[1]])
    })
}

#[test]
fn a_wide_level_gets_larger_tiles_and_keeps_its_doors() {
    for (door, passes) in [(0.61, true), (0.38, false)] {
        let level = with_hut(door);
        let ground = within(&level, |limits| limits.max_tiles = 3000).unwrap();
        assert_eq!((ground.is_coarse(), ground.cell_size(), ground.tile_size()), (true, 0.15, 4.8));
        assert_eq!(level.ways(&ground, [[0.0, 1.0, 0.0], [90.0, 1.0, 90.0]]), [passes; 2]);
    }
    assert!(!with_hut(1.0).ground().is_coarse());
}

#[test]
fn a_level_with_too_much_detail_gets_larger_cells_and_keeps_its_walls() {
    for (door, passes) in [(0.8, true), (0.0, false)] {
        let level = with_hut(door);
        let ground = within(&level, |limits| limits.max_cells = 40_000).unwrap();
        assert_eq!((ground.is_coarse(), ground.cell_size()), (true, 0.3));
        assert_eq!(level.ways(&ground, [[0.0, 1.0, 0.0], [90.0, 1.0, 90.0]]), [passes; 2]);
        assert_near(ground.area(), 40_000.0, 200.0);
    }
}

#[test]
fn on_a_coarse_grid_no_body_gets_under_hills() {
    let hills = |x: f32, z: f32| 40.0 * (x / 31.0).sin() * (z / 37.0).cos();
    let solid = Level::default().terrain(1000.0, 60, hills).plane([50.0; 2], [950.0; 2], -50.0);
    let drawn = Level::default().terrain(1000.0, 200, |x, z| hills(x, z) - 4.0);
    let ground = within(&solid, |limits| limits.max_cells = 300_000).unwrap();
    assert_eq!(ground.cell_size(), 2.4);
    let is_on_top = |(patch, _): &(Patch, usize)| {
        patch.height > -50.0 && patch.min.iter().all(|at| (99.0..900.0).contains(at))
    };
    let reach = ground.reach(ground.patches().filter(is_on_top).map(|(_, region)| region));
    assert!(!reach.contains(solid.landing(&ground, [500.0, -49.0, 500.0]).region));
    assert_eq!(ground.compare(&reach, &drawn.meshes(), |_| true, &Limits::default()).unwrap().holes.len(), 0);
}

#[test]
fn any_size_is_coarsened_and_what_no_grid_helps_is_refused() {
    let small = |limits: &mut Limits| (limits.max_tiles, limits.max_cells) = (1000, 100_000);
    assert_near(within(&Level::floor(1e30), small).unwrap().area() / 4e60, 1.0, 0.05);
    let dense = Level::default().terrain(10.0, 100, |_, _| 0.0);
    assert!(
        matches!(within(&dense, |limits| limits.max_steps = 100_000), Err(Error::Limit(limit)) if limit.name == Some("max_steps"))
    );
    assert!(
        matches!(within(&dense, |limits| limits.max_bytes = 1000), Err(Error::Limit(limit)) if limit.name == Some("max_bytes"))
    );
}
