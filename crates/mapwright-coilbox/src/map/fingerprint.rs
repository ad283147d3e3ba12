//! What goes into a map's fingerprint.

use std::fmt;

use mapwright_fingerprint::Canonical;
use mapwright_manifest::coilbox::{Battle, Faction, Json, Location, LocationIndex, is_inherited_name};

use super::Layout;

/// The text that is hashed.
pub(super) fn text(layout: &Layout) -> impl fmt::Display {
    let (manifest, graph) = (layout.manifest(), layout.graph());
    let id = |index| layout.location(index).id.as_str();
    let blocked = graph.blocked_borders().iter().map(|pair| Canonical::from_iter(pair.map(id)));
    let links =
        graph.links().iter().map(|link| Canonical::from_iter([id(link.a), id(link.b), link.kind.as_str()]));
    let ends = manifest.warpath.map(|ends| {
        Canonical::Object(vec![("start", id(ends.start).into()), ("goal", id(ends.goal).into())])
    });
    Canonical::object([
        ("game", Some(manifest.game.shortname.as_str().into())),
        ("factions", Some(manifest.factions.iter().map(faction).collect())),
        ("locations", Some(layout.locations().map(|(index, _)| location(layout, index)).collect())),
        ("links", Some(links.collect())),
        ("blockedBorders", (blocked.len() > 0).then(|| blocked.collect())),
        ("warpath", ends),
    ])
}

fn faction(faction: &Faction) -> Canonical<'_> {
    Canonical::object([
        ("id", Some(faction.id.as_str().into())),
        ("aggression", faction.aggression.map(Canonical::from)),
        ("aiKey", faction.ai_key.as_deref().map(Canonical::from)),
        ("side", faction.side.as_deref().map(Canonical::from)),
        ("playable", (!faction.playable).then_some(false.into())),
    ])
}

fn location(layout: &Layout, index: LocationIndex) -> Canonical<'_> {
    let (manifest, location, scenario) = (layout.manifest(), layout.location(index), layout.scenario(index));
    let scenario_battle =
        scenario.map(|scenario| Canonical::Object(vec![("mapName", scenario.map_name().into())]));
    Canonical::object([
        ("id", Some(location.id.as_str().into())),
        ("owner", Some(manifest.owner_id(location).into())),
        ("capital", location.capital.then_some(true.into())),
        ("difficulty", Some(number(location.difficulty))),
        ("battle", location.battle.as_deref().map(battle).or(scenario_battle)),
        ("scenario", scenario.map(|scenario| json(scenario.content()))),
        ("warpath", manifest.warpath.and_then(|_| kind(location))),
    ])
}

/// Coilbox looks kinds up by id in a plain object, and writes whatever it finds there.
fn kind(location: &Location) -> Option<Canonical<'static>> {
    match (location.id.as_str(), location.kind) {
        ("__proto__", _) => Some(Canonical::Object(Vec::new())),
        (_, Some(kind)) => Some(kind.as_str().into()),
        (id, None) => is_inherited_name(id).then_some(Canonical::Undefined),
    }
}

fn battle(battle: &Battle) -> Canonical<'_> {
    let options = battle.mod_option_values.as_ref().map(|options| {
        Canonical::Object(options.iter().map(|(key, value)| (key.as_str(), value.as_str().into())).collect())
    });
    let units =
        battle.disabled_units.as_ref().map(|units| Canonical::sorted(units.iter().map(String::as_str)));
    Canonical::object([
        ("mapName", Some(battle.map_name.as_str().into())),
        ("enemyAiCount", battle.enemy_ai_count.map(number)),
        ("enemyAiKey", battle.enemy_ai_key.as_deref().map(Canonical::from)),
        ("handicap", battle.handicap.map(number)),
        ("startPosType", battle.start_pos_type.map(number)),
        ("modOptionValues", options),
        ("disabledUnits", units),
    ])
}

fn number(number: impl Into<f64>) -> Canonical<'static> {
    Canonical::Number(number.into())
}

fn json(value: &Json) -> Canonical<'_> {
    match value {
        Json::Null => Canonical::Null,
        Json::Bool(flag) => Canonical::Bool(*flag),
        Json::Number(number) => Canonical::Number(*number),
        Json::Text(text) => Canonical::Text(text),
        Json::List(members) => members.iter().map(json).collect(),
        Json::Object(fields) => {
            Canonical::Object(fields.iter().map(|(key, value)| (key.as_str(), json(value))).collect())
        }
    }
}
