//! `files.surround`, which can only ever give a warning.

use mapwright_core::with_causes;
use mapwright_diagnostic::{Finding, quote};
use mapwright_manifest::coilbox::{Document, Entry, Surround};

use super::Folder;
use super::images::shown;
use super::lookalikes::Miss;
use crate::{Error, PixelSize, codes};

const PICTURE: &str = "files.surround.picture";
const HEIGHTMAP: &str = "files.surround.heightmap";

/// What keeps the surround from being drawn: the key at fault, the fault and what to do.
struct Problem<'a>(&'static str, String, Help<'a>);

enum Help<'a> {
    Text(String),
    /// The name matches no file.
    Missing(&'a str, Miss<'a>),
}

/// The warnings for an accepted map with a picture and a heightmap of those sizes.
pub(super) fn check(
    document: &Document,
    folder: &mut Folder<'_>,
    (picture, heightmap): (PixelSize, Option<PixelSize>),
    unchecked: &mut Vec<String>,
) -> Vec<Finding> {
    let whole = |fault: &str, help: &str| {
        vec![Problem("files.surround", fault.to_owned(), Help::Text(help.to_owned()))]
    };
    let problems = match (&document.manifest().files.surround, heightmap) {
        (None, _) if !document.has(Entry::Root, "files.surround") => Vec::new(),
        (None, _) => whole(
            "it does not name a picture and a heightmap inside the map's folder",
            "write it as { \"picture\": \"wide.png\", \"heightmap\": \"wide-heights.png\" }",
        ),
        (Some(_), None) => {
            whole("the map has no heightmap of its own", "add files.heightmap, or remove the surround")
        }
        (Some(surround), Some(heightmap)) => problems(surround, folder, [picture, heightmap], unchecked),
    };
    let warn = |Problem(key, fault, help)| {
        let message = format!("the surround is not drawn: {fault}");
        let finding = Finding::new(&codes::SURROUND_UNUSABLE, document.place(Entry::Root, key), message);
        match help {
            Help::Text(help) => finding.with_help(help),
            Help::Missing(name, miss) => miss.advise(name, finding),
        }
    };
    problems.into_iter().map(warn).collect()
}

fn problems<'a, 'f: 'a>(
    surround: &'a Surround,
    folder: &mut Folder<'f>,
    own: [PixelSize; 2],
    unchecked: &mut Vec<String>,
) -> Vec<Problem<'a>> {
    let wide = [(PICTURE, &surround.picture), (HEIGHTMAP, &surround.heightmap)].map(|(key, name)| {
        if !folder.find(name) {
            let fault = format!("{} is not in the map's folder", quote(name));
            return Err(Some(Problem(key, fault, Help::Missing(name, folder.explain(name)))));
        }
        shown(folder, name, unchecked).map(|shown| shown.size).map_err(|error| match error {
            Error::UnreadableImage { reason, .. } => {
                let fault = format!("{} does not open as an image, as {reason}", quote(name));
                Some(Problem(key, fault, Help::Text("export it again as a PNG".to_owned())))
            }
            // The verdict is known, and nothing about the surround may take it away.
            error => {
                unchecked.push(format!("the surround was not checked: {}", with_causes(&error)));
                None
            }
        })
    });
    match wide {
        [Ok(picture), Ok(heightmap)] => misfit(own, [picture, heightmap]).into_iter().collect(),
        wide => wide.into_iter().filter_map(|image| image.err()?).collect(),
    }
}

fn misfit(
    [picture, heightmap]: [PixelSize; 2],
    [wide_picture, wide_heightmap]: [PixelSize; 2],
) -> Option<Problem<'static>> {
    let margin = wide_heightmap.width.saturating_sub(heightmap.width) / 2;
    let around = PixelSize { width: heightmap.width + 2 * margin, height: heightmap.height + 2 * margin };
    if margin == 0 || wide_heightmap != around {
        let fault = format!(
            "its heightmap is {wide_heightmap} pixels, which is not the map's {heightmap} with an even margin"
        );
        let example = if margin == 0 { String::new() } else { format!(", as in {around}") };
        return Some(Problem(
            HEIGHTMAP,
            fault,
            Help::Text(format!("add the same number of pixels on all four sides{example}")),
        ));
    }
    let widened = |side: u32, heightmap_side: u32| {
        f64::from(side) + 2.0 * (f64::from(margin) * f64::from(side) / f64::from(heightmap_side)).round()
    };
    let (width, height) =
        (widened(picture.width, heightmap.width), widened(picture.height, heightmap.height));
    ((width, height) != (wide_picture.width.into(), wide_picture.height.into())).then(|| {
        let fault = format!(
            "its picture is {wide_picture} pixels, which does not match its heightmap's margin of {margin}"
        );
        Problem(
            PICTURE,
            fault,
            Help::Text(format!("make it {width} by {height} pixels, with the map in its middle")),
        )
    })
}
