use mapwright_gltf::{Glb, Material, Matrix, Part, Scene, Texture, WriteError};
use mapwright_source::Memory;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixture::{SQUARE, open, scene};

fn read_back(glb: Glb) -> Scene {
    scene(&Memory::new().with("a.gltf", glb.into_bytes().unwrap()))
}

fn awkward() -> Glb {
    let mut glb = Glb::new();
    let mut material = Material::new("grass", [2.0, f32::NAN, 0.5, 1.0]);
    material.base_color_texture = Some(Texture::new(*b"\x89PNG"));
    let material = glb.add_material(&material).unwrap();
    let part = Part::new(&SQUARE, &[[2, 1, 3]]).with_normals(&[[0.0; 3]; 4]).with_material(material);
    let mesh = glb.add_mesh("slab", &[Part::new(&[], &[]), part]).unwrap();
    glb.add_node(None, "floor", Matrix::IDENTITY, Some(mesh)).unwrap();
    glb
}

#[test]
fn a_model_is_repaired_stored_once_and_placed_twice() {
    let mut glb = Glb::new();
    let model = glb.add_model(&read_back(awkward())).unwrap();
    for x in [0.0, 5.0] {
        glb.place_model(None, "copy", Matrix::from_translation([x, 0.0, 0.0]), model).unwrap();
    }
    let scene = read_back(glb);
    assert_eq!((scene.nodes.len(), scene.meshes.len(), scene.meshes[0].primitives.len()), (4, 1, 1));
    assert_eq!(scene.bounds(&scene.nodes).unwrap().max, [6.0, 0.0, 1.0]);
    assert_eq!(scene.meshes[0].primitives[0].normals().unwrap(), [[0.0, 1.0, 0.0]; 3]);
    assert_eq!(scene.materials[0].base_color, [1.0, 0.0, 0.5, 1.0]);
    assert_eq!(scene.materials[0].base_color_texture, Some(Texture::new(*b"\x89PNG")));
}

#[test]
fn what_cannot_be_repaired_is_refused() {
    let mut glb = Glb::new();
    assert_eq!(glb.add_mesh("a", &[Part::new(&SQUARE, &[[0, 1, 4]])]), Err(WriteError::Mismatch("a".into())));
    let endless = Matrix::from_scale([f64::INFINITY; 3]);
    assert_eq!(glb.add_node(None, "b", endless, None), Err(WriteError::NotFinite("b".into())));
}

#[test]
fn a_file_cut_short_anywhere_is_invalid() {
    let bytes = awkward().into_bytes().unwrap();
    for length in 0..bytes.len() {
        assert!(!open(&Memory::new().with("a.gltf", &bytes[..length])).unwrap().report.is_ok());
    }
}

#[test]
fn indices_widen_before_one_is_the_reserved_65535() {
    for (vertices, component) in [(65_535, 5123), (65_536, 5125)] {
        let positions: Vec<_> = (0..vertices).map(|at| [at as f32, 0.0, 0.0]).collect();
        let triangles: Vec<_> =
            (0..vertices).step_by(3).map(|at| [at, at + 1, at + 2].map(|at| at % vertices)).collect();
        let mut glb = Glb::new();
        let mesh = glb.add_mesh("long", &[Part::new(&positions, &triangles)]).unwrap();
        glb.add_node(None, "long", Matrix::IDENTITY, Some(mesh)).unwrap();
        let bytes = glb.clone().into_bytes().unwrap();
        assert!(String::from_utf8_lossy(&bytes[..1000]).contains(&format!(r#""componentType":{component}"#)));
        assert!(glb.held_bytes().abs_diff(bytes.len() as u64) < 2000);
        assert!(read_back(glb).meshes[0].primitives[0].triangles() == triangles);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn sheared_mirrored_and_flat_matrices_survive(axes in prop::array::uniform3(prop::array::uniform3(-1..=2))) {
        let matrix = Matrix { axes: axes.map(|axis| axis.map(f64::from)), translation: [1.0, 2.0, 3.0] };
        let mut glb = Glb::new();
        glb.add_node(None, "node", matrix, None).unwrap();
        let world = read_back(glb).nodes.pop().unwrap().world;
        prop_assert_eq!(world.translation, matrix.translation);
        let mut pairs = world.axes.as_flattened().iter().zip(matrix.axes.as_flattened());
        prop_assert!(pairs.all(|(read, written)| (read - written).abs() < 1e-5), "{:?}", world);
    }
}

#[test]
fn an_image_goes_only_on_a_material_whose_parts_have_coordinates() {
    let mut glb = Glb::new();
    let [mapped, bare] =
        ["mapped", "bare"].map(|name| glb.add_material(&Material::new(name, [1.0; 4])).unwrap());
    let part = Part::new(&[[0.0; 3]], &[[0; 3]]);
    glb.add_mesh("both", &[part.with_uvs(&[[0.0; 2]]).with_material(mapped), part.with_material(bare)])
        .unwrap();
    assert_eq!(glb.add_image(b"DDS "), Err(WriteError::ImageFormat));
    let image = glb.add_image(b"\x89PNG\r\n\x1a\n").unwrap();
    let results =
        [mapped, bare].map(|id| glb.set_base_color(id, [1.0; 4], image, [mapwright_gltf::Wrap::Clamp; 2]));
    assert_eq!(results, [Ok(()), Err(WriteError::NoUvs("bare".into()))]);
}
