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
    fn add(&mut self, Facing { width, length, at, .. }: Facing, widest: f64) {
        if width < self.least {
            (self.least, self.narrowest) = (width, at);
        }
        let class = (1..WIDTHS).filter(|halvings| width > widest / f64::from(1 << halvings)).count();
        self.parts[class][0] += length as f32;
        self.parts[class][1] += (length * width) as f32;
    }

    pub(super) fn length(&self) -> f64 {
        self.parts.iter().map(|&[length, _]| f64::from(length)).sum()
    }

    /// On average.
    pub(super) fn width(&self) -> f64 {
        self.parts.iter().map(|&[_, area]| f64::from(area)).sum::<f64>() / self.length()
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
            steps.spend(4 * others.len())?;
            let probe = ends(&stretch[0]);
            let long: f64 = stretch.iter().map(|piece| length(ends(piece))).sum();
            let beside =
                || others.iter().filter_map(|&(other, shape)| Some((Facing::of(probe, other)?, shape)));
            let across = beside().filter(|(facing, _)| facing.holds_middle && facing.width <= widest);
            let nearest = across.min_by(|a, b| a.0.width.total_cmp(&b.0.width));
            // A border can be shorter than a piece, and miss its middle.
            let brief = beside().filter(|&(facing, shape)| {
                facing.width <= widest / 32.0
                    && !facing.holds_middle
                    && nearest.is_none_or(|it| it.1 != shape)
            });
            for (facing, shape) in
                nearest.map(|(it, shape)| (Facing { length: long, ..it }, shape)).into_iter().chain(brief)
            {
                let known = gaps.len();
                let new = Gap { parts: [[0.0; 2]; WIDTHS], least: facing.width, narrowest: facing.at };
                gaps.entry([own[0].shape, shape]).or_insert(new).add(facing, widest);
                steps.spend(10 + (gaps.len() - known) * 500)?;
            }
        }
    }
    Ok(gaps)
}

/// The part of a piece that has another beside it.
#[derive(Clone, Copy)]
struct Facing {
    at: Point,
    length: f64,
    width: f64,
    holds_middle: bool,
}

impl Facing {
    /// `None` unless `other` runs the same way as `probe`, within 45 degrees.
    fn of(probe: [Point; 2], other: [Point; 2]) -> Option<Self> {
        let way = |[a, b]: [Point; 2]| [b[0] - a[0], b[1] - a[1]];
        let dot = |a: Point, b: Point| a[0] * b[0] + a[1] * b[1];
        let (own, theirs) = (way(probe), way(other));
        let is_parallel = 2.0 * dot(own, theirs) * dot(own, theirs) > dot(own, own) * dot(theirs, theirs);
        let [a, b] = other.map(|end| dot(way([probe[0], end]), own) / dot(own, own));
        let (start, end) = (a.min(b).max(0.0), a.max(b).min(1.0));
        (is_parallel && start < end).then(|| {
            let middle = start.midpoint(end);
            let (at, opposite) = (along(probe, middle), along(other, (middle - a) / (b - a)));
            let (length, width) = ((end - start) * length(probe), length([at, opposite]));
            Self { at, length, width, holds_middle: (start..=end).contains(&0.5) }
        })
    }
}
