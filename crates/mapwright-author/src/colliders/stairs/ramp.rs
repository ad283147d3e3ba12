//! The surface from lip to lip, and from the last one down to the floor.

use glam::DVec3;
use mapwright_ironlark::walk::Body;

use super::lips::Lip;
use super::{median, run};
use crate::colliders::geometry::plan;
use crate::colliders::mesh::Mesh;

/// Degrees that a ramp stays below the steepest slope that the body climbs.
const SPARE: f64 = 1.5;
/// Metres of width for each strip of a turning ramp, which is steeper on the inside.
const STRIP: f64 = 0.3;

/// `flight` runs from the top down.
pub(super) fn over(flight: &[Lip], body: &Body) -> Option<Mesh> {
    let steepest = libm::tan((body.slope - SPARE).clamp(10.0, 80.0).to_radians());
    let usual = median(flight.windows(2).map(|pair| pair[0].drop / run(&pair[0], &pair[1])));
    let last = *flight.last()?;
    let forward = last.out() * last.drop / usual.max(0.6).min(steepest) - DVec3::Y * last.drop;
    let mut lips = flight.to_vec();
    lips.push(Lip { ends: last.ends.map(|end| end + forward), ..last });

    // Where the stairs are too steep, the ramp leaves the lips and reaches the floor further out.
    let mut push = 0.0_f64;
    for (index, pair) in lips.clone().windows(2).enumerate() {
        let fall = pair[0].middle().y - pair[1].middle().y;
        push = (push + fall / steepest - outer_run(&pair[0], &pair[1])).max(0.0);
        lips[index + 1].ends = pair[1].ends.map(|end| end + pair[1].out() * push);
    }

    let mut quads: Vec<_> = lips.windows(2).flat_map(|pair| between(&pair[0], &pair[1])).collect();
    quads.dedup_by(|[a, b, c, d], [first, left, right, last]| {
        let is_on =
            |point: DVec3, from: DVec3, to: DVec3| (point - from).reject_from(to - from).length() < 0.005;
        let continues = a.distance(*left) + d.distance(*right) < 0.01
            && is_on(*left, *first, *b)
            && is_on(*right, *last, *c);
        if continues {
            (*left, *right) = (*b, *c);
        }
        continues
    });
    let quads: Vec<_> = quads.into_iter().map(Mesh::quad).collect();
    let (mesh, _) = Mesh::welded(quads.iter().flat_map(Mesh::faces).map(|face| (face, ())));
    (mesh.len() > 0).then_some(mesh)
}

fn is_straight(upper: &Lip, lower: &Lip) -> bool {
    upper.along().dot(lower.along()) > 0.999
}

/// The run where one walks, which on turning stairs is towards the outside.
fn outer_run(upper: &Lip, lower: &Lip) -> f64 {
    if is_straight(upper, lower) {
        return run(upper, lower);
    }
    let at = |share: f64| {
        plan(lower.ends[0].lerp(lower.ends[1], share) - upper.ends[0].lerp(upper.ends[1], share))
    };
    let out = (upper.out() + lower.out()).normalize_or_zero();
    at(0.45).dot(out).max(at(0.55).dot(out))
}

/// Quads that face upwards, each from the upper lip down and back.
fn between(upper: &Lip, lower: &Lip) -> Vec<[DVec3; 4]> {
    // Only the width that both share, as a flight may start from a long edge.
    let along = (upper.along() + lower.along()).normalize_or_zero();
    let [[a, b], [c, d]] = [upper, lower].map(|lip| lip.ends.map(|end| end.dot(along)));
    let (from, to) = (a.max(c), b.min(d));
    let point = |lip: &Lip, [start, end]: [f64; 2], at: f64| {
        lip.ends[0].lerp(lip.ends[1], (at - start) / (end - start))
    };
    let strips = if is_straight(upper, lower) { 1.0 } else { ((to - from) / STRIP).ceil().clamp(1.0, 8.0) };
    let strip = |index: u8| {
        let [left, right] = [index, index + 1].map(|it| from + (to - from) * f64::from(it) / strips);
        [
            point(upper, [a, b], left),
            point(lower, [c, d], left),
            point(lower, [c, d], right),
            point(upper, [a, b], right),
        ]
    };
    (0..strips as u8).filter(|_| to > from).map(strip).collect()
}
