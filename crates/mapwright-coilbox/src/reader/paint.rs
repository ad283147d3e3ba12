//! Comparing the province image with the manifest.

use mapwright_diagnostic::{Finding, Fix, Group, Place, count, quote};
use mapwright_manifest::coilbox::{Document, Entry, LocationIndex};
use mapwright_trace::{Color, Pixel};

use super::images::Paint;
use super::{Folder, unlisted};
use crate::wording::describe;
use crate::{Error, codes, edits};

/// The squared distance within which one colour may be mistaken for another.
pub(super) const NEAR: u32 = 3 * 16 * 16;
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

    if !patches.is_empty() {
        unlisted::check(document, &folder.manifest, paint, &listed, findings);
    }
    let mut matcher = Matcher::new();
    for &(color, index) in &unpainted {
        // A JPEG has many colours near each listed one, and none is the right one.
        findings.push(match paint.is_jpeg {
            true => not_painted(document, index, color, None).with_help(unlisted::NOT_JPEG),
            false => not_painted(document, index, color, matcher.nearest(color, &strays, NEAR)),
        });
    }
    Ok(!patches.is_empty() || !unpainted.is_empty())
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
            "paint it in exactly this colour and fully opaque, or run `mapwright sync` if it was recoloured or erased",
        ),
    }
}

pub(super) fn recolor(place: &Place, listed: Color, painted: Color) -> Option<Fix> {
    edits::suggest(place, &listed.to_string(), &painted.to_string())
}

pub(super) fn check_specks(document: &Document, paint: &Paint) -> Option<Finding> {
    let (file, specks) = (&document.manifest().files.provinces, paint.trace.unsettled_specks());
    let &Pixel { x, y } = specks.first()?;
    let message = format!(
        "Coilbox would hang on this image: {} of stray paint, the first at pixel {x}, {y}, would change hands for ever",
        count(specks.len(), "speck")
    );
    let group = Group::of(specks, |&Pixel { x, y }| {
        let owner = paint.trace.owner_at(Pixel { x, y });
        let help = match owner.map(|owner| describe(&document.manifest().locations[owner.index()])) {
            Some(owner) => format!("repaint pixel {x}, {y} and the stray pixels that touch it as {owner}"),
            None => format!("erase pixel {x}, {y} and the stray pixels that touch it"),
        };
        Finding::new(&codes::SPECKS_NEVER_SETTLE, Place::pixel(file, x, y), "a speck that never settles")
            .with_help(help)
    });
    Some(group.finish_as(message)?.with_data("x", x).with_data("y", y))
}

/// Finds near misses until its comparisons are spent.
pub(super) struct Matcher {
    left: usize,
}

impl Matcher {
    pub(super) fn new() -> Self {
        Self { left: COMPARISONS }
    }

    /// The closest candidate, if its squared distance is `within` that.
    pub(super) fn nearest<T: Copy>(
        &mut self,
        color: Color,
        candidates: &[(Color, T)],
        within: u32,
    ) -> Option<(Color, T)> {
        self.left = self.left.checked_sub(candidates.len())?;
        let nearest = candidates.iter().min_by_key(|(candidate, _)| candidate.distance_squared(color));
        nearest.copied().filter(|(candidate, _)| candidate.distance_squared(color) <= within)
    }
}
