//! The verdicts on any number of searches, as `mapwright check --format json` prints them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use mapwright_core::{Slashed, with_causes};
use mapwright_diagnostic::Report;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::read::{Outcome, each};
use crate::skipped::lossy;
use crate::{Error, Format, Opened, Options, Search, Skipped, Unchecked};

/// The version of the JSON. New keys do not change it.
const SCHEMA: u32 = 1;
/// Memory for the places of one search's findings. Its maps get equal shares, so that threads change nothing.
const PLACE_BYTES: usize = 384 << 20;

/// What checking and fixing have given so far.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// The verdict on each map, once however often it was found.
    pub maps: Vec<MapReport>,
    /// What got no verdict, or could not be fixed.
    pub failures: Vec<Failure>,
    /// What the searches did not look into.
    pub skipped: Vec<Skipped>,
    /// The fixes that were saved.
    pub fixes: Vec<AppliedFix>,
    seen: HashSet<(PathBuf, Format)>,
}

/// The verdict on one map, without the map.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MapReport {
    /// [`Opened::path`].
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// [`Opened::format`].
    pub format: Format,
    /// [`Opened::layer`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layer: Option<String>,
    /// [`Opened::report`].
    #[serde(flatten)]
    pub report: Report,
    /// [`Opened::root`].
    #[serde(skip)]
    pub root: PathBuf,
    /// [`Opened::is_game`].
    #[serde(skip)]
    pub is_game: bool,
    /// [`Opened::is_on_disk`].
    #[serde(skip)]
    pub is_on_disk: bool,
}

impl From<&Opened> for MapReport {
    fn from(map: &Opened) -> Self {
        Self::new(map.report().clone(), map)
    }
}

impl MapReport {
    fn new(report: Report, map: &Opened) -> Self {
        Self {
            path: map.path().to_owned(),
            format: map.format(),
            layer: map.layer().map(String::from),
            report,
            root: map.root().to_owned(),
            is_game: map.is_game(),
            is_on_disk: map.is_on_disk(),
        }
    }

    /// How many of its findings have a certain fix.
    pub fn fixable(&self) -> usize {
        let findings = self.report.findings.iter();
        findings.filter(|finding| finding.fixes.iter().any(|fix| fix.certain)).count()
    }
}

/// A path on which a job failed.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// Where.
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// What failed and why, in one line.
    pub message: String,
    /// The error behind the message.
    #[serde(skip)]
    pub cause: Error,
    /// Whether it was fixing that failed, and not checking.
    #[serde(skip)]
    pub is_of_a_fix: bool,
}

impl Failure {
    fn new(path: PathBuf, cause: Error, is_of_a_fix: bool) -> Self {
        let verb = if is_of_a_fix { "fix" } else { "check" };
        let message = match cause {
            Error::Misnamed { .. } | Error::NotUnicode(_) => cause.to_string(),
            _ => format!("cannot {verb} {}: {}", path.slashed(), with_causes(&cause)),
        };
        Self { path, message, cause, is_of_a_fix }
    }
}

/// One change that a fix made to a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AppliedFix {
    /// The file.
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// What was done, in the past tense.
    pub change: String,
}

impl Results {
    /// Whether everything that was found got a verdict, and none has an error.
    pub fn is_ok(&self) -> bool {
        self.failures.is_empty() && self.maps.iter().all(|map| map.report.is_ok())
    }

    /// Checks every map of a search, and calls `step` after each of its packages. To hold none is a failure.
    pub fn check(&mut self, search: &Search, options: &Options, step: impl Fn() + Sync) {
        let outcomes = each(&search.packages, |package| {
            let outcomes = package.outcomes(options, None, &|mut map| {
                let mut report = map.take_report();
                report.limit_places(PLACE_BYTES / search.packages.len() / map.parts);
                MapReport::new(report, &map)
            });
            step();
            outcomes
        });
        if outcomes.iter().flatten().all(|outcome| matches!(outcome, Outcome::Skipped(_))) {
            self.fail(search.path(), Error::NoMap { path: search.path().to_owned() });
        }
        for outcome in outcomes.into_iter().flatten() {
            match outcome {
                // A shell's `*` names both files of a League pair.
                Outcome::Read(map) if !self.seen.insert((map.path.clone(), map.format)) => {}
                Outcome::Read(map) => self.maps.push(map),
                Outcome::Failed(Unchecked { path, cause }) => {
                    self.failures.push(Failure::new(path, cause, false))
                }
                Outcome::Skipped(skipped) => self.skipped.push(skipped),
            }
        }
    }

    /// Applies and saves the certain fixes of each map that [is on disk](Opened::is_on_disk). Each map is fixed
    /// wholly or not at all, and a failure at one does not stop the others. What cannot be read is left for
    /// [`check`](Self::check) to report, with a new search.
    #[cfg(feature = "author")]
    pub fn fix(&mut self, search: &Search, options: &Options) {
        let save = |map: Opened| -> (_, _, Result<_, Error>) {
            let fixed = map.is_on_disk().then(|| {
                let fixed = map.fix(options)?;
                fixed.write(map.root())?;
                Ok(fixed.fixes)
            });
            (map.path().to_owned(), map.root().to_owned(), fixed.unwrap_or(Ok(Vec::new())))
        };
        // One package at a time, since two paths may lead to one map.
        let loose = search.packages.iter().filter(|package| !package.found.kind.is_archive());
        for (path, root, fixes) in loose.flat_map(|package| package.read(options, save)).flatten() {
            match fixes {
                Ok(fixes) => self.fixes.extend(
                    fixes.into_iter().map(|fix| AppliedFix { path: root.join(fix.file), change: fix.change }),
                ),
                Err(cause) => self.failures.push(Failure::new(path, cause, true)),
            }
        }
    }

    /// Notes that `path` could not be searched.
    pub fn fail(&mut self, path: &Path, cause: Error) {
        self.failures.push(Failure {
            path: path.to_owned(),
            message: with_causes(&cause),
            cause,
            is_of_a_fix: false,
        });
    }

    /// Takes out the warnings of those codes. Errors stay.
    pub fn allow(&mut self, codes: &[impl AsRef<str>]) {
        self.maps.iter_mut().for_each(|map| map.report.allow(codes));
    }
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &SCHEMA)?;
        map.serialize_entry("ok", &self.is_ok())?;
        map.serialize_entry("maps", &self.maps)?;
        map.serialize_entry("failures", &self.failures)?;
        map.serialize_entry("skipped", &self.skipped)?;
        map.serialize_entry("fixes", &self.fixes)?;
        map.end()
    }
}
