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
    let mut open = |named: Option<String>, word: &str| {
        let name = named.filter(|name| source.contains(name)).or_else(|| guess(source, word))?;
        image(drawing, source, &name, limits)
    };
    let (picture, mut paint) = (open(files.picture, "picture"), open(files.provinces, "province"));
    let Some(size) = picture.as_ref().or(paint.as_ref()).map(|image| image.size) else { return };
    let frame = Frame::new(Extent { min: [0.0; 2], max: [size.width, size.height].map(f64::from) }, AXES);
    if let (Some(_), Some(paint)) = (&picture, &mut paint) {
        paint.pixels.iter_mut().for_each(|pixel| pixel[3] /= 2);
    }
    drawing.add(Layer::new("Picture", picture.map(|picture| Item::Raster(raster(picture, &frame)))));
    let paint = paint.map(|paint| Item::Raster(Raster { crisp: true, ..raster(paint, &frame) }));
    drawing.add(Layer::new("Province image", paint));
    drawing.omissions.push(format!("only the images are drawn until {MANIFEST} is accepted"));
    drawing.frame = Some(frame);
}

/// The first image with `word` in its name, for a manifest that is too broken to name it.
fn guess(source: &dyn Source, word: &str) -> Option<String> {
    let fits =
        |name: String| name.contains(word) && IMAGE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    source.names().iter().find(|name| fits(name.to_lowercase())).cloned()
}
