//! Tracing a province image whose colour profile may hide the listed colours from the game.

use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Edit, Finding, Fix, Place, Severity, quote};
use mapwright_manifest::coilbox::{Document, Entry, LocationIndex, Manifest};
use mapwright_trace::{Color, Image, Options, Trace};

use super::Folder;
use crate::image::{Profile, removal};
use crate::{Error, Limits, codes, edits};

/// What a profile does to a map.
pub(super) struct Effect {
    origin: &'static str,
    outcome: Outcome,
}

enum Outcome {
    /// The game misses paint in a listed colour.
    Refused {
        stored: Color,
        seen: Option<Color>,
    },
    /// The colours move, yet the game finds every province, as when the manifest lists them as moved.
    Accepted,
    Unknown,
}

/// The trace is in stored colours. Where the game refuses the map, it is the one that the fix will give.
pub(super) fn trace(
    image: &Image,
    profile: Option<&Profile>,
    manifest: &Manifest,
    limits: &Limits,
) -> Result<(Trace, Option<Effect>), Error> {
    let provinces: Vec<Color> = manifest.locations.iter().filter_map(|location| location.color()).collect();
    let trace_with = |colors: &[Color], background| {
        let options = Options::coilbox().with_colors(colors.iter().copied()).with_background(background);
        Trace::new(image, &options, &limits.trace)
            .map_err(|cause| Error::from_trace(&manifest.files.provinces, cause))
    };
    let as_listed = || trace_with(&provinces, manifest.background);
    let Some(profile) = profile else { return Ok((as_listed()?, None)) };
    let effect = |outcome| Some(Effect { origin: profile.origin, outcome });
    let refusal = |stored| effect(Outcome::Refused { stored, seen: profile.seen_as(stored) });

    let palette = image.colors();
    let (painted, unpainted): (Vec<Color>, Vec<Color>) =
        provinces.iter().chain(&manifest.background).partition(|color| palette.binary_search(color).is_ok());
    let moved: HashSet<Color> =
        painted.iter().copied().filter(|&color| profile.moves(color) == Some(true)).collect();
    let stand_ins = stand_ins(image, palette, profile, moved.iter().chain(&unpainted).copied().collect());
    if moved.is_empty() && stand_ins.is_empty() {
        let is_in_doubt = provinces.iter().chain(&painted).any(|&color| profile.moves(color).is_none());
        return Ok((as_listed()?, effect(Outcome::Unknown).filter(|_| is_in_doubt)));
    }

    let stored = |color: Color| stand_ins.get(&color).copied().or((!moved.contains(&color)).then_some(color));
    let colors: Result<Vec<Color>, Color> =
        provinces.iter().map(|&color| stored(color).ok_or(color)).collect();
    let missed = match colors {
        Err(missed) => missed,
        Ok(colors) => {
            let seen = trace_with(&colors, manifest.background.and_then(stored))?;
            match seen.unlisted().iter().find(|patch| moved.contains(&patch.color)) {
                Some(patch) => patch.color,
                None => return Ok((seen, effect(Outcome::Accepted))),
            }
        }
    };
    // Beside the missed colour, the manifest may list others as the game sees them.
    let listed: HashSet<Color> = painted.into_iter().collect();
    let stored = |color: Color| {
        let stand_in =
            stand_ins.get(&color).filter(|stored| !listed.contains(&color) && !listed.contains(stored));
        stand_in.copied().unwrap_or(color)
    };
    let colors: Vec<Color> = provinces.iter().copied().map(stored).collect();
    Ok((trace_with(&colors, manifest.background.map(stored))?, refusal(missed)))
}

/// For each of the `sought` colours, one of `palette` that the game may see as it.
fn stand_ins(
    image: &Image,
    palette: Vec<Color>,
    profile: &Profile,
    sought: HashSet<Color>,
) -> HashMap<Color, Color> {
    if sought.is_empty() {
        return HashMap::new();
    }
    let likeliest = palette.into_iter().filter_map(|stored| Some((profile.seen_as(stored)?, stored)));
    let mut found: HashMap<_, _> = likeliest.filter(|(seen, _)| sought.contains(seen)).collect();
    // A flat colour wins over those of soft edges, and has the benefit of the doubt.
    for stored in image.flat_colors() {
        let Some([reds, greens, blues]) = profile.seen_between(stored) else { continue };
        for (red, green) in reds.flat_map(|red| greens.clone().map(move |green| (red, green))) {
            let seen = blues.clone().map(|blue| Color::new(red, green, blue));
            found.extend(seen.filter(|seen| sought.contains(seen)).map(|seen| (seen, stored)));
        }
    }
    found
}

impl Effect {
    /// `trace` is the one that came with it.
    pub(super) fn finding(
        &self,
        document: &Document,
        trace: &Trace,
        folder: &Folder<'_>,
    ) -> Result<Finding, Error> {
        let name = &document.manifest().files.provinces;
        let edits = removal(name, &folder.source.read(name, folder.limits.max_total_bytes)?);
        folder.limits.admit_findings(edits.len(), name)?;
        let finding = |severity, consequence: &str| {
            let message = format!("the province image {} has {}, {consequence}", quote(name), self.origin);
            Finding::new(&codes::COLOR_PROFILE, Place::file(name), message)
                .with_severity(severity)
                .with_help("export it with no colour profile or gamma; removing them changes no pixel")
        };
        let title = "remove the colour profile";
        let recolored: Vec<_> = recolor(document, trace).collect();
        let with_fix = |finding: Finding, mut edits: Vec<Edit>| {
            if recolored.is_empty() {
                return finding.with_fix(Fix::certain(title, edits));
            }
            edits.extend(recolored);
            finding
                .with_help(
                    "map.json has shifted colours: remove the profile, and list the colours that are stored",
                )
                .with_fix(Fix::suggested(format!("{title} and list the stored colours"), edits))
        };
        Ok(match self.outcome {
            Outcome::Refused { stored, seen } => {
                let other = seen.map_or("another colour".to_owned(), |seen| seen.to_string());
                let finding = finding(
                    Severity::Error,
                    &format!("so on Windows Coilbox sees {stored} as {other} and refuses the map"),
                );
                with_fix(finding.with_data("color", stored.to_string()), edits)
            }
            Outcome::Unknown => {
                let mut fix = Fix::certain(title, edits);
                // The manifest may list the colours as the profile shifts them.
                fix.certain = trace.provinces().iter().all(Option::is_some);
                finding(Severity::Warning, "which may shift its colours so that Coilbox refuses the map")
                    .with_fix(fix)
            }
            Outcome::Accepted => {
                let finding = finding(
                    Severity::Warning,
                    "so Coilbox sees other colours on Windows than where no profile is applied",
                );
                with_fix(finding, edits)
            }
        })
    }
}

/// Edits that give the manifest the colours of `trace`.
fn recolor(document: &Document, trace: &Trace) -> impl Iterator<Item = Edit> {
    let manifest = document.manifest();
    let provinces =
        manifest.locations.iter().zip(trace.colors()).enumerate().map(|(index, (location, &stored))| {
            ((Entry::Location(LocationIndex(index)), "color"), location.color(), Some(stored))
        });
    let all = provinces.chain([((Entry::Root, "background"), manifest.background, trace.background())]);
    all.filter(|(_, listed, stored)| listed != stored).filter_map(|((entry, key), _, stored)| {
        edits::set_string(&document.place(entry, key), &stored?.to_string())
    })
}
