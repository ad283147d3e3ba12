//! From a file's coordinates to a plane in which y runs down.

use super::centre::Centre;
use super::limits::{self, Budget};
use super::shape::{Bounds, Point, Shape, points};
use super::{GeoJsonError, globe};
use crate::new::Error;

/// How the coordinates of GeoJSON are laid on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// Longitude and latitude, in the stereographic projection about the middle of the data. It keeps shapes.
    Regional,
    /// Longitude and latitude, in the Natural Earth projection.
    World,
    /// Only scaled, with y running up.
    Flat,
    /// Only scaled, with y running down as in an image.
    Pixels,
}

/// Without a `wanted` projection, the coordinates must be degrees. Gives a note on what was done.
pub(super) fn project(shapes: &mut [Shape], wanted: Option<Projection>) -> Result<String, Error> {
    match wanted {
        Some(Projection::Pixels) => Ok("only scaled the coordinates, with y running down".to_owned()),
        Some(Projection::Flat) => {
            let all = shapes.iter_mut().flat_map(|shape| shape.rings.iter_mut().flatten());
            all.for_each(|point| point[1] = -point[1]);
            Ok("only scaled the coordinates, with y running up".to_owned())
        }
        _ if !globe::could_hold(Bounds::of(points(shapes))) => Err(GeoJsonError::NotDegrees.into()),
        _ => project_degrees(shapes, wanted),
    }
}

fn project_degrees(shapes: &mut [Shape], wanted: Option<Projection>) -> Result<String, Error> {
    shapes.iter_mut().flat_map(|shape| &mut shape.rings).for_each(globe::unwrap);
    let (span, bounds) = (globe::span(shapes), Bounds::of(points(shapes)));
    let step = (span.width.max(bounds.size()[1]) / 64.0).clamp(1e-6, 1.0);
    let mut positions = Budget::new(limits::POSITIONS);
    for shape in shapes.iter_mut() {
        globe::cut(shape, span.middle);
        for ring in &mut shape.rings {
            *ring = globe::densify(ring, step, &mut positions)?;
        }
    }
    let centre = Centre::of(shapes);
    let is_regional =
        wanted.map_or_else(|| centre.suits(shapes, span.width), |it| it == Projection::Regional);
    for point in shapes.iter_mut().flat_map(|shape| shape.rings.iter_mut().flatten()) {
        *point = if is_regional { centre.stereographic(*point) } else { natural_earth(*point) };
    }
    let meridian = |east: f64| degrees((span.middle + east + 180.0).rem_euclid(360.0) - 180.0, ['E', 'W']);
    let place = if is_regional {
        format!("a region about {} {}", degrees(centre.at[1], ['N', 'S']), meridian(centre.at[0]))
    } else {
        format!("a world map about {}", meridian(0.0))
    };
    Ok(format!("projected longitude and latitude as {place}"))
}

fn degrees(angle: f64, sides: [char; 2]) -> String {
    format!("{:.0}°{}", angle.abs(), sides[usize::from(angle < 0.0)])
}

/// The polynomials of Šavrič, Jenny, Patterson, Petrovič and Hurni (2011).
fn natural_earth(point: Point) -> Point {
    let [x, y] = point.map(f64::to_radians);
    let (y2, y4) = (y * y, y * y * y * y);
    [
        x * (0.8707 - 0.131_979 * y2 + y4 * (-0.013_791 + y4 * (0.003_971 * y2 - 0.001_529 * y4))),
        -y * (1.007_226 + y2 * (0.015_085 + y4 * (-0.044_475 + 0.028_874 * y2 - 0.005_916 * y4))),
    ]
}
