//! Which skins load which pair, and whether they then find its container.

use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Finding, Place, Severity, quote};

use super::Package;
use super::files::{FileId, Files, Root};
use super::pairs::Pair;
use super::survey::{Registered, Survey};
use crate::check::Group;
use crate::{MapSkin, codes};

/// The skins of a package by the files that they name.
#[derive(Debug)]
pub(super) struct SkinIndex {
    /// Roots that have both skins and pairs, and so keep to themselves: a folder may hold many mods.
    closed: HashSet<Root>,
    /// The skins by their closed root and the last part of their link in lower case.
    by_name: HashMap<(Option<Root>, String), Vec<SkinId>>,
}

/// A skin's bin, and its number there.
type SkinId = (FileId, usize);

#[derive(Clone, Copy)]
pub(super) struct Found<'p> {
    pub(super) file: FileId,
    pub(super) skin: &'p MapSkin,
}

impl SkinIndex {
    pub(super) fn new(files: &Files<'_>, survey: &Survey, pairs: &[Pair]) -> Self {
        let with_pairs: HashSet<Root> = pairs.iter().map(|pair| files[pair.main].root).collect();
        let with_skins = survey.skins.keys().map(|id| files[*id].root);
        let closed: HashSet<Root> =
            with_skins.filter(|root| !files.is_one_mod && with_pairs.contains(root)).collect();
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (id, skins) in &survey.skins {
            let scope = closed.get(&files[*id].root).copied();
            for (number, skin) in skins.iter().flatten().enumerate() {
                by_name
                    .entry((scope, skin.container.name().to_ascii_lowercase()))
                    .or_default()
                    .push((*id, number));
            }
        }
        Self { closed, by_name }
    }
}

impl Package<'_> {
    /// The skins whose link ends in the pair's name.
    fn namesakes(&self, pair: &Pair) -> impl Iterator<Item = Found<'_>> {
        let scope = self.skins.closed.get(&self.files[pair.main].root).copied();
        let numbers = pair.stem.clone().and_then(|stem| self.skins.by_name.get(&(scope, stem)));
        numbers.into_iter().flatten().filter_map(|&(file, number)| {
            Some(Found { file, skin: self.survey.skins.get(&file)?.as_ref()?.get(number)? })
        })
    }

    /// The skins that load the pair's files.
    ///
    /// Outside the game's tree only a file's name is known, and many maps have a `base`. There the container's
    /// own `mapPath` tells which map the files are of, unless it does not even fit their name.
    pub(super) fn skins_of<'s>(&'s self, pair: &'s Pair) -> impl Iterator<Item = Found<'s>> {
        let containers = self.containers_of(pair);
        let fitting = containers.iter().find(|container| self.leads_to(&container.map_path, pair));
        let request = pair.request.as_ref().or(fitting.map(|container| &container.map_path));
        self.namesakes(pair).filter(move |found| match request {
            Some(request) => found.skin.container.as_str().eq_ignore_ascii_case(request.as_str()),
            None => !self.survey.first_with_path.contains_key(&found.skin.container),
        })
    }

    /// The finding for the skins that load a pair and miss its container: those of one bin, or of all.
    pub(super) fn unresolved_skins(&self, pair: &Pair, of_bin: Option<FileId>) -> Option<Finding> {
        let containers = self.containers_of(pair);
        let container =
            containers.iter().find(|each| self.leads_to(&each.map_path, pair)).or(containers.first())?;
        let is_doubtful = pair.request.is_none() && self.skins_of(pair).next().is_none();
        let doubtful = self
            .namesakes(pair)
            .filter(|found| is_doubtful && !self.survey.first_with_path.contains_key(&found.skin.container));
        let group: Group = (self.skins_of(pair).chain(doubtful))
            .filter(|found| of_bin.is_none_or(|bin| bin == found.file))
            .filter(|found| containers.iter().all(|each| each.map_path != found.skin.container))
            .map(|found| move || self.unresolved(found, container, is_doubtful))
            .collect();
        Some(group.finish()?.with_related(self.place_of(container), "the container's `mapPath`"))
    }

    fn unresolved(
        &self,
        Found { file, skin }: Found<'_>,
        container: &Registered,
        is_doubtful: bool,
    ) -> Finding {
        let (link, map_path) = (skin.container.as_str(), container.map_path.as_str());
        let case_only = link.eq_ignore_ascii_case(map_path);
        let fault = if case_only {
            "which differs only in case from"
        } else {
            "but the container in files of that name has"
        };
        let message = format!(
            "the skin {} links to {}, {fault} the `mapPath` {}",
            quote(&skin.name),
            quote(link),
            quote(map_path)
        );
        let help = match (case_only, is_doubtful) {
            (true, _) => format!(
                "the files load whatever the case, but the container does not: write the link as {}",
                quote(map_path)
            ),
            (_, true) => {
                format!("if the skin is meant to load these files, set `mapPath` to {}", quote(link))
            }
            _ => format!("set `mapPath` to {}", quote(link)),
        };
        Finding::new(&codes::SKIN_UNRESOLVED, Place::offset(&self.files[file].name, skin.offset), message)
            .with_severity(if is_doubtful { Severity::Warning } else { Severity::Error })
            .with_help(help)
            .with_data("skin", &skin.name)
            .with_data("link", link)
            .with_data("mapPath", map_path)
            .with_data("caseOnly", case_only)
    }
}
