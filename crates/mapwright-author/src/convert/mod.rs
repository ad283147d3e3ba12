//! A Coilbox or League map as one glTF file, or as an Ironlark mod that a body can walk on.
//!
//! The result is right-handed with Y up. Seen from above with X to the right, it lies as the map's picture or
//! minimap does. The same map gives the same bytes on every platform.
//!
//! ```no_run
//! use mapwright_author::convert::{self, Input, Limits, Options};
//! use mapwright_source::Folder;
//!
//! let source = Folder::new("kestrel-sound")?;
//! let reading = mapwright_coilbox::read(&source, &Default::default())?;
//! let map = reading.map.ok_or("the map has errors")?;
//! let input = Input::Coilbox { map: &map, source: &source };
//! let glb = convert::to_glb(input, &Options::default(), &Limits::default())?;
//! std::fs::write("kestrel-sound.glb", glb.value)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "coilbox")]
mod coilbox;
mod error;
#[cfg(feature = "ironlark")]
mod ironlark;
#[cfg(feature = "league")]
mod league;
mod limits;
mod world;

pub use self::error::Error;
pub use self::limits::Limits;
use self::world::{Target, World};

/// A map to convert. One that has errors is converted as far as it can be.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Input<'a> {
    /// A Coilbox map.
    #[cfg(feature = "coilbox")]
    Coilbox {
        /// The map, or the layout of a refused one.
        map: &'a mapwright_coilbox::Layout,
        /// What it was read from, for its images and models.
        source: &'a dyn mapwright_source::Source,
    },
    /// A League map without its textures. Its geometry alone is enough.
    #[cfg(feature = "league")]
    League(&'a mapwright_league::Reading),
    /// A League map, and the files among which its textures are.
    #[cfg(feature = "league")]
    TexturedLeague(&'a mapwright_league::Reading, &'a mapwright_league::Assets<'a>),
}

/// How to convert a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Metres for each unit of the map.
    ///
    /// By default a glTF file keeps the map's units. In an Ironlark mod, a League unit is a centimetre and a
    /// Coilbox map is 400 m along its longer side.
    pub scale: Option<f64>,
    /// The layer of a League map, from 0 to 7. Without one it is layer 0, on which a match starts.
    pub layer: Option<u8>,
    /// The longest side of a League map's textures, in pixels. Larger ones are halved until they fit.
    ///
    /// By default it is 1024, halved until all textures together have at most 64 × 2²⁰ pixels.
    pub texture_size: Option<u32>,
}

/// What a conversion gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted<T> {
    /// The file or the files.
    pub value: T,
    /// The metres that each unit of the map became.
    pub scale: f64,
    /// What the game shows and the result lacks. Each is a phrase that goes on from "left out: ".
    pub left_out: Vec<String>,
}

/// The bytes of a `.glb` file that needs no other.
///
/// A Coilbox map is its terrain, centred on the origin and covered by its picture, with its models on it.
/// A League map is a node for each mesh that shows on the layer, with its transform and its materials.
pub fn to_glb(input: Input, options: &Options, limits: &Limits) -> Result<Converted<Vec<u8>>, Error> {
    let mut world = World::new(input, Target::Glb, options, limits)?;
    match input {
        #[cfg(feature = "coilbox")]
        Input::Coilbox { map, source } => drop(coilbox::draw(map, source, &mut world)?),
        #[cfg(feature = "league")]
        Input::League(reading) | Input::TexturedLeague(reading, _) => {
            let materials = league::draw(reading, options.layer, &mut world)?;
            league::add_textures(&materials, input, options, &mut world)?;
        }
    }
    Ok(Converted { value: world.glb.into_bytes()?, scale: world.scale, left_out: world.left_out })
}

/// The files of an Ironlark mod: `mod.toml`, `map.toml` and `level.glb`.
///
/// The level is what [`to_glb`] gives, over simple colliders that follow the ground and fence it in. Bodies
/// appear at the capitals, or at two far ends of a League map's open ground. Ironlark's check is run on the
/// files, and finds nothing to say of them once they lie in `workshop/<author>/<mod>/`.
#[cfg(feature = "ironlark")]
pub fn to_ironlark(
    input: Input,
    options: &Options,
    limits: &Limits,
) -> Result<Converted<mapwright_source::Memory>, Error> {
    ironlark::convert(input, options, limits)
}
