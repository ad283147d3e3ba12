//! A Coilbox map: its picture, with the provinces and all that joins them drawn over it.

mod closeups;
mod heights;
mod images;
mod links;
mod sites;
mod spots;
mod territory;
mod unlisted;
mod unread;

use mapwright_coilbox::{Layout, Limits, Reading};
use mapwright_diagnostic::count;
use mapwright_manifest::coilbox::{self as manifest, LocationIndex};
use mapwright_source::Source;

use self::images::{Files, Look};
use self::spots::Locator;
use crate::preview::drawing::{Axes, Drawing, Extent, Frame, Layer, Memo, Notes, Point, brief};

const FORMAT: &str = "Coilbox map";
const AXES: Axes = Axes::new(["x", "y"], "units");
/// With more locations than this, lines and markers are drawn finer.
const CROWD: usize = 300;

pub(in crate::preview) fn draw(
    reading: &Reading,
    source: &dyn Source,
    limits: &Limits,
    memo: Memo,
) -> Drawing {
    let mut drawing = Drawing { memo, ..Drawing::of_report(Some(FORMAT), &reading.report) };
    let files = Files { source, limits };
    let Some(layout) = reading.layout() else {
        unread::draw(&mut drawing, &reading.report, files);
        return drawing;
    };
    let manifest = layout.manifest();
    let mut frame =
        Frame::new(Extent { min: [0.0; 2], max: [manifest.size.width, manifest.size.height] }, AXES);
    frame.pixels = layout.trace().map(|trace| [trace.width(), trace.height()]);
    let land = Land { layout, files, frame };
    drawing.title = brief(&manifest.title);
    drawing.facts.extend([
        count(manifest.locations.len(), "location"),
        count(layout.graph().links().len(), "link"),
        count(manifest.factions.len(), "faction"),
    ]);

    let picture = files.image(&mut drawing, &manifest.files.picture, &frame, Look::Smooth);
    let has_picture = picture.is_some();
    drawing.add(Layer::new("Picture", picture));
    if layout.trace().is_some() {
        let paint = files.image(&mut drawing, &manifest.files.provinces, &frame, Look::Crisp);
        drawing.add(Layer::new("Province image", paint).shown_if(!has_picture));
    } else {
        drawing.omissions.push("the provinces are not drawn: their image could not be traced".to_owned());
    }
    heights::draw(&mut drawing, &land);
    territory::draw(&mut drawing, &land);
    let unlisted = unlisted::draw(&mut drawing, &land);
    links::draw(&mut drawing, &land);
    sites::draw(&mut drawing, &land);

    if !reading.report.findings.is_empty() {
        let mut locator = Locator::new(&land, &unlisted);
        drawing.notes = Notes::new(&reading.report, &mut locator);
        locator.pixels.draw(&mut drawing, files);
    }
    drawing.frame = Some(frame);
    drawing
}

/// A layout in the drawing's coordinates.
struct Land<'a> {
    layout: &'a Layout,
    files: Files<'a>,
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
