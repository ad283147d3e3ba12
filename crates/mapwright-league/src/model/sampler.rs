use mapwright_container::NameHash;
use serde::Serialize;

use super::fields::Fields;
use super::{AssetPath, Name};

/// The slots that hold a surface's colour, the likeliest first.
const BASE_SLOTS: [&str; 5] =
    ["DiffuseTexture", "Diffuse_Texture", "ColorTexture", "_MainTex", "Glass_Diffuse_Texture"];

/// A texture that a material gives to its shader.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Sampler {
    /// The shader's name for it.
    pub slot: Name,
    /// Without one, the shader takes its default.
    pub texture: Option<AssetPath>,
    /// What lies past the texture's edges, across and down.
    pub wrap: [Wrap; 2],
    /// Whether it gives the material its colour. At most one does, and that one has a texture.
    pub is_base: bool,
    /// Whether its slot is in `samplerName`, as up to patch 15.3, which today's game does not read.
    pub is_old_layout: bool,
    /// Where the path's value starts in its bin, or else where the sampler does.
    #[serde(skip)]
    pub offset: u64,
    /// Where the slot's value starts in its bin, or else where the sampler does.
    #[serde(skip)]
    pub slot_offset: u64,
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its last pixel.
    Clamp,
    /// Its mirror image.
    Mirror,
    /// One colour.
    Border,
}

impl Sampler {
    pub(super) fn read_all(material: Fields<'_, '_>) -> Vec<Self> {
        let mut all: Vec<Self> = material.structs("samplerValues").map(Self::read).collect();
        let base = BASE_SLOTS.iter().map(|slot| Some(NameHash::of(slot))).find_map(|slot| {
            all.iter().position(|sampler| sampler.texture.is_some() && sampler.slot.name_hash() == slot)
        });
        if let Some(base) = base {
            all[base].is_base = true;
        }
        all
    }

    /// `TextureName` held the path up to patch 15.2, was unused in 15.3, and has held the slot since.
    fn read(fields: Fields<'_, '_>) -> Self {
        let name = |field| fields.get::<Name>(field).filter(|name| name.as_str() != Some(""));
        let old_slot = name("samplerName");
        let (slot, old_path) = match name("TextureName") {
            Some(Name::Text(path)) if path.contains(['/', '\\', '.']) => (None, Some(AssetPath::Text(path))),
            slot => (slot, None),
        };
        let is_old_layout = old_slot.is_some() && slot.is_none();
        let path = fields.get::<Option<AssetPath>>("texturePath").flatten();
        let path_field = if path.is_none() && old_path.is_some() { "TextureName" } else { "texturePath" };
        Self {
            slot: slot.or(old_slot).unwrap_or_default(),
            texture: path.or(old_path),
            wrap: ["addressU", "addressV"].map(|field| match fields.get::<u32>(field) {
                Some(1) => Wrap::Clamp,
                Some(2) => Wrap::Mirror,
                Some(3) => Wrap::Border,
                _ => Wrap::Repeat,
            }),
            is_base: false,
            is_old_layout,
            offset: fields.offset_of(path_field),
            slot_offset: fields.offset_of(if is_old_layout { "samplerName" } else { "TextureName" }),
        }
    }
}
