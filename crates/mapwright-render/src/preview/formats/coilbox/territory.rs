//! Provinces: their owners' tints, their borders, and the borders that are blocked.

use std::collections::BTreeSet;
use std::sync::Arc;

use mapwright_manifest::coilbox::LocationIndex;
use mapwright_trace::{Corner, Polygon, Polygons, ProvinceId, Trace};

use super::{Land, sites};
use crate::preview::MOST_DETAIL;
use crate::preview::drawing::style::{self, Rgba, Stroke};
use crate::preview::drawing::{
    Area, Drawing, Frame, Item, Layer, Part, Point, Shape, Subject, Swatch, shorten,
};

const TINT: u8 = 112;
const MOST_FACTIONS_EXPLAINED: usize = 16;

/// All that depends on the paint alone.
struct Outlines {
    /// Kept so that no other trace can take its address.
    _trace: Arc<Trace>,
    /// One for each province that is painted. Names count them in the same way.
    shapes: Part<Vec<Shape>>,
    /// The provinces on the left and on the right of each edge.
    arcs: Vec<([Option<ProvinceId>; 2], Vec<Point>)>,
    borders: Part<Item>,
}

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>) {
    let manifest = land.layout.manifest();
    for faction in manifest.factions.iter().take(MOST_FACTIONS_EXPLAINED) {
        drawing.explain(shorten(&faction.name, 32), Swatch::Colors(vec![Rgba::opaque(faction.color)]));
    }
    let Some(trace) = land.layout.shared_trace() else { return };
    let weight = land.weight();
    let inputs = ("outlines", Arc::as_ptr(trace), land.frame.size, weight.to_bits());
    let outlines = drawing.memo.get(inputs, || Outlines::new(&land.frame, trace, weight));

    let painted = land.layout.locations().zip(trace.provinces()).filter(|(_, paint)| paint.is_some());
    let areas = painted.map(|((index, location), _)| {
        let faction = location.owner.and_then(|owner| manifest.faction(owner));
        Area {
            fill: faction.map(|faction| Rgba::opaque(faction.color).alpha(TINT)),
            tip: sites::tip(land.layout, index, location),
            subject: Subject::Location(location.id.clone()),
        }
    });
    drawing.add(Layer::new(
        "Provinces",
        [Item::Areas { shapes: outlines.shapes.clone(), areas: areas.collect() }],
    ));

    let owner = |province: Option<ProvinceId>| manifest.location(LocationIndex(province?.index()))?.owner;
    let mut frontiers = vec![Vec::new(); manifest.factions.len()];
    for (sides, line) in &outlines.arcs {
        let [left, right] = sides.map(owner);
        if let Some(lines) = left.or(right).filter(|_| left != right).and_then(|it| frontiers.get_mut(it.0)) {
            lines.push(line.clone());
        }
    }
    let frontiers = manifest.factions.iter().zip(frontiers).map(|(faction, lines)| {
        Part::from(Item::Lines {
            strokes: Stroke::new(Rgba::opaque(faction.color), 2.2 * weight).cased(),
            lines,
        })
    });
    drawing.add(Layer::new("Borders", [outlines.borders.clone()].into_iter().chain(frontiers)));

    let pairs = land.layout.graph().blocked_borders().iter();
    let blocked: BTreeSet<_> = pairs.flat_map(|&[a, b]| [(a.0, b.0), (b.0, a.0)]).collect();
    let arcs = outlines.arcs.iter();
    let lines =
        arcs.filter(|([a, b], _)| a.zip(*b).is_some_and(|(a, b)| blocked.contains(&(a.index(), b.index()))));
    let strokes =
        vec![Stroke::new(style::INK, 6.0 * weight), Stroke::new(style::WHITE, 2.4 * weight).dashed(0.5, 5.5)];
    let blocked = drawing.lines("Blocked border", strokes, lines.map(|(_, line)| line.clone()).collect());
    drawing.add(Layer::new("Blocked borders", [blocked]));
}

impl Outlines {
    fn new(frame: &Frame, trace: &Arc<Trace>, weight: f32) -> Self {
        let polygons = polygons(trace);
        let painted = polygons.provinces().iter().zip(trace.provinces()).filter(|(_, paint)| paint.is_some());
        let shapes = Vec::from_iter(painted.map(|(pieces, _)| shape(frame, trace, pieces)));
        let arcs = polygons.arcs().iter().filter(|arc| arc.left.or(arc.right).is_some());
        let arcs = Vec::from_iter(arcs.map(|arc| ([arc.left, arc.right], line(frame, trace, &arc.corners))));
        let borders = Item::Lines {
            strokes: vec![Stroke::new(style::INK.alpha(200), 1.4 * weight)],
            lines: arcs.iter().map(|(_, line)| line.clone()).collect(),
        };
        Self { _trace: trace.clone(), shapes: shapes.into(), arcs, borders: borders.into() }
    }
}

/// A border may stray a little from the paint, but in a tiny image each pixel is meant.
pub(super) fn polygons(trace: &Trace) -> Polygons {
    trace.polygons(match trace.width().max(trace.height()) {
        0..200 => 0.0,
        side => (f64::from(side) / f64::from(MOST_DETAIL)).max(1.0),
    })
}

pub(super) fn shape(frame: &Frame, trace: &Trace, pieces: &[Polygon]) -> Shape {
    let rings = pieces.iter().flat_map(|Polygon { exterior, holes, .. }| [exterior].into_iter().chain(holes));
    rings.map(|ring| line(frame, trace, &ring.corners)).collect()
}

fn line(frame: &Frame, trace: &Trace, corners: &[Corner]) -> Vec<Point> {
    let size = [trace.width(), trace.height()];
    corners.iter().map(|corner| frame.image_point([corner.x.into(), corner.y.into()], size)).collect()
}
