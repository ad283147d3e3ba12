//! The parts of rebuilding that reach across entries: blueprint names, roles and old prefabs.

use std::collections::HashSet;

use super::rebuild::Members;
use super::tables::ROLE;
use crate::coilbox::Json;

/// A base's roles, less the empty ones at the end.
pub(super) fn roles(roles: impl Iterator<Item = Json>) -> Json {
    let mut roles: Vec<_> = roles.collect();
    while roles.pop_if(|role| matches!(role, Json::Object(members) if members.is_empty())).is_some() {}
    Json::List(roles)
}

/// Turns each rebuilt prefab into one blueprint and one base.
pub(super) fn adopt_prefabs(document: &mut Members, prefabs: Option<Json>) {
    let prefabs = prefabs.as_ref().and_then(Json::as_list).unwrap_or_default();
    for (key, split) in [("blueprints", blueprint as fn(&Json) -> Json), ("bases", base)] {
        if let Some(list) = list_mut(document, key) {
            list.extend(prefabs.iter().map(split));
        }
    }
}

fn blueprint(prefab: &Json) -> Json {
    let mut members = pick(prefab, |key| key == "id");
    members.push(("buildings".into(), Json::List(buildings(prefab, false).collect())));
    Json::Object(members)
}

fn base(prefab: &Json) -> Json {
    let mut members = pick(prefab, |key| key != "buildings");
    members.extend(prefab.get("id").map(|id| ("blueprint".into(), id.clone())));
    members.push(("buildings".into(), roles(buildings(prefab, true))));
    Json::Object(members)
}

/// Each building of a prefab, with either the keys of a role or all the others.
fn buildings(prefab: &Json, as_roles: bool) -> impl Iterator<Item = Json> {
    let buildings = prefab.get("buildings").and_then(Json::as_list).unwrap_or_default();
    let is_kept = move |key: &str| ROLE.iter().any(|field| field.key == key) == as_roles;
    buildings.iter().map(move |building| Json::Object(pick(building, is_kept)))
}

fn pick(object: &Json, is_kept: impl Fn(&str) -> bool) -> Members {
    object.as_object().unwrap_or_default().iter().filter(|(key, _)| is_kept(key)).cloned().collect()
}

/// Calls each blueprint without a name of its own `Blueprint N`.
pub(super) fn name_the_nameless(document: &mut Members) {
    fn own_name(blueprint: &Json) -> Option<&str> {
        blueprint.get("name").filter(|&name| Some(name) != blueprint.get("id"))?.as_str()
    }
    let Some(blueprints) = list_mut(document, "blueprints") else { return };
    let taken: HashSet<String> = blueprints.iter().filter_map(own_name).map(String::from).collect();
    // Every number from a blueprint's place up to the last one handed out is taken, so none is tried twice.
    let mut number = 0;
    for (index, blueprint) in blueprints.iter_mut().enumerate().filter(|(_, one)| own_name(one).is_none()) {
        number = number.max(index) + 1;
        while taken.contains(&format!("Blueprint {number}")) {
            number += 1;
        }
        if let Json::Object(members) = blueprint {
            members.retain(|(key, _)| key != "name");
            members.push(("name".into(), Json::Text(format!("Blueprint {number}"))));
        }
    }
}

fn list_mut<'a>(document: &'a mut Members, key: &str) -> Option<&'a mut Vec<Json>> {
    document.iter_mut().find_map(|(name, value)| match value {
        Json::List(list) if name == key => Some(list),
        _ => None,
    })
}
