//! From an image file to the provinces that a person sees in it.

use std::cell::LazyCell;

use mapwright_coilbox::{Limits, without_color_profile};
use mapwright_core::Color;
use mapwright_diagnostic::{count, list};
use mapwright_source::Memory;
use mapwright_trace::art::{Art, Options};
use mapwright_trace::{Image, Patch, Pixel};

use super::Error;
use super::artwork::unreadable;

/// The notes say what was taken for what.
pub(crate) fn read(file: &[u8], options: &Options, limits: &Limits) -> Result<(Art, Vec<String>), Error> {
    // A damaged profile would keep the file from opening.
    let source = Memory::new().with("image", without_color_profile(file));
    let image = mapwright_coilbox::Image::read_runs(&source, "image", limits)
        .map_err(|error| unreadable("file", error))?;
    let (options, absent) = painted_only(options.clone(), &image);
    let art = Art::new(&image, &options, &limits.trace)?;
    let typos = absent.iter().map(|color| format!("passed over {color}, which no pixel of the image has"));
    let notes = typos.chain(notes(&art, &options)).collect();
    Ok((art, notes))
}

/// A mistyped colour overrules no guess. Gives those colours too.
fn painted_only(mut options: Options, image: &Image) -> (Options, Vec<Color>) {
    let painted = LazyCell::new(|| image.colors());
    let is_absent = |color: &mut Color| painted.binary_search(color).is_err();
    let mut absent: Vec<Color> = options.keep.extract_if(.., is_absent).collect();
    for given in [&mut options.background, &mut options.lines] {
        given.take_if(|colors| {
            let known = absent.len();
            absent.extend(colors.extract_if(.., is_absent));
            colors.is_empty() && absent.len() > known
        });
    }
    (options, absent)
}

/// What was taken for something else than a province. Each guess names the option that overrules it.
fn notes(art: &Art, options: &Options) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |text: String, is_guess: bool, option: &str| {
        notes.push(if is_guess { format!("{text}; {option} overrules that") } else { text });
    };
    if art.had_grain {
        note(
            "evened out the image's grain, so colours that are nearly the same are one".to_owned(),
            false,
            "",
        );
    }
    if art.is_all_land && options.background.is_none() {
        note("took nothing for the sea".to_owned(), true, "--background");
    }
    if !art.background.is_empty() {
        let lakes = if art.lakes > 0 { format!(" and {}", count(art.lakes, "lake")) } else { String::new() };
        note(
            format!("took {} for the sea{lakes}", list(&art.background)),
            options.background.is_none(),
            "--background",
        );
    }
    if let Some(lines) = &art.lines {
        let ink = if lines.colors.is_empty() { "the gaps".to_owned() } else { list(&lines.colors) };
        let width = count(lines.width as usize, "pixel");
        let text = format!("took {ink} for border lines, about {width} wide, and dissolved them");
        note(text, options.lines.is_none(), "--lines");
    }
    if let Some(largest) = art.noise.first() {
        let pixels = count(art.noise.iter().map(|patch| patch.pixels as usize).sum(), "pixel");
        let (colors, largest) = (count(art.noise.len(), "colour"), place(largest));
        let text =
            format!("took {colors} in {pixels} for soft edges and noise, the most used being {largest}");
        note(text, options.noise.is_none(), "--keep or --noise");
    }
    if !art.shared.is_empty() {
        let areas = art.shared.iter().map(|&(_, areas)| areas).sum();
        let name = |color: Option<Color>| color.map_or("transparency".to_owned(), |color| color.to_string());
        let colors = list(art.shared.iter().map(|&(color, _)| name(color)));
        let text = format!("gave {} of {colors} a province and a colour each", count(areas, "area"));
        note(text, options.unit.is_none(), "--provinces colors");
    }
    if !art.unlisted.is_empty() {
        let (colors, places) = (count(art.unlisted.len(), "colour"), list(art.unlisted.iter().map(place)));
        note(format!("left out {colors} that the table does not list: {places}"), false, "");
    }
    if let Some((Pixel { x, y }, pixels)) = art.unclear {
        note(
            format!("left out {} of no flat colour, from {x}, {y} on", count(pixels as usize, "pixel")),
            false,
            "",
        );
    }
    notes
}

fn place(patch: &Patch) -> String {
    format!("{} at {}, {}", patch.color, patch.pixel.x, patch.pixel.y)
}
