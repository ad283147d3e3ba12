//! What GeoJSON and TopoJSON have in common.

use std::io::{self, Write};
use std::iter::once;

use mapwright_trace::{Polygon, Ring};
use serde::{Serialize, Serializer};

use super::Legend;

/// The rectangle that the coordinates lie in.
pub(super) struct Plane {
    pub unit: &'static str,
    pub size: [f64; 2],
}

impl Plane {
    /// Opens the file's top object. Readers assume degrees, so it starts by saying otherwise.
    pub(super) fn open(&self, kind: &str, out: &mut impl Write) -> io::Result<()> {
        let Self { unit, size: [width, height] } = self;
        let description = format!("in {unit} from the bottom left corner, not longitude and latitude");
        write!(out, r#"{{"type":"{kind}","description":"{description}","bbox":[0,0,{width:?},{height:?}]"#)
    }
}

/// Adds a list to the top object, unless it is empty. Readers pass over the members that they do not know.
pub(super) fn write_member(
    key: &str,
    items: impl IntoIterator<Item: Serialize>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut items = items.into_iter().peekable();
    if items.peek().is_none() {
        return Ok(());
    }
    write!(out, r#","{key}":"#)?;
    write_lines(items, out)
}

/// Adds `notes` and `leftOut` to the top object.
pub(super) fn write_notes(legend: &Legend, out: &mut impl Write) -> io::Result<()> {
    write_member("notes", legend.notes(), out)?;
    write_member("leftOut", legend.left_out(), out)
}

/// Writes an array with each item on a line of its own.
pub(super) fn write_lines(items: impl Iterator<Item: Serialize>, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &item)?;
    }
    out.write_all(b"\n]")
}

/// The nesting of a `MultiPolygon`: for each polygon its outer ring, then its holes.
pub(super) fn nest<'a, T: Serialize>(
    polygons: &'a [Polygon],
    each: impl Fn(&'a Ring) -> T + Copy,
) -> impl Serialize {
    Each(polygons.iter().map(move |polygon| Each(once(&polygon.exterior).chain(&polygon.holes).map(each))))
}

/// Serialises as a list, without gathering it first.
pub(super) struct Each<I>(pub(super) I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
