//! Patches of paint that belong to no province, and what to do about each colour.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Finding, Fix, Place, quote};
use mapwright_manifest::coilbox::{Document, Entry, ListEnd, LocationIndex, default_id};
use mapwright_trace::{Color, Patch, Pixel};

use super::images::Paint;
use super::paint::{Matcher, NEAR, recolor};
use crate::{codes, edits};

/// The squared distance within which the eye tells no two colours apart.
const ALIKE: u32 = 3 * 4 * 4;
pub(super) const NOT_JPEG: &str = "JPEG changes colours: save the province image as a PNG from the original";
const ADD: &str = "add a province of this colour";

/// Coilbox's error for each patch. Those of one colour have one cause, and the same advice.
pub(super) fn check(
    document: &Document,
    manifest_bytes: &[u8],
    paint: &Paint,
    provinces: &[(Color, LocationIndex)],
    findings: &mut Vec<Finding>,
) {
    let (painted, unpainted) =
        provinces.iter().partition(|(_, index)| paint.trace.provinces()[index.0].is_some());
    let mut adviser = Adviser {
        document,
        manifest_bytes,
        paint,
        painted,
        unpainted,
        matcher: Matcher::new(),
        places: HashMap::new(),
        ids: document.manifest().locations.iter().map(|location| location.id.as_str()).collect(),
        list_end: document.end_of_provinces(),
        background: OnceCell::new(),
    };
    let mut firsts = HashMap::new();
    for patch in paint.trace.unlisted() {
        let mut finding = not_listed(&document.manifest().files.provinces, patch);
        match findings.get(*firsts.entry(patch.color).or_insert(findings.len())) {
            Some(first) => {
                finding.data.extend_from_slice(&first.data[finding.data.len()..]);
                (finding.help, finding.related) = (first.help.clone(), first.related.clone());
                finding.fixes.clone_from(&first.fixes);
            }
            None => finding = adviser.advise(patch, finding),
        }
        findings.push(finding);
    }
}

fn not_listed(file: &str, &Patch { color, pixel: Pixel { x, y }, .. }: &Patch) -> Finding {
    let message = format!("the colour {color} at pixel {x}, {y} is not that of any province");
    Finding::new(&codes::COLOR_NOT_LISTED, Place::pixel(file, x, y), message)
        .with_cause(color.to_string())
        .with_data("color", color.to_string())
        .with_data("x", x)
        .with_data("y", y)
}

struct Adviser<'a> {
    document: &'a Document,
    manifest_bytes: &'a [u8],
    paint: &'a Paint,
    painted: Vec<(Color, LocationIndex)>,
    unpainted: Vec<(Color, LocationIndex)>,
    matcher: Matcher,
    /// Finding a place reads the whole entry again, and one province can be meant by every colour.
    places: HashMap<LocationIndex, Place>,
    ids: HashSet<&'a str>,
    list_end: Option<ListEnd>,
    background: OnceCell<Place>,
}

impl Adviser<'_> {
    /// `patch` is the first of its colour.
    fn advise(&mut self, patch: &Patch, finding: Finding) -> Finding {
        if self.paint.is_jpeg {
            return finding.with_help(NOT_JPEG);
        }
        self.explain(patch, finding).with_fixes(self.add_province(patch.color))
    }

    fn explain(&mut self, &Patch { color, pixel, .. }: &Patch, finding: Finding) -> Finding {
        let (document, manifest) = (self.document, self.document.manifest());
        let name = |index: LocationIndex| quote(&manifest.locations[index.0].name);
        if let Some((nearest, index)) = self.matcher.nearest(color, &self.unpainted, NEAR) {
            let place =
                self.places.entry(index).or_insert_with(|| document.place(Entry::Location(index), "color"));
            let help = format!(
                "did you mean {nearest}, the colour of {}? Repaint the patch, correct the listed colour, or {ADD}",
                name(index)
            );
            return finding
                .with_help(help)
                .with_fixes(recolor(place, nearest, color))
                .with_related(place.clone(), "the closest listed colour")
                .with_data("nearest", nearest.to_string());
        }
        // A province that is painted is in order. It is named only where the author cannot see the difference.
        if let Some((nearest, index)) = self.matcher.nearest(color, &self.painted, ALIKE) {
            let help = format!(
                "if this is part of {}, repaint it in exactly {nearest}; otherwise {ADD}",
                name(index)
            );
            return finding.with_help(help).with_data("nearest", nearest.to_string());
        }
        match self.paint.trace.background().filter(|background| background.distance_squared(color) <= NEAR) {
            Some(background) if self.paint.lacks_background => {
                let place = self.background.get_or_init(|| document.place(Entry::Root, "background"));
                finding
                    .with_help(format!(
                        "did you mean the background, {background}? Repaint the patch, correct the background, or {ADD}"
                    ))
                    .with_fixes(recolor(place, background, color))
                    .with_data("nearest", background.to_string())
            }
            Some(background) => finding
                .with_help(format!(
                    "if this is background, repaint it in exactly {background}; otherwise {ADD}"
                ))
                .with_data("nearest", background.to_string()),
            None if (pixel.x, pixel.y) == (0, 0) && manifest.background.is_none() => {
                let member = format!("\"background\": \"{color}\"");
                finding
                    .with_help(format!("if this is the sea, erase it or add {member}; otherwise {ADD}"))
                    .with_fixes(edits::add_member(self.manifest_bytes, document, &member))
            }
            None => finding.with_help(format!(
                "add a province, as in {}, or let `mapwright sync` list it, or repaint or erase the paint",
                self.new_province(color)
            )),
        }
    }

    fn add_province(&self, color: Color) -> Option<Fix> {
        let edit = self.list_end.as_ref()?.add(&self.new_province(color));
        Some(Fix::suggested(format!("add a province with the colour {color}"), [edit]))
    }

    /// An entry that is named for its colour, so that those of several fixes get different ids.
    fn new_province(&self, color: Color) -> String {
        let plain = format!("Province {}", color.to_string().trim_start_matches('#'));
        let (mut name, mut number) = (plain.clone(), 1);
        while self.ids.contains(default_id(&name).as_str()) {
            number += 1;
            name = format!("{plain} {number}");
        }
        format!(r#"{{ "color": "{color}", "name": "{name}" }}"#)
    }
}
