//! Provinces: their owners' tints, their borders, and the borders that are blocked.

use std::collections::BTreeSet;

use mapwright_manifest::coilbox::LocationIndex;
use mapwright_trace::{Arc, Corner, Polygon, ProvinceId};

use super::{Land, sites};
use crate::preview::MOST_DETAIL;
use crate::preview::drawing::style::{self, Rgba, Stroke};
use crate::preview::drawing::{Area, Drawing, Item, Layer, Point, Swatch, shorten};

const TINT: u8 = 112;
const MOST_FACTIONS_EXPLAINED: usize = 16;

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>) {
    let manifest = land.layout.manifest();
    for faction in manifest.factions.iter().take(MOST_FACTIONS_EXPLAINED) {
        drawing.explain(shorten(&faction.name, 32), Swatch::Colors(vec![Rgba::opaque(faction.color)]));
    }
    let Some(trace) = land.layout.trace() else { return };
    let size = [trace.width(), trace.height()];
    let polygons = trace.polygons(tolerance(size));
    let line = |corners: &[Corner]| -> Vec<Point> {
        corners
            .iter()
            .map(|corner| land.frame.image_point([corner.x.into(), corner.y.into()], size))
            .collect()
    };
    let owner = |province: Option<ProvinceId>| manifest.location(LocationIndex(province?.index()))?.owner;

    let painted = polygons.provinces().iter().zip(land.layout.locations());
    // Names count the areas in the same way.
    let areas = painted.filter(|(_, (index, _))| trace.provinces()[index.0].is_some()).map(
        |(pieces, (index, location))| {
            let rings =
                pieces.iter().flat_map(|Polygon { exterior, holes, .. }| [exterior].into_iter().chain(holes));
            let faction = location.owner.and_then(|owner| manifest.faction(owner));
            Area {
                rings: rings.map(|ring| line(&ring.corners)).collect(),
                fill: faction.map(|faction| Rgba::opaque(faction.color).alpha(TINT)),
                tip: sites::tip(land.layout, index, location),
            }
        },
    );
    drawing.add(Layer::new("Provinces", [Item::Areas { areas: areas.collect() }]));

    let arcs = |wanted: &dyn Fn(&Arc) -> bool| -> Vec<Vec<Point>> {
        polygons.arcs().iter().filter(|arc| wanted(arc)).map(|arc| line(&arc.corners)).collect()
    };
    let weight = land.weight();
    let borders = Item::Lines {
        strokes: vec![Stroke::new(style::INK.alpha(200), 1.4 * weight)],
        lines: arcs(&|arc| arc.left.or(arc.right).is_some()),
    };
    let mut frontiers = vec![Vec::new(); manifest.factions.len()];
    for arc in polygons.arcs().iter().filter(|arc| owner(arc.left) != owner(arc.right)) {
        let faction = owner(arc.left).or(owner(arc.right));
        if let Some(lines) = faction.and_then(|faction| frontiers.get_mut(faction.0)) {
            lines.push(line(&arc.corners));
        }
    }
    let frontiers = manifest.factions.iter().zip(frontiers).map(|(faction, lines)| Item::Lines {
        strokes: Stroke::new(Rgba::opaque(faction.color), 2.2 * weight).cased(),
        lines,
    });
    drawing.add(Layer::new("Borders", [borders].into_iter().chain(frontiers)));

    let pairs = land.layout.graph().blocked_borders().iter();
    let blocked: BTreeSet<_> = pairs.flat_map(|&[a, b]| [(a.0, b.0), (b.0, a.0)]).collect();
    let lines =
        arcs(&|arc| arc.left.zip(arc.right).is_some_and(|(a, b)| blocked.contains(&(a.index(), b.index()))));
    let strokes =
        vec![Stroke::new(style::INK, 6.0 * weight), Stroke::new(style::WHITE, 2.4 * weight).dashed(0.5, 5.5)];
    let blocked = drawing.lines("Blocked border", strokes, lines);
    drawing.add(Layer::new("Blocked borders", [blocked]));
}

/// How far a border may stray from the paint, in pixels. In a tiny image each pixel is meant.
fn tolerance([width, height]: [u32; 2]) -> f64 {
    match width.max(height) {
        0..200 => 0.0,
        side => (f64::from(side) / f64::from(MOST_DETAIL)).max(1.0),
    }
}
