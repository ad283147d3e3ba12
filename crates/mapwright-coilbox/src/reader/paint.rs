//! Comparing the province image with the manifest.

use std::cell::LazyCell;
use std::collections::HashMap;

use mapwright_diagnostic::{Finding, Fix, Place, count, quote};
use mapwright_manifest::coilbox::{Document, Entry, LocationIndex};
use mapwright_trace::{Color, Patch, Pixel};

use super::Folder;
use super::images::Paint;
use crate::wording::{RELATED, describe};
use crate::{Error, codes, edits};

/// The squared distance within which one colour may be mistaken for another.
const NEAR: u32 = 3 * 16 * 16;
/// Colour comparisons for one map, so that many patches among many provinces do not cost their product.
const COMPARISONS: usize = 5_000_000;

/// Reports unlisted patches and then unpainted provinces, and says whether there were any.
pub(super) fn check_colors(
    document: &Document,
    paint: &Paint,
    folder: &Folder<'_>,
    findings: &mut Vec<Finding>,
) -> Result<bool, Error> {
    let (patches, file) = (paint.trace.unlisted(), &document.manifest().files.provinces);
    let listed: Vec<_> = paint
        .trace
        .colors()
        .iter()
        .enumerate()
        .map(|(index, &color)| (color, LocationIndex(index)))
        .collect();
    let unpainted: Vec<_> =
        listed.iter().copied().filter(|(_, index)| paint.trace.provinces()[index.0].is_none()).collect();
    folder.limits.admit_findings(findings.len() + patches.len() + unpainted.len(), file)?;
    let strays = patches.iter().map(|patch| (patch.color, patch.pixel));
    let strays: Vec<_> = strays.chain(paint.strips.iter().map(|strip| (strip.color, strip.pixel))).collect();

    let mut matcher = Matcher { left: COMPARISONS };
    // Finding a place reads the whole entry again, and one province can be meant by every patch.
    let mut places = HashMap::new();
    let background = LazyCell::new(|| document.place(Entry::Root, "background"));
    for patch in patches {
        let meant =
            matcher.nearest(patch.color, &unpainted).or_else(|| matcher.nearest(patch.color, &listed));
        let meant = meant.map(|(color, index)| {
            let place =
                places.entry(index).or_insert_with(|| document.place(Entry::Location(index), "color"));
            (color, index, place.clone())
        });
        findings.push(not_listed(document, paint, patch, meant, &background, &folder.manifest));
    }
    let mut matcher = Matcher { left: COMPARISONS };
    for &(color, index) in &unpainted {
        findings.push(not_painted(document, index, color, matcher.nearest(color, &strays)));
    }
    Ok(!patches.is_empty() || !unpainted.is_empty())
}

fn not_listed(
    document: &Document,
    paint: &Paint,
    patch: &Patch,
    meant: Option<(Color, LocationIndex, Place)>,
    background_place: &Place,
    manifest_bytes: &[u8],
) -> Finding {
    let (manifest, color, Pixel { x, y }) = (document.manifest(), patch.color, patch.pixel);
    let message = format!("the colour {color} at pixel {x}, {y} is not that of any province");
    let finding =
        Finding::new(&codes::COLOR_NOT_LISTED, Place::pixel(&manifest.files.provinces, x, y), message)
            .with_data("color", color.to_string())
            .with_data("x", x)
            .with_data("y", y);
    let near_background =
        paint.trace.background().filter(|background| background.distance_squared(color) <= NEAR);
    match (meant, near_background) {
        _ if paint.is_jpeg => {
            finding.with_help("JPEG changes colours: save the province image as a PNG from the original")
        }
        (Some((nearest, index, place)), _) => {
            let name = quote(&manifest.locations[index.0].name);
            // Another colour for a province that is painted would only leave that paint unlisted.
            let finding = match paint.trace.provinces()[index.0] {
                Some(_) => finding.with_help(format!("it is close to {nearest}, the colour of {name}: repaint the patch in exactly that")),
                None => finding
                    .with_help(format!("did you mean {nearest}, the colour of {name}? Repaint the patch, or correct the listed colour"))
                    .with_fixes(recolor(&place, nearest, color)),
            };
            finding.with_related(place, "the closest listed colour").with_data("nearest", nearest.to_string())
        }
        (None, Some(background)) if paint.lacks_background => finding
            .with_help(format!(
                "did you mean the background, {background}? Repaint the patch, or correct the background"
            ))
            .with_fixes(recolor(background_place, background, color))
            .with_data("nearest", background.to_string()),
        (None, Some(background)) => finding
            .with_help(format!(
                "it is close to the background, {background}: repaint the patch in exactly that"
            ))
            .with_data("nearest", background.to_string()),
        (None, None) if (x, y) == (0, 0) && manifest.background.is_none() => {
            let member = format!("\"background\": \"{color}\"");
            finding
                .with_help(format!(
                    "if this is the sea, erase it or add {member}; otherwise list a province of this colour"
                ))
                .with_fixes(edits::add_member(manifest_bytes, document, &member))
        }
        (None, None) => finding.with_help("list a province of this colour, or repaint or erase the patch"),
    }
}

fn not_painted(
    document: &Document,
    index: LocationIndex,
    color: Color,
    meant: Option<(Color, Pixel)>,
) -> Finding {
    let (file, location) = (&document.manifest().files.provinces, &document.manifest().locations[index.0]);
    let message = format!("the province {} is painted nowhere on {}", describe(location), quote(file));
    let place = document.place(Entry::Location(index), "color");
    let fix = meant.and_then(|(nearest, _)| recolor(&place, color, nearest));
    let finding = Finding::new(&codes::PROVINCE_NOT_PAINTED, place, message)
        .with_fixes(fix)
        .with_data("id", &location.id)
        .with_data("name", &location.name)
        .with_data("color", color.to_string());
    match meant {
        Some((nearest, Pixel { x, y })) => finding
            .with_help(format!(
                "did you mean {nearest}, which is painted at pixel {x}, {y}? The two must match exactly"
            ))
            .with_related(Place::pixel(file, x, y), format!("{nearest} is painted here"))
            .with_data("nearest", nearest.to_string()),
        None => finding.with_help(
            "paint it in exactly this colour and fully opaque, or copy its real colour from the image",
        ),
    }
}

fn recolor(place: &Place, listed: Color, painted: Color) -> Option<Fix> {
    edits::suggest(place, &listed.to_string(), &painted.to_string())
}

pub(super) fn check_specks(document: &Document, paint: &Paint) -> Option<Finding> {
    let (file, specks) = (&document.manifest().files.provinces, paint.trace.unsettled_specks());
    let (&Pixel { x, y }, rest) = specks.split_first()?;
    let message = format!(
        "Coilbox would hang on this image: {} of stray paint, the first at pixel {x}, {y}, would change hands for ever",
        count(specks.len(), "speck")
    );
    let owner =
        paint.trace.owner_at(Pixel { x, y }).map(|owner| &document.manifest().locations[owner.index()]);
    let help = match owner.map(describe) {
        Some(owner) => format!("repaint pixel {x}, {y} and the stray pixels that touch it as {owner}"),
        None => format!("erase pixel {x}, {y} and the stray pixels that touch it"),
    };
    let finding = Finding::new(&codes::SPECKS_NEVER_SETTLE, Place::pixel(file, x, y), message)
        .with_help(help)
        .with_data("x", x)
        .with_data("y", y)
        .with_data("count", specks.len());
    let places = rest.iter().take(RELATED).map(|speck| Place::pixel(file, speck.x, speck.y));
    Some(places.fold(finding, |finding, place| finding.with_related(place, "another such speck")))
}

/// Finds near misses until its comparisons are spent.
struct Matcher {
    left: usize,
}

impl Matcher {
    fn nearest<T: Copy>(&mut self, color: Color, candidates: &[(Color, T)]) -> Option<(Color, T)> {
        self.left = self.left.checked_sub(candidates.len())?;
        let nearest = candidates.iter().min_by_key(|(candidate, _)| candidate.distance_squared(color));
        nearest.copied().filter(|(candidate, _)| candidate.distance_squared(color) <= NEAR)
    }
}
