//! A set of files as the game would see it, and the things to check among them.

use std::collections::HashMap;
use std::sync::Arc;

use mapwright_diagnostic::Report;

use super::files::{FileId, Files};
use super::pairs::Pair;
use super::pull::Puller;
use super::skins::SkinIndex;
use super::stored::{Origin, Root};
use super::survey::Survey;
use crate::limits::Budget;
use crate::{ContainerPath, Error, Limits};

/// The loose files of a folder, an archive, or one layer of a mod, with what they need from below.
pub(super) struct View<'a> {
    pub(super) files: Arc<Files<'a>>,
    pub(super) survey: Survey,
    pub(super) pairs: Vec<Pair>,
    pub(super) pairs_by_scope: HashMap<Root, Vec<usize>>,
    pub(super) skins: SkinIndex,
    /// What gets a report.
    pub(super) listed: Vec<Subject>,
    /// The name of the optional layer.
    pub(super) layer: Option<String>,
    /// What the first report tells besides.
    pub(super) extra: Report,
    pub(super) limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Subject {
    Pair(usize),
    Skins(FileId),
    /// No map, but only what the first report tells.
    Rest,
}

impl<'a> View<'a> {
    /// `beneath` are the maps of the base. Where the files hold no map, those that use them are looked for there
    /// and in the game.
    pub(super) fn open(
        files: Files<'a>,
        beneath: &[ContainerPath],
        limits: &Limits,
        unpacking: &mut Budget,
    ) -> Result<Self, Error> {
        Self::gather(files, limits, unpacking, |puller| puller.all(beneath))
    }

    /// The game's own map of that path, if it has one.
    pub(super) fn of_game(files: Files<'a>, path: &ContainerPath, limits: &Limits) -> Result<Self, Error> {
        Self::gather(files, limits, &mut Budget::for_unpacking(limits), |puller| puller.one(path))
    }

    fn gather(
        mut files: Files<'a>,
        limits: &Limits,
        unpacking: &mut Budget,
        pull: impl FnOnce(Puller<'_, 'a>) -> Result<(Vec<Pair>, Report), Error>,
    ) -> Result<Self, Error> {
        unpacking.allow_for(files.packed_len);
        let mut survey = Survey::take(&mut files, limits, unpacking)?;
        let (mut pairs, extra) = pull(Puller::new(&mut files, &mut survey, limits, unpacking))?;
        pairs.sort_by(|a, b| a.name.cmp(&b.name));
        survey.finish(&files);
        files.skipped.sort_by(|a, b| (a.reason, &a.name).cmp(&(b.reason, &b.name)));

        let mut pairs_by_scope: HashMap<_, Vec<_>> = HashMap::new();
        for (number, pair) in pairs.iter().enumerate() {
            pairs_by_scope.entry(files[pair.main].scope).or_default().push(number);
        }
        // What is wrong with a skin is told with the pair that it loads, so a valid bin needs no entry.
        let is_lone = |id: FileId| !pairs_by_scope.contains_key(&files[id].scope);
        let is_own = |id: FileId| !survey.containers.contains_key(&id) && files[id].origin == Origin::Own;
        let lone_skins =
            survey.skins.iter().filter(|(id, skins)| is_own(**id) && (skins.is_none() || is_lone(**id)));
        let listed = (0..pairs.len()).map(Subject::Pair).chain(lone_skins.map(|(id, _)| Subject::Skins(*id)));
        let listed = listed.collect();
        // Paying in advance keeps the outcome of each entry free of the order in which they are read.
        for id in pairs.iter().flat_map(Pair::files) {
            files[id].pay(limits.container.max_entry_bytes, unpacking)?;
        }
        let (skins, files, limits) = (SkinIndex::new(&files, &survey), Arc::new(files), limits.clone());
        Ok(Self { files, survey, pairs, pairs_by_scope, skins, listed, layer: None, extra, limits })
    }

    /// A mod that only has textures for a map's archive still gets a verdict on those.
    pub(super) fn list_if_textured(&mut self) {
        let is_for_a_map = !self.files.maps.is_empty() || self.layer.is_some();
        if self.listed.is_empty() && is_for_a_map && !self.survey.textures.is_empty() {
            self.listed.push(Subject::Rest);
        }
    }

    /// Takes the report on a mod as a whole. A mod that has no map needs one only if it can do nothing.
    pub(super) fn tell(&mut self, report: Report, has_maps: bool) {
        let is_ignored = self.files.skipped.iter().any(|file| file.reason.is_ignored_by_the_game());
        if !has_maps && (is_ignored || !report.findings.is_empty()) {
            self.listed.push(Subject::Rest);
        }
        self.extra.findings.splice(..0, report.findings);
        self.extra.unchecked.extend(report.unchecked);
    }

    /// The string that makes the game load a pair: by its place, or else by a `mapPath` that fits its name.
    pub(super) fn request_of<'s>(&'s self, pair: &'s Pair) -> Option<&'s ContainerPath> {
        pair.request_by(&self.files, &self.survey)
    }

    pub(super) fn requests(&self) -> impl Iterator<Item = ContainerPath> {
        self.pairs.iter().filter_map(|pair| self.request_of(pair).cloned())
    }

    pub(super) fn main_file(&self, subject: Subject) -> Option<FileId> {
        match subject {
            Subject::Pair(pair) => Some(self.pairs[pair].main),
            Subject::Skins(id) => Some(id),
            Subject::Rest => self.survey.textures.keys().next().copied(),
        }
    }

    pub(super) fn name_of(&self, subject: Subject) -> &str {
        match subject {
            Subject::Pair(pair) => &self.pairs[pair].name,
            Subject::Skins(id) => &self.files[id].name,
            Subject::Rest => self.files.prefix.as_deref().unwrap_or_default().trim_end_matches('/'),
        }
    }

    /// What the file of exactly that name belongs to.
    pub(super) fn subject_of(&self, name: &str) -> Option<Subject> {
        let is_named = |id: &FileId| self.files[*id].name == name && self.files[*id].origin == Origin::Own;
        let id = self.files.ids().find(is_named)?;
        let pair = self.pairs.iter().position(|pair| pair.files().any(|own| own == id)).map(Subject::Pair);
        pair.or_else(|| self.survey.skins.contains_key(&id).then_some(Subject::Skins(id)))
    }
}
