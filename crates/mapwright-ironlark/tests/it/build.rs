//! Small levels and mods.

use mapwright_diagnostic::Finding;
use mapwright_gltf::{Glb, Matrix, MeshId, NodeId, Part};
use mapwright_ironlark::{Limits, Reading, read};
use mapwright_manifest::ironlark::{MapManifest, SpawnPoint};
use mapwright_source::Memory;
use serde_json::Value;

pub(crate) const HOME: [&str; 3] = ["workshop", "acme", "quay"];
pub(crate) const MOD: &str = "[mod]\nversion = '1.0.0'\n";

#[derive(Clone)]
pub(crate) struct Shape {
    pub positions: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// A level square from -`reach` to `reach`, of `cells` by `cells` pairs of triangles.
    pub(crate) fn grid(reach: f32, cells: u32) -> Self {
        let along = |step: u32| reach * (2.0 * step as f32 / cells as f32 - 1.0);
        let row = cells + 1;
        let halves = |at: u32| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]];
        Self {
            positions: (0..row * row).map(|at| [along(at % row), 0.0, along(at / row)]).collect(),
            triangles: (0..cells * cells).flat_map(|cell| halves(cell + cell / cells)).collect(),
        }
    }

    /// A box from -1 to 1 whose faces share no vertices, as Blender exports one. The last face is the top.
    pub(crate) fn cube() -> Self {
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
        let corner = |bits: u32| [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 });
        Self {
            positions: faces.into_iter().flatten().map(corner).collect(),
            triangles: (0..24)
                .step_by(4)
                .flat_map(|at| [[at, at + 1, at + 2], [at, at + 2, at + 3]])
                .collect(),
        }
    }

    pub(crate) fn part(&self) -> Part<'_> {
        Part::new(&self.positions, &self.triangles).with_computed_normals()
    }
}

#[derive(Default)]
pub(crate) struct Level {
    pub glb: Glb,
}

impl Level {
    /// A level with `col_ground` and `ground`, 20 m square.
    pub(crate) fn with_ground() -> Self {
        Self::default().with_both("ground", &Shape::grid(10.0, 1), Matrix::IDENTITY)
    }

    /// Adds a collider and a visual object of one mesh.
    pub(crate) fn with_both(mut self, name: &str, shape: &Shape, matrix: Matrix) -> Self {
        let mesh = self.mesh("Mesh", shape);
        self.node(None, &format!("col_{name}"), matrix, Some(mesh));
        self.node(None, name, matrix, Some(mesh));
        self
    }

    pub(crate) fn with(self, name: &str, shape: &Shape, at: [f64; 3]) -> Self {
        self.with_matrix(name, shape, Matrix::from_translation(at))
    }

    pub(crate) fn with_matrix(mut self, name: &str, shape: &Shape, matrix: Matrix) -> Self {
        let mesh = self.mesh("Mesh", shape);
        self.node(None, name, matrix, Some(mesh));
        self
    }

    pub(crate) fn mesh(&mut self, name: &str, shape: &Shape) -> MeshId {
        self.glb.add_mesh(name, &[shape.part()]).unwrap()
    }

    pub(crate) fn node(
        &mut self,
        parent: Option<NodeId>,
        name: &str,
        matrix: Matrix,
        mesh: Option<MeshId>,
    ) -> NodeId {
        self.glb.add_node(parent, name, matrix, mesh).unwrap()
    }

    /// The mod's files.
    pub(crate) fn into_mod(self, spawns: &[[f64; 3]]) -> Memory {
        let mut map = MapManifest::new("quay.glb");
        map.spawn_points = spawns.iter().map(|&position| SpawnPoint { position, yaw: 90.0 }).collect();
        Memory::new()
            .with("mod.toml", MOD)
            .with("map.toml", map.to_toml())
            .with("quay.glb", self.glb.into_bytes().unwrap())
    }

    pub(crate) fn read(self, spawns: &[[f64; 3]]) -> Reading {
        check(&self.into_mod(spawns))
    }

    pub(crate) fn findings(self, spawns: &[[f64; 3]]) -> Vec<Finding> {
        self.read(spawns).report.findings
    }
}

/// A map with nothing wrong.
pub(crate) fn quay() -> Memory {
    Level::with_ground().into_mod(&[[0.0, 2.0, 0.0]])
}

pub(crate) fn check(files: &Memory) -> Reading {
    read(files, &HOME, &Limits::default()).unwrap()
}

pub(crate) fn findings(files: Memory) -> Vec<Finding> {
    check(&files).report.findings
}

/// The mod with its geometry as `quay.gltf` and `quay.bin`, after `edit` has changed the JSON.
pub(crate) fn unpacked(mut files: Memory, edit: impl FnOnce(&mut Value)) -> Memory {
    let glb = files.remove("quay.glb").unwrap();
    let (json, rest) = glb[20..].split_at(u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize);
    let mut json: Value = serde_json::from_slice(json).unwrap();
    json["buffers"][0]["uri"] = "quay.bin".into();
    edit(&mut json);
    let map = String::from_utf8_lossy(files.get("map.toml").unwrap()).replace("quay.glb", "quay.gltf");
    files.with("map.toml", map).with("quay.gltf", json.to_string()).with("quay.bin", &rest[8..])
}

/// A content root of mods, each given with its folder below `workshop/`.
pub(crate) fn content_root(mods: &[(&str, Memory)]) -> Memory {
    let files = mods.iter().flat_map(|(folder, files)| files.iter().map(move |file| (folder, file)));
    files.map(|(folder, (name, bytes))| (format!("workshop/{folder}/{name}"), bytes)).collect()
}

/// A mod that is not a map.
pub(crate) fn plain_mod(version: &str, rest: &str) -> Memory {
    Memory::new().with("mod.toml", format!("[mod]\nversion = '{version}'\n{rest}"))
}
