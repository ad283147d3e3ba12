//! Blocked borders that block nothing, and locations that cannot be reached.

use std::collections::HashMap;

use mapwright_diagnostic::{Finding, Fix, list, quote};
use mapwright_manifest::coilbox::{Document, Entry, LocationIndex};

use super::Folder;
use crate::wording::describe;
use crate::{Error, Layout, Limits, MANIFEST, codes};

/// Reports the `idle` blocked borders. While the layout is in doubt, only those between painted provinces.
pub(super) fn check_blocked(
    layout: &Layout,
    idle: &[usize],
    in_doubt: bool,
    folder: &Folder<'_>,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    if idle.is_empty() {
        return Ok(());
    }
    let (document, pairs) = (layout.document(), &layout.manifest().blocked_borders);
    let unordered = |[a, b]: [LocationIndex; 2]| (a.min(b), a.max(b));
    let effective = pairs.iter().enumerate().filter(|(entry, _)| idle.binary_search(entry).is_err());
    let blocked_by: HashMap<_, _> = effective.map(|(entry, &pair)| (unordered(pair), entry)).collect();
    for &entry in idle {
        let pair = pairs[entry];
        if !in_doubt || pair.iter().all(|&end| layout.painted(end).is_some()) {
            let finding = idle_block(document, entry, blocked_by.get(&unordered(pair)).copied());
            let removal = document.removal(Entry::BlockedBorder(entry));
            findings.push(
                finding.with_fixes(removal.map(|edit| Fix::suggested("remove the blocked border", [edit]))),
            );
            folder.limits.admit_findings(findings.len(), MANIFEST)?;
        }
    }
    Ok(())
}

fn idle_block(document: &Document, entry: usize, earlier: Option<usize>) -> Finding {
    let manifest = document.manifest();
    let [a, b] = manifest.blocked_borders[entry].map(|end| &manifest.locations[end.0]);
    let finding = |fault: &str| {
        let message =
            format!("the border between {} and {} cannot be blocked: {fault}", describe(a), describe(b));
        Finding::new(
            &codes::BLOCKED_BORDER_NOT_TOUCHING,
            document.place(Entry::BlockedBorder(entry), ""),
            message,
        )
        .with_data("a", &a.id)
        .with_data("b", &b.id)
    };
    match earlier {
        Some(earlier) => finding("it is blocked already")
            .with_help("remove this entry; one blocks both directions")
            .with_related(document.place(Entry::BlockedBorder(earlier), ""), "first blocked here"),
        None if a.color().is_none() || b.color().is_none() => finding("a point location has no border")
            .with_help("remove this entry; only roads and crossings lead to a point location"),
        None => finding("they do not touch on the province image").with_help(
            "remove this entry, or repaint the two so that they share a pixel edge, not just a corner",
        ),
    }
}

pub(super) fn check_reach(
    layout: &Layout,
    limits: &Limits,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    let groups = layout.graph().groups();
    limits.admit_findings(findings.len() + groups.cut_off().count(), MANIFEST)?;
    findings.extend(groups.cut_off().map(|index| unreachable(layout, index, groups.of(index))));
    Ok(())
}

fn unreachable(layout: &Layout, index: LocationIndex, group: &[LocationIndex]) -> Finding {
    let location = layout.location(index);
    let (noun, alone, help) = match location.color() {
        Some(_) => (
            "province",
            "no open border, crossing or road joins it",
            "add a crossing or a road from it to the main body, or repaint it to touch a neighbour there",
        ),
        None => {
            ("location", "no road or crossing joins it", "add a road or a crossing from it to the main body")
        }
    };
    let why = match group.len() {
        1 => alone.to_owned(),
        _ => format!("it is joined only to {}", others(layout, group, index)),
    };
    let message = format!("the {noun} {} is cut off from the rest of the map: {why}", describe(location));
    let place = layout.document().place(Entry::Location(index), "name");
    let mut finding = Finding::new(&codes::UNREACHABLE, place, message)
        .with_help(help)
        // One link to the main body resolves the whole group.
        .with_cause(format!("group {}", group[0].0))
        .with_data("id", &location.id)
        .with_data("name", &location.name);
    if let Some(color) = location.color() {
        finding = finding.with_data("color", color.to_string());
    }
    match layout.marker_place(index) {
        Some(place) => finding.with_related(place, format!("{} is painted here", quote(&location.name))),
        None => finding,
    }
}

/// The names of a group's members but one. Only those that are shown are visited, however large it is.
fn others(layout: &Layout, group: &[LocationIndex], except: LocationIndex) -> String {
    let mut members = group.iter().filter(|&&member| member != except);
    list(
        (1..group.len())
            .map(|_| members.next().map_or_else(String::new, |&member| quote(&layout.location(member).name))),
    )
}

pub(super) fn check_route(layout: &Layout) -> Option<Finding> {
    let ends = layout.manifest().warpath.filter(|_| layout.route().is_none())?;
    let (start, goal) = (layout.location(ends.start), layout.location(ends.goal));
    let message =
        format!("no way leads from the Warpath start {} to the goal {}", describe(start), describe(goal));
    let finding =
        Finding::new(&codes::WARPATH_ROUTE, layout.document().place(Entry::Root, "warpath.goal"), message)
            .with_help("join them with crossings, roads or provinces that touch, or remove \"warpath\"")
            .with_data("startId", &start.id)
            .with_data("goalId", &goal.id);
    Some(finding)
}
