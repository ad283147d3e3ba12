//! What gets no collider, and what looks like it but does.

use glam::{DAffine3, dvec3};
use mapwright_gltf::{Alpha, Material};

use super::build::*;
use crate::colliders::mesh::Mesh;

fn card() -> Mesh {
    Mesh::quad([[-0.5, 0.0], [0.5, 0.0], [0.5, 1.0], [-0.5, 1.0]].map(|[x, y]| dvec3(x, y, 0.0)))
}

fn ball(radius: f64) -> Mesh {
    let ring = |it: u8| libm::sincos(f64::from(it) * std::f64::consts::PI / 8.0);
    lathe(&(0..=8).map(ring).map(|(sin, cos)| [radius * sin, -radius * cos]).collect::<Vec<_>>(), 16)
}

fn is_solid(name: &str, material: &str, alpha: Alpha, mesh: &Mesh) -> bool {
    let mut level = Drawn::default().with("base", &floor(10.0));
    let mut material = Material::new(material, [1.0; 4]);
    material.alpha = alpha;
    let mesh = level.mesh(mesh, Some(material));
    level.place(name, mesh, at(0.0, 0.5, 0.0));
    let solid = level.fitted();
    let is_solid = solid.colliders.len() > 1;
    assert_eq!(solid.notes.contains(name), !is_solid, "{}", solid.notes);
    is_solid
}

#[test]
fn what_no_author_wants_solid_is_left_out_with_a_note() {
    let crossed = Mesh::joined(&[card(), card().moved(&DAffine3::from_rotation_y(1.5))]);
    assert!(!is_solid("Plane", "Water", Alpha::Blend, &floor(5.0)));
    assert!(!is_solid("SkyDome", "", Alpha::Opaque, &ball(15.0)));
    assert!(!is_solid("SkyBox", "", Alpha::Opaque, &block([-15.0; 3], [15.0; 3])));
    assert!(!is_solid("Cube", "", Alpha::Opaque, &block([-200.0; 3], [200.0; 3])));
    assert!(!is_solid("Sphere", "", Alpha::Opaque, &ball(200.0)));
    assert!(!is_solid("Plane", "Atlas", Alpha::Mask(0.5), &crossed));
    assert!(!is_solid("grass_tuft", "", Alpha::Opaque, &crossed));
    assert!(!is_solid("Tree", "OakLeaves", Alpha::Opaque, &ball(2.0)));
    assert!(!is_solid("Mug", "", Alpha::Opaque, &ball(0.06)));
}

#[test]
fn ground_glass_and_fences_are_solid_whatever_they_are_made_of() {
    assert!(is_solid("Plane", "Grass", Alpha::Opaque, &floor(5.0)));
    assert!(is_solid("Plane", "dead_leaves", Alpha::Blend, &floor(5.0)));
    assert!(is_solid("block_grass", "", Alpha::Opaque, &block([0.0; 3], [1.0; 3])));
    assert!(is_solid(
        "Pane",
        "Glass",
        Alpha::Blend,
        &Mesh::joined(&[card(), card().moved(&at(2.0, 0.0, 0.0))])
    ));
    assert!(is_solid("Plane", "Wire", Alpha::Mask(0.5), &card()));
    assert!(is_solid("sky_temple", "", Alpha::Opaque, &block([0.0; 3], [12.0; 3])));
    assert!(is_solid("Hangar", "", Alpha::Opaque, &block([-30.0, -0.6, -30.0], [30.0, 20.0, 30.0])));
    assert!(is_solid("SkyBridge", "", Alpha::Opaque, &block([0.0; 3], [6.0, 1.0, 1.0])));
}

#[test]
fn stepping_stones_are_solid_and_the_same_stones_on_the_ground_are_not() {
    let banks = [-9.0, 3.0].map(|x| block([x, -1.0, -3.0], [x + 6.0, 0.0, 3.0]));
    let stone = |x: f64, y: f64| block([x, y - 0.2, 0.0], [x + 0.3, y, 0.3]);
    let mut stones: Vec<_> = (0..12).map(|it| stone(-2.9 + 0.5 * f64::from(it), 0.0)).collect();
    stones.extend([stone(5.0, 0.2), stone(7.0, 3.0)]);
    let level = || Drawn::default().with_all("bank", &banks, DAffine3::IDENTITY);
    for level in [
        level().with_all("Cube", &stones, DAffine3::IDENTITY),
        level().with("Cube", &Mesh::joined(&stones)),
        Drawn::default().with("Cube", &Mesh::joined(banks.iter().chain(&stones))),
    ] {
        let solid = level.fitted();
        assert!(solid.joins([-6.0, 0.5, 0.0], [6.0, 0.5, 2.0]));
        assert!([5.1, 7.1].iter().all(|&x| solid.height_below([x, 9.0, 0.1]).unwrap() < 0.01));
    }
}

#[test]
fn a_decal_gets_nothing() {
    let solid = Drawn::default()
        .with("floor", &floor(5.0))
        .with_all("stain", [&floor(1.0)], at(0.0, 0.01, 0.0))
        .fitted();
    assert_eq!(solid.counts("col_"), [2]);
}

#[test]
fn only_what_the_authors_colliders_miss_is_fitted() {
    let solid = Drawn::default()
        .with("slab", &block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0]))
        .with("col_slab", &floor(5.0))
        .with_all("statue", [&ball(1.0)], at(0.0, 1.0, 0.0))
        .with("col_statue", &block([-1.1, 0.0, -1.1], [1.1, 2.1, 1.1]))
        .with("jetty", &block([4.0, -1.0, -1.0], [9.0, 0.0, 1.0]))
        .fitted();
    assert_eq!(Vec::from_iter(solid.colliders.iter().map(|it| &it.name)), ["col_jetty"]);
}
