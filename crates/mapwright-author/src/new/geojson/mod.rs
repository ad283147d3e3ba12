//! Painting the regions of a GeoJSON file.
//!
//! The polygons are grouped into regions, projected and filled. Who borders whom is worked out from the polygons
//! themselves, and the pixels are then touched up to agree.

mod borders;
mod brush;
mod canvas;
mod centre;
mod error;
mod facing;
mod fill;
mod frame;
mod globe;
mod limits;
mod neighbours;
mod projection;
mod properties;
mod read;
mod regions;
mod shape;
mod slivers;
mod small;

use mapwright_coilbox::Limits;
use mapwright_core::Color;
use mapwright_diagnostic::{count, list, quote};
use mapwright_trace::Trace;

use self::borders::{Borders, Pair};
use self::brush::Brush;
use self::canvas::Canvas;
pub use self::error::GeoJsonError;
use self::frame::Size;
use self::limits::Budget;
pub use self::projection::Projection;
pub(super) use self::read::is_json;
use self::read::{Document, Source};
use self::regions::{Region, Regions};
use self::shape::{Bounds, Shape};
use super::painting::{Painting, Province};
use super::{Error, Options, palette};

/// The widest sliver, as a share of the image's longer side.
const HAIRLINE: f64 = 1.0 / 1500.0;

/// With a `picture`, the image has its size.
pub(super) fn paint(
    file: &[u8],
    picture: Option<[u32; 2]>,
    options: &Options,
    limits: &Limits,
) -> Result<Painting, Error> {
    let mut notes = Vec::new();
    let mut document = read::parse(file, &mut notes)?;
    let extent = Bounds::of(shape::points(&document.shapes));
    let Regions { list: regions, are_cells } = regions::group(&mut document, options, &mut notes)?;
    if regions.is_empty() {
        return Err(GeoJsonError::NoPolygon.into());
    }
    super::coilbox::admit(regions.len(), limits)?;

    let Document { mut shapes, bbox, source, .. } = document;
    // The generator shows its degrees unprojected, and that is the map that its user knows.
    let is_flat = source != Source::Unknown || are_cells || !globe::could_hold(extent);
    let projection = options.projection.or(is_flat.then_some(Projection::Flat));
    notes.push(format!("{}; --projection overrules that", projection::project(&mut shapes, projection)?));

    let is_export = matches!(source, Source::Export { .. });
    let sheet = if are_cells { Some(extent) } else { bbox.filter(|_| is_export || picture.is_some()) };
    let sheet = match projection {
        Some(Projection::Flat) => sheet.map(|it| Bounds::of(&[it.low, it.high].map(|[x, y]| [x, -y]))),
        Some(Projection::Pixels) => sheet,
        _ => None,
    };
    let traced = sheet.filter(|_| source == Source::Export { is_in_pixels: true });
    let traced = traced.map(|sheet| sheet.size().map(|side| (side as u32).max(1)));
    let size = match (picture, options.size) {
        (Some(size), _) => Size::Exact(size),
        (None, Some(side)) => Size::LongerSide(side),
        (None, None) => traced.map_or(Size::Default, Size::Exact),
    };
    let size @ [width, height] = frame::fit(&mut shapes, regions.len(), sheet, size);
    limits::PIXELS.admit((width.max(64) as usize).saturating_mul(height.max(64) as usize))?;
    notes.push(match picture {
        Some(_) => {
            format!("fitted the regions into the picture's {width} by {height} pixels; see that they line up")
        }
        None => format!("painted {width} by {height} pixels; --size sets the longer side"),
    });

    let least = if traced == Some(size) { 1 } else { small::VISIBLE };
    let (canvas, trace) = draw(&shapes, &regions, size, (least, is_export), limits, &mut notes)?;
    let given: Vec<Option<Color>> = regions.iter().map(|region| region.color).collect();
    let colors = palette::colors(&given, trace.borders());
    let image = canvas.image(&colors, &limits.trace)?;
    let province = |(Region { name, id, .. }, color)| Province { color, name, id };
    Ok(Painting { image, provinces: regions.into_iter().zip(colors).map(province).collect(), notes })
}

/// Regions of fewer than `least` pixels are enlarged. Where the borders `are_exact`, every gap is meant.
fn draw(
    shapes: &[Shape],
    regions: &[Region],
    size: [u32; 2],
    (least, are_exact): (usize, bool),
    limits: &Limits,
    notes: &mut Vec<String>,
) -> Result<(Canvas, Trace), Error> {
    limits::OUTLINE.admit(shapes.iter().flat_map(Shape::edges).map(shape::length).sum::<f64>() as usize)?;
    let (steps, hairline) = (&mut Budget::new(limits::STEPS), f64::from(size[0].max(size[1])) * HAIRLINE);
    let mut borders = Borders::find(shapes, regions.len(), Some(hairline).filter(|_| !are_exact), steps)?;
    let mut canvas = Canvas::new(size);
    fill::shapes(&mut canvas, shapes, &mut borders, steps)?;
    slivers::close(&mut canvas, &borders);
    let numbers: Vec<Color> = (0..regions.len() as u32).map(Color::from_u32).collect();
    let specks = canvas.settle(&numbers, &limits.trace)?.absorbed_specks().len();

    let (mut brush, wrong) = Brush::new(&mut canvas, &mut borders);
    let small = small::find(&mut brush, shapes, least, steps)?;
    // Neighbours are not worth a refusal: what these steps leave wrong is told.
    let spare_steps = &mut Budget::new(limits::STEPS);
    neighbours::part(&mut brush, wrong, spare_steps);
    if !small::seed(&mut brush, &small, steps)? {
        return Err(GeoJsonError::NoRoom(size).into());
    }
    // Borders come first, while the small regions leave room for them.
    neighbours::join(&mut brush, spare_steps);
    small::grow(&mut brush, &small, least);
    neighbours::join(&mut brush, spare_steps);
    let trace = canvas.settle(&numbers, &limits.trace)?;

    let name = |region: u32| {
        let Region { name, id, .. } = &regions[region as usize];
        name.as_deref().or(id.as_deref()).map_or_else(|| format!("number {}", region + 1), quote)
    };
    if !small.is_empty() {
        let names = list(small.iter().map(|small| name(small.region)));
        notes.push(format!("enlarged {} too small to see: {names}", count(small.len(), "province")));
    }
    if specks > 0 {
        notes
            .push("left out islets and other detached pieces of up to 8 pixels, as Coilbox would".to_owned());
    }
    for (pairs, what) in differences(&borders, &trace).into_iter().zip(["part", "join"]) {
        if !pairs.is_empty() {
            let named = list(
                pairs
                    .iter()
                    .map(|&[a, b]| format!("{} and {}", name(a), name(b)))
                    .map(|it| format!("({it})")),
            );
            notes.push(format!("this size is too small to {what} {}: {named}", count(pairs.len(), "pair")));
        }
    }
    Ok((canvas, trace))
}

/// The neighbours that only the image has, and those that only the file has.
fn differences(borders: &Borders, trace: &Trace) -> [Vec<Pair>; 2] {
    let painted: Vec<Pair> = trace.borders().iter().map(|border| border.provinces.map(|id| id.0)).collect();
    let is_lost =
        |pair: &Pair| pair[0] != pair[1] && borders.require(*pair) && painted.binary_search(pair).is_err();
    let lost = borders.pairs.keys().copied().filter(is_lost).collect();
    [painted.iter().copied().filter(|&pair| !borders.allow(pair)).collect(), lost]
}
