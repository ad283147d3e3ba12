use std::path::Path;

use mapwright_author::convert::{self, Converted, Input, Options};
use mapwright_source::Memory;

use crate::{Content, Error, Format, Limits, Opened};

/// What to make of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// One glTF file.
    Glb,
    /// The provinces, cities and links of a Coilbox map.
    #[cfg(feature = "coilbox")]
    Geojson,
    /// An Ironlark mod that a body can walk on.
    #[cfg(feature = "ironlark")]
    Ironlark,
}

impl Target {
    /// Fails if the output's extension is that of another target, which is most likely a mistake.
    pub fn ensure_fits(self, output: impl AsRef<Path>) -> Result<(), Error> {
        let others: &[&str] = match self {
            Self::Glb => &["gltf", "geojson", "json"],
            #[cfg(feature = "coilbox")]
            Self::Geojson => &["glb", "gltf"],
            #[cfg(feature = "ironlark")]
            Self::Ironlark => &["glb", "gltf"],
        };
        let extension = output.as_ref().extension().unwrap_or_default();
        match others.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
            true => Err(Error::WrongExtension(output.as_ref().to_owned())),
            false => Ok(()),
        }
    }
}

/// The result of a conversion.
#[derive(Clone, Debug)]
pub enum Output {
    /// The bytes of one file.
    File(Vec<u8>),
    /// The files of a new map, for [`create`](crate::create).
    Map(Memory),
}

/// What converting a map gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conversion {
    /// The file or the files.
    pub output: Output,
    /// The metres that each unit of the map became, where the target has metres.
    pub scale: Option<f64>,
    /// What the game shows and the result lacks. Each is a phrase that goes on from "left out: ".
    pub left_out: Vec<String>,
}

impl Conversion {
    fn new<T>(converted: Converted<T>, output: fn(T) -> Output) -> Self {
        Self { output: output(converted.value), scale: Some(converted.scale), left_out: converted.left_out }
    }
}

impl Opened {
    /// Converts a Coilbox or League map as far as it can be. `None` where its errors leave nothing to convert.
    pub fn convert(
        &self,
        to: Target,
        options: &Options,
        limits: &Limits,
    ) -> Result<Option<Conversion>, Error> {
        self.ensure_has_map()?;
        let Some(input) = self.input()? else { return Ok(None) };
        self.ensure_has_layer(options.layer)?;
        if options.texture_size.is_some() && self.format() != Format::League {
            return Err(Error::Unsupported("only the textures of a League map can be given a size"));
        }
        Ok(Some(match to {
            Target::Glb => Conversion::new(convert::to_glb(input, options, &limits.convert)?, Output::File),
            #[cfg(feature = "coilbox")]
            Target::Geojson => geojson(input, options)?,
            #[cfg(feature = "ironlark")]
            Target::Ironlark => {
                Conversion::new(convert::to_ironlark(input, options, &limits.convert)?, Output::Map)
            }
        }))
    }

    fn input(&self) -> Result<Option<Input<'_>>, Error> {
        match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => {
                Ok(reading.layout().map(|map| Input::Coilbox { map, source: self.source() }))
            }
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => Err(Error::Game(self.path().to_owned())),
            Content::RefusedZip(_) => Ok(None),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(_) => {
                Err(Error::Unsupported("only a Coilbox or a League map can be converted"))
            }
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(_) => Err(Error::BareGeometry(self.path().to_owned())),
            #[cfg(feature = "league")]
            Content::League(reading) => {
                let has_meshes = reading.report.is_ok() || reading.geometry().is_some();
                Ok(has_meshes.then_some(Input::TexturedLeague(reading, self.assets())))
            }
        }
    }
}

#[cfg(feature = "coilbox")]
fn geojson(input: Input<'_>, options: &Options) -> Result<Conversion, Error> {
    /// Pixels by which a province's outline may stray from its paint, as in the game.
    const TOLERANCE: f64 = 1.0;

    let Input::Coilbox { map, .. } = input else {
        return Err(Error::Unsupported("only a Coilbox map converts to GeoJSON"));
    };
    if options.scale.is_some() {
        return Err(Error::Unsupported("GeoJSON is written in map units, so it takes no scale"));
    }
    let mut bytes = Vec::new();
    mapwright_render::export::coilbox(map, TOLERANCE, &mut bytes)
        .map_err(mapwright_source::write::Error::at(Path::new("GeoJSON")))?;
    Ok(Conversion { output: Output::File(bytes), scale: None, left_out: Vec::new() })
}
