//! Which skins load which pair, and whether they then find its container.

use std::collections::{BTreeSet, HashMap, HashSet};

use mapwright_diagnostic::{Edit, Finding, Fix, Group, Place, Severity, quote};

use super::files::{FileId, Files};
use super::pairs::Pair;
use super::stored::{Origin, Root};
use super::survey::{Registered, Survey};
use super::view::View;
use crate::{ContainerPath, MapSkin, codes};

/// The skins of each scope by the files that they name, in lower case.
#[derive(Debug, Default)]
pub(super) struct SkinIndex {
    by_link: Skins,
    /// By the last part of the link.
    by_name: Skins,
}

/// Each skin is given by its bin and its number there.
type Skins = HashMap<(Root, String), Vec<(FileId, usize)>>;

#[derive(Clone, Copy)]
pub(super) struct Found<'p> {
    pub(super) file: FileId,
    pub(super) skin: &'p MapSkin,
}

/// Whether a link is stored just as it reads: it is there, and no byte of it was replaced to make it UTF-8.
pub(super) fn is_exact(link: &str) -> bool {
    !link.is_empty() && !link.contains(char::REPLACEMENT_CHARACTER)
}

impl SkinIndex {
    pub(super) fn new(files: &Files<'_>, survey: &Survey) -> Self {
        let mut index = Self::default();
        for (id, skins) in &survey.skins {
            for (number, MapSkin { container, .. }) in skins.iter().flatten().enumerate() {
                for (table, key) in
                    [(&mut index.by_link, container.as_str()), (&mut index.by_name, container.name())]
                {
                    table
                        .entry((files[*id].scope, key.to_ascii_lowercase()))
                        .or_default()
                        .push((*id, number));
                }
            }
        }
        index
    }
}

impl View<'_> {
    fn look_up<'s>(
        &'s self,
        table: &'s Skins,
        pair: &Pair,
        key: Option<&str>,
    ) -> impl Iterator<Item = Found<'s>> + use<'s> {
        let numbers = key.and_then(|key| table.get(&(self.files[pair.main].scope, key.to_ascii_lowercase())));
        let all = &self.survey.skins;
        numbers.into_iter().flatten().filter_map(move |&(file, number)| {
            Some(Found { file, skin: all.get(&file)?.as_ref()?.get(number)? })
        })
    }

    pub(super) fn is_answered(&self, found: &Found<'_>) -> bool {
        self.survey.answering(Some(self.files[found.file].scope), &found.skin.container).is_some()
    }

    /// The skins whose link ends in the pair's name, and that no container answers.
    fn namesakes<'s>(&'s self, pair: &'s Pair, wanted: bool) -> impl Iterator<Item = Found<'s>> {
        let stem = pair.stem.as_deref().filter(|_| wanted);
        self.look_up(&self.skins.by_name, pair, stem).filter(|found| !self.is_answered(found))
    }

    /// The skins that load the pair's files.
    ///
    /// Outside the game's tree only a file's name is known, and many maps have a `base`. There the container's
    /// own `mapPath` tells which map the files are of, unless it does not even fit their name.
    pub(super) fn skins_of<'s>(&'s self, pair: &'s Pair) -> impl Iterator<Item = Found<'s>> {
        let request = self.request_of(pair);
        let linked = self.look_up(&self.skins.by_link, pair, request.map(ContainerPath::as_str));
        linked.chain(self.namesakes(pair, request.is_none()))
    }

    /// The finding for the skins that load a pair and miss its container: those of one bin, or of all.
    pub(super) fn unresolved_skins(&self, pair: &Pair, of_bin: Option<FileId>) -> Option<Finding> {
        let containers = self.containers_of(pair);
        let container =
            containers.iter().find(|each| self.leads_to(&each.map_path, pair)).or(containers.first())?;
        let is_doubtful = pair.request.is_none() && self.skins_of(pair).next().is_none();
        let missing: Vec<_> = (self.skins_of(pair).chain(self.namesakes(pair, is_doubtful)))
            .filter(|found| of_bin.is_none_or(|bin| bin == found.file) && !self.is_answered(found))
            .map(|found| (found, container))
            .collect();
        let group = Group::of(&missing, |&(found, _)| self.unresolved(found, container, is_doubtful));
        Some(group.finish("skin")?.with_fixes(self.fix_for(&missing)))
    }

    /// What the help for the first of these skins advises. A change of case is made in all that need one.
    fn fix_for(&self, missing: &[(Found<'_>, &Registered)]) -> Option<Fix> {
        let change_case = |(Found { file, skin }, container): &(Found<'_>, &Registered)| {
            let (link, map_path) = (skin.container.as_str(), container.map_path.as_str());
            // The length stays, and with it every size.
            let start = skin.offset as usize + size_of::<u16>();
            (is_exact(link) && link.eq_ignore_ascii_case(map_path) && self.files[*file].origin == Origin::Own)
                .then(|| Edit::replace(&self.files[*file].name, start..start + link.len(), map_path))
        };
        let first @ (found, container) = missing.first()?;
        if change_case(first).is_none() {
            return self.set_map_path(container, found.skin.container.as_str());
        }
        Some(Fix::suggested(
            "change the link's case to that of `mapPath`",
            missing.iter().filter_map(change_case),
        ))
    }

    /// The findings for the skins of one bin, and the links that lead to none of these files.
    pub(super) fn follow_skins<'s>(
        &'s self,
        file: FileId,
        skins: &'s [MapSkin],
    ) -> (Vec<Finding>, BTreeSet<&'s str>) {
        let (mut findings, mut reached) = (Vec::new(), HashSet::new());
        let own = self.pairs_by_scope.get(&self.files[file].scope);
        for pair in own.into_iter().flatten().map(|pair| &self.pairs[*pair]).filter(|pair| pair.bin.is_some())
        {
            findings.extend(self.unresolved_skins(pair, Some(file)));
            reached.extend(self.skins_of(pair).map(|found| &found.skin.container));
        }
        // A bin that is part of no mod, and lies with no pair, can only be meant for the pairs of other folders.
        if own.is_none() && self.files[file].hash.is_none() {
            let (mut group, mut missing) = (Group::default(), Vec::new());
            for skin in skins {
                let missed = self.survey.missed_by_case(&skin.container);
                if let Some(container) = missed {
                    missing.push((Found { file, skin }, container));
                    group.add(|| self.unresolved(Found { file, skin }, container, false));
                }
                reached
                    .extend(missed.or(self.survey.answering(None, &skin.container)).map(|_| &skin.container));
            }
            findings.extend(group.finish("skin").map(|finding| finding.with_fixes(self.fix_for(&missing))));
        }
        let links = skins.iter().map(|skin| &skin.container).filter(|link| !reached.contains(link));
        (findings, links.map(ContainerPath::as_str).filter(|link| !link.is_empty()).collect())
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
        // The game's own skins cannot be changed.
        let changes_link = case_only && self.files[file].origin == Origin::Own;
        let help = match (changes_link, is_doubtful) {
            (true, _) => format!(
                "the files load whatever the case, but the container does not: write the link as {}",
                quote(map_path)
            ),
            (_, true) => {
                format!("if the skin is meant to load these files, set `mapPath` to {}", quote(link))
            }
            _ => format!("set `mapPath` to {}", quote(link)),
        };
        let mut places = [
            (Place::offset(&self.files[file].name, skin.offset), "the skin's link"),
            (self.place_of(container), "the container's `mapPath`"),
        ];
        let is_at_container =
            !changes_link && (self.files[file].origin != Origin::Own || self.files[container.file].is_text);
        places.rotate_left(is_at_container.into());
        let [(place, _), (other, label)] = places;
        let meant = if is_at_container { Some(link) } else { changes_link.then_some(map_path) };
        let finding = Finding::new(&codes::SKIN_UNRESOLVED, place, message);
        (meant.into_iter().fold(finding, |finding, meant| finding.with_data("meant", meant)))
            .with_severity(if is_doubtful { Severity::Warning } else { Severity::Error })
            .with_help(help)
            .with_related(other, label)
            .with_data("skin", &skin.name)
            .with_data("link", link)
            .with_data("mapPath", map_path)
            .with_data("caseOnly", case_only)
    }
}
