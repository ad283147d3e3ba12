use mapwright_gltf::{Detail, Editor, Limits, Matrix, Part, Scene, read, read_json};
use mapwright_source::Memory;
use serde_json::{Value, json};

use crate::fixture::{SQUARE, document, package};

const PNG: &[u8] = b"\x89PNG and so on";

fn open(files: &Memory) -> (Scene, Editor) {
    let (reading, editor) = Editor::open(files, "a.gltf", &Limits::default()).unwrap();
    (reading.scene.unwrap(), editor.unwrap_or_else(|| panic!("{:?}", reading.report)))
}

/// The scene and the JSON of a file that needs no other and has no finding.
fn reread(bytes: Vec<u8>) -> (Scene, Value) {
    let files = Memory::new().with("b", bytes);
    let reading = read(&files, "b", Detail::Surface, &Limits::default()).unwrap();
    assert_eq!(reading.report.findings, []);
    let json = read_json(&files, "b", u64::MAX).unwrap().value.unwrap().bytes;
    (reading.scene.unwrap(), serde_json::from_slice(&json).unwrap())
}

fn add(editor: &mut Editor, name: &str, matrix: Matrix) {
    editor.add_object(name, matrix, "new", Part::new(&SQUARE, &[[0, 1, 2]])).unwrap();
}

fn names(scene: &Scene) -> Vec<&str> {
    scene.nodes.iter().map(|node| &*node.name).collect()
}

#[test]
fn what_is_not_changed_keeps_its_text() {
    let extras = r#"{"huge":123456789012345678901234567890,"exact":0.10,"half":"\ud800"}"#;
    let text = document(&[("/nodes/0/extras", json!("X")), ("/extras", json!("X"))]).to_string();
    let (scene, mut editor) = open(&package(&[]).with("a.gltf", text.replace("\"X\"", extras)));
    editor.rename_node(&scene.nodes[0], "say \"hi\"");
    let written = String::from_utf8(editor.into_gltf()).unwrap();
    assert_eq!(written.matches(extras).count(), 2);
    assert!(written.contains(r#""name":"say \"hi\"""#));
}

#[test]
fn buffers_and_images_are_taken_in() {
    let files = package(&[
        (
            "/buffers",
            json!([{"uri": "data:application/octet-stream;base64,AAECAgED", "byteLength": 6}, {"uri": "a.bin", "byteLength": 54}]),
        ),
        ("/bufferViews", json!([{"buffer": 1, "byteLength": 48}, {"buffer": 0, "byteLength": 6}])),
        ("/images", json!([{"uri": "my%20wood.png", "name": "wood"}, {"uri": "my wood.png"}])),
        ("/textures", json!([{"source": 1}])),
        ("/materials", json!([{"emissiveTexture": {"index": 0}}])),
    ]);
    let (before, mut editor) = open(&files.with("my wood.png", PNG));
    add(&mut editor, "added", Matrix::from_translation([0.0, 2.0, 0.0]));
    for bytes in [editor.clone().into_gltf(), editor.into_glb().unwrap()] {
        let (after, json) = reread(bytes);
        assert!(after.triangles(&after.nodes[0]).eq(before.triangles(&before.nodes[0])));
        assert!(after.triangles(&after.nodes[1]).eq([[[0.0, 2.0, 0.0], [0.0, 2.0, 1.0], [1.0, 2.0, 0.0]]]));
        assert_eq!(&*after.materials[0].emissive_texture.as_ref().unwrap().image, PNG);
        assert_eq!(json["images"][0], json!({"name": "wood", "bufferView": 2, "mimeType": "image/png"}));
        assert_eq!(json["images"][1]["bufferView"], 2);
    }
}

#[test]
fn meshopt_data_moves_with_its_buffer() {
    let packed = json!({"buffer": 2, "byteOffset": 4, "byteLength": 8, "byteStride": 4, "count": 2, "mode": "ATTRIBUTES"});
    let mut views = document(&[])["bufferViews"].take();
    views
        .as_array_mut()
        .unwrap()
        .push(json!({"buffer": 1, "byteLength": 8, "extensions": {"EXT_meshopt_compression": packed}}));
    let buffers =
        json!([{"uri": "a.bin", "byteLength": 54}, {"byteLength": 8}, {"uri": "b.bin", "byteLength": 12}]);
    let used = json!(["EXT_meshopt_compression"]);
    let files = package(&[("/bufferViews", views), ("/buffers", buffers), ("/extensionsUsed", used)]);
    let (_, json) = reread(open(&files.with("b.bin", [7; 12])).1.into_glb().unwrap());
    assert_eq!(json["buffers"], json!([{"byteLength": 68}, {"byteLength": 8}]));
    let (view, packed) =
        (&json["bufferViews"][2], &json["bufferViews"][2]["extensions"]["EXT_meshopt_compression"]);
    assert_eq!([&view["buffer"], &packed["buffer"], &packed["byteOffset"]], [1, 0, 60]);
}

#[test]
fn a_missing_or_false_image_gives_no_editor() {
    let files = package(&[("/images", json!([{"uri": "wood.png"}]))]);
    for files in [files.clone(), files.with("wood.png", "a private letter")] {
        let (reading, editor) = Editor::open(&files, "a.gltf", &Limits::default()).unwrap();
        assert!(editor.is_none() && reading.report.findings[0].message.contains("wood.png"));
    }
}

#[test]
fn the_default_scene_comes_first() {
    let scenes = json!([{"name": "other"}, {"name": "main", "nodes": [0]}]);
    let (scene, _) =
        reread(open(&package(&[("/scenes", scenes), ("/scene", json!(1))])).1.into_glb().unwrap());
    assert_eq!((scene.index, scene.scene_names.join(" ")), (0, "main other".into()));
}

#[test]
fn bounds_normals_and_references_are_repaired() {
    let normals = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [f32::NAN; 3], [0.6, 0.801, 0.0]];
    let mut json = document(&[
        ("/accessors/0/max", json!([0, 0, 0])),
        ("/nodes/0/skin", json!(3)),
        ("/meshes/0/primitives/0/attributes/NORMAL", json!(2)),
    ]);
    for (list, item) in [
        ("accessors", json!({"bufferView": 2, "count": 4, "componentType": 5126, "type": "VEC3"})),
        ("bufferViews", json!({"buffer": 1, "byteLength": 48})),
        ("buffers", json!({"uri": "b.bin", "byteLength": 48})),
    ] {
        json[list].as_array_mut().unwrap().push(item);
    }
    let bytes: Vec<u8> = normals.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let (scene, mut editor) = open(&package(&[]).with("a.gltf", json.to_string()).with("b.bin", bytes));
    assert_eq!(editor.repair(&scene), 3);
    let (scene, json) = reread(editor.into_glb().unwrap());
    assert_eq!(json["accessors"][0]["max"], json!([1.0, 0.0, 1.0]));
    let up = [0.0, 1.0, 0.0];
    assert_eq!(scene.meshes[0].primitives[0].normals().unwrap(), [up, [0.0, 0.0, 1.0], up, normals[3]]);
}

#[test]
fn a_node_without_its_mesh_stays_only_if_it_has_another_use() {
    let nodes = json!([
        {"name": "parent", "mesh": 0, "children": [1]},
        {"name": "leaf", "mesh": 0},
        {"name": "tagged", "mesh": 0, "extras": 1},
        {"name": "joint", "mesh": 0},
        {"name": "last", "mesh": 0},
    ]);
    let changes =
        [("/nodes", nodes), ("/scenes/0/nodes", json!([0, 2, 3, 4])), ("/skins", json!([{"joints": [3]}]))];
    let (scene, mut editor) = open(&package(&changes));
    scene.nodes.iter().for_each(|node| editor.remove_mesh(node));
    let mut sheared = editor.clone();
    add(&mut editor, "added", Matrix::IDENTITY);
    let (after, json) = reread(editor.into_glb().unwrap());
    assert_eq!(names(&after), ["parent", "tagged", "joint", "added"]);
    assert_eq!((after.nodes[3].index, json["nodes"].as_array().unwrap().len()), (1, 4));

    add(
        &mut sheared,
        "added",
        Matrix { axes: [[1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 0.0, 1.0]], translation: [0.0; 3] },
    );
    assert_eq!(names(&reread(sheared.into_glb().unwrap()).0), ["parent", "tagged", "joint", "", "added"]);
}
