//! Where ground that was joined has come apart.

use std::collections::BTreeMap;

use glam::DVec3;
use mapwright_ironlark::walk::{Body, Ground};
use rstar::RTree;

use super::geometry::Aabb;

/// Metres by which the same ground may differ in height.
const SAME: f64 = 0.35;

/// Points of ground that is cut off from the rest of its region, where it comes nearest to that rest.
pub(super) struct Breaks {
    points: RTree<[f64; 3]>,
    body: Body,
    cell_size: f64,
}

impl Breaks {
    /// Less than `worth` square metres count for nothing.
    pub(super) fn new(before: &Ground, fitted: &Ground, worth: f64) -> Self {
        let mut shares = BTreeMap::<usize, BTreeMap<usize, (f64, Vec<[f64; 3]>)>>::new();
        for (patch, region) in before.patches().filter(|(_, region)| !before.regions()[*region].is_inside) {
            let [x, z] = patch.min.map(|least| least + patch.size / 2.0);
            let spot = fitted.landing([x, patch.height + SAME, z]);
            if let Some(spot) = spot.filter(|spot| (spot.position[1] - patch.height).abs() <= SAME) {
                let (area, points) = shares.entry(region).or_default().entry(spot.region).or_default();
                *area += patch.size * patch.size;
                points.push([x, patch.height, z]);
            }
        }
        let mut breaks = Vec::new();
        for shares in shares.into_values() {
            let mut shares: Vec<_> = shares.into_values().filter(|share| share.0 >= worth).collect();
            shares.sort_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, main)) = shares.pop().filter(|_| !shares.is_empty()) else { continue };
            let main = RTree::bulk_load(main);
            for (_, points) in shares {
                let gap = |point: [f64; 3]| {
                    let nearest = *main.nearest_neighbor(point)?;
                    Some((
                        DVec3::from(point).distance(nearest.into()),
                        DVec3::from(point),
                        DVec3::from(nearest),
                    ))
                };
                let gaps: Vec<_> = points.into_iter().filter_map(gap).collect();
                let least = gaps.iter().map(|gap| gap.0).fold(f64::INFINITY, f64::min);
                // A thin wall may be nearer than the passage that was lost.
                for (_, from, to) in gaps.into_iter().filter(|gap| gap.0 <= least + 1.5) {
                    breaks.extend([from, from.midpoint(to), to].map(|point| point.to_array()));
                }
            }
        }
        Self { points: RTree::bulk_load(breaks), body: *fitted.body(), cell_size: fitted.cell_size() }
    }

    /// Whether a thing with these bounds would be in the body's way at one.
    pub(super) fn are_at(&self, bounds: Aabb) -> bool {
        let mut reach = bounds.grown(self.body.radius + self.cell_size);
        reach.min.y -= self.body.height;
        self.points.locate_in_envelope(reach.envelope()).next().is_some()
    }
}
