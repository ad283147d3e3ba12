use mapwright_container::{NameHash, PathHash};
use serde::Serialize;

use super::fields::Fields;
use super::{AssetPath, Name, Sampler, Wrap, shader};

/// What the game draws in place of a material that it cannot find.
pub(crate) const MISSING_MATERIAL: &str = "-missing@environment-";

/// The blend factor by which what lies behind shows where alpha is low.
const INVERSE_SOURCE_ALPHA: u32 = 7;

/// A `StaticMaterialDef`, reduced to what a check, a preview or an export needs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Material {
    /// The hash of its object's path. A submesh finds it by this, never by `name`.
    pub path: NameHash,
    /// Its `name`, which is normally that path.
    pub name: Name,
    /// Its `samplerValues`, in file order.
    pub samplers: Vec<Sampler>,
    /// The texture of the sampler that [is the base](Sampler::is_base).
    pub base_color_texture: Option<AssetPath>,
    /// What lies past that texture's edges, across and down.
    pub wrap: [Wrap; 2],
    /// What the shader multiplies that texture's red, green and blue by, before any gamma: `TintColor`, or twice
    /// that for a `DefaultEnv` shader. It is finite and not negative, and may be over 1.
    pub tint: Option<[f32; 3]>,
    /// Whether its first pass culls no faces.
    pub two_sided: bool,
    /// Whether its first pass blends. Many opaque surfaces do.
    pub blend: bool,
    /// Whether it blends in such a way that what lies behind shows through where alpha is low.
    pub see_through: bool,
    /// `AlphaTestValue`: the alpha below which it is cut out.
    pub alpha_cutoff: Option<f32>,
    /// The hash of the base texture's path.
    #[serde(skip)]
    pub(crate) base_hash: Option<PathHash>,
}

impl Material {
    /// Its name, or else the hash of its path.
    pub(crate) fn title(&self) -> String {
        self.name.as_str().filter(|name| !name.is_empty()).map_or_else(|| self.path.to_string(), String::from)
    }

    pub(crate) fn read(path: NameHash, fields: Fields<'_, '_>) -> Self {
        let techniques = || fields.structs("techniques");
        let technique = techniques().find(|each| is_named(*each, "normal")).or_else(|| techniques().next());
        let pass = technique.and_then(|technique| technique.structs("passes").next());
        let parameters = [fields].into_iter().chain(pass).flat_map(|own| own.structs("paramValues"));
        let (mut alpha_test, mut tint) = (None, None);
        for parameter in parameters {
            let found = match name_of(parameter) {
                name if name == Some(NameHash::of("AlphaTestValue")) => &mut alpha_test,
                name if name == Some(NameHash::of("TintColor")) => &mut tint,
                _ => continue,
            };
            found.get_or_insert_with(|| parameter.get::<[f32; 4]>("value").unwrap_or_default());
        }
        let shader = pass.and_then(|pass| pass.get::<Option<NameHash>>("shader")).flatten();
        let factor = |part: f32| {
            let part = if shader.is_some_and(shader::doubles_tint) { part * 2.0 } else { part };
            if part.is_finite() { part.max(0.0) } else { 1.0 }
        };
        let samplers = Sampler::read_all(fields);
        let base = samplers.iter().find(|sampler| sampler.is_base);
        let blend = pass.and_then(|pass| pass.get("blendEnable")) == Some(true);
        Self {
            path,
            name: fields.get("name").unwrap_or_default(),
            base_color_texture: base.and_then(|base| base.texture.clone()),
            base_hash: base.and_then(|base| base.texture.as_ref()).map(AssetPath::path_hash),
            wrap: base.map(|base| base.wrap).unwrap_or_default(),
            tint: tint.map(|[red, green, blue, _]| [red, green, blue].map(factor)),
            two_sided: pass.and_then(|pass| pass.get("cullEnable")) == Some(false),
            blend,
            see_through: blend
                && pass.and_then(|pass| pass.get("dstColorBlendFactor")) == Some(INVERSE_SOURCE_ALPHA),
            alpha_cutoff: alpha_test.map(|[cutoff, ..]| cutoff),
            samplers,
        }
    }
}

fn name_of(fields: Fields<'_, '_>) -> Option<NameHash> {
    fields.get::<Name>("name")?.name_hash()
}

fn is_named(fields: Fields<'_, '_>, name: &str) -> bool {
    name_of(fields) == Some(NameHash::of(name))
}
