//! Connected areas of one value, by union-find over runs.

use std::cmp::Reverse;

use crate::grid::{Grid, NONE, RowWriter, Run, count_runs};
use crate::{Error, Limits, Pixel};

/// Pixels of one value that are connected by their sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) value: u32,
    pub(crate) pixels: u32,
    pub(crate) first: Pixel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Areas {
    /// Its values are positions in `list`.
    pub(crate) grid: Grid,
    /// In reading order of their first pixels.
    pub(crate) list: Vec<Area>,
}

impl Areas {
    /// The areas of each value that is `wanted`.
    pub(crate) fn new(grid: &Grid, wanted: impl Fn(u32) -> bool, limits: &Limits) -> Result<Self, Error> {
        Ok(Labeller::of(grid, wanted, limits)?.finish(|_| true)?.0)
    }

    /// The areas of each unlisted colour that is `wanted`.
    pub(crate) fn patches(
        grid: &Grid,
        wanted: impl Fn(u32) -> bool,
        limits: &Limits,
    ) -> Result<Vec<Area>, Error> {
        Ok(Labeller::of(grid, wanted, limits)?.finish(|_| false)?.1)
    }

    /// The areas by value, and within one value the largest first, then in reading order.
    pub(crate) fn ranked(&self) -> Vec<u32> {
        let keys = self.list.iter().zip(0..).map(|(area, index)| (area.value, Reverse(area.pixels), index));
        let mut keys: Vec<(u32, Reverse<u32>, u32)> = keys.collect();
        keys.sort_unstable();
        keys.iter().map(|&(.., index)| index).collect()
    }

    /// The value of the area that `grid` gives as `area`.
    pub(crate) fn value(&self, area: u32) -> u32 {
        self.list.get(area as usize).map_or(NONE, |area| area.value)
    }

    /// The areas that go on in another beyond the seam, if the left and right edges meet.
    pub(crate) fn crossing_the_seam(&self) -> impl Iterator<Item = u32> {
        let sides = self.grid.seam().map(|(_, sides)| sides);
        sides.filter(|&[right, left]| right != left && self.value(right) == self.value(left)).flatten()
    }
}

/// Finds the areas of rows that arrive from the top down.
pub(super) struct Labeller<'a> {
    /// Its values are labels, of which an area may have several.
    grid: Grid,
    /// The values of the latest row.
    above: Vec<Run>,
    labels: Labels,
    runs: usize,
    limits: &'a Limits,
}

impl<'a> Labeller<'a> {
    pub(super) fn new(width: u32, limits: &'a Limits) -> Self {
        let grid = Grid::new(width);
        Self { above: grid.row_above(0).to_vec(), grid, labels: Labels::default(), runs: 0, limits }
    }

    fn of(grid: &Grid, wanted: impl Fn(u32) -> bool, limits: &'a Limits) -> Result<Self, Error> {
        let (mut labeller, mut masked) = (Self::new(grid.width, limits), RowWriter::default());
        for row in grid.rows() {
            labeller.push(masked.map(row, |value| if wanted(value) { value } else { NONE }))?;
        }
        Ok(labeller)
    }

    /// Adds a row. Gives the parts that start in it, whose values the caller may change.
    pub(super) fn push(&mut self, row: &[Run]) -> Result<&mut [Area], Error> {
        self.runs += count_runs(row);
        self.limits.check_owner_runs(self.runs)?;
        let (y, known) = (self.grid.height(), self.labels.parts.len());
        self.grid.push(row);
        let (above, here) = (self.grid.range_above(y), self.grid.range(y));
        let (earlier, rest) = self.grid.runs.split_at_mut(here.start);
        self.labels.label_row(y, &mut rest[..here.len()], &self.above, &earlier[above]);
        row.clone_into(&mut self.above);
        Ok(&mut self.labels.parts[known..])
    }

    /// The pieces, whose value is `wanted`, and the patches, whose value is not.
    pub(super) fn finish(self, wanted: impl Fn(u32) -> bool) -> Result<(Areas, Vec<Area>), Error> {
        let Labels { mut parts, sets: Sets { parents: mut numbers } } = self.labels;
        // A label's parent is a smaller one, so totals travel up in one pass and numbers down in another.
        for (label, &parent) in numbers.iter().enumerate().rev().filter(|&(label, &up)| up as usize != label)
        {
            parts[parent as usize].pixels += parts[label].pixels;
        }
        let (mut list, mut others) = (Vec::new(), Vec::new());
        for (label, part) in parts.into_iter().enumerate() {
            let parent = numbers[label] as usize;
            numbers[label] = if parent != label {
                numbers[parent]
            } else if wanted(part.value) {
                list.push(part);
                self.limits.check_pieces(list.len())?;
                list.len() as u32 - 1
            } else {
                others.push(part);
                self.limits.check_patches(others.len())?;
                NONE
            };
        }
        let mut grid = self.grid.map(|label| numbers[label as usize]);
        grid.runs.shrink_to_fit();
        Ok((Areas { grid, list }, others))
    }
}

/// Parts of areas. A run that touches none of its value above starts one.
#[derive(Default)]
struct Labels {
    parts: Vec<Area>,
    sets: Sets,
}

impl Labels {
    /// Replaces the values of `row` with labels, given the values and the labels of the row above.
    fn label_row(&mut self, y: u32, row: &mut [Run], above: &[Run], labels: &[Run]) {
        let Some((_, row)) = row.split_last_mut() else { return };
        let (mut start, mut at) = (0, 0usize);
        for run in row {
            let Run { end, value } = *run;
            // Nearly always, a run lies under the next run of the row above and no other of its value.
            let follows = matches!(above.get(at.wrapping_sub(2)..at + 2), Some([far, left, over, right])
                if (over.value == value) & (far.end <= start) & (left.end < end) & (over.end > start) & (right.end >= end));
            if follows {
                run.value = labels[at].value;
                at += 1;
            } else {
                while at > 0 && above[at - 1].end > start {
                    at -= 1;
                }
                while above[at].end <= start {
                    at += 1;
                }
                if value != NONE {
                    let joined;
                    (joined, at) = self.join_above(*run, at, above, labels);
                    run.value = joined.unwrap_or_else(|| self.start(value, Pixel { x: start, y }));
                }
            }
            if let Some(part) = self.parts.get_mut(run.value as usize) {
                part.pixels += end - start;
            }
            start = end;
        }
    }

    /// Joins the labels that `run` touches from `first` on. Gives one of them, and where to look next.
    fn join_above(&mut self, run: Run, first: usize, above: &[Run], labels: &[Run]) -> (Option<u32>, usize) {
        let (mut joined, mut next) = (None, first);
        for (at, over) in above.iter().enumerate().skip(first) {
            if over.value == run.value {
                let label = labels[at].value;
                joined = Some(joined.map_or(label, |other| self.sets.join(label, other)));
                next = at + 1;
            }
            if over.end >= run.end {
                break;
            }
        }
        (joined, next)
    }

    fn start(&mut self, value: u32, first: Pixel) -> u32 {
        self.parts.push(Area { value, pixels: 0, first });
        self.sets.add()
    }
}

/// Disjoint sets of numbers, each known by its smallest.
#[derive(Default)]
pub(crate) struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    pub(crate) fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    fn add(&mut self) -> u32 {
        let number = self.parents.len() as u32;
        self.parents.push(number);
        number
    }

    pub(crate) fn root(&mut self, mut number: u32) -> u32 {
        while self.parents[number as usize] != number {
            let grandparent = self.parents[self.parents[number as usize] as usize];
            self.parents[number as usize] = grandparent;
            number = grandparent;
        }
        number
    }

    pub(crate) fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a.min(b)
    }
}
