//! Puts the textures on the materials. One image at a time is held decoded.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use mapwright_diagnostic::{count, list, quote};
use mapwright_gltf::{Glb, ImageId};
use mapwright_league::{Alpha, AssetPath, Assets, Textures, Wrap};
use mapwright_texture::{Header, Image};
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::materials::{Added, factor};
use crate::convert::limits::within;
use crate::convert::{Error, Input, Options, World};

/// The longest side of an image, unless the caller chooses one.
const DEFAULT_SIDE: u32 = 1024;
/// That side is halved until all images together have no more pixels than this.
const DEFAULT_PIXELS: u64 = 64 << 20;
/// A tint that is no further over 1 changes no 8-bit value.
const BRIGHTEST: f32 = 1.002;

/// Gives whether the file got any image.
pub(in crate::convert) fn add_textures(
    materials: &[Added],
    input: Input,
    options: &Options,
    world: &mut World,
) -> Result<bool, Error> {
    let none = Assets::default();
    let assets = if let Input::TexturedLeague(_, assets) = input { assets } else { &none };
    let mut by_texture: BTreeMap<_, (&AssetPath, Vec<&Added>)> = BTreeMap::new();
    for material in materials {
        if let Some(path) = &material.surface.texture {
            by_texture.entry(path.path_hash()).or_insert((path, Vec::new())).1.push(material);
        }
    }
    let mut textures = Textures::new(assets, &world.limits.texture);
    let headers: Vec<Header> = by_texture.values().filter_map(|(path, _)| textures.header(path)).collect();
    let side = options.texture_size.unwrap_or_else(|| default_side(&headers, world));
    within(
        pixels(&headers, side),
        world.limits.max_texture_pixels,
        "pixels of textures",
        "max_texture_pixels",
    )?;

    let (mut images, mut gains, mut scaled_down) = (Images::default(), HashMap::new(), 0);
    for (path, users) in by_texture.values() {
        let mut longest = 0;
        let note_side = |header: &Header| {
            longest = header.width.max(header.height);
            side
        };
        let Some(mut image) = textures.decode(path, note_side) else { continue };
        scaled_down += usize::from(longest > side);
        let gain = common_gain(users);
        brighten(&mut image, gain);
        let (id, is_opaque) = (images.id(&image, &mut world.glb)?, image.is_opaque());
        for Added { id: material, surface, .. } in users {
            let tint = surface.tint.unwrap_or([1.0; 3]);
            let color = factor([0, 1, 2].map(|part| tint[part] / gain[part]));
            world.glb.set_base_color(*material, color, id, surface.wrap.map(wrap))?;
            if surface.alpha == Alpha::Blend && !is_opaque {
                world.glb.set_alpha(*material, mapwright_gltf::Alpha::Blend)?;
            }
            gains.insert(*material, gain);
        }
    }

    world.left_out.extend(textures.left_out());
    if scaled_down > 0 {
        let textures = count(scaled_down, "texture");
        world
            .left_out
            .push(format!("the detail of {textures} past {side} pixels a side; --texture-size sets that"));
    }
    world.left_out.extend(dimmed(materials, |material| gains.get(&material.id).copied()));
    Ok(!images.0.is_empty())
}

fn default_side(headers: &[Header], world: &World) -> u32 {
    // A PNG of noise takes a little over 4 bytes a pixel.
    let most = DEFAULT_PIXELS.min(world.room() / 5).min(world.limits.max_texture_pixels);
    let mut sides = (0..=DEFAULT_SIDE.ilog2()).map(|halvings| DEFAULT_SIDE >> halvings);
    sides.find(|&side| pixels(headers, side) <= most).unwrap_or(1)
}

fn pixels(headers: &[Header], side: u32) -> u64 {
    let sizes = headers.iter().map(|header| header.size_within(side).map(u64::from));
    sizes.fold(0, |sum, [width, height]| sum.saturating_add(width * height))
}

/// glTF's factor ends at 1. What all of an image's materials ask for beyond that goes into its pixels.
fn common_gain(users: &[&Added]) -> [f32; 3] {
    let tints = || users.iter().map(|user| user.surface.tint.unwrap_or([1.0; 3]));
    [0, 1, 2].map(|part| tints().map(|tint| tint[part]).fold(f32::MAX, f32::min).max(1.0))
}

fn brighten(image: &mut Image, gain: [f32; 3]) {
    for (part, gain) in gain.into_iter().enumerate().filter(|&(_, gain)| gain > 1.0) {
        image.pixels.iter_mut().for_each(|pixel| pixel[part] = (f32::from(pixel[part]) * gain + 0.5) as u8);
    }
}

/// Names the materials whose tint is more than their image and their factor hold.
fn dimmed(materials: &[Added], gain_of: impl Fn(&Added) -> Option<[f32; 3]>) -> Option<String> {
    let is_dimmed = |material: &&Added| {
        let gain = gain_of(material).unwrap_or([1.0; 3]);
        material.surface.tint.is_some_and(|tint| (0..3).any(|part| tint[part] > gain[part] * BRIGHTEST))
    };
    let names: BTreeSet<_> = materials.iter().filter(is_dimmed).map(|it| quote(&it.name.to_str())).collect();
    (!names.is_empty())
        .then(|| format!("the part of a tint that is over 1, which glTF cannot hold: {}", list(names)))
}

fn wrap(wrap: Wrap) -> mapwright_gltf::Wrap {
    match wrap {
        Wrap::Repeat => mapwright_gltf::Wrap::Repeat,
        Wrap::Mirror => mapwright_gltf::Wrap::Mirror,
        Wrap::Clamp | Wrap::Border => mapwright_gltf::Wrap::Clamp,
    }
}

/// The images in the file, by a hash of their pixels, since the game has many files under several paths.
#[derive(Default)]
struct Images(HashMap<u128, ImageId>);

impl Images {
    fn id(&mut self, image: &Image, glb: &mut Glb) -> Result<ImageId, Error> {
        let hash = xxh3_128_with_seed(image.pixels.as_flattened(), image.width.into());
        if let Some(&id) = self.0.get(&hash) {
            return Ok(id);
        }
        let id = glb.add_image(&image.to_png())?;
        self.0.insert(hash, id);
        Ok(id)
    }
}
