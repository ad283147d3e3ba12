//! Polygons, with the `geo` crate as the reference.

use geo::coordinate_position::CoordPos;
use geo::dimensions::Dimensions;
use geo::{Area, Contains, Distance, Euclidean, LineString, MultiPolygon, Point, Relate, Validation};
use mapwright_trace::{Corner, Options, Pixel, Polygons, ProvinceId, Ring, Trace};
use proptest::prelude::*;

use crate::drawing::{Drawing, listing, noise, seeded, shapes};

fn line(corners: &[Corner]) -> LineString {
    corners.iter().map(|corner| (f64::from(corner.x), f64::from(corner.y))).collect()
}

fn to_geo(polygons: &Polygons) -> Vec<MultiPolygon> {
    let ring = |ring: &Ring| line(&ring.corners);
    let provinces = polygons.provinces().iter().map(|own| {
        own.iter()
            .map(|polygon| {
                geo::Polygon::new(ring(&polygon.exterior), polygon.holes.iter().map(ring).collect())
            })
            .collect()
    });
    provinces.collect()
}

fn trace_as_painted(drawing: &Drawing) -> Trace {
    let mut options = Options::coilbox();
    options.speck_size = 0;
    drawing.trace(&options)
}

fn assert_valid_coverage(drawing: &Drawing, tolerance: f64) {
    let trace = trace_as_painted(drawing);
    let polygons = trace.polygons(tolerance);
    let shapes = to_geo(&polygons);
    for (index, shape) in shapes.iter().enumerate() {
        assert_eq!(shape.validation_errors(), [], "{shape:?}");
        assert_eq!(shape.0.len(), trace.provinces()[index].as_ref().unwrap().pieces.len());
        for other in &shapes[..index] {
            assert_eq!(shape.relate(other).get(CoordPos::Inside, CoordPos::Inside), Dimensions::Empty);
        }
    }
    // With nothing overlapping, the areas add up only if there is no gap.
    if !drawing.letters.contains(&b'.') {
        assert_eq!(shapes.iter().map(Area::unsigned_area).sum::<f64>(), drawing.letters.len() as f64);
    }
    for (thinned, exact) in polygons.arcs().iter().zip(trace.polygons(0.0).arcs()) {
        let thinned = line(&thinned.corners);
        assert!(
            line(&exact.corners)
                .points()
                .all(|point| Euclidean.distance(&point, &thinned) <= tolerance + 1e-9)
        );
    }
    assert_arcs_are_shared(&polygons);
}

/// Each side of each arc is used once, by the province on that side.
fn assert_arcs_are_shared(polygons: &Polygons) {
    let mut users = vec![[None, None]; polygons.arcs().len()];
    for (id, own) in (0..).zip(polygons.provinces()) {
        for ring in own.iter().flat_map(|polygon| polygon.holes.iter().chain([&polygon.exterior])) {
            for arc in &ring.arcs {
                assert_eq!(users[arc.index][usize::from(arc.reversed)].replace(ProvinceId(id)), None);
            }
        }
    }
    assert_eq!(users, polygons.arcs().iter().map(|arc| [arc.right, arc.left]).collect::<Vec<_>>());
}

fn tolerance() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.0, 0.5, 0.8, 1.0, 1.5, 3.0, 8.0, f64::INFINITY])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn polygons_of_noise_are_a_valid_coverage(drawing in noise(9), tolerance in tolerance()) {
        assert_valid_coverage(&drawing, tolerance);
    }

    #[test]
    fn polygons_of_shapes_are_a_valid_coverage(drawing in shapes(40), tolerance in tolerance()) {
        assert_valid_coverage(&drawing, tolerance);
    }

    #[test]
    fn at_tolerance_zero_each_polygon_is_its_pixels(drawing in prop_oneof![noise(9), shapes(16)]) {
        let trace = trace_as_painted(&drawing);
        let shapes = to_geo(&trace.polygons(0.0));
        for (shape, province) in shapes.iter().zip(trace.provinces()) {
            prop_assert_eq!(shape.unsigned_area(), f64::from(province.as_ref().unwrap().pixels));
        }
        for pixel in (0..trace.height()).flat_map(|y| (0..trace.width()).map(move |x| Pixel { x, y })) {
            let holder = shapes.iter().position(|shape| shape.contains(&Point::from(pixel.center())));
            prop_assert_eq!(holder, trace.owner_at(pixel).map(ProvinceId::index));
        }
    }
}

#[test]
fn a_cavity_that_opens_at_a_corner_is_a_hole() {
    let polygons = Drawing::new("AAA A.A AA.").trace(&listing("A")).polygons(0.0);
    let [polygon] = &polygons.provinces()[0][..] else { panic!("one piece is one polygon") };
    assert_eq!((polygon.exterior.corners.len(), polygon.holes.len()), (6, 1));
}

#[test]
fn a_staircase_becomes_one_shared_segment() {
    let trace = Drawing::new("ABBBBB AABBBB AAABBB AAAABB AAAAAB").trace(&listing("AB"));
    let shared = |tolerance| {
        let polygons = trace.polygons(tolerance);
        polygons.arcs().iter().find(|arc| arc.left.is_some() && arc.right.is_some()).unwrap().corners.len()
    };
    assert_eq!([1.0, 0.0, -1.0, f64::NAN].map(shared), [2, 10, 10, 10]);
}
