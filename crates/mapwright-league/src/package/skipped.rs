//! The files of a package that no check reads, so that a report can name them.

use std::collections::HashSet;

use mapwright_core::with_causes;
use mapwright_diagnostic::{Finding, Group, Place, Report, Severity, list, quote};

use super::files::FileId;
use super::pairs::Pair;
use super::view::{Subject, View};
use crate::{Error, codes};

/// Why a file that may belong to a map is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    Misnamed,
    MisplacedArchive,
    RepeatedHash,
    PackedText,
}

impl Reason {
    /// Whether a mod that has nothing else does nothing.
    pub(super) fn is_ignored_by_the_game(self) -> bool {
        matches!(self, Self::MisplacedArchive | Self::PackedText)
    }

    /// The message and the help.
    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::Misnamed => (
                "this is a League file, but its name has the wrong ending, so it was not checked",
                "geometry ends in `.mapgeo`, its bin in `.materials.bin` or `.materials.py`, and an archive in `.wad.client`: \
                 rename the file, or move it away",
            ),
            Self::PackedText => (
                "this is the text of a bin, which the game does not read",
                "unzip the mod and run `mapwright pack` on its folder, which compiles the text",
            ),
            Self::MisplacedArchive => (
                "this archive is not where mod managers look, and was not checked",
                "put each `.wad.client` directly in the mod's `WAD` folder",
            ),
            Self::RepeatedHash => (
                "the archive has different entries for this path, and only the first was read",
                "pack the archive again, with one file for each path",
            ),
        }
    }
}

/// A file that was not read.
#[derive(Debug)]
pub(super) struct Skipped {
    pub(super) reason: Reason,
    pub(super) name: String,
}

impl View<'_> {
    /// Among the reports on other views, one with no map still has to tell what it skipped.
    pub(super) fn list_if_skipped(&mut self) {
        if !self.survey.unreadable.is_empty() || !self.files.skipped.is_empty() {
            self.listed.push(Subject::Rest);
        }
    }

    /// A package that seems to hold no map, but was not all searched, gets no clean answer.
    pub(super) fn fail_if_skipped(&mut self) -> Result<(), Error> {
        if let Some((_, error)) = self.survey.unreadable.drain(..).next() {
            return Err(error);
        }
        match self.files.skipped.first() {
            Some(Skipped { reason, name }) => {
                Err(Error::Skipped { name: name.clone(), reason: reason.texts().0 })
            }
            None => Ok(()),
        }
    }

    /// Adds what concerns no entry in particular. `read` are the files that the report already speaks of.
    pub(super) fn report_skipped(&self, read: &HashSet<String>, report: &mut Report) {
        let listed: HashSet<FileId> = (self.listed.iter())
            .filter_map(|subject| if let Subject::Skins(id) = subject { Some(*id) } else { None })
            .chain(self.pairs.iter().flat_map(Pair::files))
            .collect();
        let is_left = |id: &FileId| !listed.contains(id) && !read.contains(&self.files[*id].name);
        let warning = |name: &str, message: &str, help: &str| {
            Finding::new(&codes::FILE_SKIPPED, Place::file(name), message).with_help(help)
        };

        let unreadable =
            Group::of(self.survey.unreadable.iter().filter(|(id, _)| is_left(id)), |(id, error)| {
                let message = format!("this file could not be searched for a map: {}", cause_of(error));
                warning(&self.files[*id].name, &message, "download, unpack or pack it again")
            });
        report.findings.extend(unreadable.finish("file"));
        for same in self.files.skipped.chunk_by(|a, b| a.reason == b.reason) {
            let (message, help) = same[0].reason.texts();
            let is_all =
                self.listed == [Subject::Rest] && self.survey.textures.is_empty() && self.layer.is_none();
            let severity = if is_all && same[0].reason.is_ignored_by_the_game() {
                Severity::Error
            } else {
                Severity::Warning
            };
            let tell = |file: &Skipped| warning(&file.name, message, help).with_severity(severity);
            report.findings.extend(Group::of(same, tell).finish("file"));
        }
        let trailing = self.survey.trailing.iter().filter(|(id, _)| is_left(id));
        report.findings.extend(trailing.map(|(_, finding)| finding.clone()));
        if !self.survey.stray_containers.is_empty() {
            let names = list(self.survey.stray_containers.iter().map(|id| quote(&self.files[*id].name)));
            report.unchecked.push(format!("containers outside a .materials.bin were not checked: {names}"));
        }
    }

    /// Names the grids and overlays that lie with a pair and were not `read` for it. Among several pairs, they
    /// may well be another's.
    pub(super) fn unused_navigation(&self, pair: &Pair, read: &HashSet<String>) -> Option<String> {
        let scope = self.files[pair.main].scope;
        let all = self.files.navigation.get(&scope).filter(|_| self.pairs_by_scope[&scope].len() == 1)?;
        let unused: Vec<_> = all.iter().filter(|id| !read.contains(&self.files[**id].name)).collect();
        let names = || list(unused.iter().map(|id| quote(&self.files[**id].name)));
        (!unused.is_empty())
            .then(|| format!("navigation files that the container does not name were not read: {}", names()))
    }
}

/// The error's text without the file's name, which the finding's place gives.
pub(super) fn cause_of(error: &Error) -> String {
    with_causes(std::error::Error::source(error).unwrap_or(error))
}
