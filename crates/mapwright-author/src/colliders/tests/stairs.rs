//! Which steps get a ramp.

use glam::{DAffine3, dvec3};

use super::build::*;
use super::ways::wall;
use crate::colliders::mesh::Mesh;

fn yard() -> Drawn {
    Drawn::default().with("floor", &floor(4.0))
}

fn ramps(solid: &Solid) -> usize {
    solid.colliders.iter().filter(|it| it.name.contains("_ramp")).count()
}

#[test]
fn a_ramp_does_not_seal_the_door_at_its_foot() {
    for (count, rise, height) in [(3, 0.3, 2.1), (8, 0.3, 2.2), (3, 0.295, 2.1), (4, 0.25, 2.1)] {
        let (end, top) = (0.2 + f64::from(count) * rise, f64::from(count) * rise);
        let level = yard()
            .with("wall", &wall(0.9, height))
            .with_all("Cube", &steps(count, rise, rise, 2.0), at(0.2, 0.0, 0.0))
            .with("deck", &block([end, 0.0, -4.0], [6.0, top, 4.0]));
        assert!(level.fitted().joins([-2.0, 0.5, 0.0], [5.0, top + 0.5, 0.0]), "{count} steps of {rise}");
    }
}

#[test]
fn a_ramp_does_not_bar_a_passage_that_runs_past_steep_stairs() {
    let level = |back: f64| {
        let yard = Drawn::default().with("floor", &block([back, -0.2, -6.0], [0.0, 0.0, 6.0]));
        let solid = yard
            .with("stairs", &Mesh::joined(&steps(4, 0.6, 0.3, 2.0)))
            .with("deck", &block([1.2, 0.0, -1.0], [5.0, 2.4, 1.0]))
            .fitted();
        assert!(solid.joins([-0.5, 0.5, -4.0], [-0.5, 0.5, 4.0]), "{back}");
        solid
    };
    assert_eq!(ramps(&level(-1.0)), 0);
    assert_eq!(ramps(&level(-5.0)), 1);
    assert!(level(-5.0).joins([-0.5, 0.5, -4.0], [4.0, 2.9, 0.0]));
}

#[test]
fn a_wall_in_tiers_is_not_stairs() {
    let tier = |[from, to, top]: [f64; 3]| block([from, top - 0.5, -4.0], [to, top, 4.0]);
    let both_sides = [[-0.3, 0.8, 0.5], [0.0, 0.5, 1.0]].map(tier).to_vec();
    let one_side = [[-0.5, 0.5, 0.5], [0.0, 0.5, 1.0]].map(tier).to_vec();
    let tall = [[-1.2, 1.7, 0.5], [-0.8, 1.3, 1.0], [-0.4, 0.9, 1.5], [0.0, 0.5, 2.0]].map(tier).to_vec();
    let thick = [[-1.4, 1.4, 0.5], [-1.0, 1.0, 1.0]].map(tier).to_vec();
    for (name, tiers, is_stairs) in [
        ("Cube", &both_sides, false),
        ("Cube", &one_side, false),
        ("Cube", &tall, false),
        ("Wall", &thick, false),
        ("Cube", &thick, true),
        ("wall_steps", &both_sides, true),
    ] {
        let solid = yard().with_all(name, tiers, DAffine3::IDENTITY).fitted();
        assert_eq!(solid.joins([-3.5, 0.5, 0.0], [3.8, 0.5, 0.0]), is_stairs, "{name}");
        assert_eq!(ramps(&solid) > 0, is_stairs, "{name}");
        assert_eq!(solid.notes.contains(name) && solid.notes.contains("taken for stairs"), is_stairs);
    }
}

#[test]
fn stairs_that_are_left_at_the_side_or_belong_to_the_walls_are_climbed() {
    let beside = block([0.5, 0.0, 0.75], [3.0, 1.2, 3.0]);
    let solid =
        yard().with_all("Cube", &steps(3, 0.4, 0.5, 1.5), DAffine3::IDENTITY).with("deck", &beside).fitted();
    assert!(solid.joins([-3.0, 0.5, 0.0], [2.0, 1.7, 2.0]));

    let mut walls = steps(5, 0.4, 0.5, 1.5);
    walls.push(block([2.5, 0.0, -4.0], [4.0, 2.0, 4.0]));
    assert!(yard().with("Walls", &Mesh::joined(&walls)).fitted().joins([-3.0, 0.5, 0.0], [3.2, 2.5, 3.0]));
}

#[test]
fn bevelled_stairs_get_one_ramp_at_any_scale() {
    let outline = (0..5)
        .map(f64::from)
        .flat_map(|it| [[0.0, 0.0], [0.0, 0.4], [0.1, 0.5]].map(|[x, y]| [x + 0.5 * it, y + 0.5 * it]));
    let outline: Vec<_> = outline.chain([[5.0, 2.5]]).collect();
    let strip = |it: &[[f64; 2]]| {
        Mesh::quad([(0, -1.0), (0, 1.0), (1, 1.0), (1, -1.0)].map(|(at, z)| dvec3(it[at][0], it[at][1], z)))
    };
    let flight: Vec<_> = outline.windows(2).map(strip).collect();
    let sides = [-1.5, 1.0].map(|z| block([0.0, 0.0, z], [2.5, 3.5, z + 0.5]));
    for scale in [1.0, 1.5, 1.75, 2.0] {
        for stairs in [Mesh::joined(&flight), Mesh::joined(flight.iter().chain(&sides))] {
            let level = Drawn::default().with("floor", &floor(12.0));
            let solid = level.with_all("stairs", [&stairs], DAffine3::from_scale([scale; 3].into())).fitted();
            assert_eq!(ramps(&solid), 1, "{scale}");
            assert!(solid.joins([-4.0, 0.5, 0.0], [4.0 * scale, 2.5 * scale + 0.5, 0.0]), "{scale}");
        }
    }
}
