use mapwright_render::Preview;
use mapwright_source::Memory;
use mapwright_testkit::league::mapgeo::{MapGeo, Mesh};

use crate::look::{self, pixels, within_margin};

fn slab(geometry: &mut MapGeo, [x0, z0, x1, z1]: [f32; 4], y: f32) -> &mut Mesh {
    geometry.add_triangles(
        "Stone",
        &[[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]],
        &[0, 1, 2, 0, 2, 3],
    )
}

/// Ground of 1,000 units a side with more on it, and no bin.
fn preview(layer: Option<u8>, build: impl FnOnce(&mut MapGeo)) -> Preview {
    let mut geometry = MapGeo::new(17);
    slab(&mut geometry, [0.0, 0.0, 1000.0, 1000.0], 0.0);
    build(&mut geometry);
    let source = Memory::new().with("a.mapgeo", geometry.to_bytes());
    let reading = mapwright_league::read(&source, "a.mapgeo", &Default::default()).unwrap();
    let mut options = look::options();
    options.layer = layer;
    Preview::league(&reading, &options).unwrap()
}

/// Whether something stands at each of these shares of the picture, from its top left.
fn raised<const N: usize>(preview: &Preview, shares: [[f32; 2]; N]) -> [bool; N] {
    let pixel = pixels(preview);
    shares.map(|share| pixel(within_margin(share))[0] > 200)
}

#[test]
fn an_l_reads_as_an_l() {
    let preview = preview(None, |geometry| {
        slab(geometry, [100.0, 100.0, 200.0, 600.0], 50.0);
        slab(geometry, [0.0, 0.0, 300.0, 100.0], 50.0).transform[12..15]
            .copy_from_slice(&[100.0, 0.0, 100.0]);
    });
    let [stem, foot, above_foot, mirrored] =
        raised(&preview, [[0.13, 0.45], [0.38, 0.88], [0.38, 0.45], [0.87, 0.45]]);
    assert!(stem && foot && !above_foot && !mirrored);
}

#[test]
fn the_chosen_layer_is_drawn_and_the_page_offers_the_others() {
    let on = |layer| preview(layer, |geometry| slab(geometry, [600.0, 600.0, 900.0, 900.0], 50.0).layers = 4);
    assert_eq!([None, Some(2)].map(|layer| raised(&on(layer), [[0.65, 0.15]])), [[false], [true]]);
    let page = crate::look::data(&on(None));
    let headings =
        page["states"].as_array().unwrap().iter().map(|state| [&state["facts"][1], &state["facts"][2]]);
    assert_eq!(Vec::from_iter(headings), [["layer 0", "1 of 2 meshes"], ["layer 2", "2 of 2 meshes"]]);
}

#[test]
fn damaged_meshes_leave_the_rest_standing() {
    let preview = preview(None, |geometry| {
        slab(geometry, [100.0, 100.0, 300.0, 300.0], 50.0);
        slab(geometry, [f32::NAN, 0.0, f32::INFINITY, 1e38], 90.0);
        slab(geometry, [600.0, 600.0, 900.0, 900.0], 50.0).index_buffer = 99;
    });
    assert_eq!(raised(&preview, [[0.12, 0.88], [0.65, 0.15]]), [true, false]);
    assert_eq!(preview.omissions(), ["left out for damage: 1 mesh"]);
}
