use mapwright_author::diff::{self, Diff, Version};

use crate::{Content, Error, Limits, Opened};

impl Opened {
    /// Says what changed from this version of a map to a `new` one.
    pub fn diff(&self, new: &Self, limits: &Limits) -> Result<Diff, Error> {
        Ok(diff::compare(self.version()?, new.version()?, &limits.diff)?)
    }

    fn version(&self) -> Result<Version<'_>, Error> {
        match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => Ok(Version::Coilbox { reading, source: self.source() }),
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => Err(Error::Game(self.path().to_owned())),
            Content::RefusedZip(_) => Err(Error::RefusedZip(self.path().to_owned())),
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) => Ok(Version::Ironlark { reading, source: self.source() }),
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(_) => Err(Error::BareGeometry(self.path().to_owned())),
            #[cfg(feature = "league")]
            Content::League(reading) => Ok(Version::League { reading, assets: self.assets() }),
        }
    }
}
