//! Connected areas of one value, by union-find over runs.

use crate::grid::{Grid, NONE, Run};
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
    /// Finds the areas of every value that is `wanted`.
    pub(crate) fn find(grid: &Grid, wanted: impl Fn(u32) -> bool, limits: &Limits) -> Result<Self, Error> {
        let mut labels = Labels::default();
        let mut labelled = grid.clone();
        for y in 0..grid.height() {
            let (above, row) = labelled.runs.split_at_mut(grid.range(y).start);
            let above = &above[grid.range_above(y)];
            labels.label_row(y, &mut row[..grid.range(y).len()], grid.row_above(y), above);
        }
        let (numbers, list) = labels.number(wanted, limits)?;
        Ok(Self { grid: labelled.map(|label| numbers[label as usize]), list })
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

    /// Gives each label the number of its area, and lists the areas.
    fn number(self, wanted: impl Fn(u32) -> bool, limits: &Limits) -> Result<(Vec<u32>, Vec<Area>), Error> {
        let (mut numbers, mut list) = (self.sets.parents, Vec::<Area>::new());
        for (label, part) in self.parts.into_iter().enumerate() {
            let parent = numbers[label] as usize;
            numbers[label] = if !wanted(part.value) {
                NONE
            } else if parent == label {
                list.push(part);
                limits.check_pieces(list.len())?;
                list.len() as u32 - 1
            } else {
                list[numbers[parent] as usize].pixels += part.pixels;
                numbers[parent]
            };
        }
        Ok((numbers, list))
    }
}

/// Disjoint sets of numbers, each known by its smallest.
#[derive(Default)]
pub(super) struct Sets {
    parents: Vec<u32>,
}

impl Sets {
    pub(super) fn new(len: usize) -> Self {
        Self { parents: (0..len as u32).collect() }
    }

    fn add(&mut self) -> u32 {
        let number = self.parents.len() as u32;
        self.parents.push(number);
        number
    }

    pub(super) fn root(&mut self, mut number: u32) -> u32 {
        while self.parents[number as usize] != number {
            let grandparent = self.parents[self.parents[number as usize] as usize];
            self.parents[number as usize] = grandparent;
            number = grandparent;
        }
        number
    }

    pub(super) fn join(&mut self, a: u32, b: u32) -> u32 {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a.min(b)
    }
}
