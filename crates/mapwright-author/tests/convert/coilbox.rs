use mapwright_author::convert::{Converted, Error, Input, Limits, Options, to_glb, to_ironlark};
use mapwright_gltf::{Glb, Matrix, Part};
use mapwright_source::Memory;
use serde_json::{Value, json};

use crate::{assert_near, checked, ground, node, scaled, scene};

fn grey(width: u32, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = png::Encoder::new(&mut bytes, width, pixels.len() as u32 / width);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

/// A triangle that faces `up` or down, in an object named as Ironlark names a collider.
fn model(up: bool) -> Vec<u8> {
    let (mut glb, corners) = (Glb::new(), [[0., 1., 0.], [0., 1., 2.], [3., 1., 0.]]);
    let mesh =
        glb.add_mesh("col_roof", &[Part::new(&corners, &[if up { [0, 1, 2] } else { [0, 2, 1] }])]).unwrap();
    glb.add_node(None, "col_roof", Matrix::IDENTITY, Some(mesh)).unwrap();
    glb.into_bytes().unwrap()
}

/// A flat map of 480 by 320 with two capitals, and the keys of `more`.
fn map(more: Value) -> Memory {
    let mut manifest = json!({
        "formatVersion": 1, "id": "m", "title": "Fen \"M\"", "game": {"shortname": "G"},
        "size": {"width": 480, "height": 320}, "files": {"picture": "picture", "provinces": "p.png"},
        "factions": [{"id": "a", "name": "A", "color": "#ff0000"}, {"id": "b", "name": "B", "color": "#0000ff"}],
        "provinces": [
            {"name": "West", "color": "#101010", "owner": "a", "capital": true, "anchor": [60, 160]},
            {"name": "East", "color": "#808080", "owner": "b", "capital": true, "anchor": [420, 40]},
        ],
    });
    manifest.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let image = grey(2, &[0x10, 0x80]);
    let files = Memory::new().with("map.json", manifest.to_string()).with("picture", image.clone());
    files.with("p.png", image).with("up.glb", model(true)).with("down.glb", model(false))
}

fn hilly(mut more: Value, width: u32, heights: &[u8]) -> Memory {
    more["files"] = json!({"picture": "picture", "provinces": "p.png", "heightmap": "h.png"});
    map(more).with("h.png", grey(width, heights))
}

const HILL: [u8; 12] = [0, 0, 0, 0, 0, 255, 102, 0, 0, 51, 0, 0];

type Conversion<T> = fn(Input, &Options, &Limits) -> Result<Converted<T>, Error>;

fn convert<T>(
    to: Conversion<T>,
    source: &Memory,
    options: &Options,
    limits: &Limits,
) -> Result<Converted<T>, Error> {
    let reading = mapwright_coilbox::read(source, &Default::default()).unwrap();
    to(Input::Coilbox { map: reading.layout().unwrap(), source }, options, limits)
}

fn plainly<T>(to: Conversion<T>, source: &Memory) -> Converted<T> {
    convert(to, source, &Options::default(), &Limits::default()).unwrap()
}

#[test]
fn the_terrain_is_the_games_under_its_picture() {
    let files = hilly(json!({}), 4, &HILL);
    let scene = scene(&plainly(to_glb, &files).value);
    let terrain = &scene[node(&scene, "terrain").mesh.unwrap()].primitives[0];
    assert_eq!([terrain.positions()[0], terrain.positions()[5]], [[-240., 0., -160.], [-80., 24., 0.]]);
    assert_eq!([terrain.uvs().unwrap()[0], terrain.uvs().unwrap()[11]], [[0., 0.], [1., 1.]]);
    assert!(terrain.normals().unwrap().iter().all(|normal| normal[1] > 0.9));
    let texture = scene[terrain.material().unwrap()].base_color_texture.as_ref().unwrap();
    assert_eq!(*texture.image, *files.get("picture").unwrap());
}

#[test]
fn a_picture_that_gltf_does_not_allow_becomes_a_png() {
    let header = [58, 0, 54, 40, 1, 1, 1 | 24 << 16, 0, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    let bmp = [b"BM", header.as_flattened(), &[3, 2, 1, 0]].concat();
    let scene = scene(&plainly(to_glb, &map(json!({})).with("picture", bmp)).value);
    let file = Memory::new().with("a", &*scene.materials[0].base_color_texture.as_ref().unwrap().image);
    assert_eq!(
        mapwright_coilbox::Image::read(&file, "a", &Default::default()).unwrap().pixels,
        [[1, 2, 3, 255]]
    );
}

#[test]
fn models_are_stored_once_and_stand_on_the_ground() {
    let models = json!([
        {"model": {"file": "up.glb"}, "pos": [160, 160], "rotation": 90, "scale": 10},
        {"model": {"file": "up.glb"}, "pos": [0, 0]},
        {"model": {"game": "pine"}, "pos": [5, 5]},
        {"model": {"file": "bad.glb"}, "pos": [5, 5]},
    ]);
    let files = hilly(json!({"models": models}), 4, &HILL).with("bad.glb", "no model");
    let glb = convert(to_glb, &files, &scaled(0.5), &Limits::default()).unwrap();
    let scene = scene(&glb.value);
    assert_eq!(scene.meshes.len(), 2);
    let [origin, along_z, along_x] = scene.triangles(node(&scene, "col_roof")).next().unwrap();
    assert_near(origin, [-40., 17., 0.], 1e-4);
    assert_near(along_z, [-30., 17., 0.], 1e-4);
    assert_near(along_x, [-40., 17., -15.], 1e-4);
    let gaps =
        [r#"1 model that only the game has: "pine""#, r#"1 model without a readable scene: "bad.glb""#];
    assert_eq!(glb.left_out, gaps);
}

#[test]
fn a_flat_map_has_two_triangles_of_ground_and_a_spawn_at_each_capital() {
    let models = json!([{"model": {"file": "up.glb"}, "pos": [480, 320], "scale": 3000}]);
    let made = plainly(to_ironlark, &map(json!({"models": models})));
    assert_eq!(made.scale, 400.0 / 480.0);
    let reading = checked(&made.value);
    let scene = reading.scene.unwrap();
    assert_eq!(scene.triangle_count(node(&scene, "col_ground")), 2);
    let [west, east] = &reading.spawn_points[..] else { panic!("two capitals") };
    assert_near(west.position, [-150., 2., 0.], 1.0);
    assert_near(east.position, [150., 2., -100.], 1.0);
    assert_eq!([west.yaw, east.yaw], [-90., 124.]);
}

#[test]
fn the_solid_ground_follows_a_hill() {
    let made = convert(to_ironlark, &hilly(json!({}), 4, &HILL), &scaled(1.0), &Limits::default()).unwrap();
    let scene = checked(&made.value).scene.unwrap();
    let found =
        [[-160., -80.], [-120., -40.], [0., -80.], [-40., 40.], [0., 80.]].map(|at| ground(&scene, at));
    assert_near(found, [0., 12., 12., 15.6, 7.2], 0.1);
}

#[test]
fn the_roughest_ground_passes_the_check() {
    let noise: Vec<u8> =
        (0..300 * 300_u32).map(|at| (at.wrapping_mul(at).wrapping_mul(0x9e37_79b9) >> 24) as u8).collect();
    checked(&plainly(to_ironlark, &hilly(json!({"heightScale": 200}), 300, &noise)).value);
}

#[test]
fn capitals_that_a_cliff_divides_get_their_spawns_on_one_side() {
    let heights: Vec<u8> = (0..128).map(|at| if at % 64 < 20 { 255 } else { 0 }).collect();
    let reading = checked(&plainly(to_ironlark, &hilly(json!({"heightScale": 60}), 64, &heights)).value);
    let grounds: Vec<_> = reading.spawn_points.iter().map(|point| point.ground_below).collect();
    assert_eq!(grounds, [Some(0.0); 2]);
}

#[test]
fn a_model_that_bridges_a_valley_is_solid() {
    let heights: Vec<u8> =
        (0..514).map(|at| if (120..136).contains(&(at % 257)) { 0 } else { 255 }).collect();
    let models = json!([{"model": {"file": "up.glb"}, "pos": [200, 100], "scale": 30, "height": 10.1}]);
    let files = hilly(json!({"heightScale": 40, "models": models}), 257, &heights);
    let scene = checked(&convert(to_ironlark, &files, &scaled(1.0), &Limits::default()).unwrap().value)
        .scene
        .unwrap();
    assert_eq!(scene.triangle_count(node(&scene, "col_scenery")), 1);
}

#[test]
fn no_body_appears_in_a_model() {
    let covering = |file, scale| {
        let model = json!({"model": {"file": file}, "pos": [50, 150], "scale": scale, "height": 1.5 - scale});
        let made = convert(to_ironlark, &map(json!({"models": [model]})), &scaled(1.0), &Limits::default());
        checked(&made.unwrap().value).spawn_points[0].position
    };
    let [x, height, z] = covering("up.glb", 20.0);
    assert!(height == 2.0 && (x < -190.0 || z < -10.0), "it steps out from under a roof");
    assert_eq!(covering("down.glb", 20.0), [-180., 0.9, 0.], "it ducks under a ceiling");
}

#[test]
fn a_bad_scale_or_layer_is_refused() {
    let refusal =
        |options: &Options| convert(to_ironlark, &map(json!({})), options, &Limits::default()).unwrap_err();
    for scale in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-300] {
        assert!(matches!(refusal(&scaled(scale)), Error::Scale(_)));
    }
    assert!(refusal(&scaled(0.001)).to_string().contains("0.48 by 0.32 m"));
    let mut options = Options::default();
    options.layer = Some(1);
    assert!(matches!(refusal(&options), Error::Layer(1)));
}

#[test]
fn each_limit_is_named() {
    let files = map(json!({"models": vec![json!({"model": {"file": "up.glb"}, "pos": [0, 0]}); 500]}));
    let (mut memory, mut steps) = (Limits::default(), Limits::default());
    (memory.max_held_bytes, steps.max_ground_steps) = (50_000, 1_000);
    for (limits, named) in
        [(memory, "50000 bytes (max_held_bytes)"), (steps, "1000 steps (max_ground_steps)")]
    {
        let error = convert(to_ironlark, &files, &Options::default(), &limits).unwrap_err();
        assert!(error.to_string().ends_with(named), "{error}");
    }
}
