//! A valid Ironlark map, and levels to put in it.

use serde_json::{Value, json};

use crate::input::Input;

const MOD: &str = "[mod]\nversion = \"1.0.0\"\n";
const MAP: &str = r#"[map]
gltf = "quay.glb"
spawn_points = [
    { position = [0.0, 2.0, 0.0], yaw = 90.0 },
]
"#;

pub(super) fn quay() -> Input {
    ground().into_map()
}

/// A mod that is not a map.
pub(super) fn plain_mod(folder: &str) -> Input {
    Input::new(folder).file("mod.toml", MOD)
}

/// A level with `ground` and `col_ground`, 20 m square.
pub(super) fn ground() -> Level {
    Level::new().plane("col_ground", 10.0, 1).drawn("ground")
}

pub(super) struct Level {
    json: Value,
    buffer: Vec<u8>,
}

impl Level {
    pub(super) fn new() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [] }],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        });
        Self { json, buffer: Vec::new() }
    }

    /// Adds a level square that reaches `reach` metres each way, of `cells` by `cells` pairs of triangles.
    pub(super) fn plane(self, name: &str, reach: f32, cells: u32) -> Self {
        let (row, along) = (cells + 1, |step: u32| reach * (2.0 * step as f32 / cells as f32 - 1.0));
        let corners = (0..row * row).map(|at| [along(at % row), 0.0, along(at / row)]);
        let quads = (0..cells * cells).map(|cell| cell + cell / cells);
        self.object(name, corners.collect(), quads.map(|at| [at, at + row, at + row + 1, at + 1]).collect())
    }

    /// Adds a box of 2 m that stands on the ground, away from the spawn point.
    pub(super) fn cube(self, name: &str) -> Self {
        let corners = (0..8).map(|bits| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 }));
        let quads = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
        self.object(name, corners.collect(), quads.into()).set("translation", json!([5, 1, 5]))
    }

    /// Adds a visual copy of the collider that was added last.
    pub(super) fn drawn(mut self, name: &str) -> Self {
        let copy = self.json["nodes"].as_array().unwrap().last().unwrap().clone();
        let node = self.push("/nodes", copy);
        self.push("/scenes/0/nodes", node.into());
        self.set("name", name.into())
    }

    /// Changes a key of the object that was added last.
    pub(super) fn set(mut self, key: &str, value: Value) -> Self {
        self.json["nodes"].as_array_mut().unwrap().last_mut().unwrap()[key] = value;
        self
    }

    pub(super) fn change(mut self, change: impl FnOnce(&mut Value)) -> Self {
        change(&mut self.json);
        self
    }

    fn object(mut self, name: &str, corners: Vec<[f32; 3]>, quads: Vec<[u32; 4]>) -> Self {
        let bound =
            |pick: fn(f32, f32) -> f32| [0, 1, 2].map(|axis| corners.iter().map(|at| at[axis]).reduce(pick));
        let vectors = json!({ "type": "VEC3", "componentType": 5126, "count": corners.len() });
        let floats = |vectors: &[[f32; 3]]| vectors.as_flattened().iter().map(|x| x.to_bits()).collect();
        let normals = self.accessor(vectors.clone(), floats(&vec![[0.0, 1.0, 0.0]; corners.len()]));
        let positions = self.accessor(vectors, floats(&corners));
        self.json["accessors"][positions]["min"] = json!(bound(f32::min));
        self.json["accessors"][positions]["max"] = json!(bound(f32::max));
        let indices = self.accessor(
            json!({ "type": "SCALAR", "componentType": 5125, "count": quads.len() * 6 }),
            quads.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect(),
        );
        let part = json!({ "attributes": { "POSITION": positions, "NORMAL": normals }, "indices": indices });
        let mesh = self.push("/meshes", json!({ "name": "Mesh", "primitives": [part] }));
        let node = self.push("/nodes", json!({ "name": name, "mesh": mesh }));
        self.push("/scenes/0/nodes", node.into());
        self
    }

    fn accessor(&mut self, mut accessor: Value, words: Vec<u32>) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": words.len() * 4 });
        self.buffer.extend(words.into_iter().flat_map(u32::to_le_bytes));
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        accessor["bufferView"] = self.push("/bufferViews", view).into();
        self.push("/accessors", accessor)
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.pointer_mut(list).and_then(Value::as_array_mut).unwrap();
        list.push(item);
        list.len() - 1
    }

    /// The map `acme:quay`, with this level as `quay.glb`.
    pub(super) fn into_map(self) -> Input {
        let mut json = self.text().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let chunk = |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
        let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &self.buffer)].concat();
        let glb = [&b"glTF\x02\0\0\0"[..], &(chunks.len() as u32 + 12).to_le_bytes(), &chunks].concat();
        plain_mod("workshop/acme/quay").file("map.toml", MAP).file("quay.glb", glb)
    }

    /// The same with `quay.gltf` and `quay.bin`.
    pub(super) fn into_text_map(mut self) -> Input {
        self.json["buffers"][0]["uri"] = "quay.bin".into();
        let map = quay().without("quay.glb").edit("map.toml", "quay.glb", "quay.gltf");
        map.file("quay.gltf", self.text()).file("quay.bin", self.buffer)
    }

    /// With sorted keys, whichever features of serde_json the workspace turns on.
    fn text(&self) -> String {
        let mut json = self.json.clone();
        json.sort_all_objects();
        format!("{json:#}\n")
    }
}
