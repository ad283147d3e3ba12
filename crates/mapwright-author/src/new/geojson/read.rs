//! The polygons of a GeoJSON file, and the features that they belong to.

use std::ops::ControlFlow;

use mapwright_core::is_utf16;
use mapwright_core::json::Raw;
use mapwright_diagnostic::{count, quote};

use super::GeoJsonError;
use super::limits::{self, Budget};
use super::shape::{Bounds, Point, Shape};
use crate::new::Error;

/// No map has larger coordinates, and sums of these stay finite.
const LARGEST: f64 = 1e15;

pub(super) struct Document<'a> {
    /// Those with a polygon.
    pub(super) features: Vec<Feature<'a>>,
    /// In the order of their features. Their regions are still to be set.
    pub(super) shapes: Vec<Shape>,
    pub(super) bbox: Option<Bounds>,
    pub(super) source: Source,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Feature<'a> {
    pub(super) id: Raw<'a>,
    pub(super) properties: Raw<'a>,
}

/// What the file says of its coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Unknown,
    ProjectedCrs,
    /// Our own export. That of `trace` is in pixels, and that of `convert` is not.
    Export {
        is_in_pixels: bool,
    },
}

pub(in crate::new) fn is_json(file: &[u8]) -> bool {
    is_utf16(file) || matches!(without_bom(file).trim_ascii_start(), [b'{' | b'[', ..])
}

fn without_bom(file: &[u8]) -> &[u8] {
    file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file)
}

pub(super) fn parse<'a>(file: &'a [u8], notes: &mut Vec<String>) -> Result<Document<'a>, Error> {
    limits::BYTES.admit(file.len())?;
    let file = without_bom(file);
    let text = str::from_utf8(file).map_err(|error| {
        GeoJsonError::at(file, error.valid_up_to(), "it is not UTF-8; save the file as that")
    })?;
    let root = Raw::parse(text).map_err(|error| GeoJsonError::at(file, error.offset, error.reason))?;
    let (features, shapes, positions) = (Vec::new(), Vec::new(), Budget::new(limits::POSITIONS));
    let mut reader = Reader { text, features, shapes, positions, flat: 0, empty: 0 };
    reader.features(root, 0)?;

    let Reader { features, shapes, flat, empty, .. } = reader;
    if flat > 0 {
        notes.push(format!("passed over {} with only points or lines", count(flat, "feature")));
    }
    if empty > 0 {
        notes.push(format!("passed over {} without geometry", count(empty, "feature")));
    }
    let [bbox, crs, description] = root.pick(["bbox", "crs", "description"]);
    Ok(Document { features, shapes, bbox: bounds(bbox), source: source(crs, description) })
}

fn source(crs: Raw, description: Raw) -> Source {
    if let Some(text) = description.text().filter(|text| text.ends_with("corner, not longitude and latitude"))
    {
        return Source::Export { is_in_pixels: text.starts_with("in pixels") };
    }
    let [name] = crs.pick(["properties"])[0].pick(["name"]);
    let name = name.text().filter(|name| name.contains("EPSG"));
    match name.and_then(|name| name.rsplit([':', '/']).next()?.parse::<u32>().ok()) {
        // Most of EPSG's systems of degrees are in the 4000s. The later ones lie among projected ones.
        Some(2000..4000 | 20_000..33_000) => Source::ProjectedCrs,
        _ => Source::Unknown,
    }
}

fn bounds(bbox: Raw) -> Option<Bounds> {
    let numbers: [f64; 4] = serde_json::from_str(bbox.as_str()).ok()?;
    let is_sane = numbers.iter().all(|number| number.abs() <= LARGEST);
    is_sane.then(|| Bounds::of(numbers.as_chunks().0))
}

struct Reader<'a> {
    text: &'a str,
    features: Vec<Feature<'a>>,
    shapes: Vec<Shape>,
    positions: Budget,
    /// Features that were passed over for having only points and lines, and for having nothing.
    flat: usize,
    empty: usize,
}

impl<'a> Reader<'a> {
    /// Takes a collection, a list, a feature or a bare geometry.
    fn features(&mut self, json: Raw<'a>, depth: usize) -> Result<(), Error> {
        limits::DEPTH.admit(depth)?;
        let [kind, features, geometry, id, properties] =
            json.pick(["type", "features", "geometry", "id", "properties"]);
        if json.is_list() || kind.is("FeatureCollection") {
            let list = if json.is_list() { json } else { features };
            return self.each(list, json, "features", |reader, feature| reader.features(feature, depth + 1));
        }
        let before = self.shapes.len();
        let has_any = self.geometry(if kind.is("Feature") { geometry } else { json }, depth)?;
        if self.shapes.len() > before {
            self.features.push(Feature { id, properties });
        } else if has_any {
            self.flat += 1;
        } else {
            self.empty += 1;
        }
        Ok(limits::FEATURES.admit(self.features.len())?)
    }

    /// Whether it has points or lines.
    fn geometry(&mut self, json: Raw<'a>, depth: usize) -> Result<bool, Error> {
        limits::DEPTH.admit(depth)?;
        let [kind, coordinates, geometries] = json.pick(["type", "coordinates", "geometries"]);
        let mut is_flat = false;
        match kind.text().as_deref() {
            None if json.is_null() || json.is_absent() => {}
            Some("Polygon") => self.polygon(coordinates, json)?,
            Some("MultiPolygon") => {
                self.each(coordinates, json, "polygons", |it, rings| it.polygon(rings, json))?
            }
            Some("GeometryCollection") => self.each(geometries, json, "geometries", |reader, geometry| {
                is_flat |= reader.geometry(geometry, depth + 1)?;
                Ok(())
            })?,
            Some("Point" | "MultiPoint" | "LineString" | "MultiLineString") => is_flat = true,
            Some("Topology") => return Err(self.invalid(json, "it is TopoJSON; export it as GeoJSON")),
            Some(other) => return Err(self.invalid(kind, format!("there is no type {}", quote(other)))),
            None => return Err(self.invalid(json, "a feature or geometry needs a \"type\"")),
        }
        Ok(is_flat)
    }

    fn polygon(&mut self, json: Raw<'a>, parent: Raw<'a>) -> Result<(), Error> {
        let mut rings = Vec::new();
        self.each(json, parent, "rings", |reader, positions| {
            let mut ring = Vec::new();
            reader.positions.spend(4)?;
            reader.each(positions, json, "positions", |reader, position| {
                let reason = "a position must be two numbers, such as [13.4, 52.5]";
                ring.push(point(position).ok_or_else(|| reader.invalid(position, reason))?);
                Ok(reader.positions.spend(1)?)
            })?;
            ring.dedup();
            if ring.len() > 1 && ring.first() == ring.last() {
                ring.pop();
            }
            ring.shrink_to_fit();
            rings.extend(Some(ring).filter(|ring| !ring.is_empty()));
            Ok(())
        })?;
        if !rings.is_empty() {
            let holes = (0..rings.len()).map(|index| index > 0).collect();
            self.shapes.push(Shape { feature: self.features.len() as u32, region: 0, rings, holes });
        }
        Ok(())
    }

    /// Visits the members of a list, which `null` has none of. `parent` is blamed if it is missing.
    fn each(
        &mut self,
        list: Raw<'a>,
        parent: Raw<'a>,
        members: &str,
        mut visit: impl FnMut(&mut Self, Raw<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !list.is_list() && !list.is_null() {
            let place = if list.is_absent() { parent } else { list };
            return Err(self.invalid(place, format!("a list of {members} is expected")));
        }
        let mut result = Ok(());
        list.each_item(|item| {
            result = visit(self, item);
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        result
    }

    fn invalid(&self, json: Raw, reason: impl Into<String>) -> Error {
        GeoJsonError::at(self.text.as_bytes(), json.span_in(self.text).start, reason).into()
    }
}

/// A height, and whatever follows it, is of no use here.
fn point(position: Raw) -> Option<Point> {
    let (mut point, mut axis) = ([None; 2], 0);
    position.each_item(|number| {
        if let Some(place) = point.get_mut(axis) {
            *place = number.number().filter(|number| number.abs() <= LARGEST);
        }
        axis += 1;
        ControlFlow::Continue(())
    });
    Some([point[0]?, point[1]?])
}
