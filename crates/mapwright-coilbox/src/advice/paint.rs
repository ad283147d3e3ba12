//! Paint that the game reads otherwise than it looks.

use std::collections::HashSet;

use mapwright_diagnostic::{Edit, Finding, Fix, Group, Place, Value, count, quote};
use mapwright_graph::LinkKind;
use mapwright_manifest::coilbox::{Entry, Point, Site};
use mapwright_trace::{Pixel, ProvinceId, Strip};

use super::ids;
use crate::wording::describe;
use crate::{Layout, codes};

/// The most pixel edges that make a border look like an accident.
const NARROW: u32 = 2;
/// A province with fewer pixels is so coarse that any of its borders may be narrow on purpose.
const COARSE: u32 = 16;

pub(super) fn anchors(layout: &Layout) -> Option<Finding> {
    let outside = layout.locations().filter_map(|(index, location)| match location.site {
        Site::Province { anchor: Some(anchor), .. } if layout.painted(index).is_some() => {
            let owner = layout.province_at(anchor);
            (owner != Some(index)).then_some((index, anchor, owner))
        }
        _ => None,
    });
    let outside: Vec<_> = outside.collect();
    let anchors = Group::of(&outside, |&(index, Point { x, y }, owner)| {
        let name = |index| quote(&layout.location(index).name);
        let there = owner.map_or("in no province".to_owned(), |owner| format!("in {}", name(owner)));
        let place = layout.document().place(Entry::Location(index), "anchor");
        let message = format!("the anchor of {} at [{x}, {y}] lies {there}", name(index));
        Finding::new(&codes::ANCHOR_OUTSIDE_PROVINCE, place, message)
    });
    let finding = anchors.finish("anchor")?;
    let Point { x, y } = layout.painted_position(outside[0].0)?;
    let help = format!(
        "an anchor is in map units, not pixels; move it to [{x}, {y}], or remove it to have the marker there"
    );
    let moved = outside.iter().filter_map(|&(index, ..)| {
        let (place, Point { x, y }) =
            (layout.document().place(Entry::Location(index), "anchor"), layout.painted_position(index)?);
        Some(Edit::replace(&place.file, place.span()?.bytes.clone(), format!("[{x}, {y}]")))
    });
    let title = match outside.len() {
        1 => format!("move the anchor to [{x}, {y}]"),
        anchors => format!("move {anchors} anchors into their provinces"),
    };
    let finding = finding.with_fix(Fix::suggested(title, moved));
    Some(finding.with_help(help).with_data("ids", ids(layout, outside.iter().map(|&(index, ..)| index))))
}

pub(super) fn specks(layout: &Layout) -> Option<Finding> {
    let specks = Group::of(layout.trace()?.absorbed_specks(), |speck| {
        let fate =
            speck.to.map_or("is erased".to_owned(), |heir| format!("goes to {}", province(layout, heir)));
        let size = count(speck.pixels as usize, "pixel");
        let message = format!("a speck of {size} painted as {} {fate}", province(layout, speck.from));
        Finding::new(&codes::SPECK_ABSORBED, at(layout, speck.pixel), message)
    });
    let help = "if it is a mistake, paint over it; if it is meant, make it 9 pixels or more";
    Some(specks.finish("speck")?.with_help(help))
}

pub(super) fn strips(layout: &Layout, strips: &[Strip]) -> Option<Finding> {
    let strips = Group::of(strips, |strip| {
        let size = count(strip.pixels as usize, "pixel");
        let message = format!(
            "thin paint in the unlisted colour {} ({size}) is taken for a soft edge and vanishes",
            strip.color
        );
        Finding::new(&codes::STRIP_ABSORBED, at(layout, strip.pixel), message)
    });
    let help = "to keep provinces apart, erase it or block their border; to keep it, list its colour";
    Some(strips.finish("colour")?.with_help(help))
}

pub(super) fn narrow_borders(layout: &Layout) -> Option<Finding> {
    let trace = layout.trace()?;
    let is_fine = |id| trace.province(id).is_some_and(|province| province.pixels >= COARSE);
    let mut narrow: Vec<_> = trace
        .borders()
        .iter()
        .filter(|border| border.length <= NARROW && border.provinces.into_iter().all(is_fine))
        .collect();
    if !narrow.is_empty() {
        // A border that is blocked, or that a road or crossing stands for, has been thought about.
        let open = layout.graph().links().iter().filter(|link| link.kind == LinkKind::Border);
        let open: HashSet<_> = open.map(|link| [link.a.0, link.b.0]).collect();
        narrow.retain(|border| open.contains(&border.provinces.map(ProvinceId::index)));
    }
    let borders = Group::of(&narrow, |border| {
        let [a, b] = border.provinces.map(|id| province(layout, id));
        let length = count(border.length as usize, "pixel edge");
        let message = format!("{a} and {b} are neighbours through only {length}");
        Finding::new(&codes::NARROW_BORDER, at(layout, border.pixel), message)
    });
    let finding = borders.finish("pair")?;
    let id = |province: ProvinceId| &layout.manifest().locations[province.index()].id;
    let pairs: Value = narrow.iter().map(|border| border.provinces.map(id)).collect();
    let help =
        "widen the border or add a crossing if it is meant; otherwise part the two, or block their border";
    Some(finding.with_help(help).with_data("pairs", pairs))
}

fn province(layout: &Layout, id: ProvinceId) -> String {
    describe(&layout.manifest().locations[id.index()])
}

fn at(layout: &Layout, pixel: Pixel) -> Place {
    Place::pixel(&layout.manifest().files.provinces, pixel.x, pixel.y)
}
