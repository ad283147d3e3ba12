//! A manifest put together with its paint.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use mapwright_diagnostic::Place;
use mapwright_graph::{Builder, Graph, LinkKind, Route};
use mapwright_manifest::coilbox::{Document, Location, LocationIndex, Manifest, Point, Scenario, Site};
use mapwright_source::Source;
use mapwright_trace::{Corner, Pixel, Province, Trace};

use super::Terrain;
use crate::image::Decoder;
use crate::{Error, Image, Limits};

/// A manifest put together with its paint, as far as that could be done. A refused map has one too.
///
/// Provinces come first among the locations, so a province's [`LocationIndex`] is also its index in the trace.
#[derive(Clone, Debug)]
pub struct Layout {
    document: Document,
    trace: Option<Arc<Trace>>,
    graph: Graph<LocationIndex>,
    route: Option<Route<LocationIndex>>,
    pub(crate) scenarios: BTreeMap<String, Scenario>,
    pub(crate) files: Vec<String>,
}

impl Layout {
    /// Joins the locations. Also gives the places in `blockedBorders` of the entries that blocked nothing.
    pub(crate) fn new(document: Document, trace: Option<Arc<Trace>>) -> (Self, Vec<usize>) {
        let manifest = document.manifest();
        let mut builder = Builder::new(manifest.locations.len());
        for border in trace.iter().flat_map(|trace| trace.borders()) {
            let [a, b] = border.provinces.map(|province| LocationIndex(province.index()));
            builder.link(a, b, LinkKind::Border);
        }
        let blocks = manifest.blocked_borders.iter().enumerate();
        let idle = blocks.filter(|&(_, &[a, b])| !builder.block(a, b)).map(|(entry, _)| entry).collect();
        for (pairs, kind) in [(&manifest.crossings, LinkKind::Crossing), (&manifest.roads, LinkKind::Road)] {
            for &[a, b] in pairs {
                builder.link(a, b, kind);
            }
        }
        let graph = builder.build();
        let route = manifest.warpath.and_then(|ends| graph.route(ends.start, ends.goal));
        (Self { document, trace, graph, route, scenarios: BTreeMap::new(), files: Vec::new() }, idle)
    }

    /// What `map.json` says.
    pub fn manifest(&self) -> &Manifest {
        self.document.manifest()
    }

    /// Where `map.json` says it.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// All provinces as listed, then all point locations as listed.
    pub fn locations(&self) -> impl ExactSizeIterator<Item = (LocationIndex, &Location)> {
        self.manifest().locations.iter().enumerate().map(|(index, location)| (LocationIndex(index), location))
    }

    /// The traced province image, in pixels. `None` where it is missing or does not open.
    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_deref()
    }

    /// The same trace. Readings that share a [`Cache`](crate::Cache) give the same `Arc` until it is traced again.
    pub fn shared_trace(&self) -> Option<&Arc<Trace>> {
        self.trace.as_ref()
    }

    /// The links and the blocked borders.
    pub fn graph(&self) -> &Graph<LocationIndex> {
        &self.graph
    }

    /// The Warpath route, where the map has a start and a goal and they are joined.
    pub fn route(&self) -> Option<&Route<LocationIndex>> {
        self.route.as_ref()
    }

    /// The scenario that a location plays, where it has one that could be read.
    pub fn scenario(&self, location: LocationIndex) -> Option<&Scenario> {
        self.scenarios.get(self.manifest().location(location)?.scenario.as_ref()?)
    }

    /// The files that the map needs, sorted: the manifest, images, surround, scenarios, models and their side
    /// files. If a model is too damaged to name those, the ones named after it count. Of a refused map, only
    /// the files that the reader got to and found.
    pub fn needed_files(&self) -> &[String] {
        &self.files
    }

    /// Where a location's marker is, in map units. `None` for an unpainted province with no anchor.
    pub fn position(&self, location: LocationIndex) -> Option<Point> {
        match self.manifest().location(location)?.site {
            Site::Point { pos } | Site::Province { anchor: Some(pos), .. } => Some(pos),
            Site::Province { anchor: None, .. } => self.painted_position(location),
        }
    }

    /// A province's outline in map units: one ring for each piece, the largest first. Empty without paint.
    pub fn outline(&self, location: LocationIndex) -> Vec<Vec<Point>> {
        let point = |corner: &Corner| self.to_units([corner.x.into(), corner.y.into()]);
        let pieces = self.painted(location).into_iter().flat_map(|province| &province.pieces);
        pieces.map(|piece| piece.ring.iter().filter_map(point).collect()).collect()
    }

    /// The province painted at a position in map units. A position off the map takes the nearest edge.
    pub fn province_at(&self, pos: Point) -> Option<LocationIndex> {
        let (trace, size) = (self.trace()?, self.manifest().size);
        let pixel = |units: f64, side: f64, pixels: u32| {
            ((units / (side / f64::from(pixels))) as u32).min(pixels - 1)
        };
        let pixel = Pixel {
            x: pixel(pos.x, size.width, trace.width()),
            y: pixel(pos.y, size.height, trace.height()),
        };
        Some(LocationIndex(trace.owner_at(pixel)?.index()))
    }

    /// Decodes the picture. `source` is the one that the map was read from.
    pub fn picture(&self, source: &dyn Source, limits: &Limits) -> Result<Image, Error> {
        Image::read(source, &self.manifest().files.picture, limits)
    }

    /// Decodes the heightmap into the ground. `source` is the one that the map was read from.
    pub fn terrain(&self, source: &dyn Source, limits: &Limits) -> Result<Terrain, Error> {
        let manifest = self.manifest();
        let Some(name) = &manifest.files.heightmap else { return Ok(Terrain::flat(manifest.size)) };
        let decoder = Decoder::open(source, name, limits)?;
        let size = decoder.size();
        let pixels = [size.width, size.height].map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        // Only the pixels around the cells' corners are kept, however large the image is.
        let [columns, rows] = Terrain::sampled(manifest.size, pixels);
        let mut reds = vec![vec![0; columns.len()]; rows.len()];
        decoder.strips(|strip| {
            let Ok(row) = rows.binary_search(&strip.y) else { return };
            for (place, column) in reds[row].iter_mut().zip(&columns) {
                let offset = column.checked_sub(strip.x).filter(|offset| offset % strip.stride == 0);
                // A web view's canvas forgets the colour of a pixel that is fully transparent.
                if let Some(&[red, _, _, 1..=255]) =
                    offset.and_then(|at| strip.pixels.get((at / strip.stride) as usize))
                {
                    *place = red;
                }
            }
        })?;
        let place = |kept: &[u32], at: u32| kept.partition_point(|&other| other < at);
        let red = |x: u32, y: u32| reds[place(&rows, y)][place(&columns, x)];
        Ok(Terrain::new(manifest.size, manifest.height_scale, pixels, red))
    }

    /// For an index that came from this map's own manifest, graph or route.
    pub(crate) fn location(&self, index: LocationIndex) -> &Location {
        &self.manifest().locations[index.0]
    }

    pub(crate) fn painted(&self, location: LocationIndex) -> Option<&Province> {
        self.trace()?.provinces().get(location.0)?.as_ref()
    }

    /// The marker that the paint alone would give.
    pub(crate) fn painted_position(&self, location: LocationIndex) -> Option<Point> {
        self.to_units(self.painted(location)?.anchor.center())
    }

    /// A pixel well inside a province.
    pub(crate) fn marker_place(&self, location: LocationIndex) -> Option<Place> {
        let Pixel { x, y } = self.painted(location)?.anchor;
        Some(Place::pixel(&self.manifest().files.provinces, x, y))
    }

    /// To a thousandth of a unit, with each operation rounded as the game rounds it.
    fn to_units(&self, [x, y]: [f64; 2]) -> Option<Point> {
        let (trace, size) = (self.trace()?, self.manifest().size);
        let units = |pixel: f64, side: f64, pixels: u32| {
            (pixel * (side / f64::from(pixels)) * 1000.0).round() / 1000.0
        };
        Some(Point { x: units(x, size.width, trace.width()), y: units(y, size.height, trace.height()) })
    }
}
