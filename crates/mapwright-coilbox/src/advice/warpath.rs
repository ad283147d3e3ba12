//! Warpath markings and scenarios that do less than their author expects.

use mapwright_diagnostic::{Finding, Group, count, list, quote};
use mapwright_manifest::coilbox::{Entry, LocationIndex};

use super::ids;
use crate::play::{Role, Stop};
use crate::{Layout, codes};

pub(super) fn no_choice(layout: &Layout) -> Option<Finding> {
    let route = layout.route().filter(|route| !route.has_choice())?;
    let (start, goal) = (layout.location(route.start()), layout.location(route.goal()));
    let stops = list(route.stops().iter().map(|&(stop, _)| quote(&layout.location(stop).name)));
    let message = format!(
        "the Warpath to {} has no choice in its {}: every run visits {stops}",
        quote(&goal.name),
        count(route.length(), "step")
    );
    let finding =
        Finding::new(&codes::WARPATH_NO_CHOICE, layout.document().place(Entry::Root, "warpath"), message)
            .with_help("add a second way of the same length, or move an end; longer ways are only scenery")
            .with_data("startId", &start.id)
            .with_data("goalId", &goal.id);
    Some(finding)
}

pub(super) fn idle_kinds(layout: &Layout) -> Option<Finding> {
    let (why, help) = match layout.route() {
        Some(_) => (
            "it lies on no shortest way from the start to the goal",
            "give the kind to a location on the route, or change the links so that the route passes here",
        ),
        None => (
            "the map has no Warpath start and goal",
            "add \"warpath\": { \"start\": …, \"goal\": … } at the top level, or remove the kind",
        ),
    };
    let is_visited = |index| layout.route().is_some_and(|route| route.rank(index).is_some());
    let idle = layout.locations().filter_map(|(index, location)| Some((index, location.kind?)));
    let idle: Vec<_> = idle.filter(|&(index, _)| !is_visited(index)).collect();
    let kinds = Group::of(&idle, |&(index, kind)| {
        let name = quote(&layout.location(index).name);
        let place = layout.document().place(Entry::Location(index), "warpath.kind");
        Finding::new(&codes::KIND_NEVER_PLAYED, place, format!("the {kind} at {name} is never played: {why}"))
    });
    let finding = kinds.finish("location")?;
    Some(finding.with_help(help).with_data("ids", ids(layout, idle.iter().map(|&(index, _)| index))))
}

pub(super) fn idle_scenarios(layout: &Layout) -> Option<Finding> {
    let manifest = layout.manifest();
    let mut roles = vec![None; manifest.locations.len()];
    for stop in layout.route().map(|route| Stop::along(route, manifest)).unwrap_or_default() {
        roles[stop.location.0] = Some(stop.role);
    }
    let mut playable = manifest.factions.iter().enumerate().filter(|(_, faction)| faction.playable);
    let only_player = playable.next().filter(|_| playable.next().is_none()).map(|(index, _)| index);

    let why_idle = |index: LocationIndex| {
        let location = layout.location(index);
        let is_home = location.capital && location.owner.map(|owner| owner.0) == only_player;
        match roles[index.0] {
            Some(role) if role.may_fight() => None,
            _ if is_home => {
                Some("is never played: this is the capital of the only playable faction".to_owned())
            }
            Some(Role::Fixed(kind)) => {
                Some(format!("is never played in Warpath: every run has its {kind} here"))
            }
            _ => None,
        }
    };
    let with_scenario = layout.locations().filter(|(_, location)| location.scenario.is_some());
    let idle: Vec<_> = with_scenario.filter_map(|(index, _)| Some((index, why_idle(index)?))).collect();
    let scenarios = Group::of(&idle, |(index, why)| {
        let place = layout.document().place(Entry::Location(*index), "scenario");
        let message = format!("the scenario at {} {why}", quote(&layout.location(*index).name));
        Finding::new(&codes::SCENARIO_NEVER_PLAYED, place, message)
    });
    let finding = scenarios.finish("scenario")?;
    let help =
        "move the scenario to a location that the player attacks, or make this one a battle or an elite";
    Some(finding.with_help(help).with_data("ids", ids(layout, idle.iter().map(|(index, _)| *index))))
}
