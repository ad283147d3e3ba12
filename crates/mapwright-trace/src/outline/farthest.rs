//! The corner farthest from a segment, with the rounding that Coilbox has on V8.

use std::ops::Range;

use crate::Corner;
use crate::geometry::turn;

/// Squared distances within this fraction of each other are a close call, which only the bit-exact
/// formula may decide. It is far above the rounding of either formula.
const CLOSE: f64 = 4e-6;
/// Corners in a leaf of [`Hulls`].
pub(super) const LEAF: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    start: [f64; 2],
    step: [f64; 2],
    /// The squared length. A segment that is one point has 0 here, and 1 as its `scale`.
    length: f64,
    scale: f64,
    /// The direction that `key` measures along.
    axis: [f64; 2],
}

impl Segment {
    pub(super) fn new(a: Corner, b: Corner) -> Self {
        let step @ [x, y] = b.minus(a).map(|step| step as f64);
        let length = x * x + y * y;
        let (scale, axis) = if a == b { (1.0, [1.0, 0.0]) } else { (length, step) };
        Self { start: coordinates(a), step, length, scale, axis }
    }

    /// The squared distance times `scale`, with no division, root or branch.
    #[inline(always)]
    fn key(&self, corner: Corner) -> f64 {
        let [x, y] = coordinates(corner);
        let (x, y) = (x - self.start[0], y - self.start[1]);
        let (along, across) = (x * self.axis[0] + y * self.axis[1], x * self.axis[1] - y * self.axis[0]);
        let beyond = larger(larger(-along, along - self.length), 0.0);
        across * across + beyond * beyond
    }

    /// The distance, operation for operation as Coilbox works it out. The last line is V8's `Math.hypot`.
    fn distance(&self, corner: Corner) -> f64 {
        let ([x, y], [ax, ay], [ux, uy]) = (coordinates(corner), self.start, self.step);
        let t = (((x - ax) * ux + (y - ay) * uy) / self.scale).clamp(0.0, 1.0);
        let (ex, ey) = ((x - (ax + t * ux)).abs(), (y - (ay + t * uy)).abs());
        let (long, short) = if ex > ey { (ex, ey) } else { (ey, ex) };
        if long == 0.0 { 0.0 } else { (1.0 + (short / long) * (short / long)).sqrt() * long }
    }

    /// The position of the first corner among the farthest, if it is more than `tolerance` away.
    pub(super) fn farthest(&self, corners: &[Corner], tolerance: f64) -> Option<usize> {
        let (mut best, mut second, mut position) = (0.0, 0.0, 0);
        for (index, &corner) in corners.iter().enumerate() {
            let key = self.key(corner);
            position = std::hint::select_unpredictable(key > best, index, position);
            second = larger(second, if key < best { key } else { best });
            best = larger(best, key);
        }
        let (close, bar) = (best * (1.0 - CLOSE), tolerance * tolerance * self.scale);
        if best < bar * (1.0 - CLOSE) {
            return None;
        }
        if second < close && bar < close {
            return Some(position);
        }
        let mut winner = Winner { distance: tolerance, position: None };
        self.decide(corners, 0..corners.len(), close, &mut winner);
        winner.position
    }

    fn decide(&self, corners: &[Corner], range: Range<usize>, close: f64, winner: &mut Winner) {
        for (position, &corner) in range.clone().zip(&corners[range]) {
            if self.key(corner) >= close {
                let distance = self.distance(corner);
                if distance > winner.distance {
                    *winner = Winner { distance, position: Some(position) };
                }
            }
        }
    }

    fn largest_key(&self, corners: &[Corner]) -> f64 {
        corners.iter().map(|&corner| self.key(corner)).fold(0.0, larger)
    }
}

struct Winner {
    distance: f64,
    position: Option<usize>,
}

/// A tree of convex hulls over a long line of corners.
///
/// A spiral or a comb gives up one corner per search, which would take quadratic time. But the distance
/// to a segment is greatest on a hull, so a search can pass over whole subtrees.
pub(super) struct Hulls {
    /// From the leaves up, each hull covering two of the level before.
    levels: Vec<Vec<Vec<Corner>>>,
}

impl Hulls {
    pub(super) fn new(corners: &[Corner]) -> Self {
        let mut levels = vec![corners.chunks(LEAF).map(|leaf| hull(leaf.to_vec())).collect::<Vec<_>>()];
        while let Some(level) = levels.last().filter(|level| level.len() > 1) {
            levels.push(level.chunks(2).map(|pair| hull(pair.concat())).collect());
        }
        Self { levels }
    }

    /// As [`Segment::farthest`], among `corners[range]`.
    pub(super) fn farthest(
        &self,
        segment: &Segment,
        corners: &[Corner],
        range: Range<usize>,
        tolerance: f64,
    ) -> Option<usize> {
        let leaves = range.start.div_ceil(LEAF)..range.end / LEAF;
        let (head, tail) = (range.start..leaves.start * LEAF, leaves.end * LEAF..range.end);
        let trees: Vec<_> =
            self.cover(leaves).map(|tree| (tree, segment.largest_key(self.hull(tree)))).collect();
        let ends = [&head, &tail].map(|end| segment.largest_key(&corners[end.clone()]));
        let close = trees.iter().map(|&(_, key)| key).chain(ends).fold(0.0, larger) * (1.0 - CLOSE);

        let mut winner = Winner { distance: tolerance, position: None };
        segment.decide(corners, head, close, &mut winner);
        for (tree, _) in trees.into_iter().filter(|&(_, key)| key >= close) {
            self.descend(tree, segment, corners, close, &mut winner);
        }
        segment.decide(corners, tail, close, &mut winner);
        winner.position
    }

    /// The fewest subtrees that cover some leaves, in order, as level and index.
    fn cover(&self, mut leaves: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        std::iter::from_fn(move || {
            let level = leaves.len().checked_ilog2()?.min(leaves.start.trailing_zeros()) as usize;
            let tree = (level, leaves.start >> level);
            leaves.start += 1 << level;
            Some(tree)
        })
    }

    fn hull(&self, (level, index): (usize, usize)) -> &[Corner] {
        &self.levels[level][index]
    }

    fn descend(
        &self,
        tree @ (level, index): (usize, usize),
        segment: &Segment,
        corners: &[Corner],
        close: f64,
        winner: &mut Winner,
    ) {
        if self.only_ties(tree, segment, winner) {
            return;
        }
        if level == 0 {
            return segment.decide(corners, index * LEAF..(index + 1) * LEAF, close, winner);
        }
        for child in [(level - 1, 2 * index), (level - 1, 2 * index + 1)] {
            if segment.largest_key(self.hull(child)) >= close {
                self.descend(child, segment, corners, close, winner);
            }
        }
    }

    /// Whether a subtree can at best tie with the winner, as the teeth of a comb do. That is only certain
    /// beside a level or upright segment, where a distance is a whole number and no rounding survives.
    fn only_ties(&self, tree: (usize, usize), segment: &Segment, winner: &Winner) -> bool {
        let Some(along) = (0..2).find(|&axis| segment.step[1 - axis] == 0.0) else { return false };
        winner.position.is_some()
            && self.hull(tree).iter().all(|&corner| {
                let offset = [0, 1].map(|axis| coordinates(corner)[axis] - segment.start[axis]);
                (0.0..=1.0).contains(&(offset[along] / segment.step[along]))
                    && offset[1 - along].abs() <= winner.distance
            })
    }
}

/// Andrew's monotone chain.
fn hull(mut corners: Vec<Corner>) -> Vec<Corner> {
    corners.sort_unstable();
    let mut hull = Vec::new();
    for _ in 0..2 {
        let base = hull.len();
        for &corner in &corners {
            while matches!(hull[base..], [.., a, b] if turn(a, b, corner) <= 0) {
                hull.pop();
            }
            hull.push(corner);
        }
        corners.reverse();
    }
    hull
}

#[inline(always)]
fn coordinates(corner: Corner) -> [f64; 2] {
    [f64::from(corner.x.cast_signed()), f64::from(corner.y.cast_signed())]
}

/// Unlike `f64::max`, one instruction: there is no NaN to care for.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
