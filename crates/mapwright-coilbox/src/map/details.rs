//! The serialised form of a map, which scripts depend on.

use mapwright_fingerprint::Fingerprint;
use mapwright_graph::Route;
use mapwright_manifest::Color;
use mapwright_manifest::coilbox::{
    Battle, Faction, Files, Game, LocationIndex, Model, Point, Size, WarpathKind,
};
use serde::{Serialize, Serializer};

use super::Map;
use crate::PixelSize;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Details<'a> {
    id: &'a str,
    title: &'a str,
    description: Option<&'a str>,
    game: &'a Game,
    fingerprint: Fingerprint,
    size: Size,
    pixels: Option<PixelSize>,
    files: &'a Files,
    needed_files: &'a [String],
    height_scale: Option<f64>,
    towns: bool,
    factions: &'a [Faction],
    player_faction: Option<&'a str>,
    locations: Vec<Location<'a>>,
    links: Vec<[&'a str; 3]>,
    blocked_borders: Vec<[&'a str; 2]>,
    warpath: Option<Warpath<'a>>,
    models: &'a [Model],
}

#[derive(Serialize)]
struct Location<'a> {
    id: &'a str,
    name: &'a str,
    pos: Option<Point>,
    owner: &'a str,
    capital: bool,
    difficulty: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    blurb: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<WarpathKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    battle: Option<&'a Battle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<Color>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    outline: Vec<Vec<Point>>,
}

#[derive(Serialize)]
struct Warpath<'a> {
    start: &'a str,
    goal: &'a str,
    #[serde(serialize_with = "in_order")]
    ranks: Vec<(&'a str, usize)>,
    steps: Vec<[&'a str; 2]>,
    scenery: Vec<&'a str>,
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (manifest, graph) = (self.manifest(), self.graph());
        let id = |index| self.location(index).id.as_str();
        let chosen = manifest.player_faction.and_then(|index| manifest.faction(index));
        let player = chosen.or_else(|| manifest.factions.iter().find(|faction| faction.playable));
        let details = Details {
            id: &manifest.id,
            title: &manifest.title,
            description: manifest.description.as_deref(),
            game: &manifest.game,
            fingerprint: self.fingerprint(),
            size: manifest.size,
            pixels: self.trace().map(|trace| PixelSize { width: trace.width(), height: trace.height() }),
            files: &manifest.files,
            needed_files: self.needed_files(),
            height_scale: manifest.height_scale,
            towns: manifest.towns,
            factions: &manifest.factions,
            player_faction: player.map(|faction| faction.id.as_str()),
            locations: graph.nodes().map(|index| location(self, index)).collect(),
            links: graph.links().iter().map(|link| [id(link.a), id(link.b), link.kind.as_str()]).collect(),
            blocked_borders: graph.blocked_borders().iter().map(|pair| pair.map(id)).collect(),
            warpath: self.route().map(|route| warpath(self, route)),
            models: &manifest.models,
        };
        details.serialize(serializer)
    }
}

fn location(map: &Map, index: LocationIndex) -> Location<'_> {
    let location = map.location(index);
    Location {
        id: &location.id,
        name: &location.name,
        pos: map.position(index),
        owner: map.manifest().owner_id(location),
        capital: location.capital,
        difficulty: location.difficulty,
        blurb: location.blurb.as_deref(),
        kind: location.kind,
        battle: location.battle.as_deref(),
        scenario: location.scenario.as_deref(),
        color: location.color(),
        outline: map.outline(index),
    }
}

fn warpath<'a>(map: &'a Map, route: &Route<LocationIndex>) -> Warpath<'a> {
    let id = |index| map.location(index).id.as_str();
    Warpath {
        start: id(route.start()),
        goal: id(route.goal()),
        ranks: route.stops().iter().map(|&(stop, rank)| (id(stop), rank)).collect(),
        steps: route.steps().iter().map(|step| step.map(id)).collect(),
        scenery: route.scenery().map(id).collect(),
    }
}

fn in_order<S: Serializer>(ranks: &[(&str, usize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(ranks.iter().copied())
}
