//! A Coilbox map as GeoJSON.

use std::io::{self, BufWriter, Write};

use mapwright_coilbox::Layout;
use mapwright_manifest::coilbox::{Location, LocationIndex, Point, Site, Size};
use mapwright_trace::{Corner, Polygons};
use serde_json::{Value, json};

use super::geojson::{Feature, Geometry, write_features};
use super::json::{Plane, write_member};
use super::legend::pixel_notes;

/// Writes a Coilbox map as GeoJSON, in map units with y running up. `out` needs no buffer.
///
/// Each feature has the property `kind`:
///
/// | `kind` | Geometry | Other properties |
/// |---|---|---|
/// | `province` | `MultiPolygon`, or null without paint | those of a city, `color` and `area` |
/// | `city` | `Point` | `id`, `name`, `anchor`, `owner`, `ownerName`, `ownerColor`, `capital`, `difficulty`, `blurb`, `battle`, `scenario`, `warpathKind`, `warpathRank`, `neighbours` |
/// | `border`, `crossing`, `road`, `blockedBorder` | `LineString` between the two anchors | `from`, `to` |
///
/// Where Coilbox's rules gave pixels another owner, the top object's `notes` say so.
///
/// No outline strays from the painted one by more than `tolerance` pixels of the province image.
pub fn coilbox(map: &Layout, tolerance: f64, out: impl Write) -> io::Result<()> {
    let Size { width, height } = map.manifest().size;
    let features = Features { map, polygons: map.trace().map(|trace| trace.polygons(tolerance)) };
    let locations = map.locations().map(|(index, location)| features.location(index, location));
    let links = map.graph().links().iter().map(|link| features.link(link.kind.as_str(), [link.a, link.b]));
    let blocked = map.graph().blocked_borders().iter().map(|&ends| features.link("blockedBorder", ends));

    let (plane, mut out) = (Plane { unit: "map units", size: [width, height] }, BufWriter::new(out));
    plane.open("FeatureCollection", &mut out)?;
    write_member("notes", map.trace().into_iter().flat_map(pixel_notes), &mut out)?;
    write_features(locations.chain(links).chain(blocked), &mut out)?;
    out.flush()
}

struct Features<'a> {
    map: &'a Layout,
    polygons: Option<Polygons>,
}

impl<'a> Features<'a> {
    fn location(&'a self, index: LocationIndex, location: &'a Location) -> Feature<'a, f64, Value> {
        let (kind, geometry, area) = match location.site {
            Site::Point { .. } => ("city", self.anchor(index).map(Geometry::Point), None),
            Site::Province { .. } => {
                let (geometry, area) = self.paint(index).unzip();
                ("province", geometry, area)
            }
        };
        let (manifest, neighbours) = (self.map.manifest(), self.map.graph().neighbours(index));
        let owner = location.owner.and_then(|owner| manifest.faction(owner));
        let properties = json!({
            "anchor": self.anchor(index),
            "area": area,
            "battle": location.battle,
            "blurb": location.blurb,
            "capital": location.capital,
            "color": location.color(),
            "difficulty": location.difficulty,
            "id": location.id,
            "kind": kind,
            "name": location.name,
            "neighbours": neighbours.map(|other| self.id(other)).collect::<Value>(),
            "owner": manifest.owner_id(location),
            "ownerColor": owner.map(|faction| faction.color),
            "ownerName": owner.map(|faction| &faction.name),
            "scenario": location.scenario,
            "warpathKind": location.kind,
            "warpathRank": self.map.route().and_then(|route| route.rank(index)),
        });
        Feature { id: Some(&location.id), properties, geometry }
    }

    fn link(&self, kind: &str, [from, to]: [LocationIndex; 2]) -> Feature<'a, f64, Value> {
        let geometry = self.anchor(from).zip(self.anchor(to)).map(|ends| Geometry::LineString(ends.into()));
        let properties = json!({"from": self.id(from), "kind": kind, "to": self.id(to)});
        Feature { id: None, properties, geometry }
    }

    /// The shape of a painted province, and its area.
    fn paint(&self, index: LocationIndex) -> Option<(Geometry<'_, f64>, f64)> {
        let (trace, size) = (self.map.trace()?, self.map.manifest().size);
        let pixels = trace.provinces().get(index.0)?.as_ref()?.pixels;
        let (across, down) = (size.width / f64::from(trace.width()), size.height / f64::from(trace.height()));
        let upright = move |Corner { x, y }| [f64::from(x) * across, f64::from(trace.height() - y) * down];
        let polygons = &self.polygons.as_ref()?.provinces()[index.0];
        Some((Geometry::area(polygons, upright), f64::from(pixels) * across * down))
    }

    fn anchor(&self, index: LocationIndex) -> Option<[f64; 2]> {
        self.map.position(index).map(|Point { x, y }| [x, self.map.manifest().size.height - y])
    }

    fn id(&self, index: LocationIndex) -> Option<&str> {
        self.map.manifest().location(index).map(|location| location.id.as_str())
    }
}
