//! Which regions are neighbours in the file, whatever pixels make of them.

use std::collections::BTreeMap;

use mapwright_core::LimitError;

use super::canvas::is_land;
use super::facing::{self, Edge, Gap};
use super::limits::Budget;
use super::shape::{Point, Shape, along, length, ordered};

/// A gap is a sliver if it is this many times as long as it is wide.
const SLIVER: f64 = 16.0;
/// The same between regions that do not touch, in a file whose other borders are exact. There it is likely a strait.
const SLIVER_AMONG_EXACT: f64 = 100.0;
/// Slivers may be this much wider in a file that has at least so many of nearly a hairline, as when each region was
/// simplified by itself.
const ROUGH: (f64, usize) = (2.5, 6);
/// Regions along one edge that all become neighbours. More than two means that they overlap.
const STACKED: usize = 8;

/// Two regions, the lower first.
pub(super) type Pair = [u32; 2];

pub(super) fn pair([a, b]: [u32; 2]) -> Pair {
    [a.min(b), a.max(b)]
}

#[derive(Default)]
pub(super) struct Border {
    /// A point on it. Regions that only overlap have none, and need not touch in the image.
    pub(super) at: Option<Point>,
    /// Whether its two sides were drawn apart, and so may leave slivers.
    pub(super) is_loose: bool,
    /// The longest edge that both sides have.
    longest: f64,
}

pub(super) struct Borders {
    /// A region of several features can have a border with itself.
    pub(super) pairs: BTreeMap<Pair, Border>,
    /// For each region, whether it has an edge that no other shares.
    pub(super) has_coast: Vec<bool>,
    /// For each region, whether it lies on others, which then hide what it borders.
    pub(super) on_top: Vec<bool>,
    /// The widest sliver.
    pub(super) hairline: f64,
}

impl Borders {
    /// Without a `hairline`, no gap is a sliver.
    pub(super) fn find(
        shapes: &[Shape],
        regions: usize,
        hairline: Option<f64>,
        steps: &mut Budget,
    ) -> Result<Self, LimitError> {
        let mut borders = Self {
            pairs: BTreeMap::new(),
            has_coast: vec![false; regions],
            on_top: vec![false; regions],
            hairline: 0.0,
        };
        let region = |shape: u32| shapes[shape as usize].region;
        let edges = (0..).zip(shapes).flat_map(|(index, shape)| {
            shape.edges().filter(|[a, b]| a != b).map(move |ends| Edge { ends: ordered(ends), shape: index })
        });
        let mut edges: Vec<Edge> = edges.collect();
        edges.sort_unstable_by_key(|edge| (edge.ends.map(|end| end.map(f64::to_bits)), region(edge.shape)));

        let (mut loose, mut exact) = (Vec::new(), 0.0);
        for alike in edges.chunk_by(|a, b| a.ends == b.ends) {
            if let [edge] = alike {
                borders.has_coast[region(edge.shape) as usize] = true;
                loose.push(*edge);
            }
            for (index, edge) in alike.iter().enumerate() {
                let others = alike[index + 1..].iter().take(STACKED).map(|other| region(other.shape));
                for other in others.filter(|&other| other != region(edge.shape)) {
                    steps.spend(50)?;
                    let border = borders.pairs.entry(pair([region(edge.shape), other])).or_default();
                    exact += length(edge.ends);
                    if length(edge.ends) > border.longest {
                        (border.longest, border.at) = (length(edge.ends), Some(along(edge.ends, 0.5)));
                    }
                }
            }
        }
        drop(edges);

        let Some(hairline) = hairline else { return Ok(borders) };
        let mut gaps = facing::gaps(&loose, shapes, hairline, steps)?;
        let slivers = || gaps.values().filter(|gap| gap.is_sliver(SLIVER));
        let is_exact = exact > 20.0 * slivers().map(Gap::length).sum::<f64>();
        borders.hairline = hairline;
        // Each gap is seen from both its sides.
        if !is_exact && slivers().filter(|gap| gap.width() > hairline / 3.0).count() >= 2 * ROUGH.1 {
            borders.hairline *= ROUGH.0;
            gaps = facing::gaps(&loose, shapes, borders.hairline, steps)?;
        }
        for (sides, gap) in gaps {
            let regions = pair(sides.map(region));
            let is_known = regions[0] == regions[1] || borders.pairs.contains_key(&regions);
            if gap.is_sliver(if is_exact && !is_known { SLIVER_AMONG_EXACT } else { SLIVER }) {
                let border = borders.pairs.entry(regions).or_default();
                (border.at, border.is_loose) = (border.at.or(Some(gap.narrowest)), true);
            }
        }
        Ok(borders)
    }

    pub(super) fn add_overlap(&mut self, regions: [u32; 2]) {
        self.pairs.entry(pair(regions)).or_default().is_loose = true;
    }

    /// Whether pixels of the two may lie side by side.
    pub(super) fn allow(&self, owners @ [a, b]: [u32; 2]) -> bool {
        a == b || !is_land(a) || !is_land(b) || self.pairs.contains_key(&pair(owners))
    }

    /// Whether some must.
    pub(super) fn require(&self, owners: [u32; 2]) -> bool {
        self.pairs.get(&pair(owners)).is_some_and(|border| border.at.is_some())
    }

    pub(super) fn is_loose(&self, owners: [u32; 2]) -> bool {
        self.pairs.get(&pair(owners)).is_some_and(|border| border.is_loose)
    }
}
