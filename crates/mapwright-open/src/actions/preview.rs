use mapwright_render::{Options, Preview};

use crate::{Content, Error, Format, Limits, Opened};

impl Opened {
    /// Draws the map from above with its findings, errors or not.
    pub fn preview(&self, options: &Options, limits: &Limits) -> Result<Preview, Error> {
        self.ensure_has_map()?;
        self.ensure_has_layer(options.layer)?;
        if options.cut.is_some() && self.format() != Format::Ironlark {
            return Err(Error::Unsupported("only an Ironlark map or a glTF file can be cut at a height"));
        }
        Ok(match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => Preview::coilbox(reading, self.source(), options, &limits.coilbox),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(game) if game.report.is_ok() => {
                return Err(Error::Game(self.path().to_owned()));
            }
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(game) => Preview::of_report(&game.report, options),
            Content::RefusedZip(report) => Preview::of_report(report, options),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) | Content::IronlarkGeometry(reading) => {
                Preview::ironlark(reading, options)
            }
            #[cfg(feature = "league")]
            Content::League(reading) => Preview::textured_league(reading, self.assets(), options),
        }?)
    }
}
