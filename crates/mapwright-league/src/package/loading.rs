//! Whether a match loads a mod's map at all.

use mapwright_diagnostic::{Finding, Report, list, quote};

use super::pairs::Pair;
use super::stored::Origin;
use super::view::View;
use crate::game::Reach;
use crate::model::map_bin_file;
use crate::{AssetPath, ContainerPath, Error, MapSkin, codes};

/// Teamfight Tactics and Arena load containers that no skin links.
const LOAD_WITHOUT_SKINS: [u32; 2] = [22, 30];

impl View<'_> {
    /// Only the game has all the skins, so without it nothing is said.
    pub(super) fn check_loading(&self, pair: &Pair, report: &mut Report) -> Result<(), Error> {
        let is_own = !self.files.is_shipped && pair.files().any(|id| self.files[id].origin == Origin::Own);
        let container = self.containers_of(pair).iter().find(|each| self.leads_to(&each.map_path, pair));
        let (Some(container), true, Some(_)) = (container, is_own, &self.files.below.game) else {
            return Ok(());
        };
        let path = &container.map_path;
        let map = self.files.map_of(pair.main, Some(path))?;
        let bin = map.and_then(|map| self.files.find(pair.main, &AssetPath::Text(map_bin_file(map))));
        let Some(skins) = bin.and_then(|bin| self.survey.skins.get(&bin)?.as_ref()) else {
            report.unchecked.push(
                "the skins of this map could not be read from the game, so whether one loads it is not known"
                    .into(),
            );
            return Ok(());
        };
        let default = skins.iter().find(|skin| skin.name == MapSkin::DEFAULT && skin.is_listed);
        let default = default.map(|skin| skin.container.as_str()).filter(|link| !link.is_empty());
        let (listed, unlisted): (Vec<_>, Vec<_>) =
            self.skins_of(pair).map(|found| found.skin).partition(|skin| skin.is_listed);
        let is_shipped =
            self.files.below.in_game(&AssetPath::Text(path.materials_file()), Reach::Maps)?.is_some();

        if !listed.is_empty() {
            let bin_of = |link: &str| AssetPath::Text(ContainerPath::new(link).materials_file());
            let is_changed = |link: &&str| {
                link.eq_ignore_ascii_case(path.as_str())
                    || self.files.find(pair.main, &bin_of(link)).is_some()
            };
            if let Some(link) = default.filter(|link| !is_changed(link) && self.layer.is_none()) {
                let names = list(listed.iter().map(|skin| quote(&skin.name)));
                report.unchecked.push(format!(
                    "only a match that asks for {names} loads this map: \"Default\" loads {}",
                    quote(link)
                ));
            }
        } else if is_shipped && map.is_some_and(|map| LOAD_WITHOUT_SKINS.contains(&map)) {
            report.unchecked.push(
                "this game mode loads maps that no skin links, so whether it loads this one is not known"
                    .into(),
            );
        } else {
            let instead =
                default.map(|link| format!(": \"Default\" loads {}", quote(link))).unwrap_or_default();
            let help = match (unlisted.first(), default) {
                (Some(skin), _) => format!(
                    "the skin {} links it, but is not among the `mapSkins` of the Map: add it there",
                    quote(&skin.name)
                ),
                _ if bin.is_some_and(|bin| self.files[bin].origin == Origin::Own) => {
                    "set the link of one of the mod's skins to this map".to_owned()
                }
                (None, Some(link)) => format!(
                    "make your changes to {}, or add a skin bin whose \"Default\" links this map",
                    quote(link)
                ),
                (None, None) => "add a skin bin whose \"Default\" links this map".to_owned(),
            };
            let message = format!("no skin loads {}{instead}", quote(path.as_str()));
            let finding = Finding::new(&codes::MAP_NOT_LOADED, self.place_of(container), message);
            let finding = finding.with_help(help).with_data("mapPath", path.as_str());
            report
                .findings
                .push(default.into_iter().fold(finding, |finding, link| finding.with_data("default", link)));
        }
        Ok(())
    }
}
