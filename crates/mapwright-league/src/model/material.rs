use mapwright_container::NameHash;
use serde::Serialize;

use super::fields::Fields;
use super::{AssetPath, Name};

/// What the game draws in place of a material that it cannot find.
pub(crate) const MISSING_MATERIAL: &str = "-missing@environment-";

const BASE_COLOR_SLOTS: [&str; 2] = ["DiffuseTexture", "Diffuse_Texture"];

/// A `StaticMaterialDef`, reduced to what a preview or an export needs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Material {
    /// The hash of its object's path. A submesh finds it by this, never by `name`.
    pub path: NameHash,
    /// Its `name`, which is normally that path.
    pub name: Name,
    /// The texture of its diffuse sampler.
    pub base_color_texture: Option<AssetPath>,
    /// Whether its first pass culls no faces.
    pub two_sided: bool,
    /// Whether its first pass blends. Many opaque surfaces do.
    pub blend: bool,
    /// `AlphaTestValue`: the alpha below which it is cut out.
    pub alpha_cutoff: Option<f32>,
}

impl Material {
    pub(crate) fn read(path: NameHash, fields: Fields<'_, '_>) -> Self {
        let techniques = || fields.structs("techniques");
        let technique = techniques().find(|each| is_named(*each, "normal")).or_else(|| techniques().next());
        let pass = technique.and_then(|technique| technique.structs("passes").next());
        let mut parameters = [fields].into_iter().chain(pass).flat_map(|own| own.structs("paramValues"));
        let alpha_test = parameters.find(|parameter| is_named(*parameter, "AlphaTestValue"));
        Self {
            path,
            name: fields.get("name").unwrap_or_default(),
            base_color_texture: fields.structs("samplerValues").find_map(base_color_texture),
            two_sided: pass.and_then(|pass| pass.get("cullEnable")) == Some(false),
            blend: pass.and_then(|pass| pass.get("blendEnable")) == Some(true),
            alpha_cutoff: alpha_test.map(|test| test.get::<[f32; 4]>("value").unwrap_or_default()[0]),
        }
    }
}

fn is_named(fields: Fields<'_, '_>, name: &str) -> bool {
    fields.get::<Name>("name").and_then(|own| own.name_hash()) == Some(NameHash::of(name))
}

/// Older patches keep the slot in `samplerName` and the path in `TextureName`. Newer ones keep the slot in
/// `TextureName` and the path in `texturePath`.
fn base_color_texture(sampler: Fields<'_, '_>) -> Option<AssetPath> {
    let names = ["samplerName", "TextureName"].map(|field| sampler.get::<Name>(field));
    let is_slot =
        |name: &Name| BASE_COLOR_SLOTS.iter().any(|slot| name.name_hash() == Some(NameHash::of(slot)));
    if !names.iter().flatten().any(is_slot) {
        return None;
    }
    sampler.get("texturePath").unwrap_or_else(|| match names {
        [_, Some(Name::Text(path))] if path.contains('/') => Some(AssetPath::Text(path)),
        _ => None,
    })
}
