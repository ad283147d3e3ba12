use std::sync::Arc;

/// How a surface looks, in glTF's metallic-roughness model. Colours are linear, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its name, or nothing.
    pub name: String,
    /// Red, green, blue and alpha. They multiply the base colour texture.
    pub base_color: [f32; 4],
    /// How much of a metal it is.
    pub metallic: f32,
    /// From a mirror at 0 to matt at 1.
    pub roughness: f32,
    /// The light that it gives off.
    pub emissive: [f32; 3],
    /// What the alpha of its colour does.
    pub alpha: Alpha,
    /// Whether the back of a triangle is drawn.
    pub double_sided: bool,
    /// The picture on it.
    pub base_color_texture: Option<Texture>,
    /// Roughness in green and metalness in blue.
    pub metallic_roughness_texture: Option<Texture>,
    /// A tangent-space normal map.
    pub normal_texture: Option<Texture>,
    /// Ambient occlusion in red.
    pub occlusion_texture: Option<Texture>,
    /// Where it gives off light.
    pub emissive_texture: Option<Texture>,
}

impl Material {
    /// A matt, opaque, one-sided material of one colour.
    pub fn new(name: impl Into<String>, base_color: [f32; 4]) -> Self {
        Self {
            name: name.into(),
            base_color,
            metallic: 0.0,
            roughness: 1.0,
            emissive: [0.0; 3],
            alpha: Alpha::Opaque,
            double_sided: false,
            base_color_texture: None,
            metallic_roughness_texture: None,
            normal_texture: None,
            occlusion_texture: None,
            emissive_texture: None,
        }
    }
}

/// What the alpha of a material's colour does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing.
    Opaque,
    /// The surface is cut away where alpha is below this.
    Mask(f32),
    /// What lies behind shows through.
    Blend,
}

/// An image and how it is laid on a surface.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// A whole PNG or JPEG file.
    pub image: Arc<[u8]>,
    /// What lies past its edges, across and down.
    pub wrap: [Wrap; 2],
    /// Whether its pixels stay sharp squares when seen from close by.
    pub pixelated: bool,
}

impl Texture {
    /// A smooth, repeating texture from the bytes of a PNG or JPEG file.
    pub fn new(image: impl Into<Arc<[u8]>>) -> Self {
        Self { image: image.into(), wrap: [Wrap::Repeat; 2], pixelated: false }
    }
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its last pixel.
    Clamp,
}

/// The media type of an image that glTF allows without an extension.
pub(crate) fn media_type(image: &[u8]) -> Option<&'static str> {
    match image {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        _ => None,
    }
}
