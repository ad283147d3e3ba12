//! League's materials without their textures, which are put on last.

use std::collections::HashMap;

use mapwright_container::{PathHash, Str};
use mapwright_gltf::{Glb, Material, MaterialId, WriteError};
use mapwright_league::{Alpha, Surface};

const GAMMA: f32 = 2.2;

/// A material of the glTF file.
pub(in crate::convert) struct Added<'a> {
    pub id: MaterialId,
    pub name: Str<'a>,
    pub surface: Surface<'a>,
}

#[derive(Default)]
pub(super) struct Materials<'a> {
    pub added: Vec<Added<'a>>,
    /// By name, and by what a mesh may ask for and glTF keeps in the material: its sides and its texture.
    ids: HashMap<(&'a [u8], bool, Option<PathHash>), MaterialId>,
}

impl<'a> Materials<'a> {
    pub(super) fn id(
        &mut self,
        name: Str<'a>,
        surface: &Surface<'a>,
        glb: &mut Glb,
    ) -> Result<MaterialId, WriteError> {
        let key = (name.as_bytes(), surface.two_sided, surface.texture.as_ref().map(|path| path.path_hash()));
        if let Some(&id) = self.ids.get(&key) {
            return Ok(id);
        }
        let mut material = Material::new(name.to_str(), factor(surface.plain_color()));
        material.double_sided = surface.two_sided;
        if let Alpha::Cutoff(cutoff) = surface.alpha {
            material.alpha = mapwright_gltf::Alpha::Mask(cutoff);
        }
        let id = glb.add_material(&material)?;
        self.ids.insert(key, id);
        self.added.push(Added { id, name, surface: surface.clone() });
        Ok(id)
    }
}

/// The game multiplies a texture's values as they are stored, and glTF after it has made them linear.
pub(super) fn factor(tint: [f32; 3]) -> [f32; 4] {
    let [red, green, blue] = tint.map(|part| libm::powf(part, GAMMA));
    [red, green, blue, 1.0]
}
