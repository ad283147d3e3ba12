//! A picture as runs. Every stage reads or writes one, with colours, owners or pieces for values.

use std::ops::Range;

use crate::Pixel;

/// The value of transparent pixels, of nobody, and of everything beyond the image.
pub(crate) const NONE: u32 = u32::MAX;

/// Pixels of one value, from the end of the run before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) end: u32,
    pub(crate) value: u32,
}

/// Runs of an endless plane, so that no stage needs a case for the image's edge.
///
/// Each row begins with a run of [`NONE`], which may be empty, and ends with one that reaches `u32::MAX`.
/// Neighbouring runs differ in value. An empty row lies above the image and another below.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) width: u32,
    pub(crate) runs: Vec<Run>,
    /// Where each row begins in `runs`, from the empty one above, and then where the last ends.
    pub(crate) starts: Vec<u32>,
}

impl Grid {
    /// A grid with no rows yet.
    pub(crate) fn new(width: u32) -> Self {
        Self { width, runs: vec![EMPTY_ROW; 2], starts: vec![0, 1, 2] }
    }

    /// Adds a row at the bottom.
    pub(crate) fn push(&mut self, row: &[Run]) {
        self.runs.pop();
        self.starts.pop();
        for row in [row, &[EMPTY_ROW]] {
            self.runs.extend_from_slice(row);
            self.starts.push(self.runs.len() as u32);
        }
    }

    /// Adds the rows of another grid at the bottom.
    pub(crate) fn append(&mut self, other: &Self) {
        self.runs.pop();
        self.starts.pop();
        let offset = self.runs.len() as u32 - 1;
        self.runs.extend_from_slice(&other.runs[1..]);
        self.starts.extend(other.starts[2..].iter().map(|start| start + offset));
    }

    pub(crate) fn height(&self) -> u32 {
        self.starts.len() as u32 - 3
    }

    /// Where in `runs` the row above row `y` is.
    pub(crate) fn range_above(&self, y: u32) -> Range<usize> {
        self.starts[y as usize] as usize..self.starts[y as usize + 1] as usize
    }

    pub(crate) fn range(&self, y: u32) -> Range<usize> {
        self.range_above(y + 1)
    }

    pub(crate) fn row_above(&self, y: u32) -> &[Run] {
        &self.runs[self.range_above(y)]
    }

    pub(crate) fn row(&self, y: u32) -> &[Run] {
        self.row_above(y + 1)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Run]> {
        (0..self.height()).map(|y| self.row(y))
    }

    /// The columns and values of the part of a row that is inside the image.
    pub(crate) fn spans(&self, y: u32) -> impl Iterator<Item = (Range<u32>, u32)> {
        within(self.row(y), 0..self.width)
    }

    /// Every run that has a value, with its row, in reading order.
    pub(crate) fn painted(&self) -> impl Iterator<Item = (u32, Range<u32>, u32)> {
        (0..self.height()).flat_map(move |y| {
            let pairs = self.row(y).windows(2).filter(|pair| pair[1].value != NONE);
            pairs.map(move |pair| (y, pair[0].end..pair[1].end, pair[1].value))
        })
    }

    pub(crate) fn value_at(&self, Pixel { x, y }: Pixel) -> u32 {
        if x >= self.width || y >= self.height() {
            return NONE;
        }
        let row = self.row(y);
        row[row.partition_point(|run| run.end <= x)].value
    }

    /// The values at the right and the left end of each row: the two sides of a world map's seam.
    pub(crate) fn seam(&self) -> impl Iterator<Item = (u32, [u32; 2])> {
        (0..self.height()).map(|y| (y, [self.width - 1, 0].map(|x| self.value_at(Pixel { x, y }))))
    }

    /// Replaces every value but [`NONE`], and joins the runs that become alike.
    pub(crate) fn map(mut self, mut replace: impl FnMut(u32) -> u32) -> Self {
        let (mut read, mut written) = (0, 0);
        for end in &mut self.starts[1..] {
            self.runs[written] = self.runs[read];
            let mut last = NONE;
            for index in read + 1..*end as usize {
                let run = self.runs[index];
                let value = if run.value == NONE { NONE } else { replace(run.value) };
                written += usize::from(value != last);
                self.runs[written] = Run { end: run.end, value };
                last = value;
            }
            written += 1;
            (read, *end) = (*end as usize, written as u32);
        }
        self.runs.truncate(written);
        self
    }
}

/// The runs of a row that overlap some columns, cut down to them.
pub(crate) fn within(row: &[Run], columns: Range<u32>) -> impl Iterator<Item = (Range<u32>, u32)> {
    let mut x = columns.start;
    row[row.partition_point(|run| run.end <= x)..].iter().map_while(move |run| {
        let span = x..run.end.min(columns.end);
        x = span.end;
        (!span.is_empty()).then_some((span, run.value))
    })
}

/// The runs of a row, without the two that reach beyond the image.
pub(crate) fn count_runs(row: &[Run]) -> usize {
    row.len().saturating_sub(2)
}

/// Writes a row of a [`Grid`] from left to right, and keeps its memory for the next.
#[derive(Clone, Debug)]
pub(crate) struct RowWriter {
    runs: Vec<Run>,
    /// The run that is still growing.
    open: Run,
}

impl Default for RowWriter {
    fn default() -> Self {
        Self { runs: Vec::new(), open: ROW_START }
    }
}

impl RowWriter {
    /// The row that `fill` pushes.
    #[inline]
    pub(crate) fn write(&mut self, fill: impl FnOnce(&mut Self)) -> &[Run] {
        self.runs.clear();
        self.open = ROW_START;
        fill(self);
        self.push(u32::MAX, NONE);
        self.runs.push(self.open);
        &self.runs
    }

    /// `row` with every value replaced. That of a run beyond the image must stay [`NONE`].
    pub(crate) fn map(&mut self, row: &[Run], mut replace: impl FnMut(u32) -> u32) -> &[Run] {
        self.write(|out| row.iter().for_each(|run| out.push(run.end, replace(run.value))))
    }

    /// Gives the pixels up to `end` a value.
    #[inline]
    pub(crate) fn push(&mut self, end: u32, value: u32) {
        if value != self.open.value {
            self.runs.push(self.open);
        }
        self.open = Run { end, value };
    }
}

const ROW_START: Run = Run { end: 0, value: NONE };
const EMPTY_ROW: Run = Run { end: u32::MAX, value: NONE };

/// A well-mixed index of a run's value into a cache of 2^`bits` entries.
pub(crate) fn cache_slot(value: u32, bits: u32) -> usize {
    (value.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize
}
