//! Applies the fixes that findings carry. Only the edited bytes change, so layout, comments and line endings stay.

mod draft;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use mapwright_core::{LimitError, wrap_error};
use mapwright_diagnostic::{Fix, Report, quote};
use mapwright_source::{Memory, Source, write};
use serde::Serialize;

use self::draft::{Draft, apart};

/// A fix can bring others to light, or have to wait for one that it overlaps. Real maps need a few rounds.
const MOST_ROUNDS: usize = 100;

/// One change to one file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Applied {
    /// The file.
    pub file: String,
    /// The title of the fix, in the past tense.
    pub change: String,
}

impl fmt::Display for Applied {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.change)
    }
}

/// A map's files after some fixes, not yet written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fixed {
    /// The changes, in the order made.
    pub fixes: Vec<Applied>,
    /// The new content of each file that they change.
    pub files: Memory,
    /// What those files held before, if they existed.
    pub originals: Memory,
}

impl Fixed {
    /// Adds a file that is made anew as a whole, such as an image.
    #[cfg(feature = "coilbox")]
    pub(crate) fn replace(&mut self, file: &str, original: Vec<u8>, new: Vec<u8>, change: &str) {
        self.fixes.push(Applied { file: file.to_owned(), change: change.to_owned() });
        self.originals.insert(file, original);
        self.files.insert(file, new);
    }

    /// Replaces the changed files in the map's folder: all of them or, if one is read-only or has changed since it
    /// was read, none.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), write::Error> {
        write::changed_files(&self.originals, &self.files, folder)
    }
}

/// Why chosen fixes could not be applied.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The edits of that file overlap or lie outside it, or a link has its name.
    #[error("the fixes do not fit {}; apply one at a time, and check again after each", quote(.0))]
    Conflict(String),
    /// A file is too long to edit.
    #[error(transparent)]
    Limit(LimitError),
    /// A file could not be read.
    #[error(transparent)]
    Source(mapwright_source::Error),
}

wrap_error!(Error::Source, mapwright_source::Error);

/// Applies all of `fixes`, certain or not. They must come from one check of `source` as it is now.
pub fn apply<'a>(source: &dyn Source, fixes: impl IntoIterator<Item = &'a Fix>) -> Result<Fixed, Error> {
    let (fixes, mut draft) = (Vec::from_iter(fixes), Draft::new(source));
    draft.load(&fixes)?;
    draft.apply(&fixes).map_err(|file| Error::Conflict(file.to_owned()))?;
    Ok(draft.finish())
}

/// Applies the certain fixes of `report`, and then those that `check` finds in the result, until there are none.
pub fn certain<E: From<mapwright_source::Error>>(
    source: &dyn Source,
    report: &Report,
    check: impl Fn(&dyn Source) -> Result<Report, E>,
) -> Result<Fixed, E> {
    let (mut report, mut draft) = (Cow::Borrowed(report), Draft::new(source));
    for _ in 0..MOST_ROUNDS {
        let offered =
            report.findings.iter().filter_map(|finding| finding.fixes.iter().find(|fix| fix.certain));
        let fixes = apart(offered.filter(|fix| !fix.edits.iter().any(|edit| source.is_link(&edit.file))));
        // A file may have been saved since it was checked, so offsets count only once they come from our own copy.
        if fixes.is_empty() || !draft.load(&fixes)? && draft.apply(&fixes).is_err() {
            break;
        }
        match check(&draft.source()) {
            Ok(next) => report = Cow::Owned(next),
            // The fixes so far led the reader on to something that it cannot check. They are right all the same.
            Err(_) if draft.is_changed() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(draft.finish())
}

/// Checks a Coilbox map and applies its [`certain`] fixes.
#[cfg(feature = "coilbox")]
pub fn coilbox(
    source: &dyn Source,
    limits: &mapwright_coilbox::Limits,
) -> Result<Fixed, mapwright_coilbox::Error> {
    let check = |source: &dyn Source| mapwright_coilbox::read(source, limits).map(|reading| reading.report);
    certain(source, &check(source)?, check)
}

/// Checks an Ironlark map and applies its [`certain`] fixes.
#[cfg(feature = "ironlark")]
pub fn ironlark(
    source: &dyn Source,
    limits: &mapwright_ironlark::Limits,
) -> Result<Fixed, mapwright_ironlark::Error> {
    let check =
        |source: &dyn Source| mapwright_ironlark::read(source, &[], limits).map(|reading| reading.report);
    certain(source, &check(source)?, check)
}
