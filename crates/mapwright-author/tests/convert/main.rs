//! Tests of the conversions, whose results are read back with the glTF reader and Ironlark's check.

mod coilbox;
mod league;
mod textures;

use mapwright_author::convert::Options;
use mapwright_gltf::{Detail, Node, Scene};
use mapwright_source::Memory;

fn scaled(scale: f64) -> Options {
    let mut options = Options::default();
    options.scale = Some(scale);
    options
}

fn scene(glb: &[u8]) -> Scene {
    let file = Memory::new().with("a.glb", glb);
    let reading = mapwright_gltf::read(&file, "a.glb", Detail::Surface, &Default::default()).unwrap();
    assert_eq!(reading.report.findings, []);
    reading.scene.unwrap()
}

fn node<'a>(scene: &'a Scene, name: &str) -> &'a Node {
    scene.nodes.iter().find(|node| node.name == name).unwrap()
}

/// Ironlark's reading of a mod, which must have no finding and ground under every spawn point.
fn checked(files: &Memory) -> mapwright_ironlark::Reading {
    let reading = mapwright_ironlark::read(files, &["workshop", "a", "b"], &Default::default()).unwrap();
    assert_eq!(reading.report.findings, []);
    assert!(reading.report.unchecked.iter().all(|note| note.contains("coarsened")));
    assert!(!reading.spawn_points.is_empty());
    assert!(reading.spawn_points.iter().all(|point| point.ground_below.is_some()));
    reading
}

/// The height of the solid ground at an X and Z.
fn ground(scene: &Scene, [x, z]: [f64; 2]) -> f64 {
    let tiles = scene.nodes.iter().filter(|node| node.name.starts_with("col_ground"));
    let height = tiles.flat_map(|node| scene.triangles(node)).find_map(|[a, b, c]| {
        let shares = [(b, c), (c, a), (a, b)].map(|(p, q)| (p[2] - z) * (q[0] - x) - (p[0] - x) * (q[2] - z));
        let height = (shares[0] * a[1] + shares[1] * b[1] + shares[2] * c[1]) / shares.iter().sum::<f64>();
        shares.iter().all(|&share| share >= 0.0).then_some(height)
    });
    height.expect("ground that faces upwards")
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], within: f64) {
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within),
        "{found:?} is not {expected:?}"
    );
}
