use mapwright_author::change::{self, Change, Renamed, Target};
use mapwright_author::fix::Fixed;
use mapwright_author::sync::{self, Synced};
use mapwright_source::Source;

use crate::{Error, Limits, Opened};

/// None of these writes anything. Give the result's files to [`with_files`](Self::with_files), or
/// [`save`](Self::save) them.
impl Opened {
    /// Makes changes to a Coilbox map's manifest.
    pub fn change(&self, changes: &[Change], limits: &Limits) -> Result<Fixed, Error> {
        Ok(change::apply(self.coilbox_source()?, changes, &limits.coilbox)?)
    }

    /// Gives a location or a faction of a Coilbox map another name, under the same id.
    pub fn rename(&self, target: &Target, name: &str, limits: &Limits) -> Result<Renamed, Error> {
        Ok(change::rename(self.coilbox_source()?, target, name, &limits.coilbox)?)
    }

    /// Brings a Coilbox map up to date with its repainted province image.
    pub fn sync(&self, options: &sync::Options, limits: &Limits) -> Result<Synced, Error> {
        Ok(sync::coilbox(self.coilbox_source()?, options, &limits.coilbox)?)
    }

    fn coilbox_source(&self) -> Result<&dyn Source, Error> {
        match self.as_coilbox() {
            Err(Error::Unsupported(_)) => {
                Err(Error::Unsupported("only a Coilbox map has locations and provinces"))
            }
            other => other.map(|_| self.source()),
        }
    }
}
