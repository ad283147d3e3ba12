//! A League map in glTF's space.
//!
//! The game is left-handed, so Z is mirrored, which also keeps the minimap's way up. The mirror is put into
//! the vertices and no node has one, since not every engine turns the faces of a mirrored node round.

mod materials;
mod shape;
mod textures;

use std::collections::HashMap;

use mapwright_container::mapgeo::{MapGeo, Mesh};
use mapwright_diagnostic::{count, list};
use mapwright_gltf::{Matrix, MeshId, WriteError};
use mapwright_league::{Conditions, Map, PathHash, Reading};

use self::materials::{Added, Materials};
use self::shape::Shape;
pub(super) use self::textures::add_textures;
use super::limits::within;
use super::{Error, World};

/// From the game's space to glTF's, and back.
pub(super) const MIRROR: Matrix = Matrix::from_scale([1.0, 1.0, -1.0]);

/// Gives the materials, for [`add_textures`].
pub(super) fn draw<'a>(
    reading: &'a Reading,
    layer: Option<u8>,
    world: &mut World,
) -> Result<Vec<Added<'a>>, Error> {
    let geometry = reading.geometry().ok_or(Error::NoGeometry)?;
    let (layer, unresolved, mut conditions) = (layer.unwrap_or(0), Map::default(), Conditions::default());
    conditions.layers = 1 << layer;
    let map = reading.map.as_ref().unwrap_or(&unresolved);
    let visibility = map.visibility(&conditions);

    let mut meshes = Meshes {
        geometry: &geometry,
        map,
        materials: Materials::default(),
        stored: HashMap::new(),
        triangles: 0,
    };
    let (mut hidden, mut damaged) = (0, Vec::new());
    for mesh in geometry.meshes() {
        if !visibility.shows(mesh.layers, mesh.quality, mesh.controller) {
            hidden += 1;
        } else if !meshes.place(&mesh, world)? {
            damaged.push(mesh.index.to_string());
        }
    }
    if hidden + damaged.len() == geometry.meshes().len() {
        return Err(Error::EmptyLayer(layer));
    }

    world.left_out.push("the lightmaps, and all textures of a material but its base colour".into());
    let objects = map.container.as_ref().map_or(0, |container| container.placeables.len());
    if objects > 0 {
        world
            .left_out
            .push(format!("{}, such as structures, effects and lights", count(objects, "placed object")));
    }
    if hidden > 0 {
        let all = geometry.meshes().len();
        world
            .left_out
            .push(format!("{hidden} of the {all} meshes, hidden on layer {layer} at the best quality"));
    }
    if !damaged.is_empty() {
        world.left_out.push(format!("each damaged mesh: {}", list(&damaged)));
    }
    Ok(meshes.materials.added)
}

struct Meshes<'a, 'm> {
    geometry: &'m MapGeo<'a>,
    map: &'m Map,
    materials: Materials<'a>,
    /// `None` for one with a position that is not a number.
    stored: HashMap<Likeness<'a>, Option<MeshId>>,
    triangles: u64,
}

/// All that two meshes have in common if one glTF mesh can stand for both.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'a> {
    buffers: Vec<u32>,
    submeshes: Vec<(&'a [u8], u32, u32)>,
    /// The texture that it may have of its own, and the bits of the scale and offset of that.
    paint: Option<(PathHash, [[u32; 2]; 2])>,
    two_sided: bool,
    is_mirrored: bool,
}

impl<'a> Meshes<'a, '_> {
    /// Gives false, and places nothing, for a damaged mesh.
    fn place(&mut self, mesh: &Mesh<'a>, world: &mut World) -> Result<bool, Error> {
        let is_valid = self.geometry.defects(mesh).iter().all(|defect| defect.is_harmless());
        if !is_valid || !mesh.transform.iter().all(|number| number.is_finite()) {
            return Ok(false);
        }
        // A transform that mirrors undoes our own mirror, so that its vertices stay as they are.
        let matrix = MIRROR * Matrix::from_columns(mesh.transform);
        let is_mirrored = matrix.determinant() <= 0.0;
        let paint = self.map.surfaces(self.geometry, mesh).next().and_then(|(_, first)| {
            Some((first.texture?.path_hash(), first.uvs?.placement?.map(|pair| pair.map(f32::to_bits))))
        });
        let likeness = Likeness {
            buffers: mesh.vertex_buffers().chain([mesh.first_declaration, mesh.index_buffer]).collect(),
            submeshes: mesh
                .submeshes()
                .map(|part| (part.material.as_bytes(), part.first_index, part.index_count))
                .collect(),
            paint,
            two_sided: mesh.two_sided,
            is_mirrored,
        };
        let name =
            mesh.name.map_or_else(|| format!("mesh {}", mesh.index), |name| name.to_str().into_owned());
        let name = world.name(&name);
        let stored = match self.stored.get(&likeness) {
            Some(&stored) => stored,
            None => self.store(mesh, name, is_mirrored, world)?,
        };
        self.stored.insert(likeness, stored);
        if stored.is_some() {
            world.glb.add_node(
                Some(world.root),
                name,
                if is_mirrored { matrix * MIRROR } else { matrix },
                stored,
            )?;
        }
        world.afford(0).map(|()| stored.is_some())
    }

    fn store(
        &mut self,
        mesh: &Mesh<'a>,
        name: &str,
        is_mirrored: bool,
        world: &mut World,
    ) -> Result<Option<MeshId>, Error> {
        self.triangles += mesh.submeshes().map(|part| u64::from(part.index_count / 3)).sum::<u64>();
        within(self.triangles, world.limits.max_triangles, "triangles", "max_triangles")?;
        let mut shapes = Vec::new();
        for (submesh, surface) in self.map.surfaces(self.geometry, mesh) {
            let Some(shape) = Shape::read(self.geometry, mesh, &submesh, &surface, is_mirrored) else {
                return Ok(None);
            };
            shapes.push((shape, self.materials.id(submesh.material, &surface, &mut world.glb)?));
        }
        let parts: Vec<_> =
            shapes.iter().map(|(shape, material)| shape.part().with_material(*material)).collect();
        match world.glb.add_mesh(name, &parts) {
            Err(WriteError::NotFinite(_)) => Ok(None),
            added => Ok(Some(added?)),
        }
    }
}
