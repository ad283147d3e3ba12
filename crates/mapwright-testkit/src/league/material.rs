//! Materials in the layout of today's game.
//!
//! ```
//! use mapwright_testkit::league::bin::Bin;
//! use mapwright_testkit::league::material::Material;
//!
//! let leaves = Material { cutoff: Some(0.3), ..Material::new("ASSETS/leaves.tex") };
//! assert!(Bin::new().with("M/Leaves", leaves.to_struct("M/Leaves")).to_bytes().starts_with(b"PROP"));
//! ```

use super::bin::{Struct, Value};

/// A `StaticMaterialDef` with one texture and a `DefaultEnv` shader.
#[derive(Clone, Debug, Default)]
pub struct Material {
    /// The path of its base texture.
    pub texture: String,
    /// `addressU` and `addressV`.
    pub address: [u32; 2],
    /// `TintColor`, in which 0.5 changes nothing.
    pub tint: Option<[f32; 3]>,
    /// `AlphaTestValue`.
    pub cutoff: Option<f32>,
    /// Whether it is mixed with what lies behind by its alpha.
    pub blends: bool,
    /// Whether its back is drawn.
    pub two_sided: bool,
}

impl Material {
    /// An opaque one without a tint.
    pub fn new(texture: &str) -> Self {
        Self { texture: texture.to_owned(), ..Self::default() }
    }

    /// The object, for a bin that has it at `path`.
    pub fn to_struct(&self, path: &str) -> Struct {
        let sampler = Struct::new("StaticMaterialShaderSamplerDef")
            .with("TextureName", "DiffuseTexture")
            .with("texturePath", self.texture.as_str())
            .with("addressU", self.address[0])
            .with("addressV", self.address[1]);
        let tint = self.tint.map(|[red, green, blue]| ("TintColor", [red, green, blue, 0.0]));
        let cutoff = self.cutoff.map(|cutoff| ("AlphaTestValue", [cutoff, 0.0, 0.0, 0.0]));
        let parameters = tint.into_iter().chain(cutoff).map(|(name, value)| {
            Value::from(Struct::new("StaticMaterialShaderParamDef").with("name", name).with("value", value))
        });
        let ending = if self.cutoff.is_some() { "_AlphaTest" } else { "" };
        let mut pass = Struct::new("StaticMaterialPassDef")
            .with("shader", Value::link(format!("Shaders/StaticMesh/DefaultEnv_Flat{ending}")))
            .with("cullEnable", !self.two_sided);
        if self.blends {
            pass = pass
                .with("blendEnable", true)
                .with("srcColorBlendFactor", 6_u32)
                .with("dstColorBlendFactor", 7_u32);
        }
        let technique = Struct::new("StaticMaterialTechniqueDef")
            .with("name", "normal")
            .with("passes", Value::list([pass]));
        let sampler = Value::from(sampler);
        let embed = sampler.kind();
        Struct::new("StaticMaterialDef")
            .with("name", path)
            .with("samplerValues", Value::List2(embed, vec![sampler]))
            .with("paramValues", Value::List2(embed, parameters.collect()))
            .with("techniques", Value::list([technique]))
    }
}
