//! From a province image to the changes that it calls for.

use std::collections::HashSet;

use mapwright_coilbox::Limits;
use mapwright_core::Color;
use mapwright_manifest::coilbox::Manifest;
use mapwright_source::Source;
use mapwright_trace::Image;

use super::picture::Picture;
use super::repaint::{self, Repaint};
use super::{Error, Options, Reason, Synced, canvas, changed, follow, links, provinces};
use crate::change::{self, Change, Target};

/// Also tells whether paint that is no province would keep the map from passing.
pub(super) fn follow_paint(
    source: &dyn Source,
    bytes: &[u8],
    before: &Manifest,
    options: &Options,
    limits: &Limits,
) -> Result<(Synced, bool), Error> {
    let image = repaint::read(source, before, limits)?;
    let mut synced = Synced::default();
    let (mut repaint, mut picture) = look(source, &image, before, options, limits, &mut synced)?;
    let with_sea = with_sea(&repaint, &image, picture.as_ref(), &synced);
    if let Some(manifest) = &with_sea {
        (repaint, picture) = look(source, &image, manifest, options, limits, &mut synced)?;
        synced.background = manifest.background;
    }

    let matches = follow::matches(&repaint, picture.as_ref(), options);
    if let Some(undecided) = matches.undecided {
        return Ok((Synced { undecided: Some(undecided), ..Synced::default() }, false));
    }
    let mut changes = provinces::changes(&repaint, &matches.pairs, &mut synced);
    changes.extend(
        synced.background.map(|sea| Change::set(Target::Map, &["background"], sea.to_string().as_str())),
    );
    if let Some(picture) = picture.as_ref().filter(|picture| picture.is_ours) {
        changes.extend(canvas::changes(&repaint, picture, &mut synced.notes));
    }
    changes.extend(provinces::removals(&mut synced, options));

    // Links are worked out on the map as the game will trace it, since ties between provinces go by their order.
    let after = changed(bytes, &changes, limits)?;
    if before.warpath.is_some() && after.warpath.is_none() {
        synced.notes.push("the Warpath is removed too, since one of its ends is".to_owned());
    }
    let trace = repaint.into_trace(&image, &after, limits)?;
    changes.extend(links::changes(&after, &trace, options, &mut synced));
    synced.fixed = change::apply_to(bytes, &changes)?;
    if let Some(picture) = picture {
        picture.refresh(&after.files.picture, &trace, limits, &mut synced);
    }
    let is_sea =
        |color| synced.passed_over.iter().any(|paint| paint.color == color && paint.reason == Reason::Sea);
    let has_blends =
        !trace.unlisted().is_empty() && !trace.unlisted().iter().any(|patch| is_sea(patch.color));
    Ok((synced, has_blends))
}

fn look<'a>(
    source: &dyn Source,
    image: &Image,
    manifest: &'a Manifest,
    options: &Options,
    limits: &Limits,
    synced: &mut Synced,
) -> Result<(Repaint<'a>, Option<Picture>), Error> {
    synced.passed_over.clear();
    let mut repaint = Repaint::new(image, manifest, options, limits, synced)?;
    let picture = Picture::read(source, &repaint, limits);
    // A province that looks like the sea, a line or a stray pixel can be recoloured too.
    let may_hide = !synced.passed_over.is_empty() && repaint.gone().next().is_some();
    if let Some(picture) = picture.as_ref().filter(|picture| may_hide && picture.fit.is_some()) {
        let trial = repaint.with(synced.passed_over.iter().map(|paint| paint.color), image, limits)?;
        let found = follow::certain(&trial, picture).into_iter().map(|[_, new]| trial.trace.colors()[new]);
        let found: HashSet<Color> = found.collect();
        let provinces = synced.passed_over.extract_if(.., |paint| found.contains(&paint.color));
        repaint = repaint.with(provinces.map(|paint| paint.color), image, limits)?;
    }
    Ok((repaint, picture))
}

/// The manifest with the unlisted colour around the land for its `background`, if that has no other use.
fn with_sea(
    repaint: &Repaint<'_>,
    image: &Image,
    picture: Option<&Picture>,
    synced: &Synced,
) -> Option<Manifest> {
    let sea = synced.passed_over.iter().find(|paint| paint.reason == Reason::Sea)?;
    let may_be_province =
        repaint.gone().next().is_some() && picture.is_none_or(|picture| picture.fit.is_none());
    let has_other = repaint.manifest.background.is_some_and(|color| image.colors().contains(&color));
    (!may_be_province && !has_other).then(|| {
        let mut manifest = repaint.manifest.clone();
        manifest.background = Some(sea.color);
        manifest
    })
}
