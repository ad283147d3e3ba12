//! Heightmaps that give other ground than they seem to.

use mapwright_diagnostic::{Finding, Place};
use mapwright_trace::Pixel;

use crate::reader::Heightmap;
use crate::{Layout, codes};

/// With fewer heights than this, slopes are a few terraces.
const ENOUGH_LEVELS: usize = 8;

pub(crate) fn on_heightmap(layout: &Layout, heightmap: &Heightmap) -> impl Iterator<Item = Finding> {
    let file = layout.manifest().files.heightmap.as_deref();
    file.into_iter().flat_map(|file| [tinted(file, heightmap), flat(file, &heightmap.deep_heights)]).flatten()
}

fn tinted(file: &str, heightmap: &Heightmap) -> Option<Finding> {
    let (Pixel { x, y }, color) = heightmap.tint?;
    let message = format!("the heightmap is not grey: pixel {x}, {y} is {color}, and only its red counts");
    let finding = Finding::new(&codes::HEIGHTMAP_NOT_GREY, Place::pixel(file, x, y), message)
        .with_help("convert it to greyscale, so that the heights are what you see");
    Some(finding.with_data("color", color.to_string()).with_data("x", x).with_data("y", y))
}

fn flat(file: &str, heights: &[u16]) -> Option<Finding> {
    let (&lowest, &highest) = heights.first().zip(heights.last())?;
    let levels = heights.chunk_by(|a, b| a >> 8 == b >> 8).count();
    // Ground that was painted flat or in terraces loses little.
    if levels >= ENOUGH_LEVELS || heights.len() < 2 * levels {
        return None;
    }
    let fate = if levels == 1 { "is flat".to_owned() } else { format!("has only {levels} heights") };
    let message = format!(
        "the 16-bit heightmap {fate} at Coilbox's 256 levels: its values go from {lowest} to {highest} of 65535"
    );
    let finding = Finding::new(&codes::HEIGHTMAP_FLAT, Place::file(file), message).with_help(
        "stretch its levels so that the highest point is white, and set heightScale to that point's height",
    );
    Some(
        finding
            .with_data("lowest", u32::from(lowest))
            .with_data("highest", u32::from(highest))
            .with_data("levels", levels),
    )
}
