//! Images that are put on materials after these have been added, so that a caller need hold only one at a time.

use gltf_json::image::MimeType;
use gltf_json::material::PbrBaseColorFactor;
use gltf_json::texture::Info;
use gltf_json::{Image, Index};

use super::material::alpha_mode;
use super::{Glb, fraction};
use crate::material::media_type;
use crate::{Alpha, MaterialId, Wrap, WriteError};

/// An image of the [`Glb`] that gave out the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageId(u32);

impl Glb {
    /// Copies in a PNG or JPEG file, which any number of materials can then show.
    pub fn add_image(&mut self, file: &[u8]) -> Result<ImageId, WriteError> {
        media_type(file).ok_or(WriteError::ImageFormat)?;
        Ok(ImageId(self.store_image(file).value() as u32))
    }

    /// Gives a material an image, and the colour that multiplies it. Its parts must have texture coordinates.
    pub fn set_base_color(
        &mut self,
        material: MaterialId,
        color: [f32; 4],
        image: ImageId,
        wrap: [Wrap; 2],
    ) -> Result<(), WriteError> {
        let name = self.material(material)?.name.clone().unwrap_or_default();
        if image.0 as usize >= self.root.images.len() {
            return Err(WriteError::UnknownId(name));
        } else if self.without_uvs.contains(&material.index()) {
            return Err(WriteError::NoUvs(name));
        }
        self.textured[material.index()] = true;
        let index = self.sampled(Index::new(image.0), wrap, false);
        let surface = &mut self.material(material)?.pbr_metallic_roughness;
        surface.base_color_factor = PbrBaseColorFactor(color.map(fraction));
        surface.base_color_texture = Some(Info { index, tex_coord: 0, extensions: None, extras: None });
        Ok(())
    }

    /// Changes what the alpha of a material's colour does.
    pub fn set_alpha(&mut self, material: MaterialId, alpha: Alpha) -> Result<(), WriteError> {
        let material = self.material(material)?;
        (material.alpha_mode, material.alpha_cutoff) = alpha_mode(alpha);
        Ok(())
    }

    fn material(&mut self, id: MaterialId) -> Result<&mut gltf_json::Material, WriteError> {
        let unknown = || WriteError::UnknownId(format!("material {}", id.index()));
        self.root.materials.get_mut(id.index()).ok_or_else(unknown)
    }

    pub(super) fn store_image(&mut self, file: &[u8]) -> Index<Image> {
        let buffer_view = Some(self.view(file.iter().copied(), None));
        let mime_type = media_type(file).map(|name| MimeType(name.to_owned()));
        self.root.push(Image {
            buffer_view,
            mime_type,
            name: None,
            uri: None,
            extensions: None,
            extras: None,
        })
    }
}
