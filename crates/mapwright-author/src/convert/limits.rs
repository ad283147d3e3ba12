use mapwright_core::LimitError;

use super::Error;

/// Bounds on the work of one conversion. Past any of them the answer is an [`Error`] that names it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The memory for the glTF file: twice its size, or four times for an Ironlark mod, which is read back.
    /// 768 MiB by default. Textures shrink to fit it, and those of a chosen size do not count.
    pub max_held_bytes: u64,
    /// The triangles of a League map, counting once the meshes that are alike. 10 million by default.
    pub max_triangles: u64,
    /// The pixels of all of a League map's textures, as they are written. 2³⁰ by default.
    pub max_texture_pixels: u64,
    /// The limits on each of them.
    #[cfg(feature = "league")]
    pub texture: mapwright_texture::Limits,
    /// Tests of a triangle against a spot, in each of the passes that find the ground of an Ironlark mod.
    /// A triangle takes a few. 250 million by default.
    pub max_ground_steps: u64,
    /// The limits on a Coilbox map's images.
    #[cfg(feature = "coilbox")]
    pub coilbox: mapwright_coilbox::Limits,
    /// The limits on each model, and on the level of an Ironlark mod. By default they are the reader's own,
    /// but with 30 million placed triangles.
    pub geometry: mapwright_gltf::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        let mut geometry = mapwright_gltf::Limits::default();
        geometry.max_placed_triangles = 30_000_000;
        Self {
            max_held_bytes: 768 << 20,
            max_triangles: 10_000_000,
            max_texture_pixels: 1 << 30,
            #[cfg(feature = "league")]
            texture: mapwright_texture::Limits::default(),
            max_ground_steps: 250_000_000,
            #[cfg(feature = "coilbox")]
            coilbox: mapwright_coilbox::Limits::default(),
            geometry,
        }
    }
}

pub(super) fn within(amount: u64, value: u64, unit: &'static str, name: &'static str) -> Result<(), Error> {
    if amount <= value { Ok(()) } else { Err(LimitError::new(value, unit).named(name).into()) }
}
