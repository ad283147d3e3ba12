use mapwright_core::LimitError;

/// Why a map could not be converted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
    /// The picture or the heightmap could not be decoded.
    #[cfg(feature = "coilbox")]
    #[error(transparent)]
    Coilbox(mapwright_coilbox::Error),
    /// A model, or the level that was made, could not be read.
    #[error(transparent)]
    Gltf(mapwright_gltf::Error),
    /// The map holds something that glTF cannot.
    #[error(transparent)]
    Write(#[from] mapwright_gltf::WriteError),
    /// The mod that was made could not be checked.
    #[cfg(feature = "ironlark")]
    #[error(transparent)]
    Ironlark(mapwright_ironlark::Error),
    /// The conversion goes past one of the caller's [`Limits`](super::Limits).
    #[error(transparent)]
    Limit(#[from] LimitError),
    /// The scale is not a usable number.
    #[error("the scale is {0:?}, but must be a number of metres for each map unit, such as 0.01")]
    Scale(f64),
    /// The map has no such layer.
    #[error("there is no layer {0}: a League map has layers 0 to 7, and a Coilbox map only layer 0")]
    Layer(u8),
    /// The `.mapgeo` file is missing or damaged.
    #[error("the map's .mapgeo file is missing or damaged, so there is nothing to convert")]
    NoGeometry,
    /// No valid mesh shows on that layer.
    #[error("no valid mesh shows on layer {0}, so there is nothing to convert")]
    EmptyLayer(u8),
    /// No surface faces upwards.
    #[error("no surface of the map faces upwards, so there is no ground to walk on")]
    NoGround,
    /// At this scale the ground, whose sides are given in metres, is not a place to walk.
    #[error("the ground would be {:.2} by {:.2} m: choose a scale that makes each side from 2 m to 100 km", .0[0], .0[1])]
    Size([f64; 2]),
    /// Ironlark's check has that to say of the mod that was made.
    #[error("the mod would not pass Ironlark's check at this scale: {0}")]
    Check(String),
}

mapwright_core::wrap_error!(Error::Source, mapwright_source::Error);
mapwright_core::wrap_error!(Error::Gltf, mapwright_gltf::Error);
#[cfg(feature = "coilbox")]
mapwright_core::wrap_error!(Error::Coilbox, mapwright_coilbox::Error);
#[cfg(feature = "ironlark")]
mapwright_core::wrap_error!(Error::Ironlark, mapwright_ironlark::Error);
