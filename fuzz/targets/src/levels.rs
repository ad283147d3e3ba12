//! What changes a glTF file, fed the first one of a bundle.

use mapwright::author::new;
use mapwright::gltf::{self, Detail, Editor, Matrix, Part};
use mapwright::ironlark;
use mapwright::source::{Memory, Source};

use crate::bundle;

fn first_model(files: &Memory) -> Option<&String> {
    files.names().iter().find(|name| name.contains(".gl"))
}

/// Renames every node, takes the mesh from every third, and adds an object.
pub fn gltf_editor(input: &[u8]) {
    let (files, limits) = (bundle::split(input), Default::default());
    let Some(name) = first_model(&files) else { return };
    let Ok((reading, Some(mut editor))) = Editor::open(&files, name, &limits) else { return };
    let before = reading.scene.unwrap();
    for node in &before.nodes {
        editor.rename_node(node, &node.index.to_string());
        if node.index % 3 == 2 {
            editor.remove_mesh(node);
        }
    }
    let part = Part::new(&[[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]], &[[0, 1, 2]]);
    editor.add_object("added", Matrix::IDENTITY, "added", part).unwrap();

    for bytes in [editor.clone().into_gltf(), editor.into_glb().unwrap()] {
        let Ok(reading) = gltf::read(&Memory::new().with("b", bytes), "b", Detail::Shape, &limits) else {
            return;
        };
        assert!(reading.report.is_ok(), "{:?}", reading.report);
        let after = reading.scene.unwrap();
        assert!(after.side_files.is_empty() && after.nodes.iter().any(|node| node.name == "added"));
        for old in before.nodes.iter().filter(|node| node.index % 3 != 2) {
            let new = after.nodes.iter().find(|node| node.index == old.index).unwrap();
            assert_eq!(new.name, old.index.to_string());
            assert!(before.triangles(old).take(1000).eq(after.triangles(new).take(1000)));
        }
    }
}

/// A level, through to a new mod.
pub fn playable(input: &[u8]) {
    let (files, limits) = (bundle::split(input), Default::default());
    let Some(name) = first_model(&files) else { return };
    let Ok(made) = new::ironlark_from(&files, name, &new::Options::new("isle"), &limits) else { return };
    let Ok(reading) = ironlark::read(&made.files, &[], &limits) else { return };
    assert!(reading.report.is_ok() && reading.spawn_points.len() >= 2, "{:?}", reading.report);
}
