use std::sync::Arc;

use gltf_json::material::{
    AlphaCutoff, AlphaMode, EmissiveFactor, NormalTexture, OcclusionTexture, PbrBaseColorFactor,
    PbrMetallicRoughness, StrengthFactor,
};
use gltf_json::texture::{Info, MagFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::{self, Valid};
use gltf_json::{Image, Index};

use super::{Glb, fraction, named};
use crate::material::media_type;
use crate::{Alpha, Material, MaterialId, Texture, Wrap, WriteError};

impl Glb {
    /// Adds a material. Its numbers are clamped to their ranges, and an image that it shares with
    /// another texture is stored once. Images are copied as they are, and not decoded.
    pub fn add_material(&mut self, material: &Material) -> Result<MaterialId, WriteError> {
        let textures = [
            &material.base_color_texture,
            &material.metallic_roughness_texture,
            &material.normal_texture,
            &material.occlusion_texture,
            &material.emissive_texture,
        ];
        if textures.into_iter().flatten().any(|texture| media_type(&texture.image).is_none()) {
            return Err(WriteError::Image(material.name.clone()));
        }
        self.textured.push(textures.iter().any(|texture| texture.is_some()));
        let [base_color, metallic_roughness, normal, occlusion, emissive] =
            textures.map(|texture| texture.as_ref().map(|texture| self.texture(texture)));
        let (tex_coord, strength) = (0, StrengthFactor(1.0));
        let info = |index| Info { index, tex_coord, extensions: None, extras: None };
        let (alpha_mode, alpha_cutoff) = alpha_mode(material.alpha);
        let index = self.root.push(gltf_json::Material {
            name: named(&material.name),
            alpha_mode,
            alpha_cutoff,
            double_sided: material.double_sided,
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor(material.base_color.map(fraction)),
                base_color_texture: base_color.map(info),
                metallic_factor: StrengthFactor(fraction(material.metallic)),
                roughness_factor: StrengthFactor(fraction(material.roughness)),
                metallic_roughness_texture: metallic_roughness.map(info),
                ..Default::default()
            },
            normal_texture: normal.map(|index| NormalTexture {
                index,
                scale: 1.0,
                tex_coord,
                extensions: None,
                extras: None,
            }),
            occlusion_texture: occlusion.map(|index| OcclusionTexture {
                index,
                strength,
                tex_coord,
                extensions: None,
                extras: None,
            }),
            emissive_texture: emissive.map(info),
            emissive_factor: EmissiveFactor(material.emissive.map(fraction)),
            ..Default::default()
        });
        Ok(MaterialId(index.value() as u32))
    }

    fn texture(&mut self, texture: &Texture) -> Index<gltf_json::Texture> {
        let source = self.image(&texture.image);
        self.sampled(source, texture.wrap, texture.pixelated)
    }

    pub(super) fn sampled(
        &mut self,
        source: Index<Image>,
        wrap: [Wrap; 2],
        pixelated: bool,
    ) -> Index<gltf_json::Texture> {
        let [wrap_s, wrap_t] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => Valid(WrappingMode::Repeat),
            Wrap::Mirror => Valid(WrappingMode::MirroredRepeat),
            Wrap::Clamp => Valid(WrappingMode::ClampToEdge),
        });
        let mag_filter = pixelated.then_some(Valid(MagFilter::Nearest));
        let sampler = Some(self.root.push(Sampler { wrap_s, wrap_t, mag_filter, ..Default::default() }));
        self.root.push(gltf_json::Texture { source, sampler, name: None, extensions: None, extras: None })
    }

    fn image(&mut self, image: &Arc<[u8]>) -> Index<Image> {
        let address = image.as_ptr().addr();
        if let Some(&(index, _)) = self.images.get(&address) {
            return index;
        }
        let index = self.store_image(image);
        self.images.insert(address, (index, Arc::clone(image)));
        index
    }
}

pub(super) fn alpha_mode(alpha: Alpha) -> (Checked<AlphaMode>, Option<AlphaCutoff>) {
    match alpha {
        Alpha::Opaque => (Valid(AlphaMode::Opaque), None),
        Alpha::Mask(cutoff) => (Valid(AlphaMode::Mask), Some(AlphaCutoff(fraction(cutoff)))),
        Alpha::Blend => (Valid(AlphaMode::Blend), None),
    }
}
