//! A Coilbox map: its picture, with the provinces and all that joins them drawn over it.

mod heights;
mod links;
mod sites;
mod spots;
mod territory;
mod unread;

use mapwright_coilbox::{Image, Layout, Limits, PixelSize, Reading};
use mapwright_diagnostic::count;
use mapwright_manifest::coilbox::{self as manifest, LocationIndex};
use mapwright_source::Source;

use self::spots::Locator;
use crate::preview::MOST_DETAIL;
use crate::preview::drawing::{Axes, Drawing, Extent, Frame, Item, Layer, Notes, Point, Raster, brief};

const FORMAT: &str = "Coilbox map";
const AXES: Axes = Axes::new(["x", "y"], "units");
/// With more locations than this, lines and markers are drawn finer.
const CROWD: usize = 300;

pub(in crate::preview) fn draw(reading: &Reading, source: &dyn Source, limits: &Limits) -> Drawing {
    let mut drawing = Drawing::of_report(Some(FORMAT), &reading.report);

    let Some(layout) = reading.layout() else {
        unread::draw(&mut drawing, &reading.report, source, limits);
        return drawing;
    };
    let manifest = layout.manifest();
    let frame = Frame::new(Extent { min: [0.0; 2], max: [manifest.size.width, manifest.size.height] }, AXES);
    let land = Land { layout, frame };
    drawing.title = brief(&manifest.title);
    drawing.facts.extend([
        count(manifest.locations.len(), "location"),
        count(layout.graph().links().len(), "link"),
        count(manifest.factions.len(), "faction"),
    ]);

    let picture = image(&mut drawing, source, &manifest.files.picture, limits);
    let has_picture = picture.is_some();
    drawing.add(Layer::new("Picture", picture.map(|(picture, _)| Item::Raster(raster(picture, &frame)))));
    if layout.trace().is_some() {
        let paint = image(&mut drawing, source, &manifest.files.provinces, limits);
        let paint = paint.map(|(paint, _)| Item::Raster(Raster { crisp: true, ..raster(paint, &frame) }));
        drawing.add(Layer::new("Province image", paint).shown_if(!has_picture));
    } else {
        drawing.omissions.push("the provinces are not drawn: their image could not be traced".to_owned());
    }
    heights::draw(&mut drawing, &land, source, limits);
    territory::draw(&mut drawing, &land);
    links::draw(&mut drawing, &land);
    sites::draw(&mut drawing, &land);

    if !reading.report.findings.is_empty() {
        drawing.notes = Notes::new(&reading.report, Locator::new(&land, source, limits));
    }
    drawing.frame = Some(frame);
    drawing
}

/// A layout in the drawing's coordinates.
struct Land<'a> {
    layout: &'a Layout,
    frame: Frame,
}

impl Land<'_> {
    fn point(&self, pos: manifest::Point) -> Option<Point> {
        self.frame.point([pos.x, pos.y])
    }

    fn site(&self, location: LocationIndex) -> Option<Point> {
        self.point(self.layout.position(location)?)
    }

    /// The factor on the widths of lines.
    fn weight(&self) -> f32 {
        if self.layout.manifest().locations.len() > CROWD { 0.5 } else { 1.0 }
    }
}

/// Decodes an image and gives its size in the file, or notes why it is not drawn.
fn image(
    drawing: &mut Drawing,
    source: &dyn Source,
    name: &str,
    limits: &Limits,
) -> Option<(Image, PixelSize)> {
    let omit = |cause| {
        drawing.omissions.push(format!("an image is not drawn: {}", mapwright_core::with_causes(&cause)))
    };
    Image::read_shrunk(source, name, MOST_DETAIL, limits).map_err(omit).ok()
}

fn raster(image: Image, frame: &Frame) -> Raster {
    Raster::new([image.size.width, image.size.height], image.pixels, frame.size)
}
