//! Which mods a session enables, and whether their needs are met.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_diagnostic::{Finding, Place, Value, list};
use mapwright_manifest::ironlark::Editor;

use super::{InstalledMod, Wants, manifest_of};
use crate::ModId;
use crate::codes::{MOD_VERSION, NEED_CYCLE};

type Enabled<'a> = BTreeMap<&'a ModId, &'a InstalledMod>;

/// Every installed mod, or else the `listed` ones with the game's own two and all that those need.
pub(super) fn enable(
    wants: &mut Wants,
    listed: Option<&[ModId]>,
    place: &Place,
    config: Option<&Editor>,
) -> Vec<InstalledMod> {
    let workshop = wants.workshop;
    let mut pending: Vec<&InstalledMod> = match listed {
        None => workshop.mods.iter().collect(),
        // A content root of the author's own need not hold them.
        Some(_) => [ModId::default_map(), ModId::default_gamemode()]
            .iter()
            .flat_map(|id| workshop.find_mod(id))
            .collect(),
    };
    for (id, index) in listed.unwrap_or_default().iter().zip(0..).collect::<BTreeMap<_, usize>>() {
        match workshop.find_mod(id) {
            Some(found) => pending.push(found),
            None => {
                wants.lacks_mod(id, "which `mods` lists", Some(place.clone()));
                wants.suggest(id, config, &format!("session.mods[{index}]"));
            }
        }
    }
    let mut enabled = Enabled::new();
    while let Some(next) = pending.pop() {
        if enabled.insert(&next.id, next).is_none() {
            pending.extend(next.needs.keys().filter_map(|id| workshop.find_mod(id)));
        }
    }
    enabled.values().for_each(|needer| check_needs(wants, needer));
    wants.report.findings.extend(cycles(&enabled).iter().map(|cycle| cycle_finding(cycle)));
    enabled.into_values().cloned().collect()
}

fn check_needs(wants: &mut Wants, needer: &InstalledMod) {
    for (id, requirement) in &needer.needs {
        let role = format!("which {} needs at {requirement}", needer.id);
        match wants.workshop.find_mod(id) {
            None => _ = wants.lacks_mod(id, &role, Some(manifest_of(&needer.id))),
            Some(found) if requirement.matches(&found.version) => {}
            Some(found) => {
                let message = format!("{id}, {role}, is installed at {}", found.version);
                let finding = Finding::new(&MOD_VERSION, manifest_of(&needer.id), message)
                    .with_help(format!(
                        "install a version that fits, or leave {} out of the session",
                        needer.id
                    ))
                    .with_data("id", id.to_string())
                    .with_data("wanted", requirement.to_string())
                    .with_data("installed", found.version.to_string());
                wants.report.findings.push(finding);
            }
        }
    }
}

/// The first circle that a depth-first walk from each mod runs into. No mod is walked twice.
fn cycles<'a>(enabled: &Enabled<'a>) -> Vec<Vec<&'a ModId>> {
    let mut seen = BTreeSet::new();
    let mut cycles = Vec::new();
    for (&start, first) in enabled {
        if !seen.insert(start) {
            continue;
        }
        let mut path = vec![(start, first.needs.keys())];
        let mut depths = BTreeMap::from([(start, 0)]);
        while let Some((id, needs)) = path.last_mut() {
            let Some(need) = needs.next() else {
                depths.remove(id);
                path.pop();
                continue;
            };
            if let Some(&depth) = depths.get(need) {
                cycles.push(path[depth..].iter().map(|(id, _)| *id).collect());
                break;
            }
            if let Some(found) = enabled.get(need).filter(|_| seen.insert(need)) {
                depths.insert(need, path.len());
                path.push((need, found.needs.keys()));
            }
        }
    }
    cycles
}

fn cycle_finding(cycle: &[&ModId]) -> Finding {
    Finding::new(&NEED_CYCLE, manifest_of(cycle[0]), format!("{} need each other in a circle", list(cycle)))
        .with_help("remove one of those needs, moving what the mods share to a mod of its own")
        .with_data("ids", cycle.iter().map(ToString::to_string).collect::<Value>())
}
