//! A map of level, textured rectangles.

use super::bin::{Bin, Struct};
use super::mapgeo::{MapGeo, Mesh};
use super::material::Material;

/// A pair of files in which each mesh has a material of its own: `M/0`, `M/1` and so on.
#[derive(Clone, Debug)]
pub struct Tiles {
    /// The meshes, whose vertices are a position and texture coordinate 0.
    pub geometry: MapGeo,
    /// The container and the materials.
    pub bin: Bin,
}

impl Default for Tiles {
    fn default() -> Self {
        let container = Struct::new("MapContainer").with("mapPath", "Maps/Tiles");
        let geometry = MapGeo { declarations: vec![vec![(0, 2), (7, 1)]], ..MapGeo::new(18) };
        Self { geometry, bin: Bin::new().with("Maps/Tiles", container) }
    }
}

impl Tiles {
    /// Adds a rectangle, given by its least X and Z and then its greatest. Its texture stands upright on the
    /// minimap, and fits so many `times` along each side.
    pub fn add(&mut self, material: &Material, sides: [f32; 4], height: f32, times: f32) -> &mut Mesh {
        let name = format!("M/{}", self.geometry.meshes.len());
        self.bin = std::mem::take(&mut self.bin).with(&name, material.to_struct(&name));
        let [left, near, right, far] = sides;
        let corners = [[left, near], [left, far], [right, near], [right, far]].map(|[x, z]| [x, height, z]);
        let uvs = [[0.0, times], [0.0, 0.0], [times, times], [times, 0.0]];
        self.geometry.add_triangles(&name, &corners, &[0, 1, 2, 2, 1, 3]).first_declaration = 0;
        let floats = corners.iter().zip(uvs).flat_map(|(&[x, y, z], [u, v])| [x, y, z, u, v]);
        *self.geometry.vertex_buffers.last_mut().expect("one was added") =
            floats.flat_map(f32::to_le_bytes).collect();
        self.geometry.meshes.last_mut().expect("one was added")
    }

    /// The name and the bytes of each file.
    pub fn files(&self) -> [(&'static str, Vec<u8>); 2] {
        [("tiles.materials.bin", self.bin.to_bytes()), ("tiles.mapgeo", self.geometry.to_bytes())]
    }
}
