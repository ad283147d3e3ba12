use mapwright_coilbox::Map;
use mapwright_coilbox::game::GameModel;
use mapwright_coilbox::play::{Level, Placement, Run, Skirmish, Stop, Terrain, Threat};
use mapwright_diagnostic::count;
use mapwright_manifest::coilbox::{LocationIndex, ModelSource};

use super::{Summary, number, phrase, point};

pub(super) fn map(page: &mut Summary, map: &Map, terrain: &Terrain, models: &[GameModel], digest: String) {
    overview(page, map, terrain, digest);
    factions(page, map);
    conquest(page, map);
    warpath(page, map);
    let placed = map.manifest().models.iter().map(|model| {
        let Placement { pos, height, rotation, scale, .. } = Placement::new(model, terrain);
        let name = match &model.model {
            ModelSource::File(file) => file.clone(),
            ModelSource::Game(name) => match models.iter().find(|found| found.name == *name) {
                Some(found) => format!("{name} ({} in {})", found.file, found.archive),
                None => format!("{name} (the game's)"),
            },
        };
        [name, point([pos.x, pos.y]), number(height), format!("{}°", number(rotation)), number(scale)]
    });
    page.section("Models", Some(["model", "position", "height", "turned", "scale"]), placed);
}

fn overview(page: &mut Summary, map: &Map, terrain: &Terrain, digest: String) {
    let (manifest, graph) = (map.manifest(), map.graph());
    let provinces = manifest.locations.iter().filter(|location| location.color().is_some()).count();
    let some = |number: usize, noun: &str| (number > 0).then(|| count(number, noun));
    let links = ["border", "crossing", "road"]
        .map(|kind| some(graph.links().iter().filter(|link| link.kind.as_str() == kind).count(), kind));
    let pixels =
        map.trace().map(|trace| format!("painted at {} by {} pixels", trace.width(), trace.height()));
    let units = format!("{} by {} units", number(manifest.size.width), number(manifest.size.height));
    let ground = manifest.files.heightmap.as_ref().map(|_| {
        let highest = terrain.vertices().map(|(_, height)| height).fold(0.0, f32::max);
        let [across, down] = terrain.cells();
        format!("{across} by {down} cells, up to {} high", number(highest))
    });
    page.overview(
        format_args!("{} (Coilbox map {})", manifest.title, manifest.id),
        [
            ("game", phrase([Some(manifest.game.shortname.clone()), manifest.game.pinned_name.clone()])),
            ("fingerprint", map.fingerprint().to_string()),
            ("digest", digest),
            ("size", phrase([Some(units), pixels])),
            ("terrain", ground.unwrap_or_else(|| "flat".to_owned())),
            (
                "locations",
                phrase([some(provinces, "province"), some(manifest.locations.len() - provinces, "point")]),
            ),
            (
                "links",
                phrase(links.into_iter().chain([some(graph.blocked_borders().len(), "blocked border")])),
            ),
        ],
    );
}

fn factions(page: &mut Summary, map: &Map) {
    let manifest = map.manifest();
    let rows = manifest.factions.iter().enumerate().map(|(index, faction)| {
        let owned = || {
            manifest.locations.iter().filter(|location| location.owner.is_some_and(|owner| owner.0 == index))
        };
        [
            faction.id.clone(),
            faction.name.clone(),
            owned().find(|location| location.capital).map(|location| location.id.clone()).unwrap_or_default(),
            owned().count().to_string(),
            number(Threat::new(0).aggression(faction.aggression)),
            (if faction.playable { "yes" } else { "no" }).to_owned(),
        ]
    });
    page.section("Factions", Some(["id", "name", "capital", "owns", "aggression", "playable"]), rows);
}

fn conquest(page: &mut Summary, map: &Map) {
    let manifest = map.manifest();
    let rows = map.locations().map(|(index, location)| {
        let skirmish =
            Skirmish::in_conquest(location, location.owner.and_then(|owner| manifest.faction(owner)));
        let level = Level::in_conquest(Threat::new(0), location.difficulty);
        [
            location.id.clone(),
            manifest.owner_id(location).to_owned(),
            location.difficulty.to_string(),
            map.graph().neighbours(index).len().to_string(),
            scenario(map, index, level).unwrap_or_else(|| battle(&skirmish)),
        ]
    });
    page.section(
        "Conquest, at threat level 0",
        Some(["location", "owner", "difficulty", "links", "battle"]),
        rows,
    );
}

fn warpath(page: &mut Summary, map: &Map) {
    let (Some(route), manifest, run) = (map.route(), map.manifest(), Run::default()) else { return };
    let stops = Stop::along(route, manifest);
    let rows = stops.iter().map(|stop| {
        let location = &manifest.locations[stop.location.0];
        let skirmish =
            stop.role.fight().map(|fight| battle(&Skirmish::in_warpath(location, run, stop.tier, fight)));
        let scenario =
            scenario(map, stop.location, Level::in_warpath(run, stop.tier)).filter(|_| stop.role.may_fight());
        let fight = scenario.or(skirmish).unwrap_or_default();
        [
            stop.rank.to_string(),
            location.id.clone(),
            stop.tier.get().to_string(),
            stop.role.to_string(),
            fight,
        ]
    });
    let title = format!(
        "Warpath, at difficulty {}; {} as scenery",
        run.total(),
        count(route.scenery().count(), "location")
    );
    page.section(&title, Some(["rank", "location", "tier", "kind", "battle"]), rows);
}

fn scenario(map: &Map, index: LocationIndex, level: Level) -> Option<String> {
    let file = map.manifest().location(index)?.scenario.clone();
    let level = map.scenario(index)?.depends_on_difficulty().then(|| level.to_string());
    Some(phrase([file, level]))
}

fn battle(skirmish: &Skirmish) -> String {
    phrase([
        Some(count(skirmish.enemy_ai_count.into(), "enemy")),
        (skirmish.handicap > 0).then(|| format!("handicap {}%", skirmish.handicap)),
        skirmish.map_name.as_ref().map(|name| format!("on {name}")),
    ])
}
