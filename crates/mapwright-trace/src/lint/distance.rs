//! How far a piece lies from the nearest of many runs.

use crate::Bounds;

/// Runs that are searched one by one.
const LEAF: usize = 16;

/// The pixels that lie between two rectangles, across and down. With a `wrap` width, across is the shorter way round.
pub(super) fn gap(a: Bounds, b: Bounds, wrap: Option<u32>) -> [u32; 2] {
    let whole = union(a, b);
    let across = whole.width.saturating_sub(a.width + b.width);
    let round = wrap.map_or(across, |width| width - whole.width);
    [across.min(round), whole.height.saturating_sub(a.height + b.height)]
}

fn union(a: Bounds, b: Bounds) -> Bounds {
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Bounds {
        x,
        y,
        width: (a.x + a.width).max(b.x + b.width) - x,
        height: (a.y + a.height).max(b.y + b.height) - y,
    }
}

/// A k-d tree that sorts its runs in place, since one province can have millions.
pub(super) struct Nearest<'a> {
    runs: &'a [Bounds],
    /// The rectangle around each node. The halves of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Bounds>,
    wrap: Option<u32>,
}

impl<'a> Nearest<'a> {
    /// `None` without a run.
    pub(super) fn new(runs: &'a mut [Bounds], wrap: Option<u32>) -> Option<Self> {
        let mut nodes = vec![*runs.first()?; 2 * runs.len().div_ceil(LEAF).next_power_of_two()];
        split(runs, 0, &mut nodes);
        Some(Self { runs, nodes, wrap })
    }

    /// The whole pixels between `from` and the nearest run, in a straight line.
    pub(super) fn distance(&self, from: Bounds) -> u32 {
        self.search(from, self.runs, 0, u64::MAX).isqrt() as u32
    }

    fn search(&self, from: Bounds, runs: &[Bounds], node: usize, mut best: u64) -> u64 {
        let squared =
            |to: Bounds| gap(from, to, self.wrap).map(|side| u64::from(side).pow(2)).iter().sum::<u64>();
        if runs.len() <= LEAF {
            return runs.iter().map(|&run| squared(run)).fold(best, u64::min);
        }
        let (first, second) = runs.split_at(runs.len() / 2);
        let mut halves = [(first, 2 * node + 1), (second, 2 * node + 2)]
            .map(|(runs, node)| (squared(self.nodes[node]), runs, node));
        halves.sort_by_key(|half| half.0);
        for (least, runs, node) in halves {
            if least < best {
                best = self.search(from, runs, node, best);
            }
        }
        best
    }
}

fn split(runs: &mut [Bounds], node: usize, nodes: &mut [Bounds]) {
    let whole = runs.iter().copied().fold(runs[0], union);
    nodes[node] = whole;
    if runs.len() > LEAF {
        let middle = runs.len() / 2;
        // Long runs overlap however they are parted from left to right.
        let widest = runs.iter().map(|run| run.width).max().unwrap_or(0);
        let is_wide = whole.width.saturating_sub(2 * widest) > whole.height;
        runs.select_nth_unstable_by_key(middle, |run| if is_wide { run.x } else { run.y });
        let (first, second) = runs.split_at_mut(middle);
        split(first, 2 * node + 1, nodes);
        split(second, 2 * node + 2, nodes);
    }
}
