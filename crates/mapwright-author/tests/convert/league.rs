use mapwright_author::convert::{Converted, Error, Input, Limits, Options, to_glb, to_ironlark};
use mapwright_league::Reading;
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::{MapGeo, Mesh};
use mapwright_testkit::league::navgrid::NavGrid;

use crate::{assert_near, checked, ground, node, scene};

const GRASS: &str = "Maps/Materials/Grass_MAT";

/// A level rectangle whose winding follows +Y, as the game's do.
fn add_slab(geometry: &mut MapGeo, [left, near, right, far]: [f32; 4], height: f32) -> &mut Mesh {
    let corners = [[left, near], [left, far], [right, near], [right, far]].map(|[x, z]| [x, height, z]);
    geometry.add_triangles(GRASS, &corners, &[0, 1, 2, 2, 1, 3])
}

/// Ground of 4,000 by 4,000 units.
fn arena() -> MapGeo {
    let mut geometry = MapGeo::new(18);
    add_slab(&mut geometry, [0., 0., 4000., 4000.], 0.);
    geometry
}

fn read(geometry: &MapGeo, grid: Option<NavGrid>) -> Reading {
    let components = [
        Struct::new("MapSunProperties")
            .with("sunDirection", [0.48, 0.8, 0.36])
            .with("SunIntensityScale", 2.0_f32),
        Struct::new("MapNavGrid").with("NavGridPath", "ASSETS/Arena.aimesh_ngrid"),
    ];
    let container = Struct::new("MapContainer").with("mapPath", "Maps/Arena");
    let container = container.with("components", Value::list(components.map(Value::pointer)));
    let tint =
        Struct::new("StaticMaterialShaderParamDef").with("name", "TintColor").with("value", [0., 1., 0., 1.]);
    let grass = Struct::new("StaticMaterialDef").with("name", GRASS).with("paramValues", Value::list([tint]));
    let bin = Bin::new().with("Maps/Arena", container).with(GRASS, grass);
    let mut files =
        Memory::new().with("arena.materials.bin", bin.to_bytes()).with("arena.mapgeo", geometry.to_bytes());
    grid.into_iter().for_each(|grid| files.insert("arena.aimesh_ngrid", grid.to_bytes()));
    mapwright_league::read_all(&files, &Default::default()).unwrap().remove(0)
}

fn glb(geometry: &MapGeo, layer: u8) -> Result<Converted<Vec<u8>>, Error> {
    let mut options = Options::default();
    options.layer = Some(layer);
    to_glb(Input::League(&read(geometry, None)), &options, &Limits::default())
}

fn walkable(geometry: &MapGeo, grid: Option<NavGrid>) -> Result<mapwright_ironlark::Reading, Error> {
    let made = to_ironlark(Input::League(&read(geometry, grid)), &Options::default(), &Limits::default())?;
    Ok(checked(&made.value))
}

#[test]
fn z_is_mirrored_and_faces_stay_outward_under_any_transform() {
    let mut geometry = MapGeo::new(18);
    let plain = add_slab(&mut geometry, [0., 0., 10., 20.], 0.).clone();
    let turned = [0., 0., -1., 0., 0., 1., 0., 0., 1., 0., 0., 0., 100., 5., 200., 1.];
    let mirrored = [-2., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 100., 5., 200., 1.];
    geometry.meshes.extend([turned, mirrored].map(|transform| Mesh { transform, ..plain.clone() }));
    let scene = scene(&glb(&geometry, 0).unwrap().value);
    assert_eq!(scene.meshes.len(), 2, "only the mirrored one needs its own vertices");

    let boxes = [[0., -20., 10., 0.], [100., -200., 120., -190.], [80., -220., 100., -200.]];
    for (index, expected) in boxes.into_iter().enumerate() {
        let node = node(&scene, &format!("mesh {index}"));
        let bounds = scene.bounds([node]).unwrap();
        assert_near([bounds.min[0], bounds.min[2], bounds.max[0], bounds.max[2]], expected, 1e-3);
        assert!(node.world.determinant() > 0.0);
        let is_up = |[a, b, c]: [[f64; 3]; 3]| (b[2] - a[2]) * (c[0] - a[0]) > (b[0] - a[0]) * (c[2] - a[2]);
        assert!(scene.triangles(node).all(is_up));
    }
}

#[test]
fn stored_normals_are_mirrored_with_their_vertices() {
    let mut geometry = MapGeo::new(18);
    let corners = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]];
    geometry.add_triangles(GRASS, &corners, &[0, 1, 2]);
    geometry.declarations[0].push((2, 2));
    let floats = corners.into_iter().flat_map(|corner| [corner, [0.6, 0., 0.8]]).flatten();
    geometry.vertex_buffers[0] = floats.flat_map(f32::to_le_bytes).collect();
    let scene = scene(&glb(&geometry, 0).unwrap().value);
    assert_near(scene.meshes[0].primitives[0].normals().unwrap()[0].map(f64::from), [0.6, 0., -0.8], 1e-6);
}

#[test]
fn materials_keep_their_name_tint_and_sides() {
    let mut geometry = arena();
    add_slab(&mut geometry, [0., 0., 1., 1.], 1.).two_sided = true;
    add_slab(&mut geometry, [0., 0., 1., 1.], 2.);
    let scene = scene(&glb(&geometry, 0).unwrap().value);
    let found = scene.materials.iter().map(|it| (it.name.as_str(), it.base_color, it.double_sided));
    assert_eq!(Vec::from_iter(found), [false, true].map(|sides| (GRASS, [0., 1., 0., 1.], sides)));
}

#[test]
fn only_the_chosen_layer_is_written() {
    let mut geometry = MapGeo::new(18);
    [1, 2, 3].into_iter().for_each(|layers| add_slab(&mut geometry, [0., 0., 1., 1.], 0.).layers = layers);
    let made = glb(&geometry, 1).unwrap();
    let names = scene(&made.value).nodes.into_iter().map(|node| node.name);
    assert_eq!(Vec::from_iter(names), ["map", "mesh 1", "mesh 2"]);
    assert!(made.left_out[1].starts_with("1 of the 3 meshes, hidden on layer 1"));
    assert!(matches!(glb(&geometry, 2), Err(Error::EmptyLayer(2))));
    assert!(matches!(glb(&geometry, 8), Err(Error::Layer(8))));
}

#[test]
fn damaged_meshes_are_left_out_and_named() {
    let mut geometry = arena();
    geometry.add_triangles(GRASS, &[[0.; 3]], &[0, 0, 9]);
    add_slab(&mut geometry, [0., 0., 1., 1.], f32::NAN);
    add_slab(&mut geometry, [0., 0., 1., 1.], 0.).transform[0] = f32::INFINITY;
    let made = glb(&geometry, 0).unwrap();
    assert_eq!(scene(&made.value).meshes.len(), 1);
    assert_eq!(made.left_out.last().unwrap(), "each damaged mesh: 1, 2 and 3");
}

#[test]
fn the_ground_is_the_top_surface_but_for_foliage_and_the_sun_is_the_maps() {
    let mut geometry = arena();
    add_slab(&mut geometry, [0., 0., 900., 900.], 300.);
    add_slab(&mut geometry, [2000., 2000., 2500., 2500.], 80.).two_sided = true;
    add_slab(&mut geometry, [-90_000., -90_000., -50_000., 90_000.], -500.);
    let reading = walkable(&geometry, None).unwrap();
    let found = [[4., -4.], [22., -22.]].map(|at| ground(reading.scene.as_ref().unwrap(), at));
    assert_near(found, [3., 0.], 0.01);
    let [first, second] = &reading.spawn_points[..] else { panic!("two ends") };
    assert_eq!([first.ground_below, second.ground_below], [Some(0.); 2], "neither is on the tower");
    assert!(second.position[0] - first.position[0] > 20. && first.position[2] - second.position[2] > 20.);
    let sun = reading.map.unwrap().environment;
    assert_eq!((sun.sun_direction, sun.sun_illuminance), ([-0.48, -0.8, 0.36], 20_000.));
}

#[test]
fn a_navigation_grid_guides_the_spawns_and_opens_an_arch() {
    let (mut geometry, mut grid) = (arena(), NavGrid::new(7, 80, 80));
    add_slab(&mut geometry, [1000., 2800., 1500., 3200.], 400.);
    grid.cells[..80 * 50].iter_mut().for_each(|cell| cell.flags = 2);
    let reading = walkable(&geometry, Some(grid)).unwrap();
    assert!(reading.spawn_points.iter().all(|point| point.position[2] < -25.));
    assert_eq!(ground(&reading.scene.unwrap(), [12., -30.]), 0.);
}

#[test]
fn a_map_that_is_all_walls_has_no_ground() {
    let mut geometry = MapGeo::new(18);
    geometry.add_triangles(GRASS, &[[0., 0., 0.], [900., 0., 900.], [0., 900., 0.]], &[0, 1, 2]);
    assert!(matches!(walkable(&geometry, None), Err(Error::NoGround)));
}

#[test]
fn meshes_that_are_alike_count_once_against_the_limit() {
    let (mut geometry, mut limits) = (arena(), Limits::default());
    limits.max_triangles = 3;
    let convert =
        |geometry: &MapGeo| to_glb(Input::League(&read(geometry, None)), &Options::default(), &limits);
    geometry.meshes.extend_from_within(..);
    assert!(convert(&geometry).is_ok());
    geometry.meshes[1].two_sided = true;
    assert!(convert(&geometry).unwrap_err().to_string().ends_with("3 triangles (max_triangles)"));
}
