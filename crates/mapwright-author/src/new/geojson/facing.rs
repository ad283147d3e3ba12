//! Measuring the gaps between edges that run side by side without being the same.

use std::collections::BTreeMap;

use mapwright_core::LimitError;

use super::limits::Budget;
use super::shape::{Point, Shape, along, length};

/// Widths of a gap that are told apart, each half the one before.
const WIDTHS: usize = 8;
/// Places at which one shape is measured in one cell, however fine its outline is.
const PROBES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [Point; 2],
    pub(super) shape: u32,
}

/// What lies between one shape and another that comes close to it.
pub(super) struct Gap {
    /// Its length and area by width, the narrowest first.
    parts: [[f32; 2]; WIDTHS],
    least: f64,
    pub(super) narrowest: Point,
}

impl Gap {
    pub(super) fn length(&self) -> f64 {
        self.parts.iter().map(|&[length, _]| f64::from(length)).sum()
    }

    /// Whether all of it, or its narrower part, is `ratio` times as long as it is wide.
    pub(super) fn is_sliver(&self, ratio: f64) -> bool {
        let (mut length, mut area) = (0.0, 0.0);
        self.parts.iter().any(|part| {
            (length, area) = (length + f64::from(part[0]), area + f64::from(part[1]));
            length > 1e-6 && length * length >= ratio * area
        })
    }
}

/// A part of an edge that is no longer than the widest gap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    /// The row and column of the cell that holds its middle.
    cell: [u16; 2],
    shape: u32,
    edge: u32,
    part: u16,
    parts: u16,
}

/// The gaps of up to `widest` between shapes of different features, as seen from the first of each two.
///
/// `widest` is no less than a 2,000th of the image, so that cells and parts can be counted in 16 bits.
pub(super) fn gaps(
    edges: &[Edge],
    shapes: &[Shape],
    widest: f64,
    steps: &mut Budget,
) -> Result<BTreeMap<[u32; 2], Gap>, LimitError> {
    let ends = |piece: &Piece| {
        let shares = [piece.part, piece.part + 1].map(|part| f64::from(part) / f64::from(piece.parts));
        shares.map(|share| along(edges[piece.edge as usize].ends, share))
    };
    let feature = |pieces: &[Piece]| shapes[pieces[0].shape as usize].feature;
    let parts = |edge: &Edge| (length(edge.ends) / widest).ceil().max(1.0) as u16;
    let total: usize = edges.iter().map(|edge| usize::from(parts(edge))).sum();
    steps.spend(total.saturating_mul(50))?;
    let mut pieces = Vec::with_capacity(total);
    for (index, edge) in (0..).zip(edges) {
        for part in 0..parts(edge) {
            let piece = Piece { cell: [0; 2], shape: edge.shape, edge: index, part, parts: parts(edge) };
            let [x, y] = along(ends(&piece), 0.5).map(|at| (at / (1.5 * widest)) as u16 + 1);
            pieces.push(Piece { cell: [y, x], ..piece });
        }
    }
    pieces.sort_unstable();
    let groups: Vec<&[Piece]> = pieces.chunk_by(|a, b| (a.cell, a.shape) == (b.cell, b.shape)).collect();

    let (mut gaps, mut others, mut starts) = (BTreeMap::new(), Vec::new(), [0; 3]);
    for &own in &groups {
        let [y, x] = own[0].cell;
        others.clear();
        for (start, y) in starts.iter_mut().zip(y - 1..) {
            *start += groups[*start..].iter().take_while(|group| group[0].cell < [y, x - 1]).count();
            for group in groups[*start..].iter().take_while(|group| group[0].cell <= [y, x + 1]) {
                steps.spend(1)?;
                if feature(group) != feature(own) {
                    others.extend(group.iter().map(|piece| (ends(piece), piece.shape)));
                }
            }
        }
        for stretch in own.chunks(own.len().div_ceil(PROBES)).filter(|_| !others.is_empty()) {
            steps.spend(2 * others.len())?;
            let probe = ends(&stretch[0]);
            let widths = others.iter().filter_map(|&(other, shape)| Some((width(probe, other)?, shape)));
            let nearest = widths.filter(|&(width, _)| width <= widest).min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((width, shape)) = nearest else { continue };
            let (known, middle) = (gaps.len(), along(probe, 0.5));
            let new = Gap { parts: [[0.0; 2]; WIDTHS], least: width, narrowest: middle };
            let gap = gaps.entry([own[0].shape, shape]).or_insert(new);
            if width < gap.least {
                (gap.least, gap.narrowest) = (width, middle);
            }
            let long: f64 = stretch.iter().map(|piece| length(ends(piece))).sum();
            let class = (1..WIDTHS).filter(|halvings| width > widest / f64::from(1 << halvings)).count();
            gap.parts[class][0] += long as f32;
            gap.parts[class][1] += (long * width) as f32;
            steps.spend((gaps.len() - known) * 500)?;
        }
    }
    Ok(gaps)
}

/// How far the middle of `probe` is from `other`, if that runs the same way and lies beside it.
fn width(probe: [Point; 2], other: [Point; 2]) -> Option<f64> {
    let way = |[a, b]: [Point; 2]| [b[0] - a[0], b[1] - a[1]];
    let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1];
    let (own, theirs, middle) = (way(probe), way(other), along(probe, 0.5));
    let share = dot(way([other[0], middle]), theirs) / dot(theirs, theirs);
    let is_parallel = 2.0 * dot(own, theirs) * dot(own, theirs) > dot(own, own) * dot(theirs, theirs);
    (is_parallel && (0.0..=1.0).contains(&share)).then(|| length([middle, along(other, share)]))
}
