//! The play rules, worked out for one map.

use mapwright_manifest::coilbox::{Location, LocationIndex};
use serde::Serialize;

use super::{Level, Placement, Role, Run, Skirmish, Stop, Terrain, Threat, Tier};
use crate::Map;

/// Every play rule worked out for one map, to be serialised.
///
/// | Key | Holds |
/// |---|---|
/// | `terrain` | `cells` across and down, and the `lowest` and `highest` ground |
/// | `models` | The [`Placement`] of each model |
/// | `conquest.factions` | Each faction's `aggression` at threat levels 0 to 3 |
/// | `conquest.locations` | Each location's `ground` height and [`Skirmish`] |
/// | `warpath` | The `run` assumed and its `stops`, each with `rank`, `tier`, [`Role`] and any certain [`Skirmish`]. Null without a Warpath |
///
/// Where a scenario depends on difficulty, its location also has `scenarioLevels`: the [`Level`] at threat
/// levels 0 to 3, or at run difficulties 1 to 5.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary<'a> {
    terrain: Ground,
    models: Vec<Placement>,
    conquest: Conquest<'a>,
    warpath: Option<Warpath<'a>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Ground {
    cells: [u32; 2],
    lowest: f32,
    highest: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Conquest<'a> {
    factions: Vec<Power<'a>>,
    locations: Vec<Target<'a>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Power<'a> {
    id: &'a str,
    aggression: [f64; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Target<'a> {
    id: &'a str,
    ground: f64,
    skirmish: Skirmish,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario_levels: Option<[Level; 4]>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Warpath<'a> {
    run: Run,
    stops: Vec<Encounter<'a>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Encounter<'a> {
    id: &'a str,
    rank: usize,
    tier: Tier,
    role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    skirmish: Option<Skirmish>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scenario_levels: Option<[Level; 5]>,
}

impl<'a> Summary<'a> {
    /// The rules for a map on its [`terrain`](crate::Layout::terrain), with Warpath fights as in `run`.
    pub fn new(map: &'a Map, terrain: &Terrain, run: Run) -> Self {
        let manifest = map.manifest();
        let heights = || terrain.vertices().map(|(_, height)| height);
        let (lowest, highest) = (heights().fold(f32::MAX, f32::min), heights().fold(0.0, f32::max));
        let factions = manifest.factions.iter().map(|faction| Power {
            id: &faction.id,
            aggression: Threat::ALL.map(|threat| threat.aggression(faction.aggression)),
        });
        let locations = map.locations().map(|(index, location)| Target::new(map, index, location, terrain));
        let warpath = map.route().map(|route| {
            let stops = Stop::along(route, manifest).into_iter().map(|stop| Encounter::new(map, stop, run));
            Warpath { run, stops: stops.collect() }
        });
        Self {
            terrain: Ground { cells: terrain.cells(), lowest, highest },
            models: manifest.models.iter().map(|model| Placement::new(model, terrain)).collect(),
            conquest: Conquest { factions: factions.collect(), locations: locations.collect() },
            warpath,
        }
    }
}

impl<'a> Target<'a> {
    fn new(map: &Map, index: LocationIndex, location: &'a Location, terrain: &Terrain) -> Self {
        let levels = || Threat::ALL.map(|threat| Level::in_conquest(threat, location.difficulty));
        let owner = location.owner.and_then(|owner| map.manifest().faction(owner));
        Self {
            id: &location.id,
            ground: map.position(index).map_or(0.0, |pos| terrain.height_at(pos)),
            skirmish: on_scenario_map(Skirmish::in_conquest(location, owner), map, index),
            scenario_levels: has_levels(map, index).then(levels),
        }
    }
}

impl<'a> Encounter<'a> {
    fn new(map: &'a Map, Stop { location: index, rank, tier, role }: Stop, run: Run) -> Self {
        let location = map.location(index);
        let skirmish = role.fight().map(|fight| Skirmish::in_warpath(location, run, tier, fight));
        let levels = || [1, 2, 3, 4, 5].map(|difficulty| Level::in_warpath(Run::new(difficulty, 0), tier));
        Self {
            id: &location.id,
            rank,
            tier,
            role,
            skirmish: skirmish.map(|skirmish| on_scenario_map(skirmish, map, index)),
            scenario_levels: (role.may_fight() && has_levels(map, index)).then(levels),
        }
    }
}

/// A skirmish at a scenario's location, once that is won or gone, is fought on the scenario's map.
fn on_scenario_map(skirmish: Skirmish, map: &Map, index: LocationIndex) -> Skirmish {
    let map_name = map.scenario(index).map(|scenario| scenario.map_name().to_owned());
    Skirmish { map_name: map_name.or(skirmish.map_name), ..skirmish }
}

fn has_levels(map: &Map, index: LocationIndex) -> bool {
    map.scenario(index).is_some_and(|scenario| scenario.depends_on_difficulty())
}
