//! A sheet as SVG.

use std::fmt::{self, Display, Formatter};

use super::HALO;
use crate::preview::drawing::style::{Rgba, Stroke};
use crate::preview::sheet::{Mark, Pixel, Sheet, TextStyle};
use crate::xml::escape;

pub(super) const ROUND_STROKES: &str = r#"stroke-linecap="round" stroke-linejoin="round""#;
const FONTS: &str = "'DejaVu Sans Condensed', 'Segoe UI', 'Helvetica Neue', Arial, sans-serif";

pub(in crate::preview) fn svg(sheet: &Sheet<'_>) -> String {
    let [width, height] = sheet.size;
    let document = fmt::from_fn(|out| {
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(out, r#"viewBox="0 0 {width} {height}" xml:space="preserve" font-family="{FONTS}" "#)?;
        writeln!(out, r#"fill-rule="evenodd" {ROUND_STROKES}><title>{}</title>"#, escape(sheet.title))?;
        for (name, marks) in &sheet.groups {
            writeln!(out, r#"<g aria-label="{name}">"#)?;
            marks.iter().try_for_each(|mark| writeln!(out, "{}", element(mark)))?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    });
    document.to_string()
}

pub(super) fn element(mark: &Mark<'_>) -> impl Display {
    fmt::from_fn(move |out| match mark {
        Mark::Image { raster, corner: [x, y], size: [width, height] } => {
            write!(out, r#"<image x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" "#)?;
            if raster.crisp {
                out.write_str(r#"style="image-rendering:pixelated" "#)?;
            }
            write!(out, r#"preserveAspectRatio="none" href="{}"/>"#, raster.image.to_data_url())
        }
        Mark::Path { lines, fill, stroke } => path(out, lines, *fill, *stroke),
        Mark::Text { text: content, at, width, style } => text(out, content, *at, *width, *style),
    })
}

fn path(
    out: &mut Formatter<'_>,
    lines: &[Vec<Pixel>],
    fill: Option<Rgba>,
    stroke: Option<Stroke>,
) -> fmt::Result {
    out.write_str(r#"<path d=""#)?;
    for line in lines {
        for (index, [x, y]) in line.iter().enumerate() {
            write!(out, "{}{x:.1} {y:.1}", if index == 0 { 'M' } else { ' ' })?;
        }
        out.write_str(if fill.is_some() { "Z" } else { "" })?;
    }
    out.write_str("\"")?;
    match fill {
        Some(fill) => color(out, "fill", fill)?,
        None => out.write_str(r#" fill="none""#)?,
    }
    stroke.map_or(Ok(()), |stroke| outline(out, stroke))?;
    out.write_str("/>")
}

/// The length is fixed, so that names stay apart in whichever font the viewer has.
fn text(out: &mut Formatter<'_>, content: &str, [x, y]: Pixel, width: f32, style: TextStyle) -> fmt::Result {
    write!(out, r#"<text x="{x:.1}" y="{y}" font-size="{}" "#, style.size)?;
    write!(out, r#"textLength="{width:.1}" lengthAdjust="spacingAndGlyphs""#)?;
    color(out, "fill", style.color)?;
    if style.bold {
        out.write_str(r#" font-weight="bold""#)?;
    }
    if style.halo {
        outline(out, HALO)?;
        out.write_str(r#" paint-order="stroke""#)?;
    }
    write!(out, ">{}</text>", escape(content))
}

fn color(out: &mut Formatter<'_>, property: &str, color: Rgba) -> fmt::Result {
    write!(out, r#" {property}="{color}""#)?;
    match color.0[3] {
        u8::MAX => Ok(()),
        alpha => write!(out, r#" {property}-opacity="{:.2}""#, f32::from(alpha) / 255.0),
    }
}

fn outline(out: &mut Formatter<'_>, stroke: Stroke) -> fmt::Result {
    color(out, "stroke", stroke.color)?;
    write!(out, r#" stroke-width="{:.1}""#, stroke.width)?;
    stroke.dash.map_or(Ok(()), |[dash, gap]| write!(out, r#" stroke-dasharray="{dash} {gap}""#))
}
