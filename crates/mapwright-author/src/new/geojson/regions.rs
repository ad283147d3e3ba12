//! Which features make one province, and what it is called.

use std::collections::{HashMap, HashSet};

use mapwright_core::Color;
use mapwright_diagnostic::{count, list, quote};

use super::properties::Properties;
use super::read::{Document, Feature, Source};
use crate::new::{Error, Options, names};

pub(super) struct Region {
    pub(super) name: Option<String>,
    pub(super) id: Option<String>,
    /// Only our own exports have one that is meant for a province image.
    pub(super) color: Option<Color>,
    features: Vec<usize>,
}

pub(super) struct Regions {
    pub(super) list: Vec<Region>,
    /// Whether the features are the cells of Azgaar's Fantasy Map Generator.
    pub(super) are_cells: bool,
}

/// Gives each shape its region, and drops those that are water.
pub(super) fn group(
    document: &mut Document,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Regions, Error> {
    let Document { features, shapes, source, .. } = document;
    let properties = Properties::of(features)?;
    let is_export = matches!(source, Source::Export { .. });
    let are_cells = ["state", "province", "height", "biome"].iter().all(|key| properties.find(key).is_some())
        && properties.find("name").is_none();
    let name_key = match &options.name_property {
        Some(key) => Some(properties.require(key)?),
        None if is_export => properties.find("name"),
        None => properties.likely_name(features.len()),
    };
    let id_key = match &options.id_property {
        Some(key) => Some(properties.require(key)?),
        None => properties.find("id").filter(|_| is_export && options.name_property.is_none()),
    };

    let (mut regions, mut by_key, mut region_of) = (Vec::<Region>::new(), HashMap::new(), Vec::new());
    for (index, feature) in features.iter().enumerate() {
        if are_cells && is_water(feature) {
            region_of.push(None);
            continue;
        }
        let name = name_key.and_then(|key| name(feature, key, are_cells));
        let id = id_key.and_then(|key| feature.get(key)).map(String::from);
        let key = id.clone().map(|id| (true, id)).or_else(|| Some((false, name.clone()?)));
        let region = key.map_or(regions.len(), |key| *by_key.entry(key).or_insert(regions.len()));
        if region == regions.len() {
            let color = is_export.then(|| Color::from_hex(&feature.get("color")?)).flatten();
            regions.push(Region { name, id, color, features: Vec::new() });
        }
        regions[region].features.push(index);
        region_of.push(Some(region as u32));
    }
    shapes
        .retain_mut(|shape| region_of[shape.feature as usize].map(|region| shape.region = region).is_some());

    let id_key = id_key.or_else(|| {
        let (key, ids) =
            properties.likely_ids().find_map(|key| Some((key, own_ids(&regions, features, key)?)))?;
        regions.iter_mut().zip(ids).for_each(|(region, id)| region.id = Some(id));
        Some(key)
    });
    if let Some(key) = name_key {
        let ids = id_key.map(|key| format!(" and ids from {}", quote(key))).unwrap_or_default();
        notes
            .push(format!("took names from the property {}{ids}; --name-property names another", quote(key)));
    }
    let joined = regions.iter().filter(|region| region.features.len() > 1);
    let joined: Vec<&str> =
        joined.filter_map(|region| region.name.as_deref().or(region.id.as_deref())).collect();
    if !joined.is_empty() {
        let (provinces, names) = (count(joined.len(), "province"), list(joined.into_iter().map(quote)));
        let hint = if options.id_property.is_none() { "; --id-property keeps namesakes apart" } else { "" };
        notes.push(format!("made {provinces} of several features each: {names}{hint}"));
    }
    match region_of.iter().filter(|region| region.is_none()).count() {
        0 => {}
        water => notes.push(format!("took {} for sea and lakes", count(water, "cell"))),
    }
    Ok(Regions { list: regions, are_cells })
}

/// The generator's land starts at a height of 0 in its exports.
fn is_water(cell: &Feature) -> bool {
    match cell.get("type") {
        Some(kind) => ["ocean", "lake"].contains(&&*kind),
        None => cell.get("height").is_some_and(|height| height.starts_with('-')),
    }
}

/// A number alone is no name, so the `province` 7 is `Province 7`.
fn name(feature: &Feature, key: &str, is_cell: bool) -> Option<String> {
    let value = feature.get(key)?;
    match key {
        "province" if is_cell && value == "0" => name(feature, "state", is_cell),
        "state" if is_cell && value == "0" => Some("Neutral Lands".to_owned()),
        _ if value.bytes().all(|byte| byte.is_ascii_digit()) && !key.eq_ignore_ascii_case("name") => {
            Some(format!("{} {value}", names::title(&key.to_lowercase())))
        }
        _ => Some(value.into()),
    }
}

/// The values of a property, if all the features of a region have the same one and no other region has it.
fn own_ids(regions: &[Region], features: &[Feature], key: &str) -> Option<Vec<String>> {
    let mut used = HashSet::new();
    let own = |region: &Region| {
        let mut values = region.features.iter().map(|&index| features[index].get(key));
        // Natural Earth has -99 for none.
        let id = values.next()?.filter(|id| !id.starts_with('-'))?;
        (values.all(|other| other.as_ref() == Some(&id)) && used.insert(id.clone())).then(|| id.into())
    };
    regions.iter().map(own).collect()
}
