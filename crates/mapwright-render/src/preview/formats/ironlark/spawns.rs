//! The spawn points, each pointing the way that a body faces.

use mapwright_diagnostic::count;
use mapwright_ironlark::{CheckedSpawn, Reading};

use super::{ground, in_blender};
use crate::preview::drawing::style::{self, Symbol};
use crate::preview::drawing::{Drawing, Frame, Item, Label, Layer, Marker, Subject, brief, figure};
use crate::preview::relief::Cut;

pub(super) fn draw(drawing: &mut Drawing, reading: &Reading, frame: &Frame, cut: Option<Cut>) {
    let (mut good, mut bad, mut above, mut labels) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, spawn) in reading.spawn_points.iter().enumerate() {
        let Some(at) = frame.point(ground(spawn.position)) else { continue };
        labels.push(Label::new(at, &format!("Spawn {index}")));
        let facts = [
            format!("Spawn {index}"),
            format!("At Blender's {}", in_blender(spawn.position)),
            format!("In map.toml [{}], yaw {}°", spawn.position.map(figure).join(", "), figure(spawn.yaw)),
        ];
        let tip = facts.into_iter().chain(footing(spawn)).collect();
        let marker = Marker::new(at, tip).turned(spawn.yaw).of(Subject::Spawn(index));
        let is_above = cut.is_some_and(|cut| cut.removes(spawn.ground_below.unwrap_or(spawn.position[1])));
        match spawn.fault {
            Some(_) => bad.push(marker),
            None if is_above => above.push(marker),
            None => good.push(marker),
        }
    }
    let is_undeclared = reading.map.is_some() && reading.spawn_points.is_empty();
    let tip = vec!["Fallback spawn".to_owned(), "The map declares no spawn point".to_owned()];
    let fallback = frame.point([0.0; 2]).filter(|_| is_undeclared).map(|at| Marker::new(at, tip));
    // A bare glTF file has no manifest, and so neither a light nor spawn points.
    if reading.environment.is_some() {
        drawing.facts.push(count(reading.spawn_points.len(), "spawn point"));
    }
    let hollow = Symbol::arrow(12.0, style::INK.alpha(90)).edged(style::WHITE, 1.4);
    let items = [
        drawing.markers("Spawn and its facing", Symbol::arrow(12.0, style::WHITE), good),
        drawing.markers("Spawn above the cut", hollow, above),
        drawing.markers("Bad spawn", Symbol::arrow(12.0, style::ERROR), bad),
        drawing.markers("Fallback spawn", Symbol::arrow(12.0, style::MUTED), fallback.into_iter().collect()),
        Item::Labels { labels },
    ];
    drawing.add(Layer::new("Spawn points", items));
}

fn footing(spawn: &CheckedSpawn) -> Option<String> {
    if let Some(collider) = &spawn.inside_collider {
        return Some(format!("Inside {}", brief(collider)));
    }
    let height =
        spawn.ground_below.map(|ground| format!("{} m above a collider", figure(spawn.position[1] - ground)));
    match (spawn.fault, height) {
        (Some(fault), Some(height)) => Some(format!("{height}; {}", fault.describe())),
        (Some(fault), None) => Some(format!("Fault: {}", fault.describe())),
        (None, height) => height,
    }
}
