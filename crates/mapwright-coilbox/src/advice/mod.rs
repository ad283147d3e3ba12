//! Warnings about what the game accepts without a word. Each kind gives one finding, however often it occurs.

mod group;
mod paint;
mod warpath;

use mapwright_diagnostic::{Finding, Place, Value, quote};
use mapwright_manifest::coilbox::LocationIndex;
use mapwright_trace::{Color, Pixel, Strip};

use crate::{Layout, codes};
use group::group;

/// `tint` is a pixel of the heightmap that is not grey.
pub(crate) fn on_images(
    layout: &Layout,
    has_color_profile: bool,
    tint: Option<(Pixel, Color)>,
) -> impl Iterator<Item = Finding> {
    let files = &layout.manifest().files;
    let profile = has_color_profile.then(|| {
        let message = format!(
            "the province image {} has a colour profile or gamma that can shift its colours",
            quote(&files.provinces)
        );
        Finding::new(&codes::COLOR_PROFILE, Place::file(&files.provinces), message)
            .with_help("export it again without embedding a colour profile or saving gamma")
    });
    let tint = files.heightmap.as_ref().zip(tint).map(|(file, (Pixel { x, y }, color))| {
        let message =
            format!("the heightmap is not grey: pixel {x}, {y} is {color}, and only its red counts");
        Finding::new(&codes::HEIGHTMAP_NOT_GREY, Place::pixel(file, x, y), message)
            .with_help("convert it to greyscale, so that the heights are what you see")
            .with_data("color", color.to_string())
            .with_data("x", x)
            .with_data("y", y)
    });
    profile.into_iter().chain(tint)
}

pub(crate) fn on_paint(layout: &Layout, strips: &[Strip]) -> impl Iterator<Item = Finding> {
    [
        paint::anchors(layout),
        paint::specks(layout),
        paint::strips(layout, strips),
        paint::narrow_borders(layout),
    ]
    .into_iter()
    .flatten()
}

/// For a map whose links are certain, and whose Warpath is valid or absent.
pub(crate) fn on_play(layout: &Layout) -> impl Iterator<Item = Finding> {
    [warpath::no_choice(layout), warpath::idle_kinds(layout), warpath::idle_scenarios(layout)]
        .into_iter()
        .flatten()
}

fn ids(layout: &Layout, locations: impl Iterator<Item = LocationIndex>) -> Value {
    locations.map(|index| &layout.location(index).id).collect()
}
