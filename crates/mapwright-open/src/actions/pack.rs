use std::io::{Seek, Write};

use mapwright_zip::{Packed, Plan};
use serde::Serialize;

use crate::{Content, Error, MapReport, Opened};

/// What packing a map gave.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Packing {
    /// The map's findings, then those about the zip that would be made.
    #[serde(flatten)]
    pub map: MapReport,
    /// What was written. Nothing is if there is an error.
    pub packed: Option<Packed>,
}

impl Opened {
    /// Writes the files that the map needs to `out`, as a zip that its game accepts: the same bytes every time.
    /// Findings call that zip `name`.
    pub fn pack(&self, name: &str, out: impl Write + Seek) -> Result<Packing, Error> {
        let mut map = MapReport::from(self);
        let plan: Option<Plan> = match self.content() {
            #[cfg(feature = "coilbox")]
            Content::Coilbox(reading) => {
                let plan = |map: &mapwright_coilbox::Map| {
                    Plan::for_map(self.source(), map.needed_files(), name, &Default::default())
                };
                let checked = reading.map.as_ref().map(plan).transpose()?;
                checked.and_then(|checked| checked.drain_into(&mut map.report.findings))
            }
            #[cfg(feature = "coilbox")]
            Content::CoilboxGame(_) => return Err(Error::Game(self.path().to_owned())),
            Content::RefusedZip(_) => None,
            #[cfg(feature = "ironlark")]
            Content::Ironlark(reading) => reading
                .report
                .is_ok()
                .then(|| Plan::new(&reading.needed_files, &reading.pack_folder()))
                .transpose()?,
            #[cfg(feature = "ironlark")]
            Content::IronlarkGeometry(_) => return Err(Error::BareGeometry(self.path().to_owned())),
            #[cfg(feature = "league")]
            Content::League(_) => {
                return Err(Error::Unsupported(
                    "a League map is packed with its whole project, as a .fantome",
                ));
            }
        };
        Ok(Packing { map, packed: plan.map(|plan| plan.write(self.source(), out)).transpose()? })
    }
}
