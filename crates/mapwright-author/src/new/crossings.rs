//! The shortest crossings that join every island to the rest.

use delaunator::{Point, next_halfedge, triangulate};
use mapwright_trace::{Arc, ProvinceId, Trace};

/// The most points that stand for the coasts of a map, and for a coast that is as long as the map. Up to twice that
/// many pixels, there is one for every pixel.
const COAST_POINTS: f64 = 200_000.0;
const POINTS_ACROSS: u32 = 600;

/// A minimum spanning tree over the islands, by the width of the water between them.
pub(crate) fn shortest(trace: &Trace) -> Vec<[ProvinceId; 2]> {
    let borders = trace.borders().iter().map(|border| border.provinces.map(usize::from));
    missing(trace, trace.colors().len(), borders, |_| true)
}

/// The shortest crossings that complete the `links` of a map with so many `locations`, provinces first.
///
/// Every edge of such a spanning tree is an edge of the Delaunay triangulation of the coasts, so only those are tried.
pub(crate) fn missing(
    trace: &Trace,
    locations: usize,
    links: impl Iterator<Item = [usize; 2]>,
    is_allowed: impl Fn([usize; 2]) -> bool,
) -> Vec<[ProvinceId; 2]> {
    let mut islands = Islands((0..locations).collect());
    links.for_each(|ends| _ = islands.join(ends));
    let painted = (0..trace.colors().len()).filter(|&province| trace.provinces()[province].is_some());
    let homes: Vec<usize> = painted.map(|province| islands.home(province)).collect();
    if homes.iter().all(|&home| home == homes[0]) {
        return Vec::new();
    }
    let (points, owners) = coasts(trace);
    let corners = triangulate(&points).triangles;
    let mut gaps: Vec<(f64, [ProvinceId; 2])> = (0..corners.len())
        .map(|edge| (corners[edge], corners[next_halfedge(edge)]))
        .filter(|&(from, to)| islands.home(owners[from].index()) != islands.home(owners[to].index()))
        .map(|(from, to)| {
            let width = (points[from].x - points[to].x).powi(2) + (points[from].y - points[to].y).powi(2);
            (width, [owners[from].min(owners[to]), owners[from].max(owners[to])])
        })
        .collect();
    gaps.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut is_needed = |ends| is_allowed(ends) && islands.join(ends);
    gaps.into_iter().map(|(_, ends)| ends).filter(|ends| is_needed(ends.map(usize::from))).collect()
}

/// Points along every coast, each with its province. They lie a little inland, so that no two coincide.
fn coasts(trace: &Trace) -> (Vec<Point>, Vec<ProvinceId>) {
    let polygons = trace.polygons(0.0);
    let coast = |arc: &Arc| match (arc.right, arc.left) {
        (Some(owner), None) => Some((owner, 0.25)),
        (None, Some(owner)) => Some((owner, -0.25)),
        _ => None,
    };
    let sides = || {
        polygons.arcs().iter().filter_map(|arc| Some((arc, coast(arc)?))).flat_map(|(arc, coast)| {
            arc.corners.windows(2).enumerate().map(move |(index, ends)| {
                let [from, to] = [ends[0], ends[1]].map(|corner| [f64::from(corner.x), f64::from(corner.y)]);
                (index, from, [to[0] - from[0], to[1] - from[1]], coast)
            })
        })
    };
    let length = |[across, down]: [f64; 2]| (across * across + down * down).sqrt();
    let spacing = (sides().map(|(_, _, way, _)| length(way)).sum::<f64>() / COAST_POINTS)
        .max(f64::from((trace.width().max(trace.height()) / POINTS_ACROSS).max(1)));

    let (mut points, mut owners) = (Vec::new(), Vec::new());
    let mut along = 0.5;
    for (index, [x, y], way, (owner, inland)) in sides() {
        let (side, [across, down]) = (length(way), way.map(|part| part / length(way)));
        if index == 0 {
            along = 0.5;
        }
        while along < side {
            points
                .push(Point { x: x + across * along - down * inland, y: y + down * along + across * inland });
            owners.push(owner);
            along += spacing;
        }
        along -= side;
    }
    (points, owners)
}

/// For each province, another on its way to the one that stands for its island.
struct Islands(Vec<usize>);

impl Islands {
    fn home(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    /// Whether the two were apart until now.
    fn join(&mut self, ends: [usize; 2]) -> bool {
        let [a, b] = ends.map(|end| self.home(end));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
