//! The images of a map that is refused at its manifest.

use mapwright_coilbox::{Limits, MANIFEST};
use mapwright_source::Source;
use serde::Deserialize;

use super::{image, raster};
use crate::preview::drawing::{Axes, Drawing, Extent, Frame, Item, Layer, Raster};

const AXES: Axes = Axes { unit: "pixels", ..super::AXES };
const IMAGE_ENDINGS: [&str; 5] = [".png", ".jpg", ".jpeg", ".webp", ".bmp"];

#[derive(Deserialize)]
struct Manifest {
    files: Files,
}

#[derive(Default, Deserialize)]
struct Files {
    picture: Option<String>,
    provinces: Option<String>,
}

pub(super) fn draw(drawing: &mut Drawing, source: &dyn Source, limits: &Limits) {
    let bytes = source.read(MANIFEST, limits.manifest.max_bytes as u64).unwrap_or_default();
    let files = serde_json::from_slice(&bytes).map(|manifest: Manifest| manifest.files).unwrap_or_default();
    let mut frame = None;
    for (layer, named, word) in
        [("Picture", files.picture, "picture"), ("Province image", files.provinces, "province")]
    {
        let name = named.filter(|name| source.contains(name)).or_else(|| guess(source, word));
        let Some(mut image) = name.and_then(|name| image(drawing, source, &name, limits)) else { continue };
        let is_overlay = frame.is_some();
        if is_overlay {
            image.pixels.iter_mut().for_each(|pixel| pixel[3] /= 2);
        }
        let max = [image.size.width, image.size.height].map(f64::from);
        let frame = frame.get_or_insert_with(|| Frame::new(Extent { min: [0.0; 2], max }, AXES));
        drawing.add(Layer::new(layer, [Item::Raster(Raster { crisp: is_overlay, ..raster(image, frame) })]));
    }
    drawing.frame = frame;
    drawing
        .omissions
        .extend(frame.map(|_| format!("only the images are drawn until {MANIFEST} is accepted")));
}

/// The first image with `word` in its name, for a manifest that is too broken to name it.
fn guess(source: &dyn Source, word: &str) -> Option<String> {
    let fits =
        |name: String| name.contains(word) && IMAGE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    source.names().iter().find(|name| fits(name.to_lowercase())).cloned()
}
