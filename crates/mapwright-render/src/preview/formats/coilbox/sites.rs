//! Capitals, point locations, models and names.

use std::cmp::Reverse;

use mapwright_coilbox::Layout;
use mapwright_diagnostic::list_at_most;
use mapwright_manifest::coilbox::{Location, LocationIndex, Model, ModelSource};

use super::Land;
use crate::preview::drawing::style::{self, Rgba, Symbol};
use crate::preview::drawing::{
    Drawing, Home, Item, Label, Layer, Marker, Subject, Swatch, Tip, brief, figure, shorten,
};

const MODEL: Rgba = Rgba::hex(0xd9c7ff);
/// A tip with more names would not fit on a screen.
const MOST_NEIGHBOURS: usize = 100;

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>) {
    let manifest = land.layout.manifest();
    let models = manifest.models.iter().enumerate();
    let models =
        models.filter_map(|(index, model)| Some(model_marker(land, model)?.of(Subject::Model(index))));
    let models = drawing.markers("Model", Symbol::house(8.0, MODEL), models.collect());
    drawing.add(Layer::new("Models", [models]));

    let points =
        land.layout.locations().filter(|(_, location)| location.color().is_none() && !location.capital);
    let symbol = Symbol::disc(4.5 * land.weight(), style::WHITE);
    let points = drawing.markers(
        "Point location",
        symbol,
        points.filter_map(|(index, _)| marker(land, index)).collect(),
    );
    drawing.add(Layer::new("Point locations", [points]));

    let star = |fill| Symbol::star(12.0, fill).edged(style::WHITE, 1.6);
    let capitals = land.layout.locations().filter(|(_, location)| location.capital);
    let stars = capitals.filter_map(|(index, location)| {
        let color = Rgba::opaque(manifest.faction(location.owner?)?.color);
        Some(Item::Markers { symbol: star(color), markers: vec![marker(land, index)?] })
    });
    let stars: Vec<Item> = stars.collect();
    if !stars.is_empty() {
        drawing.explain("Capital", Swatch::Marker(star(style::MUTED)));
    }
    drawing.add(Layer::new("Capitals", stars));
    drawing.add(Layer::new("Names", [Item::Labels { labels: names(land) }]));
}

pub(super) fn marker(land: &Land<'_>, index: LocationIndex) -> Option<Marker> {
    let location = land.layout.manifest().location(index)?;
    let marker = Marker::new(land.site(index)?, tip(land.layout, index, location));
    Some(marker.of(Subject::Location(location.id.clone())))
}

fn model_marker(land: &Land<'_>, model: &Model) -> Option<Marker> {
    let (ModelSource::File(name) | ModelSource::Game(name)) = &model.model;
    let rotation = model.rotation.unwrap_or(0.0);
    let tip = vec![
        brief(name),
        format!("Model at {}, {}", figure(model.pos.x), figure(model.pos.y)),
        format!("Turned {}°, scale {}", figure(rotation), figure(model.scale.unwrap_or(1.0))),
    ];
    Some(Marker::new(land.point(model.pos)?, tip).turned(rotation))
}

/// Capitals first, and then by size. A province that is not painted has nowhere to put its name.
fn names(land: &Land<'_>) -> Vec<Label> {
    let (trace, mut areas) = (land.layout.trace(), 0..);
    let label = |(index, location): (LocationIndex, &Location)| {
        let (label, pixels) = match trace.filter(|_| location.color().is_some()) {
            Some(trace) => {
                let province = trace.provinces().get(index.0)?.as_ref()?;
                let heart = land.frame.image_point(province.anchor.center(), [trace.width(), trace.height()]);
                let home = Home { area: areas.next()?, heart };
                (Label::of_area(land.site(index).unwrap_or(heart), &location.name, home), province.pixels)
            }
            None => (Label::new(land.site(index)?, &location.name), u32::MAX),
        };
        Some((Label { major: location.capital, ..label }, pixels))
    };
    let mut labels = Vec::from_iter(land.layout.locations().filter_map(label));
    labels.sort_by_key(|(label, pixels)| Reverse((label.major, *pixels)));
    labels.into_iter().map(|(label, _)| label).collect()
}

pub(super) fn tip(layout: &Layout, index: LocationIndex, location: &Location) -> Tip {
    let manifest = layout.manifest();
    let owner = location.owner.and_then(|owner| manifest.faction(owner)).map(|faction| brief(&faction.name));
    let standing = match owner {
        Some(owner) if location.capital => format!("Capital of {owner}"),
        Some(owner) => format!("Held by {owner}"),
        None => "Neutral".to_owned(),
    };
    let color = location.color().map(|color| format!(", painted {color}")).unwrap_or_default();
    let mut tip = vec![
        brief(&location.name),
        format!("{standing}, difficulty {}", location.difficulty),
        format!("Id {}{color}", brief(&location.id)),
    ];
    if let Some(rank) = layout.route().and_then(|route| route.rank(index)) {
        let kind = location.kind.map(|kind| format!(", {kind}")).unwrap_or_default();
        tip.push(format!("Warpath rank {rank}{kind}"));
    }
    tip.extend(location.battle.as_ref().map(|battle| format!("Battle on {}", brief(&battle.map_name))));
    tip.extend(location.scenario.as_ref().map(|file| format!("Scenario {}", brief(file))));
    let name = |other: LocationIndex| {
        manifest.location(other).map(|other| shorten(&other.name, 32)).unwrap_or_default()
    };
    tip.push(match layout.graph().neighbours(index) {
        none if none.len() == 0 => "Linked to nothing".to_owned(),
        neighbours => format!("Linked to {}", list_at_most(MOST_NEIGHBOURS, neighbours.map(name))),
    });
    tip.extend(location.blurb.as_deref().map(brief));
    tip
}
