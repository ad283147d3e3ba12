//! League's materials without their textures: a name, a tint, and which faces show.

use std::collections::HashMap;

use mapwright_container::prop::Bin;
use mapwright_container::{NameHash, Str};
use mapwright_gltf::{Alpha, Glb, Material, MaterialId, WriteError};
use mapwright_league::Map;

/// The colour of a material that has no tint.
const GREY: [f32; 3] = [0.7; 3];
const GAMMA: f32 = 2.2;

pub(super) struct Materials<'a> {
    map: &'a Map,
    bin: Option<Bin<'a>>,
    /// By name, and by whether the back is drawn, which a mesh may ask for and glTF keeps in the material.
    added: HashMap<(&'a [u8], bool), MaterialId>,
}

impl<'a> Materials<'a> {
    pub(super) fn new(map: &'a Map, bin: Option<Bin<'a>>) -> Self {
        Self { map, bin, added: HashMap::new() }
    }

    pub(super) fn id(
        &mut self,
        name: Str<'a>,
        two_sided: bool,
        glb: &mut Glb,
    ) -> Result<MaterialId, WriteError> {
        let known = self.map.materials.get(&name.name_hash());
        let key = (name.as_bytes(), two_sided || known.is_some_and(|known| known.two_sided));
        if let Some(&id) = self.added.get(&key) {
            return Ok(id);
        }
        let [red, green, blue] =
            self.tint(name.name_hash()).unwrap_or(GREY).map(|part| libm::powf(part, GAMMA));
        let mut material = Material::new(name.to_str(), [red, green, blue, 1.0]);
        material.double_sided = key.1;
        let cutoff = known.and_then(|known| known.alpha_cutoff).filter(|&cutoff| cutoff > 0.0);
        material.alpha = cutoff.map_or(Alpha::Opaque, Alpha::Mask);
        let id = glb.add_material(&material)?;
        self.added.insert(key, id);
        Ok(id)
    }

    fn tint(&self, material: NameHash) -> Option<[f32; 3]> {
        let parameters = self.bin.as_ref()?.object(material)?.get(NameHash::of("paramValues"))?.as_list()?;
        parameters.iter().filter_map(|parameter| parameter.as_struct()).find_map(|parameter| {
            let name = parameter.get(NameHash::of("name"))?.as_str()?.name_hash();
            let [red, green, blue, _] = parameter.get(NameHash::of("value"))?.as_vec4()?;
            (name == NameHash::of("TintColor")).then_some([red, green, blue])
        })
    }
}
