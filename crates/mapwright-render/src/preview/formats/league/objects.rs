//! The placed objects, coloured by class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mapwright_league::{NameHash, Placeable, known_name};

use super::{Gates, ground};
use crate::preview::drawing::style::{Rgba, Symbol};
use crate::preview::drawing::{Drawing, Frame, Item, Label, Layer, Marker, Swatch, brief, position};

/// For the commonest classes, and then one for all the rest.
const COLORS: [Rgba; 6] = [
    Rgba::hex(0xffd75e),
    Rgba::hex(0x6fd3ff),
    Rgba::hex(0xf78bff),
    Rgba::hex(0xb6f56b),
    Rgba::hex(0xffb08a),
    Rgba::hex(0xffffff),
];
/// With more objects than this, their names are switched off at first.
const MOST_NAMED: usize = 60;

pub(super) fn draw(drawing: &mut Drawing, placeables: &[Placeable], gates: &Gates, frame: &Frame) {
    let classes = commonest_classes(placeables);
    let mut markers = BTreeMap::<(usize, u8), Vec<Marker>>::new();
    let mut labels = BTreeMap::<u8, Vec<Label>>::new();
    for placeable in placeables {
        let Some(at) = frame.point(ground(placeable.position())) else { continue };
        let states = gates.states(placeable.layers, u8::MAX, placeable.controller);
        let kind = classes.iter().position(|&class| class == placeable.class).unwrap_or(COLORS.len() - 1);
        let name = brief(&placeable.name.to_string());
        let tip = vec![name, class_name(placeable.class), position(placeable.position().map(f64::from))];
        markers.entry((kind, states)).or_default().push(Marker::new(at, tip));
        labels.entry(states).or_default().extend(placeable.name.as_str().map(|name| Label::new(at, name)));
    }
    let is_sparse = placeables.len() <= MOST_NAMED;
    let mut explained = None;
    for ((kind, states), markers) in markers {
        let symbol = Symbol::diamond(if is_sparse { 7.0 } else { 5.0 }, COLORS[kind]);
        if explained.replace(kind) != Some(kind) {
            let name =
                classes.get(kind).map_or_else(|| "Other object".to_owned(), |&class| class_name(class));
            drawing.explain(name, Swatch::Marker(symbol.clone()));
        }
        drawing.add(Layer { states, ..Layer::new("Placed objects", [Item::Markers { symbol, markers }]) });
    }
    for (states, labels) in labels {
        drawing.add(Layer { states, ..Layer::new("Names", [Item::Labels { labels }]).shown_if(is_sparse) });
    }
}

fn commonest_classes(placeables: &[Placeable]) -> Vec<NameHash> {
    let mut counts = BTreeMap::<NameHash, usize>::new();
    for placeable in placeables {
        *counts.entry(placeable.class).or_default() += 1;
    }
    let mut classes: Vec<NameHash> = counts.keys().copied().collect();
    classes.sort_by_key(|class| Reverse(counts[class]));
    classes.truncate(COLORS.len() - 1);
    classes
}

fn class_name(class: NameHash) -> String {
    known_name(class).map_or_else(|| format!("Class {class}"), str::to_owned)
}
