use mapwright_gltf::{Glb, Matrix, Part, read_json};
use mapwright_source::{Error, Memory};

use crate::fixture::SQUARE;

fn glb() -> Vec<u8> {
    let (mut glb, triangles) = (Glb::new(), vec![[0, 1, 2]; 10_000]);
    let mesh = glb.add_mesh("slab", &[Part::new(&SQUARE, &triangles)]).unwrap();
    glb.add_node(None, "floor", Matrix::IDENTITY, Some(mesh)).unwrap();
    glb.into_bytes().unwrap()
}

#[test]
fn only_the_json_counts_against_the_limit() {
    let (bytes, files) = (glb(), Memory::new().with("a.glb", glb()));
    let json = read_json(&files, "a.glb", 2000).unwrap().value.unwrap();
    assert!(json.bytes.starts_with(b"{") && json.bytes.trim_ascii_end().ends_with(b"}"));
    assert_eq!(json.glb_offset.unwrap() + json.bytes.len() + 8 + json.binary_len, bytes.len());
    assert!(matches!(read_json(&files, "a.glb", 99), Err(Error::Limit(_))));
}

#[test]
fn a_file_that_is_cut_anywhere_says_so_and_gives_its_json_if_that_is_whole() {
    let bytes = glb();
    let json_end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    for len in (0..json_end + 20).chain([bytes.len() - 1]) {
        let checked = read_json(&Memory::new().with("a.glb", &bytes[..len]), "a.glb", 2000).unwrap();
        assert_eq!((checked.findings.len(), checked.value.is_some()), (1, len >= json_end), "{len}");
    }
}
