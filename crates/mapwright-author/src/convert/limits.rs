use mapwright_core::LimitError;

use super::Error;

/// Bounds on the work of one conversion. Past any of them the answer is an [`Error`] that names it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The memory for the glTF file: twice its size, or four times for an Ironlark mod, which is read back.
    /// 768 MiB by default.
    pub max_held_bytes: u64,
    /// The triangles of a League map, counting once the meshes that are alike. 10 million by default.
    pub max_triangles: u64,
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
