//! From an image file to the provinces that are painted in it.

use mapwright_coilbox::{Limits, without_color_profile};
use mapwright_core::Color;
use mapwright_diagnostic::{count, list};
use mapwright_trace::{Image, Trace};

use super::{Error, Options, images};

pub(super) struct Art {
    /// It holds each of `colors`, and otherwise only transparency.
    pub(super) image: Image,
    pub(super) colors: Vec<Color>,
    pub(super) notes: Vec<String>,
}

/// With `listed` colours, no other paint is a province. Those that are not painted are left out.
pub(super) fn read(
    file: &[u8],
    listed: Option<&[Color]>,
    options: &Options,
    limits: &Limits,
) -> Result<Art, Error> {
    // A damaged profile would keep the file from opening.
    let image = Image::parse(&without_color_profile(file), &limits.trace)?;
    let painted = image.colors();
    let mut colors = listed.map_or_else(|| province_colors(&image, &painted), <[Color]>::to_vec);
    colors.retain(|&color| Some(color) != options.background && painted.binary_search(&color).is_ok());
    if colors.len() == painted.len() || colors.is_empty() {
        return Ok(Art { image, colors, notes: Vec::new() });
    }

    let settings =
        mapwright_trace::Options::coilbox().with_colors(colors.clone()).with_background(options.background);
    let trace = Trace::new(&image, &settings, &limits.trace)?;
    let mut unlisted: Vec<Color> = trace.unlisted().iter().map(|patch| patch.color).collect();
    unlisted.sort_unstable();
    unlisted.dedup();
    let note = (!unlisted.is_empty()).then(|| {
        let why = if listed.is_some() { "that the table does not list" } else { "of no flat colour" };
        format!("left out {} {why}: {}", count(trace.unlisted().len(), "patch"), list(unlisted))
    });
    let image = images::scaled(&trace, [trace.width(), trace.height()], &limits.trace)?;
    Ok(Art { image, colors, notes: note.into_iter().collect() })
}

/// Soft edges give more odd colours than there are provinces. Where there are hardly any, the edges are hard,
/// and each odd colour is a province of a few pixels.
fn province_colors(image: &Image, painted: &[Color]) -> Vec<Color> {
    let flat = image.flat_colors();
    if (painted.len() - flat.len()) * 100 <= flat.len() { painted.to_vec() } else { flat }
}
