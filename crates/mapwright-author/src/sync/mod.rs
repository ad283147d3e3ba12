//! Brings a Coilbox manifest up to date with its repainted province image.
//!
//! ```
//! use mapwright_author::{new, sync};
//!
//! let files = new::coilbox(&new::Options::new("Salt Marsh"))?.files;
//! let synced = sync::coilbox(&files, &sync::Options::default(), &Default::default())?;
//! assert!(synced.added.is_empty() && synced.fixed.fixes.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod canvas;
mod clues;
mod drawing;
mod drawn;
mod error;
mod follow;
mod heirs;
mod links;
mod outcome;
mod overlap;
mod paint;
mod picture;
mod provinces;
mod repaint;
mod steps;

use mapwright_coilbox::{Limits, MANIFEST};
use mapwright_core::Color;
use mapwright_manifest::coilbox::{Document, Location, Manifest};
use mapwright_source::{Memory, Overlay, Source};
use mapwright_trace::art::Unit;

use self::drawing::Redrawn;
pub use self::error::Error;
pub use self::outcome::{PassedOver, Province, Reason, Recolored, Synced, Undecided};
use self::steps::follow_paint;
use crate::change::{self, Change};

/// What the author asks for, or knows better than any guess.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Removes the provinces that are painted nowhere, with all that refers to them, and the blocked borders of
    /// provinces that no longer touch.
    pub remove: bool,
    /// The ids of provinces, each with the colour that it has now.
    pub same: Vec<(String, Color)>,
    /// Colours that are new provinces, whatever they look like.
    pub new: Vec<Color>,
    /// A drawing from which the province image is made again first, as [`new`](crate::new::coilbox_from) makes it.
    pub drawing: Option<Vec<u8>>,
    /// Overrules the guesses about that drawing.
    pub art: mapwright_trace::art::Options,
}

/// Lists new colours as provinces, follows recoloured ones, joins what is cut off, and draws the picture again if it
/// is still as mapwright drew it. Nothing is written.
pub fn coilbox(source: &dyn Source, options: &Options, limits: &Limits) -> Result<Synced, Error> {
    let bytes = change::read(source, limits)?;
    let before = parse(&bytes, limits)?;
    if let Some(drawing) = &options.drawing {
        return follow_drawing(
            source,
            &bytes,
            &before,
            drawing::redraw(source, &before, drawing, options, limits)?,
            limits,
        );
    }
    let (synced, has_blends) = follow_paint(source, &bytes, &before, options, limits)?;
    if !has_blends {
        return Ok(synced);
    }
    // The game would refuse these soft edges or lines, so the image is its own drawing.
    let mut options = options.clone();
    let new = synced.added.iter().chain(synced.recolored.iter().map(|it| &it.province));
    options.art.keep = colors(&before).into_iter().chain(new.map(|province| province.color)).collect();
    options.art.unit = Some(Unit::Color);
    let lines = synced.passed_over.iter().filter(|paint| paint.reason == Reason::Line);
    options.art.lines =
        Some(Vec::from_iter(lines.map(|paint| paint.color))).filter(|lines| !lines.is_empty());
    let drawing = source
        .read(&before.files.provinces, limits.max_total_bytes)
        .map_err(mapwright_coilbox::Error::from)?;
    let notes = vec![
        "the province image had soft edges or lines too wide for Coilbox, which are dissolved".to_owned(),
    ];
    follow_drawing(
        source,
        &bytes,
        &before,
        Redrawn { notes, ..drawing::redraw(source, &before, &drawing, &options, limits)? },
        limits,
    )
}

fn follow_drawing(
    source: &dyn Source,
    bytes: &[u8],
    before: &Manifest,
    redrawn: Redrawn,
    limits: &Limits,
) -> Result<Synced, Error> {
    let Redrawn { file: image, options, notes } = redrawn;
    let file = &before.files.provinces;
    let redrawn: Memory = image.iter().map(|image| (file.as_str(), &image[..])).collect();
    let (mut synced, _) = follow_paint(&Overlay::new(source, &redrawn), bytes, before, &options, limits)?;
    if let Some(image) = image.filter(|_| synced.undecided.is_none()) {
        let original = source.read(file, limits.max_total_bytes).map_err(mapwright_coilbox::Error::from)?;
        synced.repainted = true;
        synced.fixed.replace(file, original.into_owned(), image, "painted it again");
    }
    synced.notes.splice(..0, notes);
    Ok(synced)
}

fn parse(bytes: &[u8], limits: &Limits) -> Result<Manifest, Error> {
    let checked =
        Document::parse(MANIFEST, bytes, &limits.manifest).map_err(mapwright_coilbox::Error::from)?;
    let first = checked.findings.into_iter().find(|finding| finding.is_error());
    let refused = || Error::Manifest(first.map(|finding| finding.message).unwrap_or_default());
    checked.value.map(Document::into_manifest).ok_or_else(refused)
}

fn changed(bytes: &[u8], changes: &[Change], limits: &Limits) -> Result<Manifest, Error> {
    parse(change::apply_to(bytes, changes)?.files.get(MANIFEST).unwrap_or(bytes), limits)
}

/// Provinces come first among the locations, so these have their indexes.
fn colors(manifest: &Manifest) -> Vec<Color> {
    manifest.locations.iter().filter_map(Location::color).collect()
}
