//! A map's zip: reading one in place, and packing one.

use std::collections::HashMap;
use std::path::Path;

use mapwright_diagnostic::{Checked, Finding, Report, WINDOWS_NAME, quote, windows_names};
use mapwright_source::{Source, Zip};
use mapwright_zip::{MapZip, Packed};
use serde::Serialize;

use super::Error;
use crate::{Limits, Reading, advice};

/// What reading a map's zip gave.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "one is made for each zip, and taken apart at once")]
pub enum ZipReading {
    /// The import refuses the zip itself, for the one fault in this report.
    Refused(Report),
    /// The zip passed, and the reader has looked at the map in it.
    Read {
        /// The files that an import would install.
        zip: MapZip,
        /// The reader's verdict on them, followed by any advice about the zip.
        reading: Reading,
    },
}

impl ZipReading {
    /// The verdict of an import into an empty library.
    pub fn report(&self) -> &Report {
        match self {
            Self::Refused(report) => report,
            Self::Read { reading, .. } => &reading.report,
        }
    }
}

/// Checks a zip as Coilbox's import does and runs [the reader](crate::read) on it, without writing anything.
pub fn open_zip(path: impl AsRef<Path>, limits: &Limits) -> Result<ZipReading, Error> {
    read_checked(MapZip::open(path, &mapwright_zip::Limits::default())?, limits)
}

/// As [`open_zip`], for what an attempt to open a zip gave, on disk or not. Findings call it `name`.
pub fn read_zip(
    name: &str,
    zip: Result<Zip, mapwright_source::Error>,
    limits: &Limits,
) -> Result<ZipReading, Error> {
    read_checked(MapZip::new(name, zip, &mapwright_zip::Limits::default())?, limits)
}

fn read_checked(checked: Checked<MapZip>, limits: &Limits) -> Result<ZipReading, Error> {
    let Some(zip) = checked.value else {
        let mut report = Report::new(checked.findings);
        report.unchecked.push("the map itself was not checked, because its zip is refused".to_owned());
        return Ok(ZipReading::Refused(report));
    };
    let mut reading = crate::read(&zip, limits)?;
    explain_left_out(&mut reading.report.findings, &zip);
    // The import writes the files that the map does not use too.
    reading.report.findings.retain(|finding| !finding.is(&WINDOWS_NAME) || advice::is_on_id(finding));
    reading.report.findings.extend(windows_names(zip.names()).into_iter().chain(checked.findings));
    Ok(ZipReading::Read { zip, reading })
}

/// Gives the true cause for a file that the reader misses although it is in the zip.
fn explain_left_out(findings: &mut [Finding], zip: &MapZip) {
    let reasons: HashMap<_, _> =
        zip.left_out().iter().map(|file| (file.name.as_str(), file.reason)).collect();
    for finding in findings {
        let file = finding.get("file").and_then(|file| file.as_str());
        if let Some((name, reason)) = file.and_then(|file| reasons.get_key_value(file)) {
            let (name, help) = (quote(name), reason.help());
            finding.help =
                format!("{name} is in the zip, but the import leaves it out because {reason}: {help}");
            finding.fixes.clear();
        }
    }
}

/// What packing a map gave.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Packing {
    /// The reader's findings, then those about the zip that would be made.
    #[serde(flatten)]
    pub report: Report,
    /// What was written. Nothing is if the report has an error.
    pub packed: Option<Packed>,
}

/// Checks a map, and writes the files that it needs to a zip that Coilbox accepts: the same bytes every time.
pub fn pack(source: &dyn Source, output: impl AsRef<Path>, limits: &Limits) -> Result<Packing, Error> {
    let Reading { mut report, map, .. } = crate::read(source, limits)?;
    let zip_limits = mapwright_zip::Limits::default();
    let checked = map.map(|map| mapwright_zip::pack_map(source, map.needed_files(), output, &zip_limits));
    let packed = checked.transpose()?.and_then(|checked| checked.drain_into(&mut report.findings));
    Ok(Packing { report, packed })
}
