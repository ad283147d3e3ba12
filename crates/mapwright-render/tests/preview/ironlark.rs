use mapwright_gltf::{Glb, Matrix, Part};
use mapwright_render::Preview;
use mapwright_source::Memory;

use crate::look::{self, is_ringed, paths, pixels, texts, within_margin};

/// Level squares, each with its name, least corner and side.
fn preview(squares: &[(&str, [f64; 3], f64)], spawns: &str) -> Preview {
    let mut glb = Glb::new();
    let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]];
    let mesh = glb.add_mesh("square", &[Part::new(&corners, &[[0, 1, 2], [0, 2, 3]])]).unwrap();
    for &(name, corner, side) in squares {
        let matrix = Matrix::from_translation(corner) * Matrix::from_scale([side; 3]);
        glb.add_node(None, name, matrix, Some(mesh)).unwrap();
    }
    let source = Memory::new()
        .with("mod.toml", "[mod]\nversion = \"1.0.0\"\n")
        .with("map.toml", format!("[map]\ngltf = \"map.glb\"\nspawn_points = [{spawns}]\n"))
        .with("map.glb", glb.into_bytes().unwrap());
    let reading = mapwright_ironlark::read(&source, &["workshop", "a", "b"], &Default::default()).unwrap();
    Preview::ironlark(&reading, &look::options()).unwrap()
}

const GROUND: (&str, [f64; 3], f64) = ("ground", [0.0; 3], 100.0);

#[test]
fn the_highest_surface_shows_and_is_lighter() {
    let pixel = pixels(&preview(&[("roof", [70.0, 9.0, 10.0], 20.0), GROUND], ""));
    let [roof, mirrored] = [[0.8, 0.2], [0.8, 0.8]].map(|at| pixel(within_margin(at)));
    assert!(roof[0] > 200 && mirrored[0] < 100, "{roof:?} {mirrored:?}");
}

#[test]
fn a_collider_is_outlined_even_below_the_visual_ground() {
    let pixel = pixels(&preview(&[GROUND, ("col_cellar", [20.0, -5.0, 20.0], 30.0)], ""));
    let [x, y] = within_margin([0.2, 0.3]);
    assert!((0..2).any(|step| pixel([x + step as f32, y])[0] > 180));
}

#[test]
fn spawns_face_their_way_and_a_bad_one_is_ringed() {
    let spawns = "{ position = [20.0, 1.0, 20.0], yaw = 90.0 }, { position = [80.0, 1.0, 60.0], yaw = 0.0 }";
    let preview = preview(&[GROUND, ("col_ground", [0.0; 3], 50.0)], spawns);
    let ([x, y], tip) = (within_margin([0.2, 0.2]), paths(&preview, "Spawn points")[0][0]);
    assert!(tip[0] < x - 10.0 && (tip[1] - y).abs() < 0.5, "a quarter turn faces -x: {tip:?}");
    assert!(is_ringed(&preview, within_margin([0.8, 0.6])) && !is_ringed(&preview, [x, y]));
    let legend = texts(&preview, "Legend");
    assert!(["Bad spawn", "Sun"].iter().all(|key| legend.iter().any(|entry| entry.text.starts_with(key))));
}

#[test]
fn things_far_away_do_not_shrink_the_map() {
    let preview =
        preview(&[GROUND, ("lost", [1e30; 3], 1e30)], "{ position = [1e30, 1.0, 50.0], yaw = 0.0 }");
    assert_eq!(texts(&preview, "Scale")[0].text, "10 m");
    assert!(paths(&preview, "Spawn points")[0].iter().all(|at| at[0] > 600.0 && at[0] < 640.0));
}

#[test]
fn a_refused_manifest_still_shows_the_geometry() {
    let preview = preview(&[GROUND], "{ place = 1 }");
    assert!(texts(&preview, "Heading")[0].text.contains("error"));
    assert!(texts(&preview, "Legend").iter().any(|entry| entry.text.starts_with("Sun")));
    assert_ne!(pixels(&preview)([320.0, 320.0]), pixels(&preview)([5.0, 5.0]));
}
