//! The meshes: each outline raised to its height.

use mapwright_testkit::league::mapgeo::{Bucket, MapGeo, SceneGraph};

use super::layout::{Feature, Point, SIZE, Surface, edges};

/// Position in one stream; normal and texture coordinate in the next.
const DECLARATIONS: [&[(u32, u32)]; 2] = [&[(0, 2)], &[(2, 2), (7, 1)]];
/// World units over which a texture repeats.
const TILE: f32 = 500.0;

#[derive(Default)]
struct Faces {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    indices: Vec<u16>,
}

pub(super) fn mapgeo(features: &[Feature]) -> MapGeo {
    let mut file = MapGeo::new(18);
    file.declarations = DECLARATIONS.map(<[_]>::to_vec).to_vec();
    let mut solid = Faces::default();
    for feature in features {
        let mut faces = Faces::default();
        for (outline, number) in feature.outlines.iter().zip(0_u8..) {
            // Faces that overlap at one height are black in a ray tracer.
            let is_band = matches!(feature.surface, Surface::Water | Surface::Lane);
            faces.add_block(outline, feature.surface, if is_band { f32::from(number) / 32.0 } else { 0.0 });
            if matches!(feature.surface, Surface::Grass | Surface::Rock | Surface::Tower) {
                solid.add_block(outline, feature.surface, 0.0);
            }
        }
        let second_stream = file.vertex_buffers.len() as u32 + 1;
        let mesh = file.add_triangles(&feature.surface.material(), &faces.positions, &faces.indices);
        mesh.layers = feature.layers;
        mesh.vertex_buffers.push(second_stream);
        file.vertex_buffers.push(faces.shading());
    }
    file.scene_graphs.push(solid.into_scene_graph());
    file
}

impl Faces {
    /// Adds the top of a block, and for what stands tall its sides, which lean in towards a smaller top.
    fn add_block(&mut self, outline: &[Point], surface: Surface, lift: f32) {
        let mut outline = outline.to_vec();
        // A face looks up when its corners run clockwise on the minimap.
        if edges(&outline).map(|(a, b)| a[0] * b[1] - b[0] * a[1]).sum::<f32>() > 0.0 {
            outline.reverse();
        }
        let height = surface.look().2 + lift;
        let is_tall = matches!(surface, Surface::Brush | Surface::Rock | Surface::Tower);
        // The map's rim is made of four-sided blocks, whose tops must meet.
        let taper = if is_tall && outline.len() > 4 { 0.25 } else { 0.0 };
        let middle = [0, 1].map(|axis| outline.iter().map(|at| at[axis]).sum::<f32>() / outline.len() as f32);
        let top = |[x, z]: Point| [x + (middle[0] - x) * taper, height, z + (middle[1] - z) * taper];
        self.add_face(&outline.iter().copied().map(top).collect::<Vec<_>>());
        for (a, b) in edges(&outline).filter(|_| is_tall) {
            self.add_face(&[[a[0], 0.0, a[1]], [b[0], 0.0, b[1]], top(b), top(a)]);
        }
    }

    fn add_face(&mut self, corners: &[[f32; 3]]) {
        let [u, v] = [1, 2].map(|corner| [0, 1, 2].map(|axis| corners[corner][axis] - corners[0][axis]));
        let cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
        let length = cross.iter().map(|part| part * part).sum::<f32>().sqrt();
        let first = self.positions.len() as u16;
        self.indices
            .extend((2..corners.len() as u16).flat_map(|last| [first, first + last - 1, first + last]));
        self.positions.extend(corners);
        self.normals.resize(self.positions.len(), cross.map(|part| part / length));
    }

    fn shading(&self) -> Vec<u8> {
        let vertices = self.positions.iter().zip(&self.normals);
        let floats = vertices.flat_map(|(at, &[x, y, z])| [x, y, z, at[0] / TILE, at[2] / TILE]);
        floats.flat_map(f32::to_le_bytes).collect()
    }

    /// A graph of one bucket, which is enough for so few triangles.
    fn into_scene_graph(self) -> SceneGraph {
        SceneGraph {
            extent: [0.0, 0.0, SIZE, SIZE],
            bucket_size: [SIZE; 2],
            side: 1,
            buckets: vec![Bucket { inside: (self.indices.len() / 3) as u16, ..Bucket::default() }],
            vertices: self.positions,
            indices: self.indices,
            ..SceneGraph::default()
        }
    }
}
