//! Roads, crossings and the Warpath route.

use mapwright_graph::LinkKind;
use mapwright_manifest::coilbox::LocationIndex;

use super::{Land, sites};
use crate::preview::drawing::style::{self, Rgba, Stroke, Symbol};
use crate::preview::drawing::{Drawing, Item, Layer, Marker, Point, SIDE};

const ROAD: Rgba = Rgba::hex(0xc4824a);
/// The length of all lines of one kind: 2,000 times across the map.
const MOST_LENGTH: u64 = 2_000 * SIDE as u64;

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>) {
    let kinds = [
        (LinkKind::Road, "Road", "Roads", Stroke::new(ROAD, 3.0 * land.weight())),
        (
            LinkKind::Crossing,
            "Crossing",
            "Crossings",
            Stroke::new(style::WHITE, 2.0 * land.weight()).dashed(5.0, 7.0),
        ),
    ];
    for (kind, label, layer, stroke) in kinds {
        let links = land.layout.graph().links().iter().filter(|link| link.kind == kind);
        let lines = between(drawing, land, layer, links.map(|link| [link.a, link.b]));
        let lines = drawing.lines(label, stroke.cased(), lines);
        drawing.add(Layer::new(layer, [lines]));
    }
    warpath(drawing, land);
}

fn warpath(drawing: &mut Drawing, land: &Land<'_>) {
    let Some(route) = land.layout.route() else { return };
    let weight = land.weight();
    let steps = between(drawing, land, "Warpath steps", route.steps().iter().copied());
    let heads = steps.iter().filter_map(|step| arrowhead(step[0], step[1])).collect();
    let steps = steps
        .iter()
        .map(|step| (0..=12).map(|part| bowed(step[0], step[1], part as f32 / 12.0)).collect())
        .collect();
    let stop = |&(index, _): &(LocationIndex, usize)| sites::marker(land, index);
    let mut items = vec![
        drawing.lines("Warpath route", Stroke::new(style::GOLD, 2.6 * weight).cased(), steps),
        Item::Markers {
            symbol: Symbol::disc(5.5 * weight, style::GOLD),
            markers: route.stops().iter().filter_map(stop).collect(),
        },
    ];
    if weight >= 1.0 {
        items.push(Item::Markers { symbol: Symbol::arrow(8.0, style::GOLD), markers: heads });
    }
    drawing.add(Layer::new("Warpath route", items));
}

/// A point on a step, which bows to its left so that a road or crossing between the same ends shows too.
fn bowed(from: Point, to: Point, share: f32) -> Point {
    let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]) as f32);
    let bow = 0.4 * share * (1.0 - share);
    [from[0] + (across * share + down * bow) as i32, from[1] + (down * share - across * bow) as i32]
}

fn arrowhead(from: Point, to: Point) -> Option<Marker> {
    let way = [0, 1].map(|axis| (to[axis] - from[axis]) as f32);
    let length = (way[0] * way[0] + way[1] * way[1]).sqrt();
    let at = bowed(from, to, 0.5);
    let facing = way.map(|part| part / length);
    (length > SIDE as f32 / 25.0).then(|| Marker { facing, ..Marker::new(at, Vec::new()) })
}

/// Straight lines between markers, until [`MOST_LENGTH`] is drawn.
fn between(
    drawing: &mut Drawing,
    land: &Land<'_>,
    what: &str,
    pairs: impl Iterator<Item = [LocationIndex; 2]>,
) -> Vec<Vec<Point>> {
    let (mut lines, mut length) = (Vec::new(), 0);
    for (from, to) in pairs.filter_map(|[a, b]| land.site(a).zip(land.site(b))) {
        length += u64::from(from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])));
        if length > MOST_LENGTH {
            drawing.omissions.push(format!(
                "only the first {} {} are drawn",
                lines.len(),
                what.to_lowercase()
            ));
            break;
        }
        lines.push(vec![from, to]);
    }
    lines
}
