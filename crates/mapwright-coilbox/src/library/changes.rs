//! Importing and removing.

use std::fs;
use std::path::{Path, PathBuf};

use mapwright_core::Slashed;
use mapwright_diagnostic::{Code, Finding, Place, Report, Severity, WINDOWS_NAME, quote};
use mapwright_zip::{Installed, LeftOut, Store};
use serde::ser::{Serialize, Serializer};

use super::{Error, Library, Origin, ZipReading, codes, open_zip};
use crate::{Limits, MANIFEST, Reading};

/// What became of a zip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ImportOutcome {
    /// Its map is installed, and none had its id.
    Installed,
    /// Its map took the place of an imported one.
    Replaced,
    /// Its map is good, but would replace an imported one. Ask, and import again.
    NeedsConsent,
    /// Coilbox would refuse it.
    Refused,
}

/// What an import did. It serialises as its report, with `outcome`, `folder`, the count `leftOut` and the
/// list `leftOutFiles`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Import {
    /// What became of the zip.
    pub outcome: ImportOutcome,
    /// The findings. It is ok exactly when the map was installed.
    pub report: Report,
    /// The folder of the imported map with the zip's id, unless the zip is refused.
    pub folder: Option<PathBuf>,
    /// The zip's files that an import leaves out.
    pub left_out: Vec<LeftOut>,
}

impl Serialize for Import {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Form<'a> {
            #[serde(flatten)]
            report: &'a Report,
            outcome: ImportOutcome,
            folder: Option<String>,
            left_out: usize,
            left_out_files: &'a [LeftOut],
        }
        let Self { outcome, report, folder, left_out } = self;
        let folder = folder.as_ref().map(|folder| folder.slashed());
        Form { report, outcome: *outcome, folder, left_out: left_out.len(), left_out_files: left_out }
            .serialize(serializer)
    }
}

/// What became of an id that was to be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RemovalOutcome {
    /// The imported map is deleted.
    Removed,
    /// No imported map had the id, which is not an error.
    NotImported,
    /// Only a bundled map has the id.
    Refused,
}

/// What a removal did.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Removal {
    /// What became of the id.
    pub outcome: RemovalOutcome,
    /// The id, and the reason for a refusal.
    #[serde(flatten)]
    pub report: Report,
    /// The bundled or carried map that is still shown for the id, if any.
    pub remaining: Option<Origin>,
}

impl Library {
    /// Installs the map in a zip, if Coilbox would. A refused zip causes no write at all.
    ///
    /// An imported map with the same id is replaced only if `replace` is set. Saved games are not touched.
    /// A zip that lies in the folder that it would replace is [`Error::ZipInsideMap`]. On Windows, the warning
    /// [`WINDOWS_NAME`] is an error.
    pub fn import(&self, zip: impl AsRef<Path>, replace: bool, limits: &Limits) -> Result<Import, Error> {
        let path = zip.as_ref();
        let refused =
            |report, left_out| Import { outcome: ImportOutcome::Refused, report, folder: None, left_out };
        let (zip, Reading { mut report, map, .. }) = match open_zip(path, limits)? {
            ZipReading::Refused(report) => return Ok(refused(report, Vec::new())),
            ZipReading::Read { zip, reading } => (zip, reading),
        };
        let left_out = zip.left_out().to_vec();
        let Some(id) = map.map(|map| map.manifest().id.clone()) else { return Ok(refused(report, left_out)) };
        if let Some(finding) = self.protected(&id) {
            report.findings.insert(0, finding);
            return Ok(refused(report, left_out));
        }
        if cfg!(windows) {
            let names = report.findings.iter_mut().filter(|finding| finding.is(&WINDOWS_NAME));
            names.for_each(|finding| finding.severity = Severity::Error);
            report.findings.sort_by_key(|finding| !finding.is_error());
            if !report.is_ok() {
                return Ok(refused(report, left_out));
            }
        }
        let store = Store::new(&self.folders.data_dir);
        let folder = store.maps_dir().join(&id);
        if replace && holds(&folder, path) {
            return Err(Error::ZipInsideMap { zip: path.to_owned(), folder });
        }
        let outcome = match store.install(&id, &zip, replace)? {
            Installed::New => ImportOutcome::Installed,
            Installed::Replaced => ImportOutcome::Replaced,
            Installed::Occupied => {
                let help = "import it with --replace to put it in that map's place; a saved conquest is kept";
                report
                    .findings
                    .insert(0, refusal(&codes::ALREADY_INSTALLED, &id, "is imported already", help));
                ImportOutcome::NeedsConsent
            }
        };
        Ok(Import { outcome, report, folder: Some(folder), left_out })
    }

    /// Deletes the imported map in the folder `id`, be it listed, hidden or unreadable.
    pub fn remove(&self, id: &str) -> Result<Removal, Error> {
        let mut report = Report::default();
        report.id = Some(id.to_owned());
        let outcome = if Store::new(&self.folders.data_dir).remove(id)? {
            RemovalOutcome::Removed
        } else if let Some(origin) = self.bundled(id) {
            let help = "only imported maps can be removed; a bundled one is part of its distribution";
            report.findings.push(refusal(
                &codes::ID_BUNDLED,
                id,
                &format!("is {origin} and cannot be removed"),
                help,
            ));
            RemovalOutcome::Refused
        } else {
            RemovalOutcome::NotImported
        };
        let shown = self.find(id).map(|map| map.origin.clone());
        Ok(Removal {
            outcome,
            report,
            remaining: shown.filter(|origin| !matches!(origin, Origin::Imported { .. })),
        })
    }

    /// Why no imported map may have the id.
    fn protected(&self, id: &str) -> Option<Finding> {
        let (code, origin) = match self.find(id).filter(|map| map.carrier().is_some()) {
            Some(map) => (&codes::ID_CARRIED, &map.origin),
            None => (&codes::ID_BUNDLED, self.bundled(id)?),
        };
        let help = "give your map another id in map.json, and pack it again";
        Some(refusal(code, id, &format!("is {origin} and cannot be replaced"), help))
    }

    /// A bundled folder whose manifest declares the id, even if it is otherwise unreadable.
    fn bundled(&self, id: &str) -> Option<&Origin> {
        let unlisted = self.unlisted.iter().filter(|map| map.unlisted.id.as_deref() == Some(id));
        let mut origins =
            self.find(id).map(|map| &map.origin).into_iter().chain(unlisted.map(|map| &map.origin));
        origins.find(|origin| matches!(origin, Origin::Bundled { .. }))
    }
}

/// Whether anything below `folder` is that file, or a link to it.
///
/// Files are compared by identity, since links, mounts and letter case give one file many paths.
fn holds(folder: &Path, file: &Path) -> bool {
    // Comparing opens both, which would wait for ever on a pipe.
    let len = |path: &Path| path.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len());
    let Some(wanted) = len(file) else { return false };
    let mut pending = vec![folder.to_owned()];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = entry.path();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(path);
            } else if len(&path) == Some(wanted) && same_file::is_same_file(path, file).unwrap_or(false) {
                return true;
            }
        }
    }
    false
}

fn refusal(code: &Code, id: &str, predicate: &str, help: &str) -> Finding {
    let message = format!("a map with the id {} {predicate}", quote(id));
    Finding::new(code, Place::file(MANIFEST), message).with_help(help).with_data("id", id)
}
