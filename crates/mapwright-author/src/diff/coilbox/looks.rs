//! The changes that the fingerprint does not see.

use std::collections::HashMap;

use mapwright_coilbox::{MANIFEST, Map};
use mapwright_diagnostic::quote;
use mapwright_manifest::coilbox::Manifest;
use mapwright_source::Source;

use crate::diff::changes::{Changes, contents};
use crate::diff::{Error, Limits};

pub(super) fn compare(maps: [&Map; 2], sources: [&dyn Source; 2], limits: &Limits) -> Result<Changes, Error> {
    let [old, new] = maps.map(|map| map.manifest());
    let mut changes = Changes::default();
    changes.value("the title", [quote(&old.title), quote(&new.title)]);
    let player = |map: &Manifest| Some(map.faction(map.player_faction?)?.id.clone());
    let keys = [
        ("description", old.description != new.description),
        ("game.pinnedName", old.game.pinned_name != new.game.pinned_name),
        ("size", old.size != new.size),
        ("files", old.files != new.files),
        ("heightScale", old.height_scale != new.height_scale),
        ("background", old.background != new.background),
        ("towns", old.towns != new.towns),
        ("playerFaction", player(old) != player(new)),
        ("models", old.models != new.models),
    ];
    keys.into_iter().filter(|&(_, differs)| differs).for_each(|(key, _)| changes.add("keys changed", key));
    entries(&mut changes, old, new);

    let [before, after] = [0, 1].map(|side| contents(sources[side], maps[side].needed_files(), limits));
    let mut files = [before?, after?];
    let manifests = files.each_mut().map(|files| files.remove(MANIFEST));
    changes.sets("files", &files, |name| quote(name));
    if manifests[0] != manifests[1] && old == new {
        changes.say("map.json is written differently, and says the same");
    }
    Ok(changes)
}

fn entries(changes: &mut Changes, old: &Manifest, new: &Manifest) {
    let factions: HashMap<_, _> = new.factions.iter().map(|faction| (&faction.id, faction)).collect();
    for (old, new) in old.factions.iter().filter_map(|old| Some((old, factions.get(&old.id)?))) {
        if (&old.name, old.color) != (&new.name, new.color) {
            changes.add("factions with a new name or colour", &old.id);
        }
    }
    let has_warpath = old.warpath.is_some() || new.warpath.is_some();
    let locations: HashMap<_, _> = new.locations.iter().map(|location| (&location.id, location)).collect();
    for (old, &new) in old.locations.iter().filter_map(|old| Some((old, locations.get(&old.id)?))) {
        let [from, to] =
            [old, new].map(|location| location.battle.as_ref().map(|battle| &battle.map_download));
        let aspects = [
            ("name", old.name != new.name),
            ("blurb", old.blurb != new.blurb),
            ("colour or position", old.site != new.site),
            ("unused Warpath kind", old.kind != new.kind && !has_warpath),
            ("mapDownload", from.zip(to).is_some_and(|(from, to)| from != to)),
        ];
        for (aspect, _) in aspects.into_iter().filter(|&(_, differs)| differs) {
            changes.add(&format!("locations with a new {aspect}"), &old.id);
        }
    }
}
