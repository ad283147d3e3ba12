//! From a document's materials, textures and images to [`Material`]s.

use std::sync::Arc;

use gltf_json::Index;
use gltf_json::material::AlphaMode;
use gltf_json::texture::{MagFilter, WrappingMode};
use gltf_json::validation::Checked::Valid;
use mapwright_core::json::Raw;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::container::cause;
use super::files::{Files, Target};
use super::log::{Item, Kind};
use super::whole::{self, AnySpelling};
use super::{Detail, Memo, Reader, Step, Stop, skipped};
use crate::material::media_type;
use crate::{Alpha, Error, Material, SideFileKind, Texture, Wrap};

/// Memory that gltf-json may take for a byte of a material, whose extensions it keeps as trees of values.
const BYTES_PER_JSON_BYTE: usize = 16;

/// Which texture coordinates a material uses, and how it moves them.
#[derive(Clone, Copy, Default)]
pub(super) struct UvRule {
    pub(super) set: u32,
    pub(super) transform: Option<[f32; 6]>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextureTransform {
    #[serde(default)]
    offset: [f32; 2],
    #[serde(default)]
    rotation: f64,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

impl UvRule {
    fn new(set: u32, extensions: Option<&Map<String, Value>>) -> Self {
        let transform = extensions.and_then(|extensions| extensions.get("KHR_texture_transform"));
        let Some(Ok(transform)) = transform.map(AnySpelling).map(TextureTransform::deserialize) else {
            return Self { set, transform: None };
        };
        let ([x, y], [u, v]) = (transform.scale.unwrap_or([1.0; 2]), transform.offset);
        // Worked in 64 bits, so that platforms agree after rounding to 32.
        let (sin, cos) = (transform.rotation.sin() as f32, transform.rotation.cos() as f32);
        Self {
            set: transform.tex_coord.unwrap_or(set),
            transform: Some([cos * x, sin * y, u, -sin * x, cos * y, v]),
        }
    }

    pub(super) fn apply(self, [u, v]: [f32; 2]) -> [f32; 2] {
        self.transform.map_or([u, v], |[a, b, c, d, e, f]| [a * u + b * v + c, d * u + e * v + f])
    }
}

struct Materials<'r, 'a> {
    reader: &'r Reader<'r>,
    files: &'r Files<'a>,
    /// For each image with a URI, where it leads.
    targets: Vec<Option<Target<'r>>>,
    images: Memo<u32, Arc<[u8]>>,
}

impl Reader<'_> {
    /// Every material of the file, in its order.
    pub(super) fn materials(&self, files: &mut Files) -> Result<(Vec<Material>, Vec<UvRule>), Error> {
        let mut targets = Vec::new();
        for (index, image) in (0..).zip(&self.document.images) {
            let item = Kind::Image.at(index);
            let target = match (&image.uri, image.buffer_view) {
                (Some(uri), _) => files.locate(item, &uri.0, SideFileKind::Image, self.log).map(Some),
                (None, Some(view)) => {
                    self.log.follow(item, "buffer view", &self.document.buffer_views, view).map(|_| None)
                }
                (None, None) => Err(self.log.invalid(item, "has neither a URI nor a buffer view")),
            };
            targets.push(skipped(target)?.flatten());
        }
        let materials = Materials { reader: self, files, targets, images: Memo::default() };
        self.budget.hold::<(Material, UvRule)>(self.document.materials.len())?;
        let unreadable = || (Material::new("", [1.0; 4]), UvRule::default());
        (0..)
            .zip(&self.document.materials)
            .map(|(index, json)| {
                Ok(skipped(materials.material(Kind::Material.at(index), *json))?.unwrap_or_else(unreadable))
            })
            .collect()
    }
}

impl Materials<'_, '_> {
    fn material(&self, item: Item, json: Raw) -> Step<(Material, UvRule)> {
        let Reader { budget, log, .. } = self.reader;
        if json.as_str().len().saturating_mul(BYTES_PER_JSON_BYTE) as u64 > budget.decoded_bytes.left() {
            return Err(budget.decoded_bytes.exceeded().into());
        }
        let declared: gltf_json::Material = whole::from_str(json.as_str())
            .map_err(|error| log.invalid(item, format_args!("cannot be read: {}", cause(&error))))?;
        let pbr = &declared.pbr_metallic_roughness;
        macro_rules! slot {
            ($info:expr) => {
                $info.as_ref().map(|info| {
                    (info.index, UvRule::new(info.tex_coord, info.extensions.as_ref().map(|all| &all.others)))
                })
            };
        }
        let slots = [
            slot!(pbr.base_color_texture),
            slot!(pbr.metallic_roughness_texture),
            slot!(declared.normal_texture),
            slot!(declared.occlusion_texture),
            slot!(declared.emissive_texture),
        ];
        let rule = slots.iter().flatten().next().map(|&(_, rule)| rule).unwrap_or_default();
        // A primitive keeps one set of coordinates, so a texture on another set has nothing to lie on.
        let texture = |slot: usize| match slots[slot] {
            Some((index, own)) => Ok(skipped(self.texture(item, index))?.filter(|_| own.set == rule.set)),
            None => Ok::<_, Error>(None),
        };
        let material = Material {
            name: declared.name.clone().unwrap_or_default(),
            base_color: pbr.base_color_factor.0,
            metallic: pbr.metallic_factor.0,
            roughness: pbr.roughness_factor.0,
            emissive: declared.emissive_factor.0,
            alpha: match declared.alpha_mode {
                Valid(AlphaMode::Mask) => Alpha::Mask(declared.alpha_cutoff.unwrap_or_default().0),
                Valid(AlphaMode::Blend) => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: declared.double_sided,
            base_color_texture: texture(0)?,
            metallic_roughness_texture: texture(1)?,
            normal_texture: texture(2)?,
            occlusion_texture: texture(3)?,
            emissive_texture: texture(4)?,
        };
        Ok((material, rule))
    }

    fn texture(&self, material: Item, index: Index<gltf_json::Texture>) -> Step<Texture> {
        let Reader { log, document, detail, .. } = self.reader;
        let index = index.value() as u32;
        let (item, texture) =
            (Kind::Texture.at(index), log.follow(material, "texture", &document.textures, index)?);
        let sampler = texture
            .sampler
            .map(|index| log.follow(item, "sampler", &document.samplers, index))
            .transpose()?;
        texture.source.map(|index| log.follow(item, "image", &document.images, index)).transpose()?;
        if *detail == Detail::Shape {
            return Err(Stop::Skip);
        }
        let source = texture.source.ok_or_else(|| self.other_format())?;
        let wrap = |mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        Ok(Texture {
            image: self.images.get(source, || self.image(source))?,
            wrap: sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap)),
            pixelated: sampler.is_some_and(|sampler| sampler.mag_filter == Some(Valid(MagFilter::Nearest))),
        })
    }

    fn image(&self, index: u32) -> Step<Arc<[u8]>> {
        let (reader, item) = (self.reader, Kind::Image.at(index));
        let bytes = match (&self.targets[index as usize], reader.document.images[index as usize].buffer_view)
        {
            (Some(target), _) => self.files.load(item, target, reader.log)?,
            (None, Some(view)) => reader.view(item, view)?.into(),
            (None, None) => return Err(Stop::Skip),
        };
        media_type(&bytes).ok_or_else(|| self.other_format())?;
        reader.budget.decoded_bytes.spend(bytes.len())?;
        Ok(bytes.into())
    }

    fn other_format(&self) -> Stop {
        self.reader.log.unchecked("textures that are neither PNG nor JPEG were left out")
    }
}
