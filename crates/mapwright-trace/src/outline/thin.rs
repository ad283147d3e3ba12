//! Douglas–Peucker thinning.

use super::farthest::{Hulls, LEAF, Segment};
use crate::Corner;

/// Times that a line is read over before the search for its farthest corners gets an index.
const PLAIN_PASSES: usize = 24;

/// Keeps its working memory from one line to the next.
#[derive(Default)]
pub(crate) struct Thinner {
    /// The corners still to be reached, the nearest last.
    ahead: Vec<usize>,
}

impl Thinner {
    /// Gives `keep` the position of each corner that survives, in order, the two ends left out.
    pub(crate) fn thin(&mut self, line: &[Corner], tolerance: f64, mut keep: impl FnMut(usize)) {
        let (mut from, mut to) = (0, line.len() - 1);
        let (mut read, mut hulls) = (0, None);
        loop {
            let (segment, between) = (Segment::new(line[from], line[to]), from + 1..to);
            let farthest = if between.is_empty() {
                None
            } else if between.len() > 4 * LEAF && read > PLAIN_PASSES * line.len() {
                hulls.get_or_insert_with(|| Hulls::new(line)).farthest(&segment, line, between, tolerance)
            } else {
                read += between.len();
                segment.farthest(&line[between], tolerance).map(|position| from + 1 + position)
            };
            if let Some(farthest) = farthest {
                self.ahead.push(std::mem::replace(&mut to, farthest));
            } else if let Some(next) = self.ahead.pop() {
                keep(to);
                (from, to) = (to, next);
            } else {
                return;
            }
        }
    }
}

/// The position of the first corner among those farthest from the start of a line.
pub(crate) fn farthest_from_start(line: &[Corner]) -> usize {
    let distance = |corner: Corner| corner.minus(line[0]).map(|step| step * step).iter().sum::<i64>();
    (0..line.len()).min_by_key(|&position| -distance(line[position])).unwrap_or(0)
}
