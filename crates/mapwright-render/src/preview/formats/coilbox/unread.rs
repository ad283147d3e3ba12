//! A map that is refused at its manifest: its images, and the findings whose entries tell where they are.

use std::collections::HashMap;

use mapwright_coilbox::{Limits, MANIFEST};
use mapwright_core::json::{Object, Raw};
use mapwright_diagnostic::{Finding, Report};
use mapwright_manifest::coilbox::default_id;
use mapwright_source::Source;
use mapwright_trace::{Color, Options, Trace};

use super::AXES;
use super::images::{Files, Look};
use super::spots::{Entries, open_manifest};
use crate::preview::drawing::{Axes, Drawing, Extent, Frame, Layer, Notes, Point};

const IMAGE_ENDINGS: [&str; 5] = [".png", ".jpg", ".jpeg", ".webp", ".bmp"];

pub(super) fn draw(drawing: &mut Drawing, report: &Report, files: Files<'_>) {
    let Files { source, limits } = files;
    let bytes = source.read(MANIFEST, limits.manifest.max_bytes as u64).unwrap_or_default();
    let manifest = open_manifest(&bytes, limits);
    let named = manifest.get("files").object();
    let [picture, provinces] = [("picture", "picture"), ("provinces", "province")].map(|(key, word)| {
        named
            .get(key)
            .text()
            .map(String::from)
            .filter(|name| source.contains(name))
            .or_else(|| guess(source, word))
    });

    let Some(pixels) = [&picture, &provinces].into_iter().flatten().find_map(|name| files.size(name)) else {
        return;
    };
    let frame = match size(&manifest) {
        [Some(width), Some(height)] => Frame::new(Extent { min: [0.0; 2], max: [width, height] }, AXES),
        _ => {
            Frame::new(Extent { min: [0.0; 2], max: pixels.map(f64::from) }, Axes { unit: "pixels", ..AXES })
        }
    };
    for (layer, name) in [("Picture", &picture), ("Province image", &provinces)] {
        let look = if drawing.layers.is_empty() { Look::Smooth } else { Look::Overlay };
        let image = name.as_ref().and_then(|name| files.image(drawing, name, &frame, look));
        drawing.add(Layer::new(layer, image));
    }
    drawing.frame = Some(frame);
    drawing.omissions.push(format!("only the images and findings are drawn until {MANIFEST} is accepted"));

    let paint = provinces.and_then(|name| paint(&manifest, &frame, source, &name, limits));
    let entries = entries(&manifest, &bytes, &frame, &paint.unwrap_or_default());
    drawing.notes = Notes::new(report, &mut |finding: &Finding, related: Option<usize>| {
        let place = related.map_or(&finding.place, |index| &finding.related[index].place);
        place.span().map_or_else(Vec::new, |span| entries.around(span).to_vec())
    });
}

/// The first image with `word` in its name, for a manifest that is too broken to name it.
fn guess(source: &dyn Source, word: &str) -> Option<String> {
    let fits =
        |name: String| name.contains(word) && IMAGE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    source.names().iter().find(|name| fits(name.to_lowercase())).cloned()
}

fn size(manifest: &Object<'_>) -> [Option<f64>; 2] {
    let size = manifest.get("size").object();
    ["width", "height"].map(|key| size.get(key).number().filter(|side| side.is_finite() && *side > 0.0))
}

fn color(province: &Object<'_>) -> Option<Color> {
    Color::from_hex(&province.get("color").text()?)
}

/// A spot well inside each colour that a province names.
fn paint(
    manifest: &Object<'_>,
    frame: &Frame,
    source: &dyn Source,
    name: &str,
    limits: &Limits,
) -> Option<HashMap<Color, Point>> {
    let colors: Vec<_> =
        manifest.get("provinces").items().into_iter().filter_map(|it| color(&it.object())).collect();
    let options = Options::default().with_colors(colors.iter().copied());
    let trace = Trace::read(source.open(name).ok()?, &options, &limits.trace).ok()?;
    let size = [trace.width(), trace.height()];
    let spots = colors.into_iter().zip(trace.provinces()).filter_map(|(color, province)| {
        Some((color, frame.image_point(province.as_ref()?.anchor.center(), size)))
    });
    Some(spots.collect())
}

fn entries(manifest: &Object<'_>, bytes: &[u8], frame: &Frame, paint: &HashMap<Color, Point>) -> Entries {
    let size = size(manifest);
    let point = |pos: Raw<'_>| {
        let mut parts =
            pos.items().into_iter().zip(size).map(|(part, side)| Some((part.number()? / side?).max(0.0)));
        Some(frame.image_point([parts.next()??, parts.next()??], [1, 1]))
    };
    let (mut entries, mut ids) = (Entries::default(), HashMap::new());
    for (list, key) in [("provinces", "anchor"), ("locations", "pos"), ("models", "pos")] {
        for entry in manifest.get(list).items() {
            let fields = entry.object();
            let Some(spot) = point(fields.get(key)).or_else(|| paint.get(&color(&fields)?).copied()) else {
                continue;
            };
            let id = fields
                .get("id")
                .text()
                .map(String::from)
                .or_else(|| Some(default_id(&fields.get("name").text()?)));
            ids.extend(id.map(|id| (id, spot)));
            entries.add(entry.span_in(bytes), [Some(spot)]);
        }
    }
    entries.add_pairs(manifest, bytes, |id| ids.get(id).copied());
    entries
}
