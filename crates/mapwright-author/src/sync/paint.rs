//! Which unlisted colours are provinces.

use std::collections::HashSet;

use mapwright_core::Color;
use mapwright_trace::art::{self, Art, Unit};
use mapwright_trace::{Error, Image, Limits, Options, Pixel, Province, Trace};

use super::{PassedOver, Reason};

/// The colours that are new provinces, and those that the author should hear were not. Blends are in neither.
pub(super) fn new_colors(
    image: &Image,
    known: &HashSet<Color>,
    limits: &Limits,
) -> Result<(Vec<Color>, Vec<PassedOver>), Error> {
    let mut guesses = art::Options::default();
    (guesses.keep, guesses.unit) = (known.iter().copied().collect(), Some(Unit::Color));
    let Art { background, lines, noise, .. } = Art::new(image, &guesses, limits)?;
    let inks = lines.map(|lines| lines.colors).unwrap_or_default();
    let blends: HashSet<Color> =
        noise.iter().map(|patch| patch.color).filter(|color| !inks.contains(color)).collect();
    let meant = image.colors().into_iter().filter(|color| !blends.contains(color));
    let trace = Trace::new(image, &Options::default().with_colors(meant), limits)?;
    let mut has_neighbour = vec![false; trace.colors().len()];
    trace
        .borders()
        .iter()
        .flat_map(|border| border.provinces)
        .for_each(|it| has_neighbour[it.index()] = true);

    let (mut new, mut passed_over) = (Vec::new(), Vec::new());
    for ((&color, area), has_neighbour) in trace.colors().iter().zip(trace.provinces()).zip(has_neighbour) {
        let Some(area) = area.as_ref().filter(|_| !known.contains(&color)) else { continue };
        let reason = match () {
            _ if background.contains(&color) => Reason::Sea,
            _ if inks.contains(&color) || has_neighbour && is_line(image, color, area) => Reason::Line,
            _ if area.pieces[0].pixels == 1 => Reason::Stray,
            _ => {
                new.push(color);
                continue;
            }
        };
        passed_over.push(PassedOver { color, pixel: [area.anchor.x, area.anchor.y], reason });
    }
    Ok((new, passed_over))
}

/// One stroke or outline is too little to pass for a drawing's ink. It is long, and under five pixels wide.
fn is_line(image: &Image, color: Color, area: &Province) -> bool {
    let (main, Pixel { x, y }) = (&area.pieces[0], area.anchor);
    let cross = [(x.wrapping_sub(2), y), (x + 2, y), (x, y.wrapping_sub(2)), (x, y + 2)];
    let diagonal = u64::from(main.bounds.width).pow(2) + u64::from(main.bounds.height).pow(2);
    cross.into_iter().any(|(x, y)| image.color_at(Pixel { x, y }) != Some(color))
        && diagonal >= 8 * u64::from(main.pixels)
}
