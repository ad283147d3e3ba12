//! Finding the maps that a game carries.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_manifest::coilbox::Settings;
use mapwright_source::Source;
use serde::Serialize;

use super::files::MapFiles;
use super::listing::{self, Listed};
use super::{Error, Limits, ModInfo, Summary, Unlisted, codes};
use crate::limits::admit;
use crate::{MANIFEST, edits};

/// A map in a game archive that Coilbox lists.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CarriedMap {
    /// Its folder's name.
    pub folder: String,
    /// What a list shows of it.
    #[serde(flatten)]
    pub summary: Summary,
    #[serde(skip)]
    pub(crate) files: Arc<MapFiles>,
}

impl CarriedMap {
    /// Its folder's path in the archive, such as `coilbox/maps/isle`.
    pub fn path(&self) -> &str {
        self.files.path.trim_end_matches('/')
    }

    /// Its files, but for any that are too large for Coilbox.
    pub fn source(&self) -> Arc<dyn Source> {
        self.files.clone()
    }

    /// Runs [the reader](crate::read) on it, with the limit on one file's size.
    pub fn read(&self, limits: &crate::Limits) -> Result<crate::Reading, crate::Error> {
        let mut reading = crate::read(&*self.files, limits)?;
        // Its folder need not be named after its id.
        reading.report.findings.retain(|finding| !crate::advice::is_on_id(finding));
        for finding in reading.report.findings.iter_mut().filter(|finding| finding.is_error()) {
            let file = finding.get("file").and_then(|file| file.as_str());
            if let Some(cause) = file.and_then(|file| self.files.too_large(file, finding.place.clone())) {
                *finding = cause;
            }
        }
        Ok(reading)
    }
}

/// One pass over a game's map folders.
pub(super) struct Search<'a> {
    info: &'a ModInfo,
    limits: &'a Limits,
    bytes_read: u64,
    errors: usize,
    /// The folder of each id that is listed.
    taken: HashMap<String, String>,
}

impl<'a> Search<'a> {
    pub(super) fn new(info: &'a ModInfo, limits: &'a Limits) -> Self {
        Self { info, limits, bytes_read: 0, errors: 0, taken: HashMap::new() }
    }

    fn read<'s>(&mut self, source: &'s dyn Source, name: &str) -> Result<Cow<'s, [u8]>, Error> {
        let bytes = source.read(name, self.limits.manifest.max_bytes as u64);
        let bytes = bytes.map_err(|cause| cause.limit_named("manifest.max_bytes"))?;
        self.bytes_read += bytes.len() as u64;
        admit(self.bytes_read, self.limits.max_total_bytes, "bytes in all", "max_total_bytes", name)?;
        Ok(bytes)
    }

    /// The flag in `index.json`, and whatever is wrong with that file.
    pub(super) fn index(&mut self, archive: &dyn Source, name: &str) -> Result<(bool, Vec<Finding>), Error> {
        let checked = Settings::parse(name, &self.read(archive, name)?, &self.limits.manifest)?;
        Ok((checked.value.is_some_and(|settings| settings.only_own_maps), checked.findings))
    }

    pub(super) fn folder(&mut self, files: MapFiles) -> Result<Result<CarriedMap, Unlisted>, Error> {
        let (folder, file) = (files.folder.clone(), [&files.path, MANIFEST].concat());
        if !files.contains(MANIFEST) {
            return Ok(Err(match files.too_large(MANIFEST, Place::file(file)) {
                Some(finding) => Unlisted::unreadable(&folder, None, vec![finding]),
                None => Unlisted::without_manifest(&folder, &files.path, &files),
            }));
        }
        let bytes = self.read(&files, MANIFEST)?;
        let listed = listing::parse(&folder, &file, &bytes, &self.limits.manifest)?;
        self.errors +=
            listed.as_ref().map_or_else(|unlisted| &unlisted.findings, |listed| &listed.summary.errors).len();
        let most = self.limits.manifest.max_errors as u64;
        admit(self.errors as u64, most, "errors in all maps", "manifest.max_errors", &file)?;
        let summary = listed.and_then(|listed| self.admit(&folder, listed));
        Ok(summary.map(|summary| CarriedMap { folder, summary, files: Arc::new(files) }))
    }

    fn admit(&mut self, folder: &str, listed: Listed) -> Result<Summary, Unlisted> {
        let summary = &listed.summary;
        if !self.info.is_called(&summary.game.shortname) {
            let (named, own) = (&summary.game.shortname, &self.info.shortname);
            let message =
                format!("the map is for {}, but the game that carries it is {}", quote(named), quote(own));
            let place = listed.place(&["game", "shortname"]);
            let fix = edits::suggest(&place, named, own);
            let finding = Finding::new(&codes::CARRIED_WRONG_GAME, place, message)
                .with_fixes(fix)
                .with_help(format!("set game.shortname to {}", quote(own)))
                .with_data("shortname", named)
                .with_data("game", own);
            return Err(Unlisted::unreadable(folder, Some(summary.id.clone()), vec![finding]));
        }
        if let Some(first) = self.taken.get(&summary.id) {
            let winner = format!("the one in {}", quote(first));
            return Err(Unlisted::hidden(folder, listed.place(&["id"]), &summary.id, &winner));
        }
        self.taken.insert(summary.id.clone(), folder.to_owned());
        Ok(listed.summary)
    }
}
