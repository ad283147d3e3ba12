//! GeoJSON, as RFC 7946 has it but for the coordinate system.

use std::io::{self, Write};

use mapwright_trace::{Corner, Polygon, Polygons};
use serde::{Serialize, Serializer};

use super::Atlas;
use super::json::{Each, nest, write_lines, write_notes};

#[derive(Serialize)]
#[serde(tag = "type")]
pub(super) struct Feature<'a, N, P> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a str>,
    pub properties: P,
    pub geometry: Option<Geometry<'a, N>>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub(super) enum Geometry<'a, N> {
    #[cfg(feature = "coilbox")]
    Point([N; 2]),
    #[cfg(feature = "coilbox")]
    LineString([[N; 2]; 2]),
    MultiPolygon(Area<'a, N>),
}

/// Polygons, and what turns their y up.
pub(super) struct Area<'a, N>(&'a [Polygon], Box<dyn Fn(Corner) -> [N; 2] + 'a>);

impl<'a, N> Geometry<'a, N> {
    pub(super) fn area(polygons: &'a [Polygon], upright: impl Fn(Corner) -> [N; 2] + 'a) -> Self {
        Self::MultiPolygon(Area(polygons, Box::new(upright)))
    }
}

/// The rings are closed, and turned round to have their inside on the left.
impl<N: Serialize> Serialize for Area<'_, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(polygons, upright) = self;
        let rings = nest(polygons, |ring| {
            Each(ring.corners.first().into_iter().chain(ring.corners.iter().rev()).copied().map(upright))
        });
        rings.serialize(serializer)
    }
}

pub(super) fn write(atlas: &Atlas, polygons: &Polygons, out: &mut impl Write) -> io::Result<()> {
    let features = atlas.painted().map(|(index, province)| Feature {
        id: Some(atlas.legend.id(index)),
        properties: atlas.properties(index, province),
        geometry: Some(Geometry::area(&polygons.provinces()[index], |corner| atlas.upright(corner))),
    });
    atlas.plane().open("FeatureCollection", out)?;
    write_notes(atlas.legend, out)?;
    write_features(features, out)
}

/// Ends the top object with its features.
pub(super) fn write_features<'a>(
    features: impl Iterator<Item = Feature<'a, impl Serialize, impl Serialize>>,
    out: &mut impl Write,
) -> io::Result<()> {
    out.write_all(br#","features":"#)?;
    write_lines(features, out)?;
    out.write_all(b"}\n")
}
