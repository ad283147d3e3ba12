//! Point locations that miss the land.

use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Group, quote};
use mapwright_graph::LinkKind;
use mapwright_manifest::coilbox::{Entry, Point, Site};

use super::ids;
use crate::{Layout, codes};

/// How many steps off the paint a harbour or a bridge may lie.
const SHORE: i32 = 4;
/// A step is a pixel, but in a finer image the map's longer side has only so many.
const MOST_STEPS: f64 = 1600.0;

/// For a map whose paint is all listed.
pub(crate) fn on_cities(layout: &Layout) -> Option<Finding> {
    // One that only crossings lead to is meant to be at sea.
    let roads = layout.graph().links().iter().filter(|link| link.kind == LinkKind::Road);
    let on_roads: HashSet<_> = roads.flat_map(|road| [road.a.0, road.b.0]).collect();
    let at_sea = layout.locations().filter_map(|(index, location)| match location.site {
        Site::Point { pos } if on_roads.contains(&index.0) && is_near_land(layout, pos) == Some(false) => {
            Some((index, pos))
        }
        _ => None,
    });
    let at_sea: Vec<_> = at_sea.collect();
    // Where most locations are off the paint, it is not what marks the land.
    if at_sea.len() * 2 > layout.locations().len() {
        return None;
    }
    let cases = Group::of(&at_sea, |&(index, Point { x, y })| {
        let name = quote(&layout.location(index).name);
        let message = format!("{name} at [{x}, {y}] lies in the sea, where no province is painted");
        Finding::new(&codes::CITY_AT_SEA, layout.document().place(Entry::Location(index), "pos"), message)
    });
    let finding = cases.finish("location")?;
    let help = "a position is in map units, not pixels; move it onto land, or join it by crossings if it belongs at sea";
    Some(finding.with_help(help).with_data("ids", ids(layout, at_sea.iter().map(|&(index, _)| index))))
}

fn is_near_land(layout: &Layout, pos: Point) -> Option<bool> {
    let (trace, size) = (layout.trace()?, layout.manifest().size);
    let step =
        |side: f64, pixels: u32| (side / f64::from(pixels)).max(size.width.max(size.height) / MOST_STEPS);
    let (across, down) = (step(size.width, trace.width()), step(size.height, trace.height()));
    let steps = || (-SHORE..=SHORE).map(f64::from);
    let mut around =
        steps().flat_map(|x| steps().map(move |y| Point { x: pos.x + x * across, y: pos.y + y * down }));
    Some(around.any(|pos| layout.province_at(pos).is_some()))
}
