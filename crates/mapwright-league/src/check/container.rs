//! What a container shows by itself.

use std::collections::{BTreeMap, HashMap};

use mapwright_container::NameHash;
use mapwright_diagnostic::{Finding, Group, Place, count, quote};

use super::at_position;
use crate::dump::label;
use crate::model::class;
use crate::model::fields::Mistyped;
use crate::{Lighting, MapContainer, Placeable, codes};

/// Classes whose shadowed components each get a finding. Any further ones share the last.
const SHADOWED_CLASSES: usize = 32;

/// Checks the components and lights of the container whose `components` are at `offset`.
pub(crate) fn check(name: &str, offset: u64, container: &MapContainer, findings: &mut Vec<Finding>) {
    findings.extend(shadowed(name, container));
    findings.extend(nav_grid_absent(name, offset, container));
    findings.extend(lights_unassigned(name, container));
}

/// The finding for a bin whose containers, at those offsets, are not exactly one.
pub(crate) fn miscounted(name: &str, offsets: &[u64], is_patch: bool) -> Option<Finding> {
    let finding = match *offsets {
        [_] => return None,
        [] => Finding::new(&codes::CONTAINER_COUNT, Place::file(name), "the bin holds no MapContainer").with_help(
            if is_patch {
                "this is a PTCH file, which only changes other bins: apply it to the map's own bin"
            } else {
                "add a MapContainer with the map's `mapPath`, components and chunks, or restore it from the original bin"
            },
        ),
        [first, ref further @ ..] => {
            let group = Group::of(further.iter().zip(2..), |(&offset, number)| {
                Finding::new(&codes::CONTAINER_COUNT, Place::offset(name, offset), format!("MapContainer {number} of the bin"))
                    .with_related(Place::offset(name, first), "the first")
            });
            let message = format!("the bin holds {}, and must hold one", count(offsets.len(), "MapContainer"));
            let mut finding = group.finish_as(message)?;
            // `count` is that of all the containers.
            finding.data.clear();
            finding.with_help("keep the one whose `mapPath` names this file, and give any other a pair of its own")
        }
    };
    Some(finding.with_data("count", offsets.len()))
}

fn shadowed(name: &str, container: &MapContainer) -> impl Iterator<Item = Finding> {
    let mut taken: HashMap<NameHash, (usize, u64)> = HashMap::new();
    let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
    for (position, entry) in container.components.entries.iter().enumerate() {
        let Some(entry) = entry else { continue };
        if let Some(&(first, first_offset)) = taken.get(&entry.class) {
            let is_full = groups.len() >= SHADOWED_CLASSES && !groups.contains_key(&first);
            groups.entry(if is_full { usize::MAX } else { first }).or_default().add(|| {
                let class = label(entry.class);
                let message = format!(
                    "component {position}, a {class}, has no effect: the game takes component {first}"
                );
                Finding::new(&codes::COMPONENT_SHADOWED, Place::offset(name, entry.offset), message)
                    .with_help(format!(
                        "move the values that you want into component {first}, and remove this one"
                    ))
                    .with_related(Place::offset(name, first_offset), "the one that the game takes")
                    .with_data("class", class)
                    .with_data("index", position)
            });
        }
        for class in class::lineage(entry.class) {
            taken.entry(class).or_insert((position, entry.offset));
        }
    }
    groups.into_values().filter_map(|group| group.finish("component"))
}

fn nav_grid_absent(name: &str, offset: u64, container: &MapContainer) -> Option<Finding> {
    let components = &container.components;
    if components.nav_grid.as_ref().is_some_and(|grid| grid.path.is_some()) {
        return None;
    }
    let (offset, message) = match components.first(class::NAV_GRID) {
        Some(entry) => {
            (entry.offset, "the MapNavGrid has no `NavGridPath`, so the map has no navigation grid")
        }
        None => (offset, "the container has no MapNavGrid, so the map has no navigation grid"),
    };
    let help = "if units walk on this map, give `components` a MapNavGrid whose `NavGridPath` names an .aimesh_ngrid file";
    Some(Finding::new(&codes::NAVGRID_ABSENT, Place::offset(name, offset), message).with_help(help))
}

fn lights_unassigned(name: &str, container: &MapContainer) -> Option<Finding> {
    let removed = container.placeables.iter().filter(|light| light.lighting == Lighting::Removed);
    Group::of(removed, |light| light_unassigned(name, light)).finish("light")
}

fn light_unassigned(name: &str, light: &Placeable) -> Finding {
    let light_name = light.name.to_string();
    let message = format!("the stationary light {} has no channel, so it is not drawn", quote(&light_name));
    let help = "add its name to `StationaryLightChannelAssignments` in MapBakeProperties with channel 0, 1 or 2, \
                or set its `type` to 1";
    let finding = Finding::new(&codes::LIGHT_UNASSIGNED, Place::offset(name, light.offset), message);
    at_position(finding.with_help(help).with_data("light", light_name), light.position())
}

/// One finding for each field that has the wrong type somewhere.
pub(crate) fn mistyped(name: &str, mut values: Vec<Mistyped>, findings: &mut Vec<Finding>) {
    values.sort_by_key(|value| (value.field, value.expected, value.offset));
    values.dedup_by_key(|value| value.offset);
    for same in values.chunk_by(|a, b| (a.field, a.expected) == (b.field, b.expected)) {
        findings.extend(Group::of(same, |value| mistyped_value(name, value)).finish("value"));
    }
}

fn mistyped_value(name: &str, value: &Mistyped) -> Finding {
    let Mistyped { field, offset, found, expected } = *value;
    let subject = if field.is_empty() { "an unnamed field".to_owned() } else { format!("`{field}`") };
    let message = format!("a value in {subject} has the type {}, where {expected} is expected", found.name());
    Finding::new(&codes::FIELD_MISTYPED, Place::offset(name, offset), message)
        .with_help(format!("store it as {expected}"))
        .with_data("field", field)
        .with_data("found", found.name())
        .with_data("expected", expected)
}
