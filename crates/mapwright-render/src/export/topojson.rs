//! TopoJSON 1.0. The corners are whole numbers, so quantising them loses nothing.

use std::io::{self, Write};

use mapwright_trace::{Arc, ArcUse, Polygons, Ring};
use serde::Serialize;

use super::atlas::{Atlas, Properties};
use super::json::{nest, write_lines, write_notes};

#[derive(Serialize)]
#[serde(tag = "type")]
struct MultiPolygon<'a, A> {
    id: &'a str,
    properties: Properties<'a>,
    arcs: A,
}

pub(super) fn write(atlas: &Atlas, polygons: &Polygons, out: &mut impl Write) -> io::Result<()> {
    atlas.plane().open("Topology", out)?;
    write_notes(atlas.legend, out)?;
    out.write_all(br#","transform":{"scale":[1,1],"translate":[0,0]}"#)?;
    out.write_all(br#","objects":{"provinces":{"type":"GeometryCollection","geometries":"#)?;
    let geometries = atlas.painted().map(|(index, province)| MultiPolygon {
        id: atlas.legend.id(index),
        properties: atlas.properties(index, province),
        arcs: nest(&polygons.provinces()[index], backwards),
    });
    write_lines(geometries, out)?;
    out.write_all(br#"}},"arcs":"#)?;
    write_lines(polygons.arcs().iter().map(|arc| steps(atlas, arc)), out)?;
    out.write_all(b"}\n")
}

/// A ring turned round, to be wound as in GeoJSON. The complement of an index is that arc reversed.
fn backwards(ring: &Ring) -> Vec<i64> {
    let turned = |&ArcUse { index, reversed }: &ArcUse| if reversed { index as i64 } else { !(index as i64) };
    ring.arcs.iter().rev().map(turned).collect()
}

/// Each corner as the step from the one before, and the first from the origin.
fn steps(atlas: &Atlas, arc: &Arc) -> Vec<[i64; 2]> {
    let mut last = [0, 0];
    let step = |&corner| {
        let [x, y] = atlas.upright(corner).map(i64::from);
        let [from_x, from_y] = std::mem::replace(&mut last, [x, y]);
        [x - from_x, y - from_y]
    };
    arc.corners.iter().map(step).collect()
}
