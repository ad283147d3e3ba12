//! SVG in the image's own coordinates, with only what drawing programs and browsers share.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::iter::once;

use mapwright_trace::{Arc, Corner, Polygons, Province};

use super::label::unique_keys;
use super::{Atlas, name};
use crate::xml::escape;

/// A border's width, as a share of the side of an average province.
const BORDER: f64 = 0.012;
/// Many more in one path could pass the 10 MB that libxml2 allows an attribute.
const ARCS_PER_PATH: usize = 1000;

pub(super) fn write(atlas: &Atlas, polygons: &Polygons, out: &mut impl Write) -> io::Result<()> {
    let (width, height) = (atlas.trace.width(), atlas.trace.height());
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>"#)?;
    if !atlas.legend.notes().is_empty() {
        writeln!(out, "<desc>")?;
        atlas.legend.notes().iter().try_for_each(|note| writeln!(out, "{}", escape(note)))?;
        writeln!(out, "</desc>")?;
    }
    write_provinces(atlas, polygons, out)?;
    write_borders(atlas, polygons, out)?;
    writeln!(out, r#"<g id="names" font-family="sans-serif" text-anchor="middle" pointer-events="none">"#)?;
    atlas.painted().try_for_each(|(index, province)| write_name(atlas, polygons, index, province, out))?;
    writeln!(out, "</g>\n</svg>")
}

fn write_provinces(atlas: &Atlas, polygons: &Polygons, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, r#"<g id="provinces">"#)?;
    let keys = unique_keys(atlas.legend.keys.iter().map(|key| attribute_name(key)));
    for (index, _) in atlas.painted() {
        let (id, color) = (atlas.legend.id(index), atlas.legend.color(index));
        write!(out, r#"<path data-id="{}""#, escape(id))?;
        for (key, value) in keys.iter().zip(atlas.legend.values(index)).filter(|(_, value)| !value.is_empty())
        {
            write!(out, r#" data-{key}="{}""#, escape(value))?;
        }
        write!(out, r#" fill="{color}" d=""#)?;
        // Holes run the other way round, so the default fill rule leaves them open.
        for polygon in &polygons.provinces()[index] {
            once(&polygon.exterior)
                .chain(&polygon.holes)
                .try_for_each(|ring| write!(out, "{}z", line(&ring.corners)))?;
        }
        writeln!(out, r#""><title>{}</title></path>"#, escape(atlas.legend.name(index).unwrap_or(id)))?;
    }
    writeln!(out, "</g>")
}

/// A key in the letters that every XML reader takes in a name.
fn attribute_name(key: &str) -> String {
    let words = key.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join("-").to_ascii_lowercase();
    if name.is_empty() { "column".to_owned() } else { name }
}

fn write_borders(atlas: &Atlas, polygons: &Polygons, out: &mut impl Write) -> io::Result<()> {
    let pixels: f64 = atlas.painted().map(|(_, province)| f64::from(province.pixels)).sum();
    let width = (BORDER * (pixels / atlas.painted().count().max(1) as f64).sqrt()).min(1.5);
    let look = r##"fill="none" stroke="#222" stroke-linejoin="round" stroke-linecap="round""##;
    writeln!(out, r#"<g id="borders" {look} stroke-width="{width:.2}" pointer-events="none">"#)?;
    // In the order of the CSV, and a coast has its one province first.
    let sides = |arc: &Arc| match (arc.left, arc.right) {
        (Some(left), Some(right)) => [Some(left.min(right)), Some(left.max(right))],
        (left, right) => [left.or(right), None],
    };
    let mut arcs: Vec<&Arc> = polygons.arcs().iter().collect();
    arcs.sort_by_key(|arc| sides(arc));
    for arcs in arcs.chunk_by(|a, b| sides(a) == sides(b)).flat_map(|arcs| arcs.chunks(ARCS_PER_PATH)) {
        write!(out, "<path")?;
        for (key, province) in ["from", "to"].into_iter().zip(sides(arcs[0]).into_iter().flatten()) {
            write!(out, r#" data-{key}="{}""#, escape(atlas.legend.id(province.index())))?;
        }
        write!(out, r#" d=""#)?;
        arcs.iter().try_for_each(|arc| write!(out, "{}", line(&arc.corners)))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</g>")
}

fn write_name(
    atlas: &Atlas,
    polygons: &Polygons,
    index: usize,
    province: &Province,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(name) = atlas.legend.name(index) else { return Ok(()) };
    let ([x, y], size) = name::fit(name, province, &polygons.provinces()[index]);
    let [red, green, blue] = atlas.trace.colors()[index].rgb().map(u32::from);
    let ink = if 3 * red + 6 * green + blue > 1200 { "#000" } else { "#fff" };
    let baseline = y + size / 3.0;
    writeln!(
        out,
        r#"<text x="{x:.2}" y="{baseline:.2}" font-size="{size:.2}" fill="{ink}">{}</text>"#,
        escape(name)
    )
}

fn line(corners: &[Corner]) -> impl Display {
    fmt::from_fn(move |out| {
        corners.first().into_iter().try_for_each(|Corner { x, y }| write!(out, "M{x} {y}"))?;
        corners.array_windows().try_for_each(|[from, to]| {
            match (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y)) {
                (x, 0) => write!(out, "h{x}"),
                (0, y) => write!(out, "v{y}"),
                (x, y) => write!(out, "l{x} {y}"),
            }
        })
    })
}
