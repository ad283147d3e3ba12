use super::Error;

/// Bounds on the work of one conversion. Past any of them the answer is an [`Error`] that names it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The memory that the glTF file takes while it is put together. 384 MiB by default.
    pub max_held_bytes: u64,
    /// Tests of a triangle against a spot, in each of the passes that find the ground of an Ironlark mod.
    /// A triangle takes a few. 250 million by default.
    pub max_ground_steps: u64,
    /// The limits on a Coilbox map's images.
    pub coilbox: mapwright_coilbox::Limits,
    /// The limits on each model, and on the level of an Ironlark mod.
    pub geometry: mapwright_gltf::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_held_bytes: 384 << 20,
            max_ground_steps: 250_000_000,
            coilbox: mapwright_coilbox::Limits::default(),
            geometry: mapwright_gltf::Limits::default(),
        }
    }
}

pub(super) fn within(amount: u64, value: u64, limit: &'static str) -> Result<(), Error> {
    if amount <= value { Ok(()) } else { Err(Error::Limit { limit, value }) }
}
