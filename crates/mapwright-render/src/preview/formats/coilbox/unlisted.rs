//! Paint that belongs to no province.

use std::collections::HashMap;
use std::sync::Arc;

use mapwright_diagnostic::count;
use mapwright_trace::{Color, Pixel, ProvinceId, Trace};

use super::{Land, territory};
use crate::preview::drawing::style::{self, Rgba, Stroke};
use crate::preview::drawing::{Area, Drawing, Item, Layer, Part, Point, Subject, Swatch};

const MOST_COLORS: usize = 5_000;
/// More patches than this come of noise or a JPEG, and outlines would tell nothing.
const MOST_PATCHES: usize = 20_000;

#[derive(Default)]
pub(super) struct Unlisted {
    /// A spot well inside each patch, by the pixel at which the game reports it. That one is on its edge.
    pub hearts: HashMap<[u32; 2], Point>,
    /// A spot well inside each colour's largest patch.
    pub colors: Vec<(Color, Point)>,
    items: Vec<Part<Item>>,
}

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>) -> Arc<Unlisted> {
    let Some(listed) =
        land.layout.shared_trace().filter(|it| (1..=MOST_PATCHES).contains(&it.unlisted().len()))
    else {
        return Arc::default();
    };
    let stroke = Stroke::new(style::ERROR, 2.0).dashed(6.0, 5.0);
    // The trace is kept with the result, so that no other can take its address.
    let found = drawing.memo.get(("unlisted", Arc::as_ptr(listed), land.frame.size), || {
        let all =
            land.layout.trace_unlisted(land.files.source, MOST_COLORS, land.files.limits).ok().flatten();
        (listed.clone(), Arc::new(all.map(|all| outline(land, listed, &all, stroke)).unwrap_or_default()))
    });
    let unlisted = found.1.clone();
    if !unlisted.colors.is_empty() {
        drawing.explain("Unlisted paint", Swatch::Line(stroke.cased()));
        drawing.add(Layer::new("Unlisted paint", unlisted.items.clone()));
    }
    unlisted
}

/// `all` has the unlisted colours as provinces after those of `listed`.
fn outline(land: &Land<'_>, listed: &Trace, all: &Trace, stroke: Stroke) -> Unlisted {
    let (first, polygons) = (listed.colors().len(), territory::polygons(all));
    let spot = |pixel: Pixel| land.frame.image_point(pixel.center(), [all.width(), all.height()]);
    let (mut colors, mut shapes, mut areas) = (Vec::new(), Vec::new(), Vec::new());
    for ((&color, province), pieces) in
        all.colors().iter().zip(all.provinces()).zip(polygons.provinces()).skip(first)
    {
        // Thin paint that the game gives to a province is no error.
        let Some(province) = province.as_ref().filter(|it| listed.owner_at(it.anchor).is_none()) else {
            continue;
        };
        colors.push((color, spot(province.anchor)));
        shapes.push(territory::shape(&land.frame, all, pieces));
        let tip = vec![format!("Unlisted paint {color}"), count(province.pixels as usize, "pixel")];
        areas.push(Area { fill: Some(Rgba::opaque(color)), tip, subject: Subject::Paint(color.to_string()) });
    }
    let hearts = listed.unlisted().iter().filter_map(|patch| {
        let owner = all.owner_at(patch.pixel).filter(|owner| owner.index() >= first)?;
        let province = all.province(owner)?;
        let heart =
            if province.pieces.len() == 1 { province.anchor } else { inwards(all, owner, patch.pixel) };
        Some(([patch.pixel.x, patch.pixel.y], spot(heart)))
    });
    let lines =
        shapes.iter().flatten().map(|ring| ring.iter().chain(ring.first()).copied().collect()).collect();
    let items =
        [Item::Areas { shapes: shapes.into(), areas }, Item::Lines { strokes: stroke.cased(), lines }];
    Unlisted { hearts: hearts.collect(), colors, items: items.map(Part::from).into() }
}

/// Goes to the middle of the paint, down and across in turn.
fn inwards(trace: &Trace, owner: ProvinceId, start: Pixel) -> Pixel {
    let mut at = [start.x, start.y];
    for axis in [1, 0, 1, 0, 1, 0] {
        let is_own = |&place: &u32| {
            let [x, y] = if axis == 0 { [place, at[1]] } else { [at[0], place] };
            trace.owner_at(Pixel { x, y }) == Some(owner)
        };
        let ends = [(0..=at[axis]).rev().take_while(is_own).last(), (at[axis]..).take_while(is_own).last()];
        let [low, high] = ends.map(|end| end.unwrap_or(at[axis]));
        at[axis] = low.midpoint(high);
    }
    Pixel { x: at[0], y: at[1] }
}
