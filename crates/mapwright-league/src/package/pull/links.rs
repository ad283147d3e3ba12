//! Follows the links of a mod's skins to files that the mod does not have.
//!
//! Shipped skins may link nothing, or files that do not ship. So only `Default` and the skins that the mod
//! changes are judged.

use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Finding, Group, Place, Severity, Suggester, quote};

use super::Puller;
use crate::game::Reach;
use crate::kind::map_number;
use crate::package::files::FileId;
use crate::package::stored::Origin;
use crate::{AssetPath, ContainerPath, Error, MapSkin, codes};

impl Puller<'_, '_> {
    pub(super) fn follow_links(&mut self) -> Result<(), Error> {
        let is_judged = |id: &FileId| {
            let file = &self.files[*id];
            file.origin == Origin::Own && (file.in_mod || self.files.below.game.is_some())
        };
        for id in Vec::from_iter(self.survey.skins.keys().copied().filter(is_judged)) {
            self.follow_links_of(id)?;
        }
        Ok(())
    }

    fn follow_links_of(&mut self, file: FileId) -> Result<(), Error> {
        let (skins, has_game) =
            (self.survey.skins[&file].clone().unwrap_or_default(), self.files.below.game.is_some());
        let shipped = match (&self.files.below.game, map_number(&self.files[file].key())) {
            (Some(game), Some(map)) => game.skins(map)?,
            _ => Default::default(),
        };
        let has_default =
            |skins: &[MapSkin]| skins.iter().any(|skin| skin.name == MapSkin::DEFAULT && skin.is_listed);
        if self.survey.skins[&file].is_some() && has_default(&shipped) && !has_default(&skins) {
            self.report.findings.push(no_default(&self.files[file].name, &skins));
        }
        let unchanged: HashSet<_> = shipped.iter().map(|skin| (&skin.name, &skin.container)).collect();
        let (mut followed, mut lost) = (HashMap::<_, bool>::new(), Vec::new());
        for skin in skins.iter().filter(|skin| !unchanged.contains(&(&skin.name, &skin.container))) {
            let (link, is_default) = (&skin.container, skin.name == MapSkin::DEFAULT);
            let is_lost = match followed.get(link) {
                _ if link.as_str().is_empty() => has_game && is_default,
                Some(&is_found) => !is_found,
                None => !*followed.entry(link).or_insert(self.follow(file, link)?),
            };
            lost.extend((is_lost && (has_game || is_default)).then_some(skin));
        }

        if lost.is_empty() {
            return Ok(());
        }
        let own = self.survey.containers.values().flatten().map(|container| &container.map_path);
        let known: Vec<&str> =
            own.chain(shipped.iter().map(|skin| &skin.container)).map(ContainerPath::as_str).collect();
        let mut suggester = Suggester::default();
        let group = Group::of(lost, |skin| {
            let others = known.iter().copied().filter(|path| *path != skin.container.as_str());
            let meant = suggester.closest(skin.container.as_str(), others);
            files_missing(&self.files[file].name, skin, meant, has_game)
        });
        self.report.findings.extend(group.finish("skin"));
        Ok(())
    }

    /// Whether the link leads to a pair. If that is not the mod's own, the mod now changes how it is loaded.
    fn follow(&mut self, from: FileId, link: &ContainerPath) -> Result<bool, Error> {
        let halves = [link.materials_file(), link.geometry_file()].map(AssetPath::Text);
        if halves.iter().any(|half| self.files.find(from, half).is_some()) {
            return Ok(true);
        }
        for half in &halves {
            if self.files.below.find(half, Reach::Maps)?.is_none() {
                return Ok(false);
            }
        }
        if let Some(pair) = self.pair(self.files[from].scope, link)? {
            self.keep(pair);
        }
        Ok(true)
    }
}

fn no_default(file: &str, skins: &[MapSkin]) -> Finding {
    let (place, fault, help) = match skins.iter().find(|skin| skin.name == MapSkin::DEFAULT) {
        Some(skin) => {
            (Place::offset(file, skin.offset), "is not among the `mapSkins` of the Map", "add it there")
        }
        None => (
            Place::file(file),
            "is gone",
            "this bin replaces all of the game's skins, so start from the game's bin",
        ),
    };
    let message = format!("the skin \"Default\" {fault}, so an ordinary match loads no map");
    Finding::new(&codes::SKIN_FILES_MISSING, place, message)
        .with_help(help)
        .with_data("skin", MapSkin::DEFAULT)
}

fn files_missing(file: &str, skin: &MapSkin, meant: Option<&str>, has_game: bool) -> Finding {
    let (name, link) = (quote(&skin.name), skin.container.as_str());
    let message = match (link, has_game) {
        ("", _) => format!("the skin {name} has no `mMapContainerLink`, so it loads no map"),
        (_, true) => {
            format!("the skin {name} links to {}, whose files neither the mod nor the game has", quote(link))
        }
        (_, false) => format!("the skin {name} links to {}, which has no files here", quote(link)),
    };
    let add =
        format!("add {} and its geometry", quote(&skin.container.materials_file().to_ascii_lowercase()));
    let help = match (meant, has_game) {
        _ if link.is_empty() => "set it to the `mapPath` of a container".to_owned(),
        (Some(meant), true) => format!("did you mean {}? Otherwise {add}", quote(meant)),
        (Some(meant), false) => {
            format!("did you mean {}? Otherwise, unless the game has them, {add}", quote(meant))
        }
        (None, true) => format!("correct the link, or {add}"),
        (None, false) => format!("unless the game has them, correct the link, or {add}"),
    };
    let finding = Finding::new(&codes::SKIN_FILES_MISSING, Place::offset(file, skin.offset), message)
        .with_severity(if has_game { Severity::Error } else { Severity::Warning })
        .with_help(help)
        .with_data("skin", &skin.name)
        .with_data("link", link);
    meant.into_iter().fold(finding, |finding, meant| finding.with_data("meant", meant))
}
