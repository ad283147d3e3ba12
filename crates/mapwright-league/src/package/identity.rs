//! Whether a pair is whole, and whether the game can reach its container.

use mapwright_diagnostic::{Finding, Fix, Group, Place, Severity, closest, quote};

use super::pairs::Pair;
use super::skins::is_exact;
use super::stored::Origin;
use super::survey::Registered;
use super::view::View;
use crate::kind::{base_name, strip_suffix};
use crate::model::{GEOMETRY_SUFFIX, MATERIALS_SUFFIX};
use crate::{ContainerPath, codes};

/// Neighbouring pairs among which the lost half of a pair is looked for.
const NEIGHBOURS: usize = 8;
/// Where the game has all its pairs.
const MAPS_FOLDER: &str = "data/maps/mapgeometry/";

impl View<'_> {
    /// The containers of a pair's bin, in file order.
    pub(super) fn containers_of(&self, pair: &Pair) -> &[Registered] {
        pair.bin.and_then(|bin| self.survey.containers.get(&bin)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn leads_to(&self, path: &ContainerPath, pair: &Pair) -> bool {
        pair.is_at(path, &self.files)
    }

    pub(super) fn missing_halves(&self, pair: &Pair) -> impl Iterator<Item = Finding> {
        // Which geometry a misplaced, nameless bin would go with cannot be told.
        let file = &self.files[pair.main];
        let is_lost = pair.bin.is_some() && file.path.is_empty();
        let halves = [(pair.bin, MATERIALS_SUFFIX), (pair.geometry, GEOMETRY_SUFFIX)];
        let missing = halves.into_iter().filter(move |(id, _)| id.is_none() && !is_lost);
        missing.map(move |(_, suffix)| self.missing_half(pair, suffix))
    }

    fn missing_half(&self, pair: &Pair, suffix: &'static str) -> Finding {
        let file = &self.files[pair.main];
        let (own, stem) = (file.key(), self.written_stem(pair));
        let wanted = stem.map(|stem| format!("{stem}{suffix}"));
        let has_game = self.files.below.game.is_some();
        let message = match &wanted {
            Some(wanted) if has_game => {
                format!("there is no {} to go with this file, here or in the game", quote(wanted))
            }
            Some(wanted) => format!("there is no {} to go with this file", quote(wanted)),
            None => format!("there is no {suffix} file to go with this file"),
        };
        let help = match self.near_miss(pair, suffix) {
            Some(other) => {
                format!("did you mean to pair it with {}? Give the two the same name", quote(other))
            }
            None if file.in_mod && has_game => format!(
                "to change a map of the game, put the file at that map's path, below {MAPS_FOLDER}; for a new map, add its {suffix} file"
            ),
            None if file.in_mod => format!(
                "if the game has a {suffix} file at this path, that is used; if not, add one to the mod"
            ),
            None if pair.stem.is_none() && own.ends_with(".bin") => {
                format!(
                    "this bin holds a MapContainer: name it <name>{MATERIALS_SUFFIX}, beside <name>{GEOMETRY_SUFFIX}"
                )
            }
            None => "put the two files of the map in one folder, under the same name".to_owned(),
        };
        Finding::new(&codes::PAIR_MISSING, Place::file(&file.name), message)
            .with_severity(if file.in_mod && !has_game { Severity::Warning } else { Severity::Error })
            .with_help(help)
            .with_data("missing", wanted.unwrap_or_else(|| suffix.to_owned()))
    }

    /// The pair's name in the case that its main file has.
    fn written_stem<'s>(&'s self, pair: &'s Pair) -> Option<&'s str> {
        let stem = pair.stem.as_deref()?;
        let written = base_name(&self.files[pair.main].name).get(..stem.len());
        Some(written.filter(|written| written.eq_ignore_ascii_case(stem)).unwrap_or(stem))
    }

    /// A lone file with that suffix in the same folder, under nearly the same name.
    fn near_miss(&self, pair: &Pair, suffix: &str) -> Option<&str> {
        let file = &self.files[pair.main];
        let at = self.pairs.partition_point(|other| other.name < pair.name);
        let neighbours = self.pairs.iter().skip(at.saturating_sub(NEIGHBOURS)).take(2 * NEIGHBOURS + 1);
        let lone = neighbours.filter(|other| other.bin.is_none() || other.geometry.is_none());
        let names = lone.map(|other| &self.files[other.main]).filter(|other| other.root == file.root);
        let mut stems =
            names.filter_map(|other| Some((strip_suffix(base_name(&other.name), suffix)?, &other.name)));
        let meant = closest(pair.stem.as_deref()?, stems.clone().map(|(stem, _)| stem))?;
        stems.find(|(stem, _)| *stem == meant).map(|(_, name)| base_name(name))
    }

    pub(super) fn path_mismatch(&self, pair: &Pair, container: &Registered) -> Option<Finding> {
        let path = &container.map_path;
        if self.leads_to(path, pair) {
            return None;
        }
        let is_misplaced = self.is_misplaced(pair, path);
        let message = match (pair.request.as_ref().filter(|_| !is_misplaced), self.written_stem(pair)) {
            _ if path.as_str().is_empty() => {
                "the container has no `mapPath`, so nothing can select it".to_owned()
            }
            (Some(request), _) => {
                format!(
                    "`mapPath` is {}, but the game loads these files as {}",
                    quote(path.as_str()),
                    quote(request.as_str())
                )
            }
            (None, Some(stem)) if self.files[pair.main].hash.is_none() => {
                format!("`mapPath` is {}, but the files are named {}", quote(path.as_str()), quote(stem))
            }
            (None, _) => format!(
                "`mapPath` is {}, but this bin is not at {}",
                quote(path.as_str()),
                quote(&path.materials_file())
            ),
        };
        let finding = Finding::new(&codes::MAP_PATH_MISMATCH, self.place_of(container), message);
        let finding = finding.with_data("mapPath", path.as_str());
        if is_misplaced {
            return Some(finding.with_help(self.move_help(pair, path)));
        }
        let finding = finding.with_help(self.path_help(pair, path));
        let Some(found) = self.skins_of(pair).next().filter(|found| !self.is_answered(found)) else {
            return Some(finding);
        };
        let link = found.skin.container.as_str();
        Some(finding.with_data("meant", link).with_fixes(self.set_map_path(container, link)))
    }

    /// Whether the files lie where the game has no maps and no skin looks, so that no `mapPath` would help.
    fn is_misplaced(&self, pair: &Pair, path: &ContainerPath) -> bool {
        let file = &self.files[pair.main];
        let is_elsewhere =
            file.hash.is_some() && !file.path.is_empty() && !file.path.starts_with(MAPS_FOLDER);
        let is_linked = pair.request.is_some() && self.skins_of(pair).next().is_some();
        is_elsewhere && !is_linked && !path.name().is_empty()
    }

    fn move_help(&self, pair: &Pair, path: &ContainerPath) -> String {
        let wanted = path.materials_file().to_ascii_lowercase();
        let folder = quote(&wanted[..wanted.len() - base_name(&wanted).len()]);
        let files = if pair.geometry.is_some_and(|id| self.files[id].origin == Origin::Own) {
            "both files"
        } else {
            "it"
        };
        match pair.stem.as_ref().is_some_and(|stem| path.name().eq_ignore_ascii_case(stem)) {
            true => format!("move {files} to {folder} in the archive's folder"),
            false => format!(
                "move {files} to {folder} in the archive's folder, under the name {}",
                quote(path.name())
            ),
        }
    }

    pub(super) fn set_map_path(&self, container: &Registered, link: &str) -> Option<Fix> {
        let edits =
            container.text.filter(|_| is_exact(link))?.change_to(&self.files[container.file].name, link)?;
        Some(Fix::suggested(format!("change `mapPath` to {}", quote(link)), edits))
    }

    fn path_help(&self, pair: &Pair, path: &ContainerPath) -> String {
        let folder = path.as_str().strip_suffix(path.name()).filter(|folder| !folder.is_empty());
        let guess =
            || Some(format!("{}{}", folder.unwrap_or("Maps/MapGeometry/Map<id>/"), self.written_stem(pair)?));
        let placed = pair.request.as_ref().map(ContainerPath::to_string).or_else(guess);
        let set = match (self.skins_of(pair).next(), placed) {
            (Some(found), _) => {
                format!("set it to the skin's link, {}", quote(found.skin.container.as_str()))
            }
            (None, Some(meant)) => format!(
                "set it to the skin's `mMapContainerLink`, which should be {} but may have other capitals",
                quote(&meant)
            ),
            (None, None) => "set it to the skin's `mMapContainerLink`".to_owned(),
        };
        if path.name().is_empty() || path.as_str().contains('\\') {
            return set;
        }
        match self.files[pair.main].hash {
            // The game loads a map of a new name only once a skin links it.
            Some(_) if self.files.below.game.is_some() && self.skins_of(pair).next().is_none() => format!(
                "move the bin to {}, with its geometry; or, for a new map, link it from a skin and {set}",
                quote(&path.materials_file())
            ),
            Some(_) => {
                format!("{set}; or move the bin to {}, with its geometry", quote(&path.materials_file()))
            }
            None => format!("{set}; or name both files {}", quote(path.name())),
        }
    }

    pub(super) fn duplicates(&self, pair: &Pair) -> Option<Finding> {
        let mut group = Group::default();
        for container in self.containers_of(pair) {
            // Of two mods with one game path, the game loads only one. Loose files could go anywhere.
            let file = &self.files[container.file];
            let first = self.survey.answering(file.hash.and(Some(file.scope)), &container.map_path);
            let Some(first) =
                first.filter(|first| (first.file, first.offset) != (container.file, container.offset))
            else {
                continue;
            };
            group.add(|| {
                let path = container.map_path.as_str();
                let message = format!("another container has the `mapPath` {} too", quote(path));
                Finding::new(&codes::MAP_PATH_DUPLICATE, self.place_of(container), message)
                    .with_related(self.place_of(first), "the other")
                    .with_help(
                        "load only one of the two, or give this one a `mapPath` and file names of its own",
                    )
                    .with_data("mapPath", path)
            });
        }
        group.finish("container")
    }

    pub(super) fn place_of(&self, container: &Registered) -> Place {
        Place::offset(&self.files[container.file].name, container.offset)
    }
}
