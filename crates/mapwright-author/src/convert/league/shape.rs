//! The vertices and triangles of one submesh.

use std::collections::HashMap;

use mapwright_container::mapgeo::{Attribute, MapGeo, Meaning, Mesh, Submesh};
use mapwright_gltf::Part;
use mapwright_league::Surface;

pub(super) struct Shape {
    positions: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    normals: Option<Vec<[f32; 3]>>,
    uvs: Option<Vec<[f32; 2]>>,
    colors: Option<Vec<[f32; 4]>>,
}

impl Shape {
    /// Decodes only the vertices that the submesh uses, since many may draw on one large buffer.
    pub(super) fn read(
        geometry: &MapGeo,
        mesh: &Mesh,
        submesh: &Submesh,
        surface: &Surface,
        is_mirrored: bool,
    ) -> Option<Self> {
        let indices = geometry.indices(mesh)?.slice(submesh.first_index, submesh.index_count)?;
        let (mut used, mut numbers) = (Vec::new(), HashMap::new());
        let mut renumber = |vertex: u16| {
            *numbers.entry(vertex).or_insert_with(|| {
                used.push(vertex);
                used.len() as u32 - 1
            })
        };
        let wound = indices.triangles().map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        let triangles = wound.map(|triangle| triangle.map(&mut renumber)).collect();

        let attribute = |meaning| geometry.attribute(mesh, meaning);
        let mirror = |[x, y, z]: [f32; 3]| [x, y, if is_mirrored { 0.0 - z } else { z }];
        // The game's shaders use a vertex's alpha for their own ends, and glTF would cut the surface away.
        let opaque = |[red, green, blue]: [f32; 3]| [red, green, blue, 1.0];
        let uv = |&vertex: &u16| surface.uvs.and_then(|uvs| uvs.get(vertex)).unwrap_or_default();
        let has_uvs = surface.uvs.is_some() || surface.texture.is_some();
        Some(Self {
            positions: gather(attribute(Meaning::Position), &used, mirror)?,
            triangles,
            normals: gather(attribute(Meaning::Normal), &used, mirror),
            uvs: has_uvs.then(|| used.iter().map(uv).collect()),
            colors: gather(attribute(Meaning::PrimaryColor), &used, opaque),
        })
    }

    pub(super) fn part(&self) -> Part<'_> {
        let part = Part::new(&self.positions, &self.triangles);
        let part = self.normals.as_ref().map_or(part.with_computed_normals(), |all| part.with_normals(all));
        let part = self.uvs.as_ref().map_or(part, |all| part.with_uvs(all));
        self.colors.as_ref().map_or(part, |all| part.with_colors(all))
    }
}

fn gather<const N: usize, T>(
    attribute: Option<Attribute>,
    used: &[u16],
    convert: impl Fn([f32; N]) -> T,
) -> Option<Vec<T>> {
    let attribute = attribute?;
    used.iter().map(|&vertex| attribute.get(vertex.into()).map(&convert)).collect()
}
